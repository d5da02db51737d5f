#include <algorithm>

#include <glm/geometric.hpp>

#include "weather/lightning/flash_plan.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "weather/lightning/flash_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

#include "atmosphere/common/grids-inl.hpp"
#include "atmosphere/common/lens-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::HWY_NAMESPACE::flash {
namespace {

using namespace atmos::HWY_NAMESPACE;
using atmos::batch_capacity;
using atmos::Colors;
using atmos::endless;
using atmos::LightTile;
using atmos::Values;

constexpr float nearest_cloud = 100;

HWY_INLINE Floats bell(Floats squared) {
    return splat(1.0F) / (squared + splat(1.0F));
}

void spread_halo(FlashPlan& plan, int row) {
    const int width = plan.halo.size.width;
    const auto y = static_cast<float>(row * FlashPlan::halo_spacing);
    for (int column = 0; column < width; column += pixel_lanes) {
        const Floats x = positions_from(column) * splat(float{FlashPlan::halo_spacing});
        Floats sum = splat(FlashPlan::air_share * plan.ambient);
        for (const HaloSpot& spot : plan.spots) {
            const Floats across = x - splat(spot.pixel.x);
            const float down = y - spot.pixel.y;
            const Floats share = bell(fused(across, across, splat(down * down)) * splat(spot.per_area));
            sum = fused(share, splat(spot.radiance), sum);
        }
        store(sum, &plan.halo.values[static_cast<std::size_t>(row) * width + column]);
    }
}

/// What shows of the trunk along `mirror`. A lobe is narrow across a level surface, and long down it.
HWY_INLINE Floats mirrored_bolt(const MirroredBolt& bolt, const Vectors& point, const Vectors& mirror,
                                Floats lobe, Floats cosine) {
    const Vectors toward = splat(bolt.toward);
    const Vectors right = splat(glm::vec3(-bolt.toward.z, 0, bolt.toward.x));
    const Floats ahead = dot(mirror, toward);
    const Floats near = fused(hn::Abs(dot(mirror, right)), splat(-1 / bolt.half_span), ahead);
    if (!any(near > splat(0.0F))) {
        return splat(0.0F);
    }
    const Vectors from = point - splat(bolt.foot);
    const Floats away = hn::Max(hn::Neg(dot(from, toward)), splat(1.0F));
    const Vectors met = fused(mirror, away / hn::Max(ahead, splat(0.05F)), from);
    const Floats up = met.y * splat(1 / bolt.height);
    const Floats smear = fused(lobe, away * splat(1 / bolt.height), splat(0.03F));
    // A long lobe takes in the whole trunk, and so none of its bends.
    const Floats blur = saturate(smear);
    const CellPlace row = CellPlace::clamped(up * splat(float{MirroredBolt::rows}), MirroredBolt::rows);
    const auto [lower, upper] = gather_pairs(bolt.sways.data(), hn::ShiftLeft<2>(row.cell));
    const Floats sway = lerp(lerp(hn::BitCast(floats, lower), hn::BitCast(floats, upper), row.fraction),
                             splat(bolt.sways[MirroredBolt::rows / 2]), blur);
    const Floats per_width =
        splat(1.0F) / (fused(lobe, cosine, splat(0.0015F)) * away + blur * splat(0.05F * bolt.height));
    const Floats off = (dot(met, right) - sway) * per_width;
    const Floats beyond = hn::Max(hn::Abs(up - splat(0.45F)) - splat(0.45F), splat(0.0F));
    const Floats shape = bell(fused(off, off, beyond * beyond / (smear * smear)));
    return shape * fused(shape, splat(0.85F), splat(0.15F)) * per_width * away * ease(near * splat(1.6F)) *
           splat(bolt.radiance) * fused(blur, splat(3.0F), splat(1.0F)) * bell(smear);
}

void light_surfaces(const FlashPlan& plan, const FlashedSurfaces& surfaces, const Colors* under,
                    Colors& light) {
    const Vectors way = splat(plan.way);
    for (std::size_t at = 0; at < surfaces.position.count; at += float_lanes) {
        const Vectors normal = load(surfaces.normal, at);
        const Vectors point = load(surfaces.position, at);
        Floats open = surfaces.openness != nullptr ? load(*surfaces.openness, at) : splat(1.0F);
        if (surfaces.exposure != nullptr) {
            // A wall may be dry only because it is in the lee.
            const Floats dry = fused(normal.y, splat(-0.35F), splat(0.65F));
            open = open * lerp(dry, splat(1.0F), load(*surfaces.exposure, at));
        }
        const Floats on_body = fused(hn::Max(dot(normal, way), splat(0.0F)), splat(plan.direct),
                                     fused(normal.y, splat(0.4F), splat(0.6F)) * splat(plan.ambient));

        const Vectors ray = point * (splat(1.0F) / (length_of(point) + splat(1e-6F)));
        const Floats cosine = hn::Abs(dot(ray, normal));
        const Vectors mirror = fused(normal, cosine + cosine, ray);
        const Floats roughness = load(surfaces.roughness, at);
        const Floats lobe = roughness * roughness * splat(2.0F);
        const Floats aside = hn::Max(splat(1.0F) - dot(mirror, splat(plan.to_glow)), splat(0.0F));
        const Floats spread = fused(lobe, lobe, splat(plan.glow_spread));
        const Floats per_gap = splat(1.0F) / (spread + aside);
        Floats on_coat = fused(spread * per_gap * per_gap, splat(plan.glow_spread * plan.sky_glow),
                               splat(FlashPlan::air_share * plan.ambient));
        if (plan.mirrored.radiance > 0) {
            on_coat = on_coat + mirrored_bolt(plan.mirrored, point, mirror, lobe, cosine);
        }
        if (surfaces.mirrored != nullptr) {
            on_coat = on_coat * ease(load(surfaces.mirrored->z, at) * splat(1.4F / plan.cloud_reference));
        }
        const Vectors sum = fused(product(load(surfaces.diffuse, at), splat(bolt_color)), on_body,
                                  product(load(surfaces.glossy, at), splat(bolt_glow_color)) * on_coat);
        store(fused(sum, open, under != nullptr ? load(*under, at) : splat(glm::vec3(0))), light, at);
    }
}

HWY_NOINLINE void add_surfaces(const FlashPlan& plan, const Colors& on_surfaces, LightTile& tile) {
    for (std::size_t at = 0; at < batch_capacity; at += float_lanes) {
        const Floats limit = load(tile.rays.limit, at);
        const Floats through =
            transmitted(limit * splat(plan.fog_depth)) * (splat(1.0F) - load(tile.cloud_opacity, at));
        const Vectors light = load(tile.light, at);
        store(select(limit < splat(endless), fused(load(on_surfaces, at), through, light), light), tile.light,
              at);
    }
}

/// The share of each lamp's light that reaches a point falls with its distance from the channel.
HWY_INLINE Floats cloud_lamps_at(const FlashPlan& plan, const Vectors& point) {
    constexpr float near_radius = 330;
    Floats sum = splat(0.0F);
    for (const CloudLamp& lamp : plan.lamps) {
        const Vectors offset = point - splat(lamp.from);
        const Floats along = saturate(dot(offset, splat(lamp.along / glm::dot(lamp.along, lamp.along))));
        const Vectors gap = fused(splat(-lamp.along), along, offset);
        const Floats near = bell(dot(gap, gap) * splat(1 / (near_radius * near_radius)));
        sum = fused(near * fused(near, splat(0.8F), splat(0.2F)), splat(lamp.radiance), sum);
    }
    return sum;
}

HWY_NOINLINE void light_clouds(const FlashPlan& plan, int cell_rows, LightTile& tile) {
    const float rise_a_row = tile.rays.y[LightTile::width] - tile.rays.y[0];
    for (std::size_t at = 0; at < batch_capacity; at += float_lanes) {
        const Vectors ray = load(tile.rays, at);
        Floats scattering = load(tile.cloud_scattering, at);
        // The rows of a cell share a depth, which would make stripes. So it is taken for a height instead.
        const int row = static_cast<int>(at / LightTile::width) & (cell_rows - 1);
        const Floats to_middle = splat(rise_a_row * static_cast<float>(cell_rows - 1 - 2 * row) / 2);
        Floats distance = load(tile.cloud_distance, at) *
                          fused(to_middle, ray.y / fused(ray.y, ray.y, splat(1e-3F)), splat(1.0F));
        if (plan.ceiling) {
            distance = splat(*plan.ceiling) / hn::Max(ray.y, splat(0.01F));
            scattering = hn::IfThenElseZero(load(tile.rays.limit, at) >= splat(endless), splat(0.6F));
        }
        if (!any(scattering > splat(0.0F))) {
            continue;
        }
        const Vectors light = load(tile.light, at);
        // Where the sky's light gets through the deck, so does this.
        const Floats thinness = hn::Min(light.y * splat(1 / plan.cloud_reference), splat(2.5F));
        const Floats glow = cloud_lamps_at(plan, ray * hn::Min(distance, splat(1e6F))) * scattering *
                            fused(thinness, thinness, splat(0.1F));
        store(fused(splat(bolt_glow_color), glow, light), tile.light, at);
    }
}

HWY_NOINLINE void light_air(const FlashPlan& plan, LightTile& tile) {
    constexpr float per_pixel = 1.0F / FlashPlan::halo_spacing;
    static_assert(FlashPlan::halo_spacing == LightTile::height);
    const Floats row = splat(static_cast<float>(tile.top) * per_pixel);
    for (int across = 0; across < LightTile::width; across += pixel_lanes) {
        const Floats column = positions_from(tile.left + across) * splat(per_pixel);
        Floats glow = sample(plan.halo, column, row);
        const Floats step = (sample(plan.halo, column, row + splat(1.0F)) - glow) * splat(per_pixel);
        for (std::size_t at = across; at < batch_capacity; at += LightTile::width) {
            // A little of it is glare in the lens, which falls on near things too.
            const Floats depth = fused(load(tile.rays.limit, at), splat(plan.air_depth), splat(0.02F));
            store(fused(splat(bolt_glow_color), glow * hn::Min(depth, splat(1.0F)), load(tile.light, at)),
                  tile.light, at);
            glow = glow + step;
        }
    }
}

/// Pieces join by the brighter of them, so that there is no bead where they meet.
HWY_NOINLINE void trace_piece(const RibbonPiece& piece, const LightTile& tile, Values& ribbon) {
    const glm::vec2 from = piece.from - glm::vec2(tile.left, tile.top);
    const glm::vec2 along = piece.to - piece.from;
    const glm::vec2 last(LightTile::width, LightTile::height);
    const glm::ivec2 low(glm::clamp(glm::min(from, from + along) - piece.reach + 1.0F, glm::vec2(0), last));
    const glm::ivec2 high(glm::clamp(glm::max(from, from + along) + piece.reach + 1.0F, glm::vec2(0), last));
    const glm::vec2 per_length = along / (glm::dot(along, along) + 1e-6F);
    const Floats per_core = splat(1 / (piece.width * piece.width));
    const Floats per_reach = splat(-1 / (piece.reach * piece.reach));
    for (int y = low.y; y < high.y; ++y) {
        for (int x = low.x / pixel_lanes * pixel_lanes; x < high.x; x += pixel_lanes) {
            const Floats right = positions_from(x) - splat(from.x);
            const float down = static_cast<float>(y) - from.y;
            const Floats share = saturate(fused(right, splat(per_length.x), splat(down * per_length.y)));
            const Floats gap_x = fused(share, splat(-along.x), right);
            const Floats gap_y = fused(share, splat(-along.y), splat(down));
            const Floats squared = fused(gap_x, gap_x, gap_y * gap_y);
            const Floats near = bell(squared * per_core);
            const Floats window = hn::Max(fused(squared, per_reach, splat(1.0F)), splat(0.0F));
            const Floats value = near * fused(near * near, splat(0.88F), splat(0.12F)) * window * window;

            const std::size_t at = y * LightTile::width + x;
            const Floats behind =
                saturate(fused(load(tile.cloud_distance, at), splat(-5 / piece.distance), splat(5.0F)));
            const Floats shown = hn::NegMulAdd(behind, load(tile.cloud_opacity, at), splat(1.0F));
            const Floats seen =
                hn::IfThenElseZero(load(tile.rays.limit, at) > splat(piece.distance), value * shown);
            store(hn::Max(load(ribbon, at), seen * splat(piece.radiance)), ribbon, at);
        }
    }
}

HWY_NOINLINE void add_ribbons(const FlashPlan& plan, const Rect& pixels, LightTile& tile) {
    Values ribbon{};
    for (const RibbonRun& run : plan.runs) {
        if (!intersection(run.pixels, pixels).empty()) {
            for (const RibbonPiece& piece : std::span(plan.pieces).subspan(run.first, run.count)) {
                trace_piece(piece, tile, ribbon);
            }
        }
    }
    for (std::size_t at = 0; at < batch_capacity; at += float_lanes) {
        store(fused(splat(bolt_color), load(ribbon, at), load(tile.light, at)), tile.light, at);
    }
}

void draw_flash(const FlashPlan& plan, const Colors* on_surfaces, int cell_rows, LightTile& tile) {
    if (!plan.lamps.empty() && tile.farthest > nearest_cloud) {
        light_clouds(plan, cell_rows, tile);
    }
    if (on_surfaces != nullptr) {
        add_surfaces(plan, *on_surfaces, tile);
    }
    if (plan.air_depth > 0) {
        light_air(plan, tile);
    }
    const Rect pixels = Rect::at({tile.left, tile.top}, {LightTile::width, LightTile::height});
    if (!intersection(plan.ribbon_pixels, pixels).empty()) {
        add_ribbons(plan, pixels, tile);
    }
}

}  // namespace
}  // namespace rr::fx::weather::HWY_NAMESPACE::flash
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::fx::weather {

FlashKernels flash_kernels_for(Isa isa) {
    return {RR_KERNEL_FOR(isa, flash::spread_halo), RR_KERNEL_FOR(isa, flash::light_surfaces),
            RR_KERNEL_FOR(isa, flash::draw_flash)};
}

}  // namespace rr::fx::weather
#endif
