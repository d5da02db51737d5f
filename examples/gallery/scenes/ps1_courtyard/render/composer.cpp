#include "scenes/ps1_courtyard/render/composer.hpp"

namespace gallery::courtyard {

Composer::Composer(rr::Scene& scene, const rr::View& view, const Settings& settings, Report& report)
    : scene_(scene),
      view_(view),
      report_(report),
      textures_(settings.on("textures")),
      blending_(settings.on("semi-transparency")) {
    scene.clear();
}

bool Composer::sees(vec3 center, float radius) const {
    return view_.sees({center - radius, center + radius});
}

rr::Transform Composer::towards_eye(vec3 position, float scale) const {
    return {position, rr::facing(-view_.forward()), vec3(scale)};
}

void Composer::add(const rr::Geometry& geometry, const Finish& finish) {
    if (const auto material = material_of(finish); material && !geometry.indices.empty()) {
        scene_.add(geometry, *material, {}, style_of(finish));
    }
}

void Composer::add(const rr::Mesh& mesh, const Finish& finish, const rr::Transform& transform, vec3 tint) {
    if (const auto material = material_of(finish)) {
        scene_.add(mesh, *material, transform, style_of(finish, tint));
    }
}

void Composer::add(std::span<const rr::Billboard> cards, const Finish& finish) {
    if (const auto material = material_of(finish)) {
        scene_.add(cards, *material, style_of(finish));
    }
}

void Composer::add_specks(std::span<rr::Billboard> specks, const Finish& finish) {
    constexpr int usual_lines = 240;
    const int pixels = std::max(view_.viewport().height() / usual_lines, 1);
    const vec2 size_at_depth_one = static_cast<float>(pixels) / view_.focal_length();
    for (rr::Billboard& speck : specks) {
        speck.size = size_at_depth_one * std::max(view_.depth_of(speck.position), 0.0F);
    }
    Finish shining = finish;
    shining.blend = blending_ ? Blending::add : Blending::opaque;
    add(specks, shining);
}

std::optional<rr::Material> Composer::material_of(const Finish& finish) const {
    const bool textured = finish.texture != nullptr && textures_;
    const bool blends = finish.blend == Blending::add || finish.blend == Blending::subtract;
    // A flame without its texture, or a shadow or glow without blending, would only be a slab in the way.
    if (blends && !textured && (finish.texture != nullptr || !blending_)) {
        return std::nullopt;
    }
    rr::Material material{.blending = blending_ ? finish.blend : Blending::cutout,
                          .two_sided = finish.two_sided,
                          .lit = false,
                          .depth_test = finish.layer == Layer::solid || finish.layer == Layer::ground,
                          .sort_by = finish.sort,
                          .sort_bias = finish.nearer};
    if (textured) {
        material.map = {*finish.texture, rr::Wrap::clamp, rr::Wrap::clamp};
        material.brightness = 1 / untinted.x;
    }
    return material;
}

rr::Style Composer::style_of(const Finish& finish, vec3 tint) {
    const bool by_texture = finish.name.empty() && finish.texture != nullptr;
    return {.tint = to_rgba8(tint),
            .layer = finish.layer == Layer::ground || finish.layer == Layer::hilltop ? -1 : 0,
            .id = report_.id_of(by_texture ? finish.texture->name() : finish.name)};
}

}  // namespace gallery::courtyard
