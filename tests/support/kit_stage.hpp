#pragma once

// Small scenes whose pixels can be worked out by hand.

#include <array>
#include <memory>

#include <doctest/doctest.h>

#include <retroraster/kit/renderer.hpp>

namespace rr::test {

inline constexpr std::array both_consoles{Console::psx, Console::gx};

/// Colours that both consoles hold exactly.
namespace paint {
inline constexpr Rgba8 black{0, 0, 0};
inline constexpr Rgba8 red{255, 0, 0};
inline constexpr Rgba8 green{0, 255, 0};
inline constexpr Rgba8 blue{0, 0, 255};
inline constexpr Rgba8 magenta{255, 0, 255};
}  // namespace paint

/// A renderer without dither, and a scene with a magenta background and no light. In the plane z = 0, the
/// point (x, -y) is at pixel (x, y), and a unit is a pixel.
struct Stage {
    explicit Stage(Console console, Size size = {320, 240}, Look look = {.dither = false});
    explicit Stage(std::unique_ptr<Renderer> made);

    /// A rectangle that covers `pixels`, `behind` units beyond that plane.
    std::uint32_t add_card(const Rect& pixels, const Material& material, glm::vec2 uv_low = {0, 0},
                           glm::vec2 uv_high = {1, 1}, float behind = 0, const Style& style = {});
    /// The camera's distance from the plane.
    [[nodiscard]] float distance() const { return scene.camera.position.z; }
    [[nodiscard]] Image<Rgba8> shot() const { return Image<Rgba8>(renderer->render(scene)); }

    std::unique_ptr<Renderer> renderer;
    Scene scene;
};

Material unlit(Rgba8 color, Blending blending = Blending::opaque);
/// Unfiltered.
Material unlit(const Texture& texture, Wrap wrap = Wrap::repeat, Blending blending = Blending::opaque);

/// Seeded texels of up to `colors` opaque colours of 15 bits, none of them magenta.
Image<Rgba8> speckled(Size size, std::uint32_t seed, int colors = 200);

std::size_t count_of(ImageView<const Rgba8> picture, Rgba8 color);
/// The most that a channel of the two differs by.
int distance_between(Rgba8 a, Rgba8 b);

}  // namespace rr::test
