#pragma once

#include <retroraster/kit/scene.hpp>

namespace rr::fx::weather {

/// A scene as a console draws it without the day: its point and spot lights, its flames and what glows. The
/// weather takes none of that away.
class OwnLight {
public:
    /// Has the renderer draw it aside. Returns the viewport's part, whose rows may be read for a vector more,
    /// or nothing if the scene has no such light.
    ImageView<const Rgba8> take(Renderer& renderer, const Scene& scene);

private:
    Scene excerpt_;
    Image<Rgba8> picture_;
};

}  // namespace rr::fx::weather
