#include "classic/heat/lava_paint.hpp"

#include <array>
#include <cmath>

#include <retroraster/kit/math.hpp>
#include <retroraster/kit/noise.hpp>

#include "classic/heat/cards.hpp"
#include "common/cycles.hpp"

namespace rr::fx::heat {
namespace {

// Along the ramp, in texels.
constexpr int lava_ramp_texels = 256;
constexpr int lava_surface_texel = 64;
constexpr float lava_height_texels = 160;
constexpr float lava_mask_reach = 64;

/// `level` is 0 at the surface and 1 at the description's height.
Rgb8 lava_color_at(const LavaDescription& lava, float level) {
    if (lava.bands > 0) {
        const auto bands = static_cast<float>(lava.bands);
        level = std::round(level * bands) / bands;
    }
    if (level < 0) {
        return blend(lava.cool, to_rgb8(to_vector(lava.cool) * glm::vec3(0.22F, 0.4F, 1.5F)), -level / 0.3F);
    }
    if (level > 1) {
        return blend(lava.hot, white.rgb(), 3 * (level - 1));
    }
    constexpr float warm_level = 0.4F;
    return level < warm_level ? blend(lava.cool, lava.warm, level / warm_level)
                              : blend(lava.warm, lava.hot, (level - warm_level) / (1 - warm_level));
}

/// Plates of crust, hot at their edges, with molten gaps here and there.
glm::vec4 lava_mask_texel(glm::vec2 uv) {
    const auto waves = [&](std::uint32_t seed, int count, int octaves) {
        const glm::vec2 at = uv * static_cast<float>(count);
        return Noise{seed, {count, count}}.fractal(at.x, at.y, octaves);
    };
    constexpr int plates = 8;
    const glm::vec2 bent = uv * float{plates} + 0.4F * glm::vec2(waves(1, 8, 2), waves(2, 8, 2));
    const Noise::Cell cell = Noise{3, {plates, plates}}.cell(bent.x, bent.y);
    const float from_edge = cell.second - cell.nearest;
    const float molten = math::smoothstep(-0.35F, 0.45F, waves(4, 3, 1));
    const float crack = math::smoothstep(math::lerp(0.05F, 0.15F, molten), 0, from_edge);
    const float rim = math::smoothstep(math::lerp(0.2F, 0.6F, molten), 0, from_edge);
    const float warmth = math::lerp(-0.66F, -0.05F, molten) + rim * rim + 0.5F * waves(5, 32, 2);
    return {glm::vec3(0.5F + warmth / 2), crack * math::lerp(0.45F, 1, molten)};
}

}  // namespace

void paint_lava_ramp(gx::Texture& ramp, const LavaDescription& lava) {
    std::array<Rgba8, lava_ramp_texels> texels;
    for (int index = -lava_surface_texel; Rgba8 & texel : texels) {
        texel = Rgba8::from_rgb(lava_color_at(lava, static_cast<float>(index++) / lava_height_texels));
    }
    ramp.update({texels.data(), {lava_ramp_texels, 1}}, {});
}

gx::Texture make_lava_mask() {
    return painted_texture({256, 256},
                           {.format = gx::TextureFormat::ia8, .mipmaps = true, .alpha_is_opacity = false},
                           lava_mask_texel);
}

void use_lava_paint(const Brush& brush, const LavaDescription& lava, const LavaPaint& paint) {
    const float per_metre = lava_height_texels / lava_ramp_texels / lava.height;
    const float surface = (lava_surface_texel + 0.5F) / lava_ramp_texels;
    brush->load_texture_matrix({{{0, per_metre, 0, surface}, {0, 0, 0, 0.5F}, {0, 0, 0, 1}}},
                               gx::texture_slot(0));
    brush->set_texture(0, paint.ramp, {.magnify = gx::Filter::nearest, .minify = gx::Filter::nearest});
    const gx::TexGen by_height{.source = gx::TexGenSource::position, .matrix = gx::texture_slot(0)};
    if (lava.form == LavaForm::article || lava.mask_strength == 0) {
        brush->set_texgens({by_height});
        brush->set_tev({gx::TevStage::replace()});
        return;
    }

    const float scale = 1 / lava.mask_size;
    const float s = -phase_of(paint.time * lava.mask_drift.x, lava.mask_size);
    const float t = -phase_of(paint.time * lava.mask_drift.y, lava.mask_size);
    brush->load_texture_matrix({{{scale, 0, 0, s}, {0, 0, scale, t}, {0, 0, 0, 1}}}, gx::texture_slot(1));
    brush->set_texgens({by_height, {.source = gx::TexGenSource::position, .matrix = gx::texture_slot(1)}});
    brush->set_texture(1, paint.mask,
                       {.wrap_s = gx::Wrap::repeat,
                        .wrap_t = gx::Wrap::repeat,
                        .mip = gx::MipFilter::nearest,
                        .lod_bias = gx::LodBias::from_raw(-24)});

    // One lookup of the mask does both jobs: it moves the ramp's coordinate, and its bump alpha adds the
    // glow.
    brush->set_indirect_stages({{.texcoord = 1, .texture = 1}});
    brush->set_indirect_matrix(
        0, gx::IndirectMatrix::of({{{0, lava.mask_strength * lava_mask_reach / 128, 0}, {0, 0, 0}}}));
    brush->set_konst(0, Rgba8::from_rgb(blend(Rgb8{}, lava.pulse_color, paint.pulse * lava.mask_strength)));
    using enum gx::ColorInput;
    brush->set_tev({{.color = {.b = konst, .c = raster_alpha, .d = texture},
                     .alpha = {.d = gx::AlphaInput::konst},
                     .texture = 0,
                     .raster = gx::RasterInput::normalized_bump_alpha,
                     .color_konst = gx::Konst::k0,
                     .indirect = {.bias = {false, true, false},
                                  .kind = gx::IndirectMatrixKind::constant,
                                  .bump_alpha = gx::BumpAlpha::s}}});
}

}  // namespace rr::fx::heat
