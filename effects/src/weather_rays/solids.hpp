#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <vector>

#include <retroraster/kit/scene.hpp>
#include <retroraster/weather/ray_tracer.hpp>

#include "kit/render/surface_rules.hpp"

namespace rr {
struct SceneShape;
}

namespace rr::fx::weather {

/// A scene's solid triangles in the world's space, and how each looks.
class Solids {
public:
    /// It runs anticlockwise as seen from the front.
    struct Triangle {
        std::array<std::uint32_t, 3> corners;
        std::uint32_t coat;
    };

    explicit Solids(const Scene& scene);

    /// Followed by a spare one, since Embree reads sixteen bytes from each.
    std::vector<glm::vec3> positions;
    std::vector<Triangle> opaque;
    std::vector<Triangle> cut_out;
    Bounds bounds;

    /// `along` is the weights of the second and third corners.
    [[nodiscard]] bool is_hole(const Triangle& triangle, glm::vec2 along) const;
    /// For a ray that is known to meet the triangle within `reach`.
    [[nodiscard]] RayHit hit_on(const Triangle& triangle, const Ray& ray, float reach) const;

private:
    struct Map {
        const Image<Rgba8>* image = nullptr;
        UvRows rows{};
        std::array<Wrap, 2> wraps{};

        [[nodiscard]] Rgba8 at(glm::vec2 uv) const;
    };

    struct Coat {
        glm::vec4 color{1};
        glm::vec3 emission{0};
        float roughness = 1;
        float cutoff = 0;
        bool lit = true;
        bool two_sided = false;
        Map map{}, emissive{}, finish{};
    };

    struct Vertex {
        glm::vec3 normal;
        glm::vec2 uv;
        Rgba8 color;
    };

    struct Crossing {
        float distance;
        glm::vec2 along;
        glm::vec3 front;  ///< The triangle's own normal, of any length.
    };

    [[nodiscard]] Crossing crossing_of(const Triangle& triangle, const Ray& ray) const;
    Map map_of(const TextureMap& map, bool alpha_counts);
    Coat coat_of(const Material& material, Rgba8 tint, const Geometry& geometry);
    void add_shape(const SceneShape& shape, const Material& material, Rgba8 tint);
    void add_part(const Geometry& geometry, const glm::mat4& to_world, const Material& material, Rgba8 tint);
    /// What `value_of` gives for each corner's Vertex, interpolated.
    template <typename ValueOf>
    auto mixed(const Triangle& triangle, glm::vec2 along, const ValueOf& value_of) const;

    glm::vec3 (*unlit_light_)(glm::vec3 color);
    std::vector<Vertex> vertices_;
    std::vector<Coat> coats_;
    /// By a texture's identity, and whether its alpha counts.
    std::map<std::pair<const void*, bool>, Image<Rgba8>> images_;
};

}  // namespace rr::fx::weather
