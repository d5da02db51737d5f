// Culling and ordering. What a visible patch of geometry becomes is in composer_patches.cpp.

#include "kit/render/composer.hpp"

#include <algorithm>

#include <retroraster/fail.hpp>

#include "kit/mesh/mesh_body.hpp"
#include "kit/render/cards.hpp"
#include "kit/render/quads.hpp"
#include "kit/vectors.hpp"

namespace rr {

void Composer::start(const Scene& scene, const View& view, float jitter) {
    if (scene.fog &&
        !(scene.fog->start < scene.fog->end && std::isfinite(scene.fog->end - scene.fog->start))) {
        fail("Scene::fog runs from {} to {}, but must start before it ends", scene.fog->start,
             scene.fog->end);
    }
    if (scene.canvas && scene.canvas->empty()) {
        fail("Scene::canvas is {}x{}, but must hold a pixel", scene.canvas->width, scene.canvas->height);
    }
    lights_.start(scene.lights);
    scene_ = &scene;
    view_ = &view;
    jitter_ = jitter;
    arena_.reset();
    std::fill_n(made_materials_.begin(), std::exchange(made_count_, 0), Material{});
    layers_.assign({0});
    for (const SceneThing& thing : scene.contents().things) {
        const auto place = std::ranges::lower_bound(layers_, thing.layer);
        if (place == layers_.end() || *place != thing.layer) {
            layers_.insert(place, thing.layer);
        }
    }
}

std::span<const Surface> Composer::surfaces_of(int layer, FrameStats& stats) {
    entries_.clear();
    work_.forget();
    culled_ = 0;

    add_things(layer);
    work_.run();
    stats.culled_surfaces += culled_;

    surfaces_.clear();
    for (Entry& entry : entries_) {
        if (entry.sort_triangles) {
            sort_triangles(entry.surface);
        }
    }
    for (const Stage stage : {Stage::backdrop, Stage::solid, Stage::decal}) {
        for (const Entry& entry : entries_) {
            if (entry.stage == stage) {
                surfaces_.push_back(entry.surface);
            }
        }
    }
    order_.clear();
    for (std::uint32_t index = 0; index < entries_.size(); ++index) {
        if (entries_[index].stage == Stage::blended) {
            order_.add(index, entries_[index].depth);
        }
    }
    for (const std::uint32_t index : order_.far_to_near()) {
        surfaces_.push_back(entries_[index].surface);
    }
    count_surfaces(surfaces_, stats);
    return surfaces_;
}

bool Composer::is_wanted(std::size_t thing, std::size_t material, int layer) const {
    const SceneThing& owner = scene_->contents().things[thing];
    const Material& look = scene_->contents().materials[material];
    return owner.layer == layer &&
           (purpose_ != Purpose::shadow_casting ||
            Surface{.material = &look, .blending = blending_of(look, owner)}.writes_depth());
}

void Composer::add_things(int layer) {
    // Shapes and cards are taken in the order that they were added, which is that of their things.
    const Scene::Contents& contents = scene_->contents();
    auto shape = contents.shapes.begin();
    auto cards = contents.cards.begin();
    for (std::size_t thing = 0; thing < contents.things.size(); ++thing) {
        for (; shape != contents.shapes.end() && shape->thing == thing; ++shape) {
            if (is_wanted(thing, shape->material, layer)) {
                add_shape(*shape);
            }
        }
        for (; cards != contents.cards.end() && cards->thing == thing; ++cards) {
            if (is_wanted(thing, cards->material, layer)) {
                add_cards(*cards);
            }
        }
    }
}

void Composer::add_shape(const SceneShape& shape) {
    if (!shape.mesh) {
        add_part(shape, {shape.geometry, shape.to_world}, shape.bounds);
        return;
    }
    const Mesh::Body& mesh = *shape.mesh.body();
    const Deformation deformation{shape.joints, shape.morph_weights};
    const bool rigid = deformation.joints.empty() && deformation.morph_weights.empty();
    for (std::size_t part = 0; part < mesh.parts.size(); ++part) {
        add_part(shape, {mesh.parts[part].geometry, shape.to_world, &mesh, part, deformation},
                 rigid ? mesh.parts[part].bounds : shape.bounds);
    }
}

void Composer::add_part(const SceneShape& shape, VertexWork::Order order, const Bounds& bounds) {
    const SceneThing& thing = scene_->contents().things[shape.thing];
    const Material& material = scene_->contents().materials[shape.material];
    const bool seen = view_->sees(bounds, shape.to_world);
    if (!seen && !thing.shadow) {
        ++culled_;
        return;
    }
    const Bounds in_world = bounds.transformed(shape.to_world);
    const std::optional<glm::mat4> flattening = flattening_of(thing);
    const bool shadow_seen = flattening && view_->sees(bounds, *flattening * shape.to_world);
    if (!seen) {
        ++culled_;
        if (!shadow_seen) {
            return;
        }
    }

    if (purpose_ != Purpose::shadow_casting) {
        order.jitter = material.jitter > 0 ? material.jitter : jitter_;
    }
    if (seen && thing.outline && material.depth_test && purpose_ != Purpose::shadow_casting) {
        const float depth = std::max(view_->depth_of(in_world.center()), view_->near_depth());
        const Size pixels = view_->viewport().size();
        order.outline = thing.outline->width * view_->pixel_size(depth) * static_cast<float>(pixels.height) /
                        static_cast<float>(scene_->canvas.value_or(pixels).height);
    }
    const Patch patch{thing, material, work_.plan(order, *view_, arena_), in_world, mirrors(shape.to_world)};
    if (seen) {
        add_outline(patch, order.outline);
        add_patch(patch);
    }
    if (shadow_seen) {
        add_shadow(patch, *flattening);
    }
}

void Composer::add_cards(const SceneCards& cards) {
    const SceneThing& thing = scene_->contents().things[cards.thing];
    const Material& material = scene_->contents().materials[cards.material];
    visible_cards_.clear();
    for (std::uint32_t index = 0; index < cards.billboards.size(); ++index) {
        if (may_show(cards.billboards[index], *view_)) {
            visible_cards_.push_back(index);
        }
    }
    culled_ += visible_cards_.empty() ? 1 : 0;

    std::span<const std::uint32_t> rest = visible_cards_;
    if (blending_of(material, thing) == Blending::alpha && material.depth_test) {
        order_.clear();
        for (const std::uint32_t index : visible_cards_) {
            order_.add(index, view_->depth_of(cards.billboards[index].position));
        }
        rest = order_.far_to_near();
    }
    // In short runs, cards interleave better with other things that blend, and stay in the cache.
    constexpr std::size_t run_length = 512;
    static_assert(run_length <= QuadWriter::max_quads);
    const glm::mat4 from_eye = Transform{.position = view_->eye()}.matrix();
    while (!rest.empty()) {
        const std::span<const std::uint32_t> run = rest.first(std::min(rest.size(), run_length));
        rest = rest.subspan(run.size());
        Bounds bounds;
        // Only the choice of lights needs them.
        for (const std::uint32_t index : run.first(material.lit ? run.size() : 1)) {
            const glm::vec3 position = cards.billboards[index].position;
            bounds = {glm::min(bounds.low, position), glm::max(bounds.high, position)};
        }
        const Geometry geometry = work_.plan(CardRun(cards.billboards, run, *view_, material.lit, arena_));
        const float depth = (view_->depth_of(cards.billboards[run.front()].position) +
                             view_->depth_of(cards.billboards[run.back()].position)) /
                            2;
        add_patch({thing, material, {geometry, from_eye}, bounds, false, depth});
    }
}

void Composer::sort_triangles(Surface& surface) {
    const std::span<const std::uint16_t> indices = surface.geometry.indices;
    const std::span<const glm::vec3> positions = surface.geometry.positions;
    const glm::vec3 away = view_->forward() * glm::mat3(surface.to_world);
    order_.clear();
    for (std::uint32_t first = 0; first < indices.size(); first += 3) {
        order_.add(first, glm::dot(away, positions[indices[first]] + positions[indices[first + 1]] +
                                             positions[indices[first + 2]]));
    }
    auto* const sorted = arena_.take<std::uint16_t>(indices.size());
    std::uint16_t* next = sorted;
    for (const std::uint32_t first : order_.far_to_near()) {
        next = std::copy_n(&indices[first], 3, next);
    }
    surface.geometry.indices = {sorted, indices.size()};
}

}  // namespace rr
