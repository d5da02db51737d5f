#include "kit/psx/vertex_stage.hpp"

#include <algorithm>
#include <utility>

namespace rr {
namespace {

/// The share of white that a shadow of full darkness subtracts, which takes a middling colour to black.
constexpr float shadow_grey = 0.55F;

/// What all light is multiplied by to give the GPU's vertex colours.
glm::vec3 psx_light_factor(const Finish& finish) {
    const Surface& surface = *finish.surface;
    glm::vec3 factor = surface.blending == Blending::shadow ? glm::vec3(shadow_grey) : light_factor(surface);
    if (surface.blending >= Blending::add) {
        factor *= static_cast<float>(surface.color.a) / 255;
    }
    return finish.texture != nullptr ? factor * (float{psx::neutral.r} / 255) : factor;
}

AlphaWeight alpha_weight_of(Blending blending) {
    if (blending == Blending::shadow) {
        return AlphaWeight::replaces;
    }
    return blending >= Blending::add ? AlphaWeight::multiplies : AlphaWeight::none;
}

FloatLight float_light(const Light& light, glm::vec3 factor, glm::vec3 eye) {
    return {.local = light.kind != Light::Kind::directional,
            .color = to_vector(light.color) * factor * light.intensity,
            .position = light.position - eye,
            .backwards = -light.direction,
            .falloff = 1 / light.half_distance / light.half_distance,
            .ramp = spot_ramp(light)};
}

}  // namespace

void VertexStage::start(const PsxPass& pass) {
    pass_ = &pass;
    pass.lens.configure(gte_);
}

void VertexStage::load(const Finish& finish) {
    const Surface& surface = *finish.surface;
    const glm::vec3 eye = pass_->pass.view.eye();
    const glm::vec3 factor = psx_light_factor(finish);
    const std::size_t gte_lights = load_gte_lights(surface, factor);
    const std::span<const Light> others = surface.lights.subspan(gte_lights);
    std::ranges::transform(others, float_lights_.begin(),
                           [&](const Light& light) { return float_light(light, factor, eye); });

    VertexJob job{.geometry = surface.geometry,
                  .to_eye_origin = surface.to_world,
                  .turning = glm::mat3(1),
                  .alpha_weight = alpha_weight_of(surface.blending),
                  .ambient = surface.ambient * factor,
                  .lights = std::span(float_lights_).first(others.size()),
                  .feeds_gte = gte_lights > 0,
                  .textured = finish.texture != nullptr};
    job.to_eye_origin[3] -= glm::vec4(eye, 0);
    if (!surface.lights.empty()) {
        job.turning = normal_matrix(surface.to_world) * (surface.flip_normals ? -1.0F : 1.0F);
    }
    if (job.textured) {
        const Size size = finish.texture->vram.size;
        job.texels = uv_rows(surface.material->map.transform);
        job.texels.u *= static_cast<float>(size.width << texel_fraction_bits);
        job.texels.v *= static_cast<float>(size.height << texel_fraction_bits);
    }
    store_.resize(surface.geometry.positions.size());
    kernels_.prepare(job, store_);
    if (job.feeds_gte) {
        add_gte_light();
    }

    finish_ = finish;
    fog_ramp_ = {};
    if (finish.fog) {
        fog_ramp_.slope = 1 / (finish.fog->end - finish.fog->start);
        fog_ramp_.offset = -finish.fog->start * fog_ramp_.slope;
    }
    projected_ = 0;
    in_fog_ = false;
    project_added();
}

std::size_t VertexStage::load_gte_lights(const Surface& surface, glm::vec3 factor) {
    std::array<psx::Normal, 3> directions{};
    std::array<psx::Normal, 3> colors{};
    std::size_t count = 0;
    for (; count < std::min(surface.lights.size(), directions.size()); ++count) {
        const Light& light = surface.lights[count];
        if (light.kind != Light::Kind::directional) {
            break;
        }
        directions[count] = to_fixed12(-light.direction);
        colors[count] = to_fixed12(to_vector(light.color) * factor * light.intensity);
    }
    if (count > 0) {
        gte_.set_light_matrix(psx::Matrix::from_rows(directions[0], directions[1], directions[2]));
        gte_.set_color_matrix(psx::Matrix::from_columns(colors[0], colors[1], colors[2]));
    }
    return count;
}

void VertexStage::add_gte_light() {
    const std::span<Rgb8> colors = store_.in_whole_vectors(store_.unlit, 0);
    gte_.light(store_.in_whole_vectors(store_.normal, 0), colors, colors);
    const auto* const added = reinterpret_cast<const std::uint8_t*>(colors.data());
    auto* const levels = reinterpret_cast<std::uint8_t*>(store_.lit.data());
    for (std::size_t i = 0; i < colors.size_bytes(); ++i) {
        levels[i] += std::min(added[i], static_cast<std::uint8_t>(255 - levels[i]));
    }
}

void VertexStage::project_added() {
    const std::size_t first = std::exchange(projected_, store_.count);
    const Lens& lens = pass_->lens;
    if (lens.uses_gte) {
        kernels_.aim(lens, first, store_);
        gte_.project(store_.in_whole_vectors(store_.ray, first),
                     store_.in_whole_vectors(store_.projected, first));
    }
    const bool any_fog = kernels_.place(lens, fog_ramp_, first, store_);
    if (in_fog_ || any_fog) {
        fade(std::exchange(in_fog_, true) ? first : 0);
    }
}

void VertexStage::fade(std::size_t first) {
    const std::span<const psx::Fixed12> cues = store_.in_whole_vectors(store_.fog, first);
    gte_.set_far_color(finish_.adds_fog ? Rgb8{} : finish_.fog->color);
    gte_.depth_cue(store_.in_whole_vectors(store_.lit, first), cues,
                   store_.in_whole_vectors(store_.fogged, first));
    if (finish_.adds_fog) {
        // A silhouette's texels are 31 of 32, which a colour of 128 leaves as they are.
        constexpr float through_silhouette = float{psx::neutral.r} / 248;
        const Rgb8 color = finish_.fog->color;
        const bool silhouette = finish_.texture->silhouette.has_value();
        const std::span<Rgb8> added = store_.in_whole_vectors(store_.fog_color, first);
        std::ranges::fill(added, Rgb8{});
        gte_.set_far_color(silhouette ? to_rgb8(to_vector(color) * through_silhouette) : color);
        gte_.depth_cue(added, cues, added);
    }
}

}  // namespace rr
