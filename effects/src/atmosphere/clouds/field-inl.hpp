// Reads the clouds' field for a batch of places. Each grid has a short loop to itself, so that the processor
// overlaps many vectors' loads.

#if defined(RETRORASTER_CLOUDS_FIELD_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_CLOUDS_FIELD_INL
#undef RETRORASTER_CLOUDS_FIELD_INL
#else
#define RETRORASTER_CLOUDS_FIELD_INL
#endif

#include "atmosphere/clouds/field.hpp"
#include "atmosphere/clouds/reads-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE::clouds {

/// How much of the field is read.
enum class Grain : std::uint8_t { billows, detail };

struct Probes {
    Points places;  ///< With the height in the layer as y.
    Values level;   ///< The map's.
    Values firm;    ///< 0 where cloud is wispy, and 1 where it billows.
                    /// The field times this is the fill, whose square is the share of the full extinction, up
                    /// to 1.
    Values sharpness;
    Values full_extinction;
    Values envelope;
    Values inside;  ///< The field, without its base.
    /// The noises, from 0 on a cap to 1 in a crease.
    Values billow, detail;
};

HWY_INLINE Vectors placed(const GridPlacement& placement, const Vectors& place) {
    return fused(place, splat(placement.frequency), splat(placement.origin));
}

/// Of probes whose level has been read.
inline HWY_NOINLINE void read_profile(const CloudShape& shape, const ProfileTable& table,
                                      const Probes& probes, Values& metres) {
    constexpr int bits = ProfileTable::side_bits;
    const std::size_t count = probes.places.count;
    const Floats per_metre = splat(ProfileTable::side / shape.thickness);
    CellReads reads;
    for (std::size_t at = 0; at < count; at += float_lanes) {
        const FinePlace across(load(probes.level, at) * splat(1 / ProfileTable::levels_per_cell));
        const FinePlace up(
            clamp(load(probes.places.y, at) * per_metre, splat(0.0F), splat(ProfileTable::side - 0.005F)));
        reads.plan(at, hn::ShiftLeft<1>(hn::ShiftLeft<bits>(up.cell(bits)) | across.cell(bits)),
                   {across, up});
    }
    reads.fetch(table.cells.data(), count);
    for (std::size_t at = 0; at < count; at += float_lanes) {
        const auto [low, high] = reads.pairs(at);
        const Ints weights = reads.place(0, at).short_weights();
        const Floats units =
            lerp(blend_halves(low, weights), blend_halves(high, weights), reads.place(1, at).fraction());
        store(units * splat(1 / (128 * ProfileTable::units_per_metre)), metres, at);
    }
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
    return fused((end - start) * splat(1.0F / 3), fused(end, end + start, start * start), past_edge) /
           (high - low);
}

/// Swings between -1 and 1 once in each unit.
HWY_INLINE Floats wave(Floats turns) {
    const Floats rest = turns - hn::Round(turns);
    return rest * hn::NegMulAdd(hn::Abs(rest), splat(16.0F), splat(8.0F));
}

inline HWY_NOINLINE void read_envelope(const CloudShape& shared, Probes& probes) {
    // A copy stays in registers, which what a store might change cannot.
    const CloudShape shape = shared;
    const std::size_t count = probes.places.count;
    const int bits = shape.map->side_bits;
    CellReads reads;
    for (std::size_t at = 0; at < count; at += float_lanes) {
        const Vectors cell = placed(shape.map_placement, load(probes.places, at));
        const FinePlace across(cell.x);
        const FinePlace down(cell.z);
        reads.plan(at, hn::ShiftLeftSame(down.cell(bits), bits) + down.cell(bits) + across.cell(bits),
                   {across, down});
    }
    reads.fetch(shape.map->words.data(), count);
    const Vectors to_level = splat(shape.level_weights / glm::vec3(blended_unit, blended_unit, 1));
    const Vectors to_extinction =
        splat(shape.density_weights * shape.extinction / glm::vec3(1, blended_unit, 1));
    for (std::size_t at = 0; at < count; at += float_lanes) {
        const auto [first, second] = blend_channels(reads.pairs(at), reads.place(0, at), reads.place(1, at));
        const Floats level = clamp(fused(first, to_level.x, fused(second, to_level.y, to_level.z)),
                                   splat(0.0F), splat(255.0F));
        store(level, probes.level, at);
        store(fused(level, to_extinction.x, fused(second, to_extinction.y, to_extinction.z)),
              probes.full_extinction, at);
    }
    read_profile(shared, *shape.envelope, probes, probes.envelope);
}

inline HWY_NOINLINE void find_firmness(const CloudShape& shared, Probes& probes) {
    const CloudShape shape = shared;
    const std::size_t count = probes.places.count;
    const Floats per_erosion = splat(1 / (usual_erosion * (shape.billow_depth + shape.detail_depth) + 1));
    for (std::size_t at = 0; at < count; at += float_lanes) {
        const Floats bulk =
            (load(probes.level, at) - splat(shape.shore_level)) * splat(1 / shape.firm_levels);
        const Vectors place = load(probes.places, at);
        const Floats firm = saturate(hn::Min(place.y * splat(1 / shape.firm_height), bulk));
        const Floats away = hn::Min(
            hn::Sqrt(fused(place.x, place.x, place.z * place.z)) * splat(1 / shape.softening_distance),
            splat(5.0F));
        const Floats gain = splat(shape.firm_sharpness - shape.wispy_sharpness) / (away + splat(1.0F));
        store(firm, probes.firm, at);
        // What survives only where both noises happen to be slight would be a speck. It becomes a wisp.
        const Floats backed =
            saturate(fused(load(probes.envelope, at), per_erosion * splat(2.4F), splat(-0.75F)));
        const Floats crisp = firm * backed;
        store(fused(crisp * crisp, gain, splat(shape.wispy_sharpness)), probes.sharpness, at);
    }
}

inline HWY_NOINLINE void erode_billows(const CloudShape& shared, Probes& probes) {
    const CloudShape shape = shared;

    const std::size_t count = probes.places.count;
    for (std::size_t at = 0; at < count; at += float_lanes) {
        store(splat(slight_erosion), probes.billow, at);
    }
    read_noise(
        *shape.billows, probes.envelope, count,
        [&](std::size_t at) HWY_ATTR { return placed(shape.billow_placement, load(probes.places, at)); },
        [&](std::size_t at, Floats noise) HWY_ATTR {
            store(hn::IfThenElse(positive(load(probes.envelope, at)), noise, splat(slight_erosion)),
                  probes.billow, at);
        });
    for (std::size_t at = 0; at < count; at += float_lanes) {
        store(hn::NegMulAdd(load(probes.billow, at), splat(shape.billow_depth), load(probes.envelope, at)),
              probes.inside, at);
    }
}

inline HWY_NOINLINE void erode_detail(const CloudShape& shared, Probes& probes) {
    const CloudShape shape = shared;

    const std::size_t count = probes.places.count;
    for (std::size_t at = 0; at < count; at += float_lanes) {
        store(splat(slight_erosion), probes.detail, at);
    }
    const auto swirled = [&](std::size_t at) HWY_ATTR {
        // The swirl turns with the billows and with height, and so costs no noise of its own.
        const Vectors place = load(probes.places, at);
        const Floats billow = load(probes.billow, at);
        const Floats turns = fused(place.y, splat(1.0F / 900), billow * splat(0.55F));
        const Vectors swirl{wave(turns), billow + billow, wave(turns + splat(0.25F))};
        const Floats reach = fused(load(probes.firm, at), splat(shape.swirl * -0.75F), splat(shape.swirl));
        return placed(shape.detail_placement, fused(swirl, reach, place));
    };
    read_noise(*shape.detail, probes.inside, count, swirled, [&](std::size_t at, Floats noise) HWY_ATTR {
        // Turned inside out, the noise leaves strands where it would leave caps.
        const Floats strands = at_least_zero(hn::NegMulAdd(noise, splat(2.7F), splat(1.75F)));
        const Floats firm = load(probes.firm, at);
        const Floats erosion = lerp(strands, noise, saturate(fused(firm, splat(3.0F), splat(-0.8F))));
        store(hn::IfThenElse(positive(load(probes.inside, at)), erosion, splat(slight_erosion)),
              probes.detail, at);
    });
    for (std::size_t at = 0; at < count; at += float_lanes) {
        store(hn::NegMulAdd(load(probes.detail, at), splat(shape.detail_depth), load(probes.inside, at)),
              probes.inside, at);
    }
}

/// Close to the eye, the detail is read once more, and finer.
inline HWY_NOINLINE void erode_close_detail(const CloudShape& shared, Probes& probes) {
    const CloudShape shape = shared;
    Values closeness;
    for (std::size_t at = 0; at < probes.places.count; at += float_lanes) {
        const Vectors offset = load(probes.places, at) - splat(glm::vec3(0, shape.eye_height, 0));
        const Floats share = hn::NegMulAdd(
            dot(offset, offset), splat(1 / (shape.close_distance * shape.close_distance)), splat(1.0F));
        store(hn::IfThenElseZero(positive(load(probes.inside, at)), at_least_zero(share)), closeness, at);
    }
    const auto finer = [&](std::size_t at) HWY_ATTR {
        return placed(shape.detail_placement, load(probes.places, at)) * splat(3.0F);
    };
    read_noise(
        *shape.detail, closeness, probes.places.count, finer, [&](std::size_t at, Floats noise) HWY_ATTR {
            const Floats erosion = at_least_zero(noise - splat(0.2F)) * load(closeness, at) * splat(0.33F);
            store(load(probes.detail, at) + erosion, probes.detail, at);
            store(hn::NegMulAdd(erosion, splat(shape.detail_depth), load(probes.inside, at)), probes.inside,
                  at);
        });
}

HWY_INLINE void read_field(const CloudShape& shape, Grain grain, Probes& probes) {
    read_envelope(shape, probes);
    find_firmness(shape, probes);
    erode_billows(shape, probes);
    if (grain == Grain::detail) {
        erode_detail(shape, probes);
        erode_close_detail(shape, probes);
    }
}

HWY_INLINE Floats base_field(const CloudShape& shape, const Probes& probes, std::size_t at) {
    const Floats height =
        fused(load(probes.level, at) - splat(255.0F), splat(shape.base_lift), load(probes.places.y, at));
    return fused(height, splat(shape.base_slope), load(probes.inside, at) - load(probes.envelope, at));
}

/// The fill at probes that were read with `grain`.
HWY_INLINE Floats fill_at(const CloudShape& shape, Grain grain, const Probes& probes, std::size_t at) {
    const float unread = grain == Grain::detail ? 0 : usual_erosion * shape.detail_depth;
    return (hn::Min(load(probes.inside, at), base_field(shape, probes, at)) - splat(unread)) *
           load(probes.sharpness, at);
}

HWY_INLINE FloatMask within_layer(const CloudShape& shape, Floats height) {
    return hn::And(height >= splat(0.0F), height <= splat(shape.top));
}

}  // namespace rr::fx::atmos::HWY_NAMESPACE::clouds
HWY_AFTER_NAMESPACE();

#endif
