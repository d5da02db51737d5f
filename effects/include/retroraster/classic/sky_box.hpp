#pragma once

#include <cstdint>
#include <memory>

#include <retroraster/classic/canvas.hpp>
#include <retroraster/classic/daylight.hpp>

namespace rr::fx {

struct SkyBoxDescription {
    /// Metres from the eye to the dome. It need not lie within the camera's depths.
    float radius = 500;
    float sea_level = 0;
    float sink = 0.09F;      ///< How far the box sinks for each metre that the eye is above the sea.
    float haze_height = 4;   ///< Degrees, up to 30. 0 leaves the band out.
    int cloud_strips = 3;    ///< From 0 to 3.
    float cloud_height = 1;  ///< Stretches the strips, from 0.25 to 2.
    float cloud_speed = 1;   ///< The nearest strip's speed, as a multiple of the crosswind's.
    float sun_size = 5;      ///< Degrees across, up to 30. 0 leaves it out.
    float moon_size = 7;     ///< The same.
    int stars = 700;         ///< Up to 10,000.
    std::uint32_t seed = 1;
};

/// A dome with the sun, moon and stars, three strips of cumulus, a band of haze and a false sea, all centred
/// on the eye. It lies at the far depth and writes none, so it can be drawn first, or more cheaply after
/// everything solid and before anything translucent.
class SkyBox {
public:
    explicit SkyBox(const SkyBoxDescription& description = {});
    SkyBox(SkyBox&& other) noexcept;
    SkyBox& operator=(SkyBox&& other) noexcept;
    ~SkyBox();

    [[nodiscard]] const SkyBoxDescription& description() const;
    /// Another seed paints the clouds anew.
    void set(const SkyBoxDescription& description);
    void update(double time, const View& view, glm::vec3 wind, const Daylight& daylight);
    void draw(const Canvas& canvas) const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace rr::fx
