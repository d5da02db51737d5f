// The surfaces that a visible patch of geometry becomes: its faces, glow, outline and shadow.

#include <algorithm>

#include "kit/render/composer.hpp"
#include "kit/scene/blob_shadow.hpp"
#include "kit/vectors.hpp"

namespace rr {
namespace {

Rgba8 tinted(Rgba8 color, Rgba8 tint) {
    const auto product = [](int a, int b) { return static_cast<std::uint8_t>((a * b + 127) / 255); };
    return {product(color.r, tint.r), product(color.g, tint.g), product(color.b, tint.b),
            product(color.a, tint.a)};
}

Winding opposite(Winding winding) {
    return winding == Winding::clockwise ? Winding::anticlockwise : Winding::clockwise;
}

}  // namespace

/// An unlit surface that shows the patch's front in `material`.
Composer::Entry Composer::entry_of(const Patch& patch, const Material& material) const {
    Rgba8 color = material.color;
    color.a = material.blending == Blending::opaque ? 255 : color.a;
    const Surface surface{.geometry = patch.shape.geometry,
                          .to_world = patch.shape.to_world,
                          .material = &material,
                          .color = tinted(color, patch.thing.tint),
                          .blending = blending_of(material, patch.thing),
                          .culled = patch.mirrored ? Winding::anticlockwise : Winding::clockwise,
                          .sort_bias = material.sort_bias + patch.thing.sort_bias,
                          .id = patch.thing.id,
                          .named = patch.thing.named,
                          .of_cards = patch.card_depth.has_value()};
    Stage stage = Stage::blended;
    if (!material.depth_test) {
        stage = Stage::backdrop;
    } else if (material.decal) {
        stage = Stage::decal;
    } else if (is_solid(surface.blending)) {
        stage = Stage::solid;
    }
    const float depth =
        stage == Stage::blended ? patch.card_depth.value_or(view_->depth_of(patch.bounds.center())) : 0;
    return {surface, stage, depth - surface.sort_bias,
            stage == Stage::blended && surface.blending == Blending::alpha && !patch.card_depth};
}

void Composer::add_patch(const Patch& patch) {
    const Material& material = patch.material;
    Entry entry = entry_of(patch, material);
    Surface& surface = entry.surface;
    const bool both_sides = material.two_sided || patch.card_depth;
    if (purpose_ != Purpose::console) {
        surface.culled = both_sides ? Winding::none : surface.culled;
        // These are the backs that get normals of their own.
        surface.flip_normals = both_sides && !patch.card_depth;
        entries_.push_back(entry);
        return;
    }
    if (material.lit && !surface.geometry.normals.empty()) {
        surface.ambient = to_vector(scene_->ambient);
        surface.lights = lights_.reaching(patch.bounds, arena_);
    }
    if (both_sides && !patch.card_depth && !surface.lights.empty()) {
        // Each side has its own light, which the consoles work out by the vertex.
        Entry back = entry;
        back.surface.culled = opposite(surface.culled);
        back.surface.flip_normals = true;
        entries_.push_back(back);
    } else if (both_sides) {
        surface.culled = Winding::none;
    }
    entries_.push_back(entry);
    if (material.emissive != Rgb8{} && material.emissive_strength > 0) {
        surface.culled = both_sides ? Winding::none : surface.culled;
        add_glow(patch, entry);
    }
}

void Composer::add_glow(const Patch& patch, Entry base) {
    const Material& material = patch.material;
    // Without a map of its own, the glow takes the holes of a texture that has any.
    const bool borrows_map = !material.emissive_map.texture && material.blending != Blending::opaque;
    Surface& surface = base.surface;
    surface.material = &keep({.map = borrows_map ? material.map : material.emissive_map,
                              .blending = Blending::add,
                              .lit = false,
                              .fogged = material.fogged,
                              .depth_test = material.depth_test,
                              .decal = material.decal,
                              .sort_by = material.sort_by});
    surface.color =
        tinted(Rgba8::from_rgb(to_rgb8(to_vector(material.emissive) * material.emissive_strength)),
               patch.thing.tint);
    surface.blending = Blending::add;
    surface.geometry.colors = {};
    surface.ambient = glm::vec3(1);
    surface.lights = {};
    base.sort_triangles = false;
    entries_.push_back(base);
}

/// The inside of a hull that is a little larger than the shape shows only round its edge.
void Composer::add_outline(const Patch& patch, float width) {
    if (patch.shape.hull.empty() || blending_of(patch.material, patch.thing) != Blending::opaque) {
        return;
    }
    Entry entry =
        entry_of(patch, keep({.lit = false, .fogged = patch.material.fogged, .sort_by = SortBy::back}));
    Surface& surface = entry.surface;
    surface.geometry = {.positions = patch.shape.hull, .indices = surface.geometry.indices};
    surface.color = Rgba8::from_rgb(patch.thing.outline->color);
    surface.culled = opposite(surface.culled);
    surface.sort_bias += patch.material.sort_bias - width;
    entries_.push_back(entry);
}

/// The matrix that presses the world on to the ground of the thing's shadow, along the light.
std::optional<glm::mat4> Composer::flattening_of(const SceneThing& thing) const {
    if (!thing.shadow || purpose_ != Purpose::console) {
        return std::nullopt;
    }
    const Plane& ground = thing.shadow->ground;
    const glm::vec3 normal = unit_or(ground.normal, {0, 1, 0});
    const Light* const first_light = scene_->lights.empty() ? nullptr : &scene_->lights.front();
    const Light* const light = thing.shadow->light ? &*thing.shadow->light : first_light;
    glm::vec3 ray = -normal;
    if (light != nullptr) {
        ray = unit_or(
            light->kind == Light::Kind::directional ? light->direction : thing.origin - light->position,
            -normal);
    }
    // Under a lower light, a shadow would be over twenty times as long as its caster is tall.
    constexpr float lowest_light = 0.05F;
    const float fall = -glm::dot(ray, normal);
    const glm::vec3 to_eye = view_->orthographic() ? -view_->forward() : view_->eye() - ground.point;
    if (!(fall >= lowest_light && glm::dot(to_eye, normal) > 0)) {
        return std::nullopt;
    }
    const glm::vec3 step = ray / fall;
    glm::mat4 flattening(glm::mat3(1) + glm::outerProduct(step, normal));
    flattening[3] = {step * -glm::dot(normal, ground.point), 1};
    return flattening;
}

void Composer::add_shadow(const Patch& patch, const glm::mat4& flattening) {
    const Blending caster = patch.material.blending;
    if (!is_solid(caster) && caster != Blending::alpha) {
        return;
    }
    Material material = shadow_material(patch.thing.shadow->darkness);
    material.map = caster == Blending::opaque ? TextureMap{} : patch.material.map;
    Entry entry = entry_of(patch, keep(material));
    Surface& surface = entry.surface;
    surface.geometry.colors = {};
    surface.to_world = flattening * surface.to_world;
    surface.culled = Winding::none;
    surface.single_coat = &patch.thing.shadow->ground;
    entries_.push_back(entry);
}

const Material& Composer::keep(const Material& material) {
    if (made_count_ == made_materials_.size()) {
        made_materials_.emplace_back();
    }
    return made_materials_[made_count_++] = material;
}

}  // namespace rr
