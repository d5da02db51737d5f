// What the steps that wet a tile share.

#if defined(RETRORASTER_WEATHER_WET_TILE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_WEATHER_WET_TILE_INL
#undef RETRORASTER_WEATHER_WET_TILE_INL
#else
#define RETRORASTER_WEATHER_WET_TILE_INL
#endif

#include <retroraster/kit/math.hpp>
#include <retroraster/simd/masks-inl.hpp>

#include "atmosphere/common/grids-inl.hpp"
#include "atmosphere/geometry/records-inl.hpp"
#include "weather/wetness/substances.hpp"
#include "weather/wetness/wet_job.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::HWY_NAMESPACE {

using namespace atmos::HWY_NAMESPACE;

static_assert(atmos::batch_capacity / float_lanes <= 64);

/// Where a pixel gets its exposure from. A scout stands only for its own kind.
enum class PixelKind : std::uint8_t { unlit, fixed, ground, plant, body };

/// A tile while it is wetted.
struct WetTile {
    HWY_INLINE WetTile(const WetJob& wet_job, atmos::SurfaceTile& surfaces, WetPlanes& wet_planes)
        : job(wet_job), tile(surfaces), planes(wet_planes), count(surfaces.position.count) {}

    /// That of the pixels to its right follows.
    [[nodiscard]] const float* noise_at(std::size_t at) const {
        constexpr int width = atmos::LightTile::width;
        return job.noise.at(tile.corner.x + tile.place[at] % width, tile.corner.y + tile.place[at] / width);
    }

    const WetJob& job;
    atmos::SurfaceTile& tile;
    WetPlanes& planes;
    std::size_t count;
    atmos::Values kind;          ///< A PixelKind.
    atmos::Values dither;        ///< From 0 to 1.
    atmos::Values coarseness;    ///< The base-2 logarithm of a pixel's width on its surface, in metres.
    std::uint64_t measured = 0;  ///< A bit for each vector that has those two.
    atmos::Values least_roughness;
    /// Metres above or below a puddle's height within which it lies on the pixel. 0 if none does.
    atmos::Values pooling;
};

/// Calls `visit(at)` for each vector that has a bit.
template <typename Visit>
HWY_INLINE void for_vectors(std::uint64_t vectors, const Visit& visit) {
    for (; vectors != 0; vectors &= vectors - 1) {
        visit(std::countr_zero(vectors) * float_lanes);
    }
}

/// The bit of the vector at `at`, if any lane is set.
HWY_INLINE std::uint64_t bit_if_any(FloatMask mask, std::size_t at) {
    return static_cast<std::uint64_t>(any(mask)) << (at / float_lanes);
}

/// The pixels of one surface in a tile.
struct Coat {
    const Surface* surface;
    const SoakedBody* body;  ///< May be null.
    std::uint64_t vectors;   ///< A bit for each that has any.
    std::int32_t number;
    Substance substance;

    /// Calls `visit(at, own)` for each such vector.
    template <typename Visit>
    HWY_INLINE void for_each(const atmos::SurfaceTile& tile, const Visit& visit) const {
        for (std::uint64_t left = vectors; left != 0; left &= left - 1) {
            const std::size_t at = std::countr_zero(left) * float_lanes;
            visit(at, hn::RebindMask(floats, hn::LoadU(ints, &tile.surface[at]) == splat_int(number)));
        }
    }
};

HWY_INLINE void put_own(FloatMask own, Floats lanes, atmos::Values& plane, std::size_t at) {
    store(hn::IfThenElse(own, lanes, load(plane, at)), plane, at);
}

/// From 0 at `from` to 1 at `to`, and no further.
HWY_INLINE Floats ramp_between(float from, float to, Floats value) {
    return saturate((value - splat(from)) * splat(1 / (to - from)));
}

/// The least roughness of ground that is wet but not under water.
HWY_INLINE Floats damp_roughness(Floats porosity) {
    return fused(porosity, splat(0.58F), splat(0.25F));
}

/// Metres from the eye, along the axis on which that is most.
HWY_INLINE Floats box_range(const Vectors& position) {
    return hn::Max(hn::Max(hn::Abs(position.x), hn::Abs(position.y)), hn::Abs(position.z));
}

HWY_INLINE Floats fraction_of(Floats value) {
    return value - hn::Floor(value);
}

/// To within 0.09, and finite whatever it is given.
HWY_INLINE Floats rough_log2(Floats value) {
    return fused(hn::ConvertTo(floats, bits_in(value)), splat(0x1p-23F), splat(-127.0F));
}

/// What sets the width of a pixel in metres.
struct PixelSight {
    glm::vec3 origin;  ///< From the eye.
    float focal;       ///< Pixels to a metre; with perspective, at a metre's distance.
    bool orthographic;

    explicit PixelSight(const atmos::SurfaceTile& tile)
        : origin(glm::vec3(tile.set->settings().from.origin) - tile.set->settings().eye),
          focal(tile.set->settings().from.projection.focal[1]),
          orthographic(tile.set->settings().from.projection.orthographic) {}
};

/// Fills the dither and the coarseness of some vectors only, since most surfaces have no map of water on
/// them.
inline HWY_NOINLINE void measure_pixels(WetTile& wet, std::uint64_t vectors) {
    const atmos::SurfaceTile& tile = wet.tile;
    const PixelSight sight(tile);
    const Vectors forward = splat(tile.set->settings().from.axes[2]);
    const Floats magnification = log2(splat(sight.focal));
    for_vectors(vectors & ~wet.measured, [&](std::size_t at) HWY_ATTR {
        if (!tile.whole) {
            for (std::size_t i = at; i < std::min(at + float_lanes, wet.count); ++i) {
                wet.dither[i] = *wet.noise_at(i);
            }
        }
        const Floats noise = tile.whole ? load(wet.noise_at(at)) : load(wet.dither, at);
        store(fraction_of(noise + splat(wet.job.dither_shift)), wet.dither, at);
        // The mean of a slanting pixel's length and width, in proportion, is its distance over the root of
        // the cosine.
        const Vectors ray = sight.orthographic ? forward : load(tile.position, at) - splat(sight.origin);
        const Floats facing = dot(ray, load(tile.geometric_normal, at));
        const Floats range = rough_log2(dot(ray, ray));
        const Floats slant = hn::Min(range - rough_log2(facing * facing), splat(10.0F));
        store(fused(range, splat(0.5F), slant * splat(0.25F)) - magnification, wet.coarseness, at);
    });
    wet.measured |= vectors;
}

}  // namespace rr::fx::weather::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
