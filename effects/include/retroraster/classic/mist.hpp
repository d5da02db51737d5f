#pragma once

#include <cstdint>

#include <retroraster/classic/canvas.hpp>
#include <retroraster/classic/drift.hpp>

namespace rr::fx {

struct MistDescription {
    int count = 8;     ///< Cards, up to 1024. Each costs its area on the screen.
    float radius = 4;  ///< Half a card's side.
    /// The cards keep to a box ahead of the camera, which reaches this far from its middle along each axis.
    glm::vec3 range{10, 3, 10};
    Rgb8 color = white.rgb();
    float opacity = 0.08F;  ///< Of one card at its thickest, from 0 to 1.
    float spin = 0.785F;    ///< Radians a second, of the fastest card.
    std::uint32_t seed = 0;
};

/// A few large, faint cards that spin and blow past the camera, over everything.
class Mist {
public:
    explicit Mist(const MistDescription& description = {});

    [[nodiscard]] const MistDescription& description() const { return description_; }
    void set(const MistDescription& description);

    /// The wind may change from call to call without the cards jumping.
    void update(double time, const View& view, glm::vec3 wind = {0, 0, 0});
    /// Before the first update it follows the canvas's view.
    void draw(const Canvas& canvas) const;

private:
    MistDescription description_;
    double time_ = 0;
    std::optional<View> followed_;
    Drift blown_;
    gx::Texture puff_;
};

}  // namespace rr::fx
