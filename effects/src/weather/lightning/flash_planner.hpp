#pragma once

#include <retroraster/weather/lightning.hpp>

#include "weather/common/tempest_frame.hpp"
#include "weather/lightning/bolt.hpp"
#include "weather/lightning/flash_plan.hpp"

namespace rr::fx::weather {

/// Places a frame's flashes in its view, and gives them their brightness.
class FlashPlanner {
public:
    /// It empties `plan`, but for the halo.
    FlashPlanner(const TempestFrame& frame, const LightningDescription& description, FlashPlan& plan);

    void add(const Flash& flash, const Bolt& bolt);
    void finish();

private:
    /// Of a bolt, in metres from the eye.
    struct Stance {
        glm::vec3 foot;
        float height;

        [[nodiscard]] glm::vec3 at(glm::vec3 in_heights) const { return foot + in_heights * height; }
    };

    /// The share of light from a point that gets through fog and rain.
    [[nodiscard]] float clearness(glm::vec3 point) const;
    [[nodiscard]] std::optional<glm::vec2> pixel_of(glm::vec3 point) const;
    void add_run(const Flash& flash, const Stance& stance, std::span<const BoltPiece> run);
    void add_cloud_lamp(const Strike& strike, glm::vec3 top, float power);
    void add_scene_light(const Strike& strike, const Stance& stance, glm::vec3 top, float power);
    void mirror(const Stance& stance, const Bolt& bolt, float power);

    const atmos::Moment& moment_;
    const LightningDescription& description_;
    FlashPlan& plan_;
    float rain_;
    float unit_;  ///< The radiance that a flash counts in.
    glm::vec3 ways_{0, 0, 0};
};

}  // namespace rr::fx::weather
