// The probes' light on points, and on a tile through its scouts.

#if defined(RETRORASTER_WEATHER_LOOK_UP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_WEATHER_LOOK_UP_INL
#undef RETRORASTER_WEATHER_LOOK_UP_INL
#else
#define RETRORASTER_WEATHER_LOOK_UP_INL
#endif

#include <numeric>

#include "weather/bake/lattice-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::HWY_NAMESPACE {

HWY_INLINE Vectors not_negative(const Vectors& color) {
    const Floats zero = splat(0.0F);
    return {hn::Max(color.x, zero), hn::Max(color.y, zero), hn::Max(color.z, zero)};
}

/// Turns each point's light to its normal. `owners` has four times the index of each one's, and two bits of
/// anything. Without it they are in order.
inline HWY_NOINLINE void face_probes(const ProbeView& view, const BlendedLight* lights,
                                     const atmos::Numbers* owners, std::size_t count,
                                     const atmos::Triples* normals, atmos::Colors& ambient,
                                     atmos::Values& openness) {
    const Floats one = splat(1.0F);
    const Vectors below = splat(view.below);
    const auto* const terms = reinterpret_cast<const glm::vec4*>(lights);
    for (std::size_t at = 0; at < count; at += float_lanes) {
        const RecordPlaces<glm::vec4> records(owners != nullptr
                                                  ? hn::LoadU(ints, owners->data() + at) & splat_int(~3)
                                                  : hn::ShiftLeft<2>(hn::Iota(ints, static_cast<int>(at))));
        std::array<Floats, 4> light = records.in(terms);
        const Floats mean_sky = light[3];
        const FloatMask counts = mean_sky > splat(no_probes);
        Floats skyward = splat(0.5F);
        if (normals != nullptr && any(counts)) {
            const auto lean = [&](std::size_t term, const atmos::Values& axis) HWY_ATTR {
                const std::array<Floats, 4> factors = records.in(terms + term);
                for (std::size_t i = 0; i < light.size(); ++i) {
                    light[i] = fused(factors[i], load(axis, at), light[i]);
                }
            };
            lean(1, normals->x);
            lean(2, normals->y);
            lean(3, normals->z);
            skyward = fused(load(normals->y, at), skyward, skyward);
        }
        // What faces down sees no sky even in the open, so there the place's mean decides.
        const Floats share = saturate(fused(mean_sky, splat(0.2F), light[3]) / (skyward + splat(0.1F)));
        const Vectors open = load(ambient, at);
        const Vectors own = fused(not_negative(fused(below, skyward - one, open)), share,
                                  not_negative({light[0], light[1], light[2]}));
        store(select(counts, own, open), ambient, at);
        store(hn::IfThenElse(counts, share, one), openness, at);
    }
}

inline void look_up_probes(const ProbeView& view, const atmos::Points& points, const atmos::Triples* normals,
                           atmos::Colors& ambient, atmos::Values& openness) {
    std::array<BlendedLight, atmos::batch_capacity> lights;
    if (blend_probes(view, points, normals, lights.data())) {
        face_probes(view, lights.data(), nullptr, points.count, normals, ambient, openness);
    } else {
        openness.fill(1);
    }
}

/// Picks the quarters of the scouts whose light is unlike that of the next on the same surface, in a whole
/// tile.
inline HWY_NOINLINE void pick_at_edges(const atmos::SurfaceTile& tile, const Scouts& scouts,
                                       const BlendedLight* lights, QuarterPixels& picked) {
    constexpr std::size_t width = atmos::LightTile::width;
    const auto vector = [](const atmos::Triples& planes, std::size_t at) {
        return glm::vec3(planes.x[at], planes.y[at], planes.z[at]);
    };
    const auto alike = [](float one, float other) {
        return std::abs(one - other) < 0.02F + 0.14F * (one + other);
    };
    float least = lights[0][3];
    float most = least;
    for (const BlendedLight& light : std::span(lights, scouts.position.count)) {
        least = std::min(least, light[3]);
        most = std::max(most, light[3]);
    }
    if (alike(least, most)) {
        return;
    }
    for (std::size_t scout = 0; scout < scouts.position.count; ++scout) {
        if (!scouts.is_broad(scout)) {
            continue;
        }
        const std::size_t at = scouts.pixel[scout];
        const std::size_t row = at - at % width;
        const std::array beside{at ^ (Scouts::block_side * width),
                                std::max(at, row + Scouts::block_side) - Scouts::block_side,
                                std::min(at + Scouts::block_side, row + width - 1)};
        for (const std::size_t pixel : beside) {
            const std::size_t other = scouts.quarters[pixel] / 4;
            if (!scouts.is_broad(other) || alike(lights[other][3], lights[scout][3])) {
                continue;
            }
            const glm::vec3 gap = vector(scouts.position, other) - vector(scouts.position, scout);
            const float off = glm::dot(gap, vector(scouts.face, scout));
            if (off * off < 0.02F * glm::dot(gap, gap)) {
                picked.add_quarters(tile, scouts, scout);
                break;
            }
        }
    }
}

inline void look_up_scouted(const ProbeView& view, const Scouts& scouts, const atmos::SurfaceTile& tile,
                            atmos::Colors& ambient, atmos::Values& openness) {
    std::array<BlendedLight, 2 * atmos::batch_capacity> lights;
    if (!blend_probes(view, scouts.position, &scouts.face, lights.data())) {
        openness.fill(1);
        return;
    }
    const std::size_t count = scouts.position.count;
    QuarterPixels picked;
    if (tile.whole) {
        pick_at_edges(tile, scouts, lights.data(), picked);
    }
    if (!blend_probes(view, picked.position, &picked.face, &lights[count])) {
        face_probes(view, lights.data(), &scouts.quarters, tile.position.count, &tile.normal, ambient,
                    openness);
        return;
    }
    std::array<std::int32_t, 4 * atmos::batch_capacity> by_quarter;
    std::iota(by_quarter.begin(), by_quarter.begin() + static_cast<std::ptrdiff_t>(4 * count), 0);
    for (std::size_t i = 0; i < picked.position.count; ++i) {
        by_quarter[picked.quarter[i]] = static_cast<std::int32_t>(4 * (count + i));
    }
    atmos::Numbers owners;
    for (std::size_t at = 0; at < tile.position.count; at += float_lanes) {
        hn::StoreU(hn::GatherIndex(ints, by_quarter.data(), hn::LoadU(ints, &scouts.quarters[at])), ints,
                   &owners[at]);
    }
    face_probes(view, lights.data(), &owners, tile.position.count, &tile.normal, ambient, openness);
}

}  // namespace rr::fx::weather::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
