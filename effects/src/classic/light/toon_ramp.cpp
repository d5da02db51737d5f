#include <retroraster/classic/toon_ramp.hpp>

#include <algorithm>
#include <array>

#include <glm/mat3x3.hpp>
#include <glm/trigonometric.hpp>

#include <retroraster/checks.hpp>
#include <retroraster/kit/colors.hpp>
#include <retroraster/kit/math.hpp>
#include <retroraster/kit/surface.hpp>

#include "classic/common/brush.hpp"
#include "classic/light/glow.hpp"

namespace rr::fx {
namespace {

constexpr std::uint8_t toon_ramp_unit = 1;
constexpr std::uint8_t toon_red_swap = 1;
constexpr std::uint8_t toon_green_swap = 2;
/// The key light takes red from 0 to 1 as its cosine goes from -1 to 1. The effect light has green.
constexpr Rgba8 toon_ambient{128, 0, 0, 0};
constexpr Rgba8 toon_key_color{127, 0, 0, 0};
constexpr Rgba8 toon_effect_color{0, 255, 0, 0};

/// Red rises at the key light's border as s grows, and green at the effect light's as t does.
void paint_toon_ramp(gx::Texture& ramp, const ToonRampDescription& description) {
    constexpr Size size{128, 64};
    const auto rise = [&](float beyond) {
        constexpr float texel = 1.0F / 64;
        return 0.5F + beyond / std::max(description.softness, texel);
    };
    std::array<Rgba8, size.area()> texels;
    for (int y = 0; y < size.height; ++y) {
        const float effect =
            y == 0 ? 0 : rise((static_cast<float>(y) + 0.5F) / size.height - description.effect_border);
        for (int x = 0; x < size.width; ++x) {
            const float cosine = (2 * static_cast<float>(x) + 1) / size.width - 1;
            texels[y * size.width + x] = to_rgba8({rise(cosine - description.border), effect, 0, 1});
        }
    }
    ramp.update(ImageView<const Rgba8>(texels.data(), size), {.format = gx::TextureFormat::rgba8});
}

/// At full strength everywhere.
gx::Light toon_light(const View& view, const Light& light, Rgba8 color) {
    require_finite("Light::position", light.position);
    require_finite("Light::direction", light.direction);
    const glm::mat3 turning(view.to_eye());
    const gx::Vec3 backwards = to_gx(turning * -direction_or(light.direction, {0, -1, 0}));
    if (light.kind == Light::Kind::directional) {
        return gx::Light::directional(backwards, color);
    }
    return {
        .color = color, .position = to_gx(turning * (light.position - view.eye())), .direction = backwards};
}

gx::Light toon_effect_light(const View& view, const Light& light) {
    require_not_negative("Light::intensity", light.intensity);
    gx::Light result = toon_light(view, light, toon_effect_color);
    result.angle_falloff.x = light.intensity;
    if (light.kind != Light::Kind::directional) {
        require_positive("Light::half_distance", light.half_distance);
        result.distance_falloff.z = 1 / (light.half_distance * light.half_distance);
    }
    if (light.kind == Light::Kind::spot) {
        require_within("Light::cone", light.cone, 0.1, 90);
        const float edge = math::cos(glm::radians(light.cone));
        result.angle_falloff = to_gx(glm::vec3(-edge, 1, 0) * (light.intensity / (1 - edge)));
    }
    return result;
}

}  // namespace

ToonRamp::ToonRamp(const ToonRampDescription& description)
    : key_(gx::Light::directional({-1, 1, 1}, toon_key_color)) {
    set(description);
}

void ToonRamp::set(const ToonRampDescription& description) {
    require_within("ToonRampDescription::key_tint", description.key_tint, 0, 1);
    require_within("ToonRampDescription::border", description.border, -1, 1);
    require_within("ToonRampDescription::softness", description.softness, 0, 2);
    require_within("ToonRampDescription::effect_border", description.effect_border, 0, 1);
    if (!ramp_ || description.border != description_.border ||
        description.softness != description_.softness ||
        description.effect_border != description_.effect_border) {
        paint_toon_ramp(ramp_, description);
    }
    description_ = description;
}

void ToonRamp::update(const View& view, const Light& key, const std::optional<Light>& effect) {
    const gx::Light key_light = toon_light(view, key, toon_key_color);
    effect_ = effect ? std::optional(toon_effect_light(view, *effect)) : std::nullopt;
    effect_color_ = effect ? effect->color : Rgb8{};
    key_ = key_light;
    key_color_ = key.color;
}

void ToonRamp::adjust(gx::Context& context, const Surface& surface) {
    if (!surface.material->lit || surface.geometry.normals.empty() ||
        !(is_solid(surface.blending) || surface.blending == Blending::alpha)) {
        return;
    }
    const gx::TevStage plain = context.state().tev.stages[0];
    const auto coordinate = static_cast<std::uint8_t>(context.state().texgen_count);

    // Channel 0 keeps the vertex's colour and the alpha, and channel 1 becomes the place on the ramp.
    context.set_color_control(0, {});
    context.set_channel_count(2);
    context.set_light(0, key_);
    context.set_light(1, effect_.value_or(gx::Light{}));
    context.set_channel(1, {.color = {.lit = true,
                                      .material = gx::LightSource::constant,
                                      .lights = static_cast<std::uint8_t>(effect_ ? 0b11 : 0b01),
                                      .diffuse = gx::Diffuse::signed_cosine},
                            .alpha = {.material = gx::LightSource::constant},
                            .ambient = toon_ambient});
    const std::array texgens{context.state().texgens[0], gx::TexGen{.type = gx::TexGenType::color1}};
    context.set_texgens(std::span(texgens).last(coordinate + 1));
    context.set_texture(toon_ramp_unit, ramp_);

    const glm::vec3 own = to_vector(surface.color.rgb()) * surface.material->brightness;
    const glm::vec3 tint = to_vector(blend(white.rgb(), key_color_, description_.key_tint));
    context.set_tev_color(gx::TevRegister::reg0,
                          Rgba8::from_rgb(to_rgb8(own * to_vector(description_.shade))));
    context.set_tev_color(gx::TevRegister::reg1,
                          Rgba8::from_rgb(to_rgb8(own * tint * to_vector(description_.lit))));
    context.set_tev_color(gx::TevRegister::reg2, Rgba8::from_rgb(effect_color_));

    using enum gx::ColorInput;
    std::array<gx::TevStage, 4> stages{{{.color = {.a = reg0, .b = reg1, .c = texture},
                                         .texture = toon_ramp_unit,
                                         .texcoord = coordinate,
                                         .texture_swap = toon_red_swap}}};
    std::size_t count = 1;
    if (!surface.geometry.colors.empty()) {
        stages[count++] = {.color = {.b = previous, .c = raster}};
    }
    if (plain.texture) {
        stages[count++] = {.color = {.b = previous, .c = texture}, .alpha = plain.alpha, .texture = 0};
    }
    if (effect_) {
        stages[count++] = {.color = {.b = reg2, .c = texture, .d = previous},
                           .alpha = {.d = gx::AlphaInput::previous},
                           .texture = toon_ramp_unit,
                           .texcoord = coordinate,
                           .texture_swap = toon_green_swap};
    }
    context.set_tev(std::span(stages).first(count));
}

}  // namespace rr::fx
