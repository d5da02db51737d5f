// Lit, textured meshes of small triangles: in any number, and as each kind of primitive.

#include <numbers>

#include "gx_emu/scenes/builder.hpp"
#include "gx_emu/scenes/catalogue.hpp"

namespace rr::bench {
namespace {

constexpr Size largest_mesh{40, 25};

template <std::size_t Count>
void build_triangles(SceneBuilder& builder) {
    builder.add_texture(256, AlphaShape::holes, Mipmaps::none);
    std::vector<std::uint32_t>& indices = builder.scene().indices;
    while (indices.size() < 3 * Count) {
        builder.add(builder.fine_mesh(Count < 1000 ? Size{10, 5} : largest_mesh));
        indices.resize(std::min(indices.size(), 3 * Count));
        builder.end_draw({.lit = true});
    }
}

/// Ten meshes. `add_row(indices, top, bottom)` lists the cells between two rows, given their first vertices.
void add_meshes_as(SceneBuilder& builder, gx::Primitive primitive, auto add_row) {
    constexpr std::uint32_t pitch = largest_mesh.width + 1;
    builder.add_texture(256, AlphaShape::holes, Mipmaps::none);
    Scene& scene = builder.scene();
    scene.primitive = primitive;
    for (int mesh = 0; mesh < 10; ++mesh) {
        const std::size_t listed = scene.indices.size();
        builder.add(builder.fine_mesh(largest_mesh));
        scene.indices.resize(listed);
        for (std::uint32_t row = 0; row < largest_mesh.height; ++row) {
            add_row(scene.indices, row * pitch, (row + 1) * pitch);
        }
        builder.end_draw({.lit = true});
    }
}

void build_quads(SceneBuilder& builder) {
    add_meshes_as(builder, gx::Primitive::quads, [](auto& indices, std::uint32_t top, std::uint32_t bottom) {
        for (std::uint32_t x = 0; x < largest_mesh.width; ++x) {
            indices.insert(indices.end(), {top + x, top + x + 1, bottom + x + 1, bottom + x});
        }
    });
}

/// Repeated corners join the rows.
void build_strips(SceneBuilder& builder) {
    add_meshes_as(builder, gx::Primitive::triangle_strip,
                  [](auto& indices, std::uint32_t top, std::uint32_t bottom) {
                      indices.insert(indices.end(), {bottom, bottom});
                      for (std::uint32_t x = 0; x <= largest_mesh.width; ++x) {
                          indices.insert(indices.end(), {bottom + x, top + x});
                      }
                      indices.insert(indices.end(), {top + largest_mesh.width, top + largest_mesh.width});
                  });
}

/// Along each row, and back through its cells.
void build_line_strips(SceneBuilder& builder) {
    add_meshes_as(builder, gx::Primitive::line_strip,
                  [](auto& indices, std::uint32_t top, std::uint32_t bottom) {
                      for (std::uint32_t x = 0; x <= largest_mesh.width; ++x) {
                          indices.push_back(top + x);
                      }
                      for (std::uint32_t x = largest_mesh.width; x-- > 0;) {
                          indices.push_back((x % 2 == 0 ? bottom : top) + x);
                      }
                  });
}

/// 1,250 discs of 16 triangles, each a draw.
void build_fans(SceneBuilder& builder) {
    constexpr std::uint32_t sides = 16;
    constexpr float radius = 8;
    builder.add_texture(256, AlphaShape::holes, Mipmaps::none);
    Scene& scene = builder.scene();
    scene.primitive = gx::Primitive::triangle_fan;
    for (int disc = 0; disc < 1250; ++disc) {
        const gx::Vec2 centre = builder.place(radius);
        const float w = builder.between(3, 30);
        for (std::uint32_t corner = 0; corner <= sides + 1; ++corner) {
            const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(corner % sides) / sides;
            const float reach = corner == 0 ? 0 : radius;
            const gx::Vec2 pixel{centre.x + reach * coarse_cos(angle), centre.y + reach * coarse_sin(angle)};
            scene.vertices.push_back({.position = builder.unproject(pixel, w),
                                      .color = builder.color(),
                                      .normal = {0, 0, 1},
                                      .uv0 = {pixel.x / 256, pixel.y / 256}});
            scene.indices.push_back(corner);
        }
        builder.end_draw({.lit = true});
    }
}

}  // namespace

std::span<const SceneRecipe> primitive_scenes() {
    static constexpr std::array<SceneRecipe, 4> recipes{{
        {"quads", build_quads},
        {"strips", build_strips},
        {"fans", build_fans},
        {"line_strips", build_line_strips},
    }};
    return recipes;
}

std::span<const SceneRecipe> triangle_count_scenes() {
    static constexpr std::array<SceneRecipe, 7> recipes{{
        {"1", build_triangles<1>},
        {"10", build_triangles<10>},
        {"100", build_triangles<100>},
        {"1000", build_triangles<1000>},
        {"10000", build_triangles<10'000>},
        {"100000", build_triangles<100'000>},
        {"1000000", build_triangles<1'000'000>},
    }};
    return recipes;
}

}  // namespace rr::bench
