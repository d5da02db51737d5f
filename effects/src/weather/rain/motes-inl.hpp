// A batch of the rain's particles on its way to the screen.

#if defined(RETRORASTER_WEATHER_MOTES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_WEATHER_MOTES_INL
#undef RETRORASTER_WEATHER_MOTES_INL
#else
#define RETRORASTER_WEATHER_MOTES_INL
#endif

#include <glm/matrix.hpp>

#include <retroraster/simd/compress-inl.hpp>

#include "atmosphere/common/lens-inl.hpp"
#include "atmosphere/geometry/records-inl.hpp"
#include "weather/rain/flock.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::HWY_NAMESPACE {

using namespace atmos::HWY_NAMESPACE;

struct Motes {
    atmos::Points head;
    atmos::Triples way;  ///< At first the velocity, and once they are shaped, from the tail to the head.
    atmos::Values width;
    atmos::Values opacity;
    atmos::Values variant;
    atmos::Values life;  ///< The share of it that has passed. It is not kept once they are shaped.
};

/// Writes the chosen lanes from `to` on.
HWY_INLINE void store_chosen(Floats lanes, FloatMask chosen, atmos::Values& values, std::size_t to) {
    store(simd::HWY_NAMESPACE::compressed(floats, lanes, chosen), values, to);
}

inline HWY_NOINLINE void store_chosen(const Vectors& lanes, FloatMask chosen, atmos::Triples& triples,
                                      std::size_t to) {
    store_chosen(lanes.x, chosen, triples.x, to);
    store_chosen(lanes.y, chosen, triples.y, to);
    store_chosen(lanes.z, chosen, triples.z, to);
}

/// Takes points, measured from the eye, to the frame's pixels and surfaces.
class RainScreen {
public:
    /// Metres of depth. Nothing nearer is drawn.
    static constexpr float nearest = 0.3F;

    explicit RainScreen(const RainFrame& frame)
        : size(frame.moment.view.viewport().size()),
          focal(frame.moment.view.focal_length()),
          middle(atmos::Lens::middle_of(frame.moment.view, 1) - 0.5F),
          turning_(glm::transpose(glm::mat3(frame.moment.view.right() * focal.x,
                                            frame.moment.view.up() * -focal.y, frame.moment.view.forward()))),
          lens_(atmos::Lens::of(frame.moment.view)),
          limits_(frame.limits.at(0, 0)),
          stride_(static_cast<int>(frame.limits.stride())) {}

    Size size;
    glm::vec2 focal;
    glm::vec2 middle;

    /// The pixels from the middle times the depth, and the depth.
    [[nodiscard]] HWY_INLINE Vectors turned(const Vectors& point) const {
        return transformed(turning_, point);
    }

    /// The pixel, and 1 over the depth.
    [[nodiscard]] HWY_INLINE Vectors project(const Vectors& point) const {
        const Vectors seen = turned(point);
        const Floats nearness = splat(1.0F) / hn::Max(seen.z, splat(nearest / 2));
        return {fused(seen.x, nearness, splat(middle.x)), fused(seen.y, nearness, splat(middle.y)), nearness};
    }

    /// The nearest pixel that is at least `margin` inside the frame, if that is large enough.
    [[nodiscard]] HWY_NOINLINE std::array<Ints, 2> pixel_of(const Vectors& point, int margin = 0) const {
        const Vectors place = project(point);
        return {index_within(place.x + splat(0.5F), margin, std::max(size.width - 1 - margin, margin)),
                index_within(place.y + splat(0.5F), margin, std::max(size.height - 1 - margin, margin))};
    }

    [[nodiscard]] HWY_INLINE Floats limit_at(Ints x, Ints y) const {
        return hn::Abs(hn::GatherIndex(floats, limits_, y * splat_int(stride_) + x));
    }

    [[nodiscard]] HWY_NOINLINE Vectors surface_at(Ints x, Ints y) const {
        const Vectors ray = through(lens_, hn::ConvertTo(floats, x), hn::ConvertTo(floats, y));
        return ray * (limit_at(x, y) / length_of(ray));
    }

    /// Negative where a surface is in front of the point.
    [[nodiscard]] HWY_INLINE Floats clearance(const Vectors& point) const {
        const auto [x, y] = pixel_of(point);
        const Floats limit = limit_at(x, y);
        return hn::MulSub(limit, limit, dot(point, point));
    }

private:
    glm::mat3 turning_;
    atmos::Lens lens_;
    const float* limits_;
    int stride_;
};

/// Multiplies by 1 where rain can fall, and by 0 under cover. The shadow's soft edge counts as cover.
inline HWY_NOINLINE void keep_in_the_open(const atmos::Occluder& shelter, const atmos::Points& points,
                                          atmos::Values& weights) {
    atmos::Values open;
    std::fill_n(open.begin(), points.count + float_lanes, 1.0F);
    shelter.shade(points, open);
    for (std::size_t at = 0; at < points.count; at += float_lanes) {
        store(load(weights, at) * saturate(fused(load(open, at), splat(3.0F), splat(-1.5F))), weights, at);
    }
}

}  // namespace rr::fx::weather::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
