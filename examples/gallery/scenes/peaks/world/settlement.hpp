#pragma once

#include <span>
#include <vector>

#include <retroraster/atmosphere/fog_layer.hpp>
#include <retroraster/atmosphere/lamp.hpp>
#include <retroraster/kit/scene.hpp>

#include "frame/report.hpp"

namespace gallery::peaks {

/// The towers, the shrine, the path and its lanterns, and the light that they give.
class Settlement {
public:
    Settlement();

    void add_to(rr::Scene& scene, Report& report) const;
    /// With the beams where they have swept to. They last until the next call. `sun_height` is a sine: the
    /// lamps are turned down at night, when the exposure rises, and the beacons are out by day.
    std::span<const rr::fx::Lamp> lamps_at(double time, float sun_height);
    /// Of the incense before the shrine.
    [[nodiscard]] static rr::fx::Medium smoke();

private:
    struct Work {
        std::string_view name;
        rr::Mesh body;
        rr::Mesh paper;
        rr::Transform transform;
        float seen_from;  ///< Metres beyond which it is left out.
    };

    void light_path();

    rr::Material paving_;
    rr::Mesh path_;
    std::vector<Work> works_;
    std::vector<rr::fx::Lamp> lamps_;  ///< The beams come first.
    std::vector<rr::fx::Lamp> lit_;    ///< The same, as they are now.
};

}  // namespace gallery::peaks
