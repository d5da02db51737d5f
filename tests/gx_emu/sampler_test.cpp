// The sampler's short cuts, against its general case.

#include <ostream>

#include <doctest/doctest.h>

#include <retroraster/testing/doctest.hpp>

#include "gx_emu/random_state.hpp"
#include "gx_emu/texture_inputs.hpp"
#include "support/gx_canvas.hpp"

namespace rr::gx {
namespace {

/// A quad in perspective over the whole canvas, on which the texture may be magnified, minified or both.
struct SampledSlope {
    explicit SampledSlope(test::Random& random) {
        const float reach = test::one_of(random, {0.2F, 3.0F, 30.0F});
        const float top = test::one_of(random, {2.0F, 2.1F, 9.0F});
        positions = {{{-top, top, -top}, {top, top, -top}, {2, -2, -2}, {-2, -2, -2}}};
        for (Vec2& texcoord : texcoords) {
            texcoord = {test::any_float(random, -reach, reach), test::any_float(random, -reach, reach)};
        }
    }

    /// With `pixel_by_pixel`, no two pixels share a queue.
    [[nodiscard]] Image<Rgba8> picture(const Texture& texture, const Sampler& sampler,
                                       bool pixel_by_pixel = false) const {
        constexpr Size size{32, 16};
        Context context = test::make_gx_canvas({.efb_size = size});
        context.set(Projection::perspective(90, 1, 1, 10));
        test::show_texture(context, texture, sampler);
        context.set(BlendMode{.op = BlendOp::blend});
        const Size piece = pixel_by_pixel ? Size{1, 1} : size;
        for (int y = 0; y < size.height; y += piece.height) {
            for (int x = 0; x < size.width; x += piece.width) {
                context.set(Scissor{.area = Rect::at({x, y}, piece)});
                context.draw(Primitive::quads, {.positions = positions, .texcoords = {texcoords}});
                context.flush();
            }
        }
        return context.read_colors();
    }

    std::array<Vec3, 4> positions;
    std::array<Vec2, 4> texcoords;
};

EncodedTexture any_mipmapped(test::Random& random, TextureFormat format) {
    const Size size{1 << random.between(0, 6), 1 << random.between(0, 6)};
    return test::random_texture(random, {size, format, full_level_count(size)});
}

Texture as_rgba8(const TextureData& data) {
    EncodedTexture wide{.layout = {data.layout.size, TextureFormat::rgba8, data.layout.levels}};
    for (int level = 0; level < data.layout.levels; ++level) {
        const EncodedTexture one = encode_texture(decode_texture(data, level), {.mipmaps = false});
        wide.bytes.insert(wide.bytes.end(), one.bytes.begin(), one.bytes.end());
    }
    return Texture(wide.data());
}

TEST_CASE("a GX texture of any format is sampled as the same texels are in RGBA8") {
    test::Random random(31);
    int lit_pictures = 0;
    constexpr int trials = 110;
    for (int trial = 0; trial < trials; ++trial) {
        CAPTURE(trial);
        const EncodedTexture encoded =
            any_mipmapped(random, test::texture_formats[trial % test::texture_formats.size()]);
        const Sampler sampler = test::any_sampler(random);
        const SampledSlope slope(random);
        const Image<Rgba8> picture = slope.picture(Texture(encoded.data()), sampler);
        CHECK_SAME_PIXELS(picture, slope.picture(as_rgba8(encoded.data()), sampler));
        lit_pictures += test::painted_area(picture).empty() ? 0 : 1;
    }
    CHECK(lit_pictures > trials * 3 / 4);
}

TEST_CASE("a GX pixel's texel does not depend on the levels of the pixels sampled with it") {
    test::Random random(32);
    for (int trial = 0; trial < 30; ++trial) {
        CAPTURE(trial);
        const Texture texture(
            any_mipmapped(random, trial % 2 == 0 ? TextureFormat::rgba8 : TextureFormat::ia8).data());
        const Sampler sampler = test::any_sampler(random);
        const SampledSlope slope(random);
        CHECK_SAME_PIXELS(slope.picture(texture, sampler), slope.picture(texture, sampler, true));
    }
}

}  // namespace
}  // namespace rr::gx
