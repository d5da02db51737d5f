// Reads the clouds' field for a batch of places. Each grid has a short loop to itself, so that the processor
// overlaps many vectors' loads.

#if defined(RETRORASTER_CLOUDS_FIELD_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_CLOUDS_FIELD_INL
#undef RETRORASTER_CLOUDS_FIELD_INL
#else
#define RETRORASTER_CLOUDS_FIELD_INL
#endif

#include "atmosphere/clouds/field.hpp"
#include "atmosphere/common/grids-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE::clouds {

/// How much of the field is read.
enum class Grain : std::uint8_t { billows, detail };

struct Probes {
    Points places;  ///< With the height in the layer as y.
    Values level;   ///< The map's.
    Values inside;  ///< The field.
    /// The noises, from 0 on a cap to 1 in a crease.
    Values billow, detail;
};

HWY_INLINE Floats at_least_zero(Floats value) {
    return hn::Max(value, splat(0.0F));
}

HWY_INLINE FloatMask positive(Floats value) {
    return value > splat(0.0F);
}

HWY_INLINE Vectors placed(const GridPlacement& placement, const Vectors& place) {
    return fused(place, splat(placement.frequency), splat(placement.origin));
}

HWY_INLINE Floats sample_map(const CloudShape& shape, const ByteMap& map, const Vectors& place) {
    const Vectors at = placed(shape.map_placement, place);
    return sample(map, at.x, at.z);
}

/// `height` is a share of the layer's thickness.
HWY_INLINE Floats sample_profile(const ProfileTable& table, Floats level, Floats height) {
    constexpr int bits = ProfileTable::side_bits;
    const FinePlace across(level * splat(1 / ProfileTable::levels_per_cell));
    const Floats row =
        clamp(height * splat(ProfileTable::side), splat(0.0F), splat(ProfileTable::side - 0.001F));
    const Ints cell = truncate_to_int(row) & splat_int(ProfileTable::side - 1);
    const auto [low, high] =
        gather_pairs(table.cells.data(), hn::ShiftLeft<3>(hn::ShiftLeft<bits>(cell) | across.cell(bits)));
    const Ints weights = across.short_weights();
    return lerp(blend_halves(low, weights), blend_halves(high, weights), row - hn::ConvertTo(floats, cell)) *
           splat(1 / (128 * ProfileTable::units_per_metre));
}

/// 0 where cloud is wispy, and 1 where it billows.
HWY_INLINE Floats firmness(const CloudShape& shape, Floats height) {
    return saturate(height * splat(1 / shape.firm_height));
}

/// The field over the width of the cloud's edge: the extinction starts at 0, and is full from 1 on.
HWY_INLINE Floats fill_of(const CloudShape& shape, Floats inside, Floats height) {
    const Floats firm = firmness(shape, height);
    return inside * lerp(splat(1 / shape.wispy_edge), splat(1 / shape.firm_edge), firm * firm);
}

/// The mean share of the full extinction along a stretch over which the fill changes evenly. So a step may be
/// longer than the cloud's edge is wide, and still bring neither noise nor bands.
HWY_INLINE Floats mean_fullness(Floats from, Floats to) {
    const Floats one = splat(1.0F);
    const Floats high = hn::Max(from, to);
    const Floats low = hn::Min(hn::Min(from, to), high - splat(0.004F));
    const Floats start = saturate(low);
    const Floats end = saturate(high);
    const Floats past_edge = hn::Max(high, one) - hn::Max(low, one);
    return fused((end - start) * splat(0.5F), end + start, past_edge) / (high - low);
}

HWY_INLINE Floats full_extinction(const CloudShape& shape, const Vectors& place) {
    return sample_map(shape, *shape.density, place) * splat(shape.extinction / 255);
}

/// Swings between -1 and 1 once in each unit.
HWY_INLINE Floats wave(Floats turns) {
    const Floats rest = turns - hn::Round(turns);
    return rest * hn::NegMulAdd(hn::Abs(rest), splat(16.0F), splat(8.0F));
}

inline HWY_NOINLINE void read_envelope(const CloudShape& shape, Probes& probes) {
    const std::size_t count = probes.places.count;
    for (std::size_t at = 0; at < count; at += float_lanes) {
        store(sample_map(shape, *shape.coverage, load(probes.places, at)), probes.level, at);
    }
    const Floats per_metre = splat(1 / shape.thickness);
    for (std::size_t at = 0; at < count; at += float_lanes) {
        const Floats height = load(probes.places.y, at) * per_metre;
        store(sample_profile(*shape.envelope, load(probes.level, at), height), probes.inside, at);
    }
}

inline HWY_NOINLINE void erode_billows(const CloudShape& shape, Probes& probes) {
    const std::size_t count = probes.places.count;
    for (std::size_t at = 0; at < count; at += float_lanes) {
        const Floats inside = load(probes.inside, at);
        Floats noise = splat(slight_erosion);
        if (any(positive(inside))) {
            const Floats read =
                sample(*shape.billows, placed(shape.billow_placement, load(probes.places, at)));
            noise = hn::IfThenElse(positive(inside), read * splat(1.0F / 255), noise);
        }
        store(noise, probes.billow, at);
        store(hn::NegMulAdd(noise, splat(shape.billow_depth), inside), probes.inside, at);
    }
}

inline HWY_NOINLINE void erode_detail(const CloudShape& shape, Probes& probes) {
    const std::size_t count = probes.places.count;
    for (std::size_t at = 0; at < count; at += float_lanes) {
        const Floats inside = load(probes.inside, at);
        Floats noise = splat(slight_erosion);
        if (any(positive(inside))) {
            const Vectors place = load(probes.places, at);
            const Floats firm = firmness(shape, place.y);
            // The swirl turns with the billows and with height, and so costs no noise of its own.
            const Floats billow = load(probes.billow, at);
            const Floats turns = fused(place.y, splat(1.0F / 900), billow * splat(1.3F));
            const Vectors swirl{wave(turns), billow + billow, wave(turns + splat(0.25F))};
            const Floats reach = lerp(splat(shape.swirl), splat(shape.swirl * 0.3F), firm);
            const Floats read =
                sample(*shape.detail, placed(shape.detail_placement, fused(swirl, reach, place))) *
                splat(1.0F / 255);
            // Turned inside out, the noise leaves strands where it would leave caps.
            const Floats strands = at_least_zero(hn::NegMulAdd(read, splat(2.0F), splat(1.45F)));
            noise = hn::IfThenElse(positive(inside), lerp(strands, read, firm), noise);
        }
        store(noise, probes.detail, at);
        store(hn::NegMulAdd(noise, splat(shape.detail_depth), inside), probes.inside, at);
    }
}

HWY_INLINE void read_field(const CloudShape& shape, Grain grain, Probes& probes) {
    read_envelope(shape, probes);
    erode_billows(shape, probes);
    if (grain == Grain::detail) {
        erode_detail(shape, probes);
    }
}

/// The fill at probes that were read with `grain`.
HWY_INLINE Floats fill_at(const CloudShape& shape, Grain grain, const Probes& probes, std::size_t at) {
    const float unread = grain == Grain::detail ? 0 : usual_erosion * shape.detail_depth;
    return fill_of(shape, load(probes.inside, at) - splat(unread), load(probes.places.y, at));
}

HWY_INLINE FloatMask within_layer(const CloudShape& shape, Floats height) {
    return hn::And(height >= splat(0.0F), height <= splat(shape.top));
}

}  // namespace rr::fx::atmos::HWY_NAMESPACE::clouds
HWY_AFTER_NAMESPACE();

#endif
