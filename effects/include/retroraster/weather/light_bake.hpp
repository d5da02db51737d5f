#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include <retroraster/atmosphere/lamp.hpp>
#include <retroraster/atmosphere/sky.hpp>
#include <retroraster/core/executor.hpp>
#include <retroraster/weather/ray_tracer.hpp>

namespace rr::fx {

struct LightBakeDescription {
    Bounds bounds{};                     ///< Where probes go.
    float spacing = 4;                   ///< Metres between them in the open.
    std::vector<Bounds> interiors{};     ///< Where they are finer.
    std::vector<Lamp> night_lamps{};     ///< Whose bounced light is baked.
    std::vector<glm::vec3> cube_maps{};  ///< Places from which to capture reflections.
    Almanac almanac{};
    Execution execution{};
};

/// A handle to the bounced light and the cube maps of what never moves. Copies are cheap, and a default one
/// holds nothing.
class LightBake {
public:
    LightBake() = default;
    LightBake(const RayTracer& world, const LightBakeDescription& description);

    explicit operator bool() const { return body_ != nullptr; }

    /// The library's own form of it.
    struct Body;
    [[nodiscard]] const Body* body() const { return body_.get(); }

private:
    std::shared_ptr<const Body> body_;
};

}  // namespace rr::fx
