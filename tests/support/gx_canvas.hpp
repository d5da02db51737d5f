#pragma once

// A GameCube context that is ready to draw in pixels, and ways to look at the result.

#include <cstdint>

#include <retroraster/gx/context.hpp>

namespace rr::test {

inline constexpr Rgba8 black{0, 0, 0};
inline constexpr Rgba8 white{255, 255, 255};
inline constexpr Rgba8 red{255, 0, 0};
inline constexpr Rgba8 green{0, 255, 0};
inline constexpr Rgba8 blue{0, 0, 255};

/// x and y are in pixels, and z runs from 0 (near) to -1 (far). Sides that are powers of two make it exact.
gx::Projection pixel_projection(Size size);
/// With that projection, and one thread unless `description` asks for more.
gx::Context make_gx_canvas(gx::ContextDescription description = {.efb_size = {64, 64}});

/// The corners of `area`, clockwise from the top left.
std::array<gx::Vec3, 4> corners_of(const Rect& area, float z = -0.5F);
/// A quad of one colour, over which texture coordinate 0 runs from 0 to 1.
void draw_rect(gx::Context& context, const Rect& area, Rgba8 color = {255, 255, 255, 255}, float z = -0.5F);
/// Makes later draws show `texture` alone.
void show_texture(gx::Context& context, const gx::Texture& texture, const gx::Sampler& sampler = {});

struct GxPicture {
    Image<Rgba8> colors;
    Image<std::uint32_t> depths;
};

GxPicture picture_of(gx::Context& context);
/// Takes the picture, and then copies it to the display.
GxPicture end_frame(gx::Context& context, const gx::DisplayCopy& copy = {});

/// The share of pixels whose red, green or blue is more than `levels` off.
double share_off(const Image<Rgba8>& actual, const Image<Rgba8>& expected, int levels);
/// The smallest rectangle around the pixels that are not black.
Rect painted_area(const Image<Rgba8>& colors);

}  // namespace rr::test
