#include "weather_rays/solids.hpp"

#include <retroraster/checks.hpp>
#include <retroraster/fail.hpp>
#include <retroraster/weather/ray_scene.hpp>

#include "atmosphere/geometry/linear_material.hpp"
#include "atmosphere/geometry/textures.hpp"
#include "kit/animation/deformer.hpp"
#include "kit/mesh/mesh_body.hpp"
#include "kit/render/resample.hpp"
#include "kit/scene/contents.hpp"
#include "weather/bake/kernels.hpp"

namespace rr::fx::weather {
namespace {

bool stops_rays(const Material& material, const SceneThing& thing) {
    return thing.layer >= 0 && thing.tint.a == 255 &&
           Surface{.material = &material, .blending = material.blending}.writes_depth();
}

int wrapped_texel(float coordinate, int side, Wrap wrap) {
    if (wrap == Wrap::repeat) {
        coordinate -= std::floor(coordinate);
    } else if (wrap == Wrap::mirror) {
        coordinate = std::abs(coordinate - 2 * std::floor(coordinate / 2 + 0.5F));
    }
    return std::min(static_cast<int>(math::saturate(coordinate) * static_cast<float>(side)), side - 1);
}

}  // namespace

Solids::Solids(const Scene& scene) : unlit_light_(bake_kernels_for(Isa::best).unlit_light) {
    const Scene::Contents& contents = scene.contents();
    std::vector<const SceneShape*> shapes;
    std::size_t count = 0;
    for (const SceneShape& shape : contents.shapes) {
        if (stops_rays(contents.materials[shape.material], contents.things[shape.thing])) {
            shapes.push_back(&shape);
            count += shape.mesh ? shape.mesh.triangle_count() : shape.geometry.indices.size() / 3;
        }
    }
    if (count > RayScene::max_triangles) {
        fail("the scene has {} solid triangles, but a RayScene holds at most {}; give it simpler meshes",
             count, RayScene::max_triangles);
    }
    for (const SceneShape* shape : shapes) {
        add_shape(*shape, contents.materials[shape->material], contents.things[shape->thing].tint);
    }
    positions.emplace_back(0);
}

Solids::Map Solids::map_of(const TextureMap& map, bool alpha_counts) {
    if (!map.texture) {
        return {};
    }
    const auto [entry, is_new] = images_.try_emplace({map.texture.identity(), alpha_counts});
    if (is_new) {
        const Size size = map.texture.size();
        constexpr int most = RayScene::max_texture_side;
        entry->second = resampled(map.texture.image(),
                                  {std::min(size.width, most), std::min(size.height, most)}, alpha_counts);
    }
    return {&entry->second, uv_rows(map.transform), {map.wrap_u, map.wrap_v}};
}

Solids::Coat Solids::coat_of(const Material& material, Rgba8 tint, const Geometry& geometry) {
    const glm::vec4 color = to_vector(material.color) * to_vector(tint);
    Coat coat{.color = {atmos::albedo_of(material, to_rgb8(color)), color.w},
              .emission = atmos::emission_of(material),
              .roughness = math::saturate(material.physical.roughness),
              .cutoff = static_cast<float>(material.cutoff),
              .lit = material.lit && !geometry.normals.empty(),
              .two_sided = material.two_sided};
    if (!geometry.uvs.empty()) {
        coat.map = map_of(material.map, material.blending == Blending::cutout);
        coat.emissive = map_of(material.emissive_map, false);
        coat.finish = map_of(material.physical.metallic_roughness, false);
    }
    return coat;
}

void Solids::add_shape(const SceneShape& shape, const Material& material, Rgba8 tint) {
    if (!shape.mesh) {
        add_part(shape.geometry, shape.to_world, material, tint);
        return;
    }
    const Mesh::Body& mesh = *shape.mesh.body();
    const Deformation deformation{shape.joints,
                                  mesh.data.targets.empty() ? std::span<const float>{} : shape.morph_weights};
    std::vector<glm::vec3> moved;
    std::vector<glm::vec3> turned;
    for (std::size_t part = 0; part < mesh.parts.size(); ++part) {
        Geometry geometry = mesh.parts[part].geometry;
        if (!deformation.joints.empty() || !deformation.morph_weights.empty()) {
            const std::size_t count = geometry.positions.size();
            moved.resize(count + Deformer::slack);
            turned.resize(count + Deformer::slack);
            Deformer(Isa::best).deform(mesh, part, deformation, moved, turned);
            geometry.positions = std::span(moved).first(count);
            geometry.normals = std::span(turned).first(count);
        }
        add_part(geometry, shape.to_world, material, tint);
    }
}

void Solids::add_part(const Geometry& geometry, const glm::mat4& to_world, const Material& material,
                      Rgba8 tint) {
    const auto first = static_cast<std::uint32_t>(positions.size());
    const glm::mat3 turning = normal_matrix(to_world);
    for (std::size_t i = 0; i < geometry.positions.size(); ++i) {
        positions.push_back(transform_point(to_world, geometry.positions[i]));
        vertices_.push_back(
            {geometry.normals.empty() ? glm::vec3(0) : unit_or(turning * geometry.normals[i], {0, 0, 0}),
             geometry.uvs.empty() ? glm::vec2(0) : geometry.uvs[i],
             geometry.colors.empty() ? white : geometry.colors[i]});
    }

    const auto coat = static_cast<std::uint32_t>(coats_.size());
    coats_.push_back(coat_of(material, tint, geometry));
    const std::size_t second = mirrors(to_world) ? 2 : 1;
    const auto is_usable = [&](std::uint32_t corner) {
        return glm::length(positions[corner]) < largest_quantity;
    };
    for (auto rest = geometry.indices; rest.size() >= 3; rest = rest.subspan(3)) {
        const Triangle triangle{{first + rest[0], first + rest[second], first + rest[3 - second]}, coat};
        if (std::ranges::all_of(triangle.corners, is_usable)) {
            (material.blending == Blending::cutout ? cut_out : opaque).push_back(triangle);
            for (const std::uint32_t corner : triangle.corners) {
                bounds.include(positions[corner]);
            }
        }
    }
}

Rgba8 Solids::Map::at(glm::vec2 uv) const {
    if (image == nullptr) {
        return white;
    }
    const glm::vec3 place{uv, 1};
    return (*image)(wrapped_texel(glm::dot(rows.u, place), image->width(), wraps[0]),
                    wrapped_texel(glm::dot(rows.v, place), image->height(), wraps[1]));
}

template <typename ValueOf>
auto Solids::mixed(const Triangle& triangle, glm::vec2 along, const ValueOf& value_of) const {
    const auto first = value_of(vertices_[triangle.corners[0]]);
    return first + (value_of(vertices_[triangle.corners[1]]) - first) * along.x +
           (value_of(vertices_[triangle.corners[2]]) - first) * along.y;
}

bool Solids::is_hole(const Triangle& triangle, glm::vec2 along) const {
    const Coat& coat = coats_[triangle.coat];
    const glm::vec3 here =
        mixed(triangle, along, [](const Vertex& vertex) { return glm::vec3(vertex.uv, vertex.color.a); });
    return static_cast<float>(coat.map.at(here).a) * coat.color.w * (here.z / 255) < coat.cutoff;
}

/// Embree has these too, but rounds them differently on each kind of processor, and a bake would show that.
Solids::Crossing Solids::crossing_of(const Triangle& triangle, const Ray& ray) const {
    const glm::dvec3 first = positions[triangle.corners[0]];
    const glm::dvec3 to_second = glm::dvec3(positions[triangle.corners[1]]) - first;
    const glm::dvec3 to_third = glm::dvec3(positions[triangle.corners[2]]) - first;
    const glm::dvec3 front = glm::cross(to_second, to_third);
    const glm::dvec3 direction = ray.direction;
    const glm::dvec3 offset = first - glm::dvec3(ray.origin);
    const glm::dvec3 swept = glm::cross(offset, direction);
    const double facing = glm::dot(front, direction);
    const double per_facing = facing != 0 ? 1 / facing : 0;
    const glm::dvec2 along = glm::dvec2(glm::dot(swept, to_third), -glm::dot(swept, to_second)) * per_facing;
    return {static_cast<float>(glm::dot(front, offset) * per_facing), glm::clamp(along, 0.0, 1.0), front};
}

RayHit Solids::hit_on(const Triangle& triangle, const Ray& ray, float reach) const {
    const Coat& coat = coats_[triangle.coat];
    const auto [distance, along, front] = crossing_of(triangle, ray);
    const bool behind = glm::dot(front, ray.direction) > 0;
    const float side = behind ? -1 : 1;
    const glm::vec3 smooth =
        side * mixed(triangle, along, [](const Vertex& vertex) { return vertex.normal; });
    RayHit hit{.distance = std::clamp(distance, 0.0F, reach),
               .normal = unit_or(glm::dot(smooth, ray.direction) < 0 ? smooth : side * front, -ray.direction),
               .emission = coat.emission,
               .roughness = coat.roughness,
               .from_behind = behind && !coat.two_sided};

    const glm::vec3 levels = mixed(triangle, along, [](const Vertex& vertex) {
        return glm::vec3(vertex.color.r, vertex.color.g, vertex.color.b) / 255.0F;
    });
    glm::vec3 color = coat.color;
    if (levels != glm::vec3(1)) {
        color *= atmos::linear_of(to_rgb8(levels));
    }
    const glm::vec2 uv = mixed(triangle, along, [](const Vertex& vertex) { return vertex.uv; });
    if (coat.map.image != nullptr) {
        color *= atmos::linear_of(coat.map.at(uv).rgb());
    }
    if (coat.emissive.image != nullptr) {
        hit.emission *= atmos::linear_of(coat.emissive.at(uv).rgb());
    }
    hit.roughness *= static_cast<float>(coat.finish.at(uv).g) / 255;
    if (coat.lit) {
        hit.albedo = color;
    } else {
        hit.emission += unlit_light_(color);
    }
    return hit;
}

}  // namespace rr::fx::weather
