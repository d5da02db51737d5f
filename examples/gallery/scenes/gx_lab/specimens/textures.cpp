// Specimens of texture: its formats, its filters, and one that is copied from the EFB and warped.

#include <array>

#include <retroraster/kit/noise.hpp>

#include "scenes/gx_lab/specimens/specimens.hpp"

namespace gallery::lab {
namespace {

/// One painting in four formats. The one with a palette changes colour by that alone.
class Shoal final : public Specimen {
public:
    Shoal() {
        const rr::Image<rr::Rgba8> painting = paint({64, 40}, clownfish);
        const auto encode = [&](gx::TextureFormat format) {
            return gx::encode_texture(painting, {.format = format});
        };
        const gx::EncodedTexture indexed = encode(gx::TextureFormat::c4);
        fish_ = {gx::Texture(painting), gx::Texture(encode(gx::TextureFormat::cmpr).data()),
                 gx::Texture(indexed.data()), gx::Texture(encode(gx::TextureFormat::ia4).data())};
        palette_ = indexed.palette;
        recolored_ = indexed.palette;
    }

    void draw(Stage& stage) override {
        recolor(math::smoothstep(-0.5F, 0.5F, wave(stage.time / 6 + 0.2F)));
        gx::Context& gpu = stage.gpu;
        gpu.set(translucent);
        gpu.set(gx::AlphaTest{.first = gx::Compare::greater, .first_reference = 8});
        gpu.set_texgens({{}});
        gpu.set_tev({gx::TevStage::replace()});
        float phase = 0;
        const std::array<vec2, 4> places{{{-0.41F, 0.42F}, {0.39F, 0.42F}, {-0.43F, -0.3F}, {0.41F, -0.3F}}};
        for (std::size_t index = 0; index < fish_.size(); ++index) {
            phase += 0.37F;
            gpu.set_texture(0, fish_[index]);
            stage.place(moved(vec3(places[index] + 0.015F * around(stage.time / 3 + phase), 0)) *
                        turned(upwards, 0.05F * wave(stage.time * 0.8F + phase)));
            stage.card({}, {0.384F, 0.24F});
        }
    }

private:
    static vec4 clownfish(vec2 at) {
        constexpr float soft = 0.05F;
        const auto oval = [&](vec2 center, vec2 radii) {
            return (glm::length((at - center) / radii) - 1) * radii.y;
        };
        const float body = oval({0.2F, 0}, {0.74F, 0.62F});
        const float fins =
            std::min({std::max(oval({-0.55F, 0}, {0.4F, 0.62F}), std::abs(at.y) + at.x * 1.2F + 0.35F),
                      oval({0, 0.48F}, {0.42F, 0.45F}), oval({-0.05F, -0.52F}, {0.24F, 0.38F})});
        vec3 color = glm::mix(gold, coral, 0.35F + 0.3F * wave(at.x * 5 + at.y * at.y));
        const float band = std::abs(math::fract((at.x - at.y * at.y * 0.25F) * 2.1F + 0.62F) - 0.5F) +
                           std::max(at.x - 0.6F, 0.0F) * 3;
        vec3 flank = glm::mix(gold, coral, math::smoothstep(-0.8F, 0.2F, at.y));
        flank =
            glm::mix(glm::mix(flank, plum, inside(band - 0.22F, soft)), cream, inside(band - 0.14F, soft));
        color = glm::mix(color, flank, inside(body, soft));
        color = glm::mix(color, ink, inside(oval({0.7F, 0.14F}, {0.065F, 0.105F}), soft));
        return {color, inside(std::min(body, fins), soft)};
    }

    /// Exchanges red and blue by `amount`, in the RGB5A3 entries of the palette.
    void recolor(float amount) {
        for (std::size_t byte = 0; byte < palette_.size(); byte += 2) {
            int entry = std::to_integer<int>(palette_[byte]) << 8 | std::to_integer<int>(palette_[byte + 1]);
            const int bits = entry >= 0x8000 ? 5 : 4;
            const int mask = (1 << bits) - 1;
            const int change =
                nearest(static_cast<float>((entry >> (2 * bits) & mask) - (entry & mask)) * amount);
            entry += change - change * (1 << (2 * bits));
            recolored_[byte] = static_cast<std::byte>(entry >> 8);
            recolored_[byte + 1] = static_cast<std::byte>(entry);
        }
        fish_[2].update_palette({recolored_});
    }

    std::array<gx::Texture, 4> fish_;
    std::vector<std::byte> palette_;
    std::vector<std::byte> recolored_;
};

/// A patterned sea that runs to the horizon, in three strips with three filters.
class Waves final : public Specimen {
public:
    void draw(Stage& stage) override {
        gx::Context& gpu = stage.gpu;
        gpu.set_texgens({{}});
        gpu.set_texture(0, sun_);
        gpu.set_tev({stencil});
        gpu.set(translucent);
        stage.card({0, 0.42F * 14, -52}, vec2(0.62F * 14), to_rgba8(coral));

        gpu.set(gx::BlendMode{});
        gpu.set_tev({gx::TevStage::replace()});
        stage.place(turned(rightwards, 0.013F));
        std::array<gx::Sampler, 3> samplers{tiling, tiling, tiling};
        samplers[0].mip = gx::MipFilter::none;
        samplers[2].anisotropy = gx::Anisotropy::four;
        constexpr std::array edges{-1.1F, -0.33F, 0.33F, 1.1F};
        for (std::size_t strip = 0; strip < samplers.size(); ++strip) {
            stage.confine(edges[strip], edges[strip + 1]);
            gpu.set_texture(0, pattern_, samplers[stage.settings.on("mipmaps") ? strip : 0]);
            draw_sea(stage);
        }
    }

private:
    static void draw_sea(Stage& stage) {
        const float roll = math::fract(stage.time / 6);
        stage.gpu.begin(gx::Primitive::quads);
        for (const vec2 corner : {vec2(-11, -36), vec2(11, -36), vec2(1.2F, 1), vec2(-1.2F, 1)}) {
            stage.gpu.position({corner.x, -1, corner.y}).texcoord({corner.x * 0.9F, corner.y * 0.42F - roll});
        }
        stage.gpu.end();
    }

    /// Rows of ringed discs, each over the row behind it.
    static vec4 scales(vec2 at) {
        for (int row = -3; row <= 2; ++row) {
            const float across = math::fract(at.x / 2 + (row % 2 == 0 ? 0.5F : 0)) * 2 - 1;
            const float distance = glm::length(vec2(across, (at.y - static_cast<float>(row)) / 2));
            if (distance < 1) {
                const vec3 water = glm::mix(deep, teal, distance);
                return {glm::mix(water, glm::mix(aqua, cream, distance),
                                 inside(0.5F - wave(distance * 3 + 0.45F), 0.25F)),
                        1};
            }
        }
        return {deep, 1};
    }

    gx::Texture pattern_{paint({128, 128}, scales), {.mipmaps = true}};
    gx::Texture sun_ = paint_intensity(128, [](vec2 at) {
        const float distance = glm::length(at);
        return std::max(inside(distance - 0.6F, 0.015F), 0.4F * math::smoothstep(1, 0.4F, distance));
    });
};

/// The sky is drawn at a quarter of its brightness, copied, and shown four times as bright, so that the steps
/// of 6-bit colour show: bare on the left and dithered on the right. The sea is the same copy, warped.
class Moonrise final : public Specimen {
public:
    void prepare(Stage& stage) override {
        gx::Context& gpu = stage.gpu;
        gpu.set(gx::ZMode{.test = false});
        gpu.set_texgens({{}});
        gpu.set_texture(0, painting_);
        gpu.set_tev({gx::TevStage::modulate()});
        for (const float side : {-1.0F, 1.0F}) {
            stage.confine(std::min(side, 0.0F), std::max(side, 0.0F));
            gpu.set(gx::WriteMode{.dither = side > 0 && stage.settings.on("dither")});
            stage.card({0, 0.5F, 0}, {1, 0.5F}, {64, 64, 64});
        }
        rr::Rect sky = stage.porthole.scissor;
        sky.bottom /= 2;
        gpu.copy_to_texture(sky_, {.source = sky});
    }

    void draw(Stage& stage) override {
        gx::Context& gpu = stage.gpu;
        gpu.set_texgens({{}});
        gpu.set_texture(0, sky_, {.magnify = gx::Filter::nearest, .minify = gx::Filter::nearest});
        gx::TevStage brighten{.color = {.b = Color::texture, .c = Color::raster, .scale = gx::TevScale::four},
                              .texture = 0};
        gpu.set_tev({brighten});
        stage.card({0, 0.5F, 0}, {1, 0.5F});

        if (stage.settings.on("indirect")) {
            // The ripples shrink towards the horizon, where q is smallest.
            const float drift = math::fract(stage.time / 9);
            gpu.load_texture_matrix(
                {{{0.9F, 0, 0, -0.45F}, {0, -drift, 0, 1.3F * drift + 1.6F}, {0, -1, 0, 1.3F}}},
                gx::texture_slot(0));
            gpu.set_texgens({{}, {.type = gx::TexGenType::matrix3x4, .matrix = gx::texture_slot(0)}});
            gpu.set_texture(1, ripples_, tiling);
            gpu.set_indirect_stages({{.texcoord = 1, .texture = 1}});
            const float texels = static_cast<float>(sky_.size().width) * stage.settings.value("warp") / 128;
            gpu.set_indirect_matrix(0,
                                    gx::IndirectMatrix::of({{{0.1F * texels, 0, 0}, {0, 0.1F * texels, 0}}}));
            brighten.indirect = {.bias = {true, true, false}, .kind = gx::IndirectMatrixKind::constant};
        }
        gpu.set_texture(0, sky_);
        gpu.set_tev({brighten});
        gpu.set(gx::Cull::none);
        stage.card({0, -0.5F, 0}, {1, -0.5F}, to_rgba8(hex(0xD8D0D4)));
    }

private:
    static vec4 dusk(vec2 at) {
        at.y = (at.y + 1) / 2;
        const float moon = glm::distance(at, {0, 0.46F});
        vec3 color = gradient({0xF5B841, 0xEE5B45, 0x8A3058, 0x303058, 0x0F3C50}, at.y);
        color = glm::mix(color, gold, 0.45F * math::smoothstep(0.6F, 0.1F, moon));
        color = glm::mix(color, cream, inside(moon - 0.23F, 0.012F));
        const float shore =
            (std::abs(at.x) - 0.3F) * 0.45F + 0.16F * rr::Noise{51}.fractal(at.x * 4, 0.5F, 3);
        return {glm::mix(color, ink, inside(at.y - shore, 0.012F)), 1};
    }

    gx::Texture painting_{paint({256, 128}, dusk)};
    gx::Texture sky_;
    gx::Texture ripples_ = paint_offsets(64, [](vec2 at) {
        const auto swell = [&](std::uint32_t seed) {
            return rr::Noise{seed, {2, 8}}.smooth(at.x + 1, at.y * 4 + 4);
        };
        return vec2(swell(52), swell(53)) * 1.5F;
    });
};

}  // namespace

std::unique_ptr<Specimen> make_shoal() {
    return std::make_unique<Shoal>();
}

std::unique_ptr<Specimen> make_waves() {
    return std::make_unique<Waves>();
}

std::unique_ptr<Specimen> make_moonrise() {
    return std::make_unique<Moonrise>();
}

}  // namespace gallery::lab
