// What Dolphin ignores or guesses, tested by its properties.

#include <cmath>
#include <ostream>

#include <doctest/doctest.h>

#include <retroraster/testing/doctest.hpp>

#include "gx_emu/random_state.hpp"
#include "gx_emu/texture_inputs.hpp"
#include "support/gx_canvas.hpp"

namespace rr::gx {
namespace {

constexpr Rect all_pixels{0, 0, 64, 64};

/// A texture of 64x64, with mipmaps, whose stripes are two texels wide, as it looks over `area`.
Image<Rgba8> stripes_over(const Rect& area, bool upright, Anisotropy anisotropy) {
    const Image<Rgba8> stripes = test::painted({64, 64}, [&](int x, int y) {
        return std::array{((upright ? x : y) & 2) != 0 ? 255 : 0, 0, 0, 255};
    });
    Context context = test::make_gx_canvas();
    test::show_texture(context, Texture(stripes, {.mipmaps = true}),
                       {.wrap_s = Wrap::repeat, .wrap_t = Wrap::repeat, .anisotropy = anisotropy});
    test::draw_rect(context, area);
    return Image<Rgba8>(context.read_colors().view().crop(area));
}

int contrast_of(const Image<Rgba8>& image) {
    const auto [darkest, brightest] = std::ranges::minmax(image.pixels(), {}, &Rgba8::r);
    return brightest.r - darkest.r;
}

TEST_CASE("GX anisotropy keeps the detail that lies along a squeezed texture") {
    for (const bool upright : {true, false}) {
        const Rect squeezed = upright ? Rect{0, 0, 64, 16} : Rect{0, 0, 16, 64};
        CHECK(contrast_of(stripes_over(squeezed, upright, Anisotropy::one)) < 8);
        CHECK(contrast_of(stripes_over(squeezed, upright, Anisotropy::two)) > 64);
        CHECK(contrast_of(stripes_over(squeezed, upright, Anisotropy::four)) >
              contrast_of(stripes_over(squeezed, upright, Anisotropy::two)));
    }
}

TEST_CASE("GX anisotropy still blurs the detail that lies across it") {
    for (const Anisotropy anisotropy : {Anisotropy::two, Anisotropy::four}) {
        const Image<Rgba8> image = stripes_over({0, 0, 64, 16}, false, anisotropy);
        CHECK_SAME_PIXELS(image, Image<Rgba8>(image.size(), {128, 0, 0, 255}),
                          {.levels = 8, .ignore_alpha = true});
    }
}

TEST_CASE("GX anisotropy changes nothing where a texture shrinks evenly") {
    for (const Rect& area : {all_pixels, Rect{0, 0, 32, 32}}) {
        CHECK(stripes_over(area, true, Anisotropy::four) == stripes_over(area, true, Anisotropy::one));
    }
}

TEST_CASE("an RGB565 EFB keeps 5, 6 and 5 bits, and no alpha") {
    Context context = test::make_gx_canvas({.efb_size = all_pixels.size(), .format = EfbFormat::rgb565});
    context.set(WriteMode{.dither = false});
    const auto kept = [](int level, int bits) {
        const int top = level >> (8 - bits);
        return static_cast<std::uint8_t>(top << (8 - bits) | top >> (2 * bits - 8));
    };
    for (int level = 0; level < 256; ++level) {
        const auto byte = static_cast<std::uint8_t>(level);
        const Rgba8 expected{kept(level, 5), kept(level, 6), kept(level, 5), 255};
        context.clear({.color = {byte, byte, byte, 0}});
        test::draw_rect(context, {0, 0, 4, 4}, {byte, byte, byte, 0});
        CHECK(context.peek_color({1, 1}) == expected);
        CHECK(context.peek_color({9, 9}) == expected);
    }
}

TEST_CASE("dither in an RGB565 EFB keeps the mean colour to a quarter of a step, and rounding") {
    Context context = test::make_gx_canvas({.efb_size = {4, 4}, .format = EfbFormat::rgb565});
    for (int level = 0; level < 256; ++level) {
        const auto byte = static_cast<std::uint8_t>(level);
        test::draw_rect(context, {0, 0, 4, 4}, {byte, byte, byte, 255});
        const Image<Rgba8> colors = context.read_colors();
        for (const auto channel : {&Rgba8::r, &Rgba8::g, &Rgba8::b}) {
            int sum = 0;
            for (const Rgba8& color : colors.pixels()) {
                sum += color.*channel;
            }
            CHECK(std::abs(sum / 16.0 - level) <= 255.0 / (channel == &Rgba8::g ? 63 : 31) / 4 + 0.5);
        }
    }
}

TEST_CASE("GX fog with range adjustment follows the distance from the eye") {
    constexpr Size size{640, 8};
    constexpr float depth = 10;
    for (const float left : {-1.0F, -0.8F}) {
        const Projection projection = Projection::frustum(0.1F, -0.1F, left, left + 2, 1, 100);
        Context context = test::make_gx_canvas({.efb_size = size});
        Fog fog = Fog::between(FogCurve::linear, 5, 20, {255, 255, 255}, projection);
        fog.range = FogRange::of(projection, context.state().viewport);
        context.set(projection);
        context.set(fog);
        test::draw_rect(context, {-20, -2, 20, 2}, {0, 0, 0, 255}, -depth);
        for (int x = 0; x < size.width; ++x) {
            CAPTURE(x);
            const double distance = depth * std::hypot(1, left + 2 * (x + 0.5) / size.width);
            REQUIRE(std::abs(context.peek_color({x, 4}).r - 255 * (distance - 5) / 15) <= 3);
        }
    }
}

}  // namespace
}  // namespace rr::gx
