#pragma once

// What every classic effect draws on. They all work alike:
//
//     rr::fx::Rain rain({.seed = 7});         // A description, in metres and seconds.
//     rain.update(seconds, view, wind);       // The time is absolute, and `view` is the camera to follow.
//     rain.draw({renderer, view, scene.fog}); // Between begin_frame() and end_frame().
//
// The wind is in metres a second. Descriptions and lists are copied, and spans that an effect returns last
// until its next update() or set().
//
// A draw depends on no GX state and leaves it as it was. A description or time that makes no sense throws
// Error, naming the field.

#include <optional>

#include <retroraster/kit/gx_renderer.hpp>

namespace rr::fx {

struct Canvas {
    GxRenderer& renderer;
    /// What the picture is taken from. It need not be the camera that an effect was told to follow.
    View view;
    std::optional<Fog> fog{};
};

}  // namespace rr::fx
