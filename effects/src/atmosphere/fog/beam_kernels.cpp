// The tables of preintegrated lamps, and their glow in a tile. A table gives the light of an even medium
// exactly; a few samples along the crossing then tell how thick the medium is there, and how much hides it.

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include <glm/geometric.hpp>

#include "atmosphere/fog/beams.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "atmosphere/fog/beam_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/compress-inl.hpp>
#include <retroraster/simd/dispatch.hpp>

#include "atmosphere/fog/cell_volume-inl.hpp"
#include "atmosphere/fog/lamp_sweep-inl.hpp"
#include "atmosphere/fog/tile_lattice-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {
namespace {

constexpr float beam_direction_step = 2 * half_turn / (BeamTable::directions - 1);
constexpr float beam_slice_step = BeamTable::last_slice / (BeamTable::slices - 1);
constexpr float beam_half_crossings = BeamTable::crossings / 2.0F;

/// Gauss and Legendre's places, from 0 to 1, and weights. The way through a wide cone needs more.
struct CrossingNode {
    float share;
    float weight;
};
constexpr std::array<CrossingNode, 4> narrow_crossing{
    {{0.069432F, 0.173927F}, {0.330009F, 0.326073F}, {0.669991F, 0.326073F}, {0.930568F, 0.173927F}}};
constexpr std::array<CrossingNode, 8> wide_crossing{{{0.019855F, 0.050614F},
                                                     {0.101667F, 0.111191F},
                                                     {0.237234F, 0.156853F},
                                                     {0.408283F, 0.181342F},
                                                     {0.591717F, 0.181342F},
                                                     {0.762766F, 0.156853F},
                                                     {0.898333F, 0.111191F},
                                                     {0.980145F, 0.050614F}}};

void fill_beam_table(const PlacedLamp& lamp, CellVolume& sums) {
    constexpr int width = BeamTable::crossings + 1;
    sums.reshape({width, BeamTable::directions, BeamTable::slices}, width);
    for (int index = 0; index < BeamTable::slices; ++index) {
        const float outward = static_cast<float>(index) * beam_slice_step;
        const float drop = (1 - lamp.edge_cosine) * outward * (2 - outward);
        const ConeSlice slice = ConeSlice::of(lamp, splat(std::sqrt(drop * (2 - drop))));
        const Floats peak = hn::Max(slice.profile(lamp, splat(0.0F)), splat(1e-9F));
        for (int direction = 0; direction < BeamTable::directions; ++direction) {
            const float middle = static_cast<float>(direction) * beam_direction_step - half_turn / 2;
            float* const line = sums.line(direction, index);
            for (int cell = 0; cell < BeamTable::crossings; cell += static_cast<int>(float_lanes)) {
                const Floats aside = hn::Iota(floats, static_cast<float>(cell) + 0.5F - beam_half_crossings) *
                                     slice.half_angle * splat(1 / beam_half_crossings);
                const Floats from_behind = hn::Abs(hn::Abs(aside + splat(middle)) - splat(half_turn));
                const Floats phase = droplet_phase(small_sine(from_behind - splat(half_turn / 2)));
                store(slice.profile(lamp, aside) / peak * phase, line + 1 + cell);
            }
            std::partial_sum(line, line + width, line);
        }
    }
}

/// The integral of the profile times the phase function, from where the ray enters the light to an angle.
HWY_INLINE Floats preintegrated(const PlacedLamp& lamp, const CellVolume& sums, const LampSweep& sweep,
                                Floats leave) {
    const Floats cells_per_radian =
        splat(beam_half_crossings) / hn::Max(sweep.slice.half_angle, splat(1e-9F));
    const Floats span = leave - sweep.enter;
    // The mean over at least a cell is smooth, where the slope within one would show steps.
    const Floats half = clamp(span * cells_per_radian * splat(0.5F), splat(0.5F), splat(beam_half_crossings));
    const Floats center = clamp(fused(fused(span, splat(0.5F), sweep.enter - sweep.middle), cells_per_radian,
                                      splat(beam_half_crossings)),
                                half, splat(2 * beam_half_crossings) - half);
    const Floats direction = (sweep.middle + splat(half_turn / 2)) * splat(1 / beam_direction_step);
    const Floats inward =
        (sweep.slice.flatness - splat(lamp.edge_cosine)) * splat(1 / (1 - lamp.edge_cosine));
    const Floats slice = (splat(1.0F) - hn::Sqrt(saturate(inward))) * splat(1 / beam_slice_step);
    const Floats sum =
        sample(sums, {center + half, direction, slice}) - sample(sums, {center - half, direction, slice});
    return hn::Max(sum, splat(0.0F)) / (half + half) * span * sweep.slice.profile(lamp, splat(0.0F));
}

/// What one vector of pixels knows of the medium in front of it.
struct BeamPixels {
    Floats column;
    Floats row;
    Floats cloud_opacity;
    Floats cloud_distance;
};

/// The scattering a metre at a place, times what gets there from the lamp and on to the eye. `fog` is the
/// ground fog's extinction there.
HWY_NOINLINE Floats beam_response(const BeamMedium& medium, const Beam& beam, const BeamPixels& pixels,
                                  const SweepPoint& point, Floats fog) {
    const CellPlace station = CellPlace::clamped(
        hn::Sqrt(point.from_lamp * splat(1 / beam.lamp.range)) * splat(Beam::stations - 1.0F),
        Beam::stations);
    const auto at_station = [&](const std::array<float, Beam::stations>& values) HWY_ATTR {
        const auto [before, after] = gather_pairs(values.data(), hn::ShiftLeft<2>(station.cell));
        return lerp(hn::BitCast(floats, before), hn::BitCast(floats, after), station.fraction);
    };
    const Floats zero = splat(0.0F);
    const Floats distance = point.from_eye;
    const FloatMask far = distance > splat(froxel_reach);
    Floats depth = at_station(beam.lamp_depths);
    Floats scattering = hn::IfThenElseZero(
        hn::And(distance >= splat(medium.fog_start), distance < splat(medium.fog_end)), fog);
    if (medium.haze.depths != nullptr) {
        const Floats slice = log2(fused(distance, splat(1 / FroxelGrid::scale), splat(1.0F))) *
                             splat(medium.slices_per_octave);
        depth = depth + sample(*medium.haze.depths, {pixels.column, slice, pixels.row});
        if (medium.haze.thickness != nullptr) {
            const Vectors place{pixels.column, slice - splat(0.5F), pixels.row};
            scattering = scattering + hn::IfThenZeroElse(far, sample(*medium.haze.thickness, place));
        }
    }
    Floats through = splat(1.0F);
    if (any(far)) {
        const Floats beyond = hn::Max(distance - splat(froxel_reach), zero);
        depth = fused(at_station(beam.far_extinctions), beyond, depth);
        // Only the opacity and the mean distance of a far cloud are known, so it is spread about that.
        const Floats spread = clamp(pixels.cloud_distance - splat(froxel_reach), splat(20.0F), splat(120.0F));
        const Floats share =
            saturate(fused((distance - pixels.cloud_distance) / spread, splat(0.5F), splat(0.5F)));
        const Floats opacity = hn::IfThenElseZero(far, pixels.cloud_opacity);
        through = hn::NegMulAdd(opacity, ease(share), through);
        scattering =
            fused(scattering, through, opacity * splat(3.0F) * share * (splat(1.0F) - share) / spread);
    }
    return scattering * transmitted(depth) * lamp_window(beam.lamp, point.from_lamp * point.from_lamp);
}

/// Some of a tile's pixels, and a beam's glow in each.
struct BeamSamples {
    alignas(64) std::array<std::int32_t, batch_capacity + widest_vector> pixels;
    std::size_t count = 0;
    Values glow;
    /// Metres at which the last of their rays leaves the light, whatever surfaces there are; 0 if none is
    /// lit.
    float farthest_light = 0;
};

HWY_NOINLINE Floats beam_glow(const BeamMedium& medium, const Beam& beam, const CellVolume& sums,
                              const LightTile& tile, Ints index, Floats& farthest_light) {
    const auto gather = [&](const Values& values)
                            HWY_ATTR { return hn::GatherIndex(floats, values.data(), index); };
    const PlacedLamp& lamp = beam.lamp;
    const Vectors ray{gather(tile.rays.x), gather(tile.rays.y), gather(tile.rays.z)};
    const LampSweep sweep = LampSweep::of(lamp, ray, 0.6F * medium.pixel_angle * glm::length(lamp.position));
    if (!any(sweep.lit())) {
        return splat(0.0F);
    }
    farthest_light =
        hn::Max(farthest_light, hn::IfThenElseZero(sweep.lit(), sweep.point_at(sweep.leave).from_eye));
    const auto in_columns = [&](Ints pixel, int corner) HWY_ATTR {
        return (hn::ConvertTo(floats, pixel + splat_int(corner)) + splat(0.5F)) *
               splat(medium.columns_per_pixel);
    };
    static_assert(LightTile::width == 1 << 5);
    const Floats column = in_columns(index & splat_int(LightTile::width - 1), tile.left);
    const Floats row = in_columns(hn::ShiftRight<5>(index), tile.top);
    Floats limit = gather(tile.rays.limit);
    if (medium.haze.sight != nullptr) {
        // In thick cloud the few samples must all fall in the first metres.
        const Floats last = splat(static_cast<float>(medium.haze.depths->size.x - 1));
        limit = hn::Min(limit, sample(*medium.haze.sight, hn::Min(column, last), row));
    }
    const Floats leave = sweep.lit_angle_at(limit);
    const FloatMask shows = leave > sweep.enter;
    if (!any(shows)) {
        return splat(0.0F);
    }

    const auto nodes =
        lamp.edge_cosine > 0.8F ? std::span<const CrossingNode>(narrow_crossing) : wide_crossing;
    std::array<SweepPoint, wide_crossing.size()> points;
    std::array<Floats, wide_crossing.size()> weights;
    Points places;
    Values rises;
    Values lengths;
    Values fog;
    for (std::size_t i = 0; i < nodes.size(); ++i, places.count += float_lanes) {
        const Floats angle = lerp(sweep.enter, leave, splat(nodes[i].share));
        points[i] = sweep.point_at(angle);
        points[i].from_eye = hn::IfThenElseZero(shows, hn::Max(points[i].from_eye, splat(0.0F)));
        weights[i] = fused(sweep.scattering(lamp, angle, points[i]), splat(nodes[i].weight), splat(1e-12F));
        store(ray * points[i].from_eye, places, places.count);
        store(splat(0.0F), rises, places.count);
        store(splat(0.0F), fog, places.count);
    }
    if (medium.fog != nullptr) {
        const Floats length = (points[nodes.size() - 1].from_eye - points[0].from_eye) * splat(0.3F);
        for (std::size_t i = 0; i < places.count; i += float_lanes) {
            store(length, lengths, i);
        }
        medium.fog->extinction(places, rises, fog, nullptr, &lengths);
    }
    const BeamPixels pixels{column, row, gather(tile.cloud_opacity), gather(tile.cloud_distance)};
    Floats response = splat(0.0F);
    Floats weight = splat(0.0F);
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        response = fused(beam_response(medium, beam, pixels, points[i], load(fog, i * float_lanes)),
                         weights[i], response);
        weight = weight + weights[i];
    }
    return hn::IfThenElseZero(
        shows, preintegrated(lamp, sums, sweep, leave) * response / (weight * sweep.miss * splat(4.0F)));
}

HWY_NOINLINE void sample_beam(const BeamMedium& medium, const Beam& beam, const CellVolume& sums,
                              const LightTile& tile, BeamSamples& samples) {
    std::fill_n(&samples.pixels[samples.count], float_lanes, samples.pixels[samples.count - 1]);
    Floats farthest = splat(0.0F);
    for (std::size_t i = 0; i < samples.count; i += float_lanes) {
        store(beam_glow(medium, beam, sums, tile, hn::Load(ints, &samples.pixels[i]), farthest), samples.glow,
              i);
    }
    samples.farthest_light = hn::GetLane(hn::MaxOfLanes(floats, farthest));
}

/// Replaces the lattice's nodes with the pixels at which a surface cuts the light otherwise than at them.
HWY_NOINLINE void find_cut_pixels(const LightTile& tile, int pitch, BeamSamples& samples) {
    Values limits;
    Values expected;
    for (std::size_t i = 0; i < samples.count; ++i) {
        limits[i] = std::min(tile.rays.limit[samples.pixels[i]], samples.farthest_light);
    }
    spread_lattice(limits, pitch, expected);
    samples.count = 0;
    for (std::size_t i = 0; i < batch_capacity; i += float_lanes) {
        const Floats limit = hn::Min(load(tile.rays.limit, i), splat(samples.farthest_light));
        const FloatMask cut = hn::Abs(load(expected, i) - limit) > limit * splat(0.02F);
        hn::StoreU(simd::HWY_NAMESPACE::compressed(ints, hn::Iota(ints, static_cast<std::int32_t>(i)),
                                                   hn::RebindMask(ints, cut)),
                   ints, &samples.pixels[samples.count]);
        samples.count += hn::CountTrue(floats, cut);
    }
}

void draw_beam_tile(const BeamMedium& medium, const Beam& beam, const CellVolume& sums, int pitch,
                    LightTile& tile) {
    BeamSamples samples;
    for (int row = 0; row < lattice_nodes(LightTile::height, pitch); ++row) {
        const int start = std::min(row * pitch, LightTile::height - 1) * LightTile::width;
        for (int node = 0; node < lattice_nodes(LightTile::width, pitch); ++node) {
            samples.pixels[samples.count++] = start + std::min(node * pitch, LightTile::width - 1);
        }
    }
    sample_beam(medium, beam, sums, tile, samples);
    if (samples.farthest_light <= 0) {
        return;
    }
    Values glow;
    spread_lattice(samples.glow, pitch, glow);
    if (pitch > 1 && tile.nearest < samples.farthest_light) {
        find_cut_pixels(tile, pitch, samples);
        if (samples.count > 0) {
            sample_beam(medium, beam, sums, tile, samples);
        }
        for (std::size_t i = 0; i < samples.count; ++i) {
            glow[samples.pixels[i]] = samples.glow[i];
        }
    }
    for (std::size_t i = 0; i < batch_capacity; i += float_lanes) {
        store(fused(splat(beam.lamp.color), load(glow, i), load(tile.light, i)), tile.light, i);
    }
}

}  // namespace
}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::fx::atmos {

BeamTableKernel beam_table_kernel(Isa isa) {
    return RR_KERNEL_FOR(isa, fill_beam_table);
}

BeamTileKernel beam_tile_kernel(Isa isa) {
    return RR_KERNEL_FOR(isa, draw_beam_tile);
}

}  // namespace rr::fx::atmos
#endif
