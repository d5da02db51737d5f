#pragma once

#include <memory>

#include <retroraster/classic/canvas.hpp>
#include <retroraster/classic/daylight.hpp>

namespace rr::fx {

struct LensFlareDescription {
    float strength = 1;        ///< From 0 to 2.
    float size = 1;            ///< Scales the rays and sprites, up to 4.
    float peek_spread = 1.2F;  ///< Degrees from the middle peek to the other four, up to 10.
    float fade_time = 0.08F;   ///< Seconds in which the visibility goes half the way to what the peeks saw.
    float dimming = 0.22F;     ///< How much staring at the sun darkens the world, from 0 to 1.
};

/// Sixteen rays about the sun and eight sprites across the picture, as bright as the sun is unhidden.
///
/// Each frame, call update(), draw the world, and then call peek() and draw(). What a peek saw is used by the
/// next update, and so a frame late. For a still picture, call update() once more between peek() and draw().
class LensFlare {
public:
    explicit LensFlare(const LensFlareDescription& description = {});
    LensFlare(LensFlare&& other) noexcept;
    LensFlare& operator=(LensFlare&& other) noexcept;
    ~LensFlare();

    [[nodiscard]] const LensFlareDescription& description() const;
    void set(const LensFlareDescription& description);
    /// The visibility eases as time runs on. At the start, and when the time goes back or skips half a
    /// second, it is 0 until an update that follows a peek, which sets it at once.
    void update(double time, const Daylight& daylight);
    /// Reads five depths about the sun, which finishes pending drawing. Only the far depth counts as sky.
    void peek(const Canvas& canvas);
    void draw(const Canvas& canvas) const;

    /// How much of the sun is unhidden, from 0 to 1.
    [[nodiscard]] float visibility() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace rr::fx
