// What grows on the island, and what lies about on it.

#include "scenes/island/art/models.hpp"

namespace gallery::island {

vec3 trunk_middle(vec3 top, float share) {
    const float lean = share * (1.7F - 0.7F * share);
    return top * vec3(lean, share, lean);
}

MeshData palm_trunk(vec3 top) {
    constexpr int collars = 9;
    MeshData mesh;
    for (int collar = 0; collar < collars; ++collar) {
        shapes::append(mesh, shapes::tube({6, 1}, [&](float end) {
                           const float share = (static_cast<float>(collar) + end * 1.1F - 0.15F) / collars;
                           const float radius =
                               math::lerp(0.27F, 0.15F, share) * math::lerp(0.88F, 1.1F, end);
                           return shapes::TubeSection{trunk_middle(top, share), radius,
                                                      to_rgba8(gradient({0xA06C3C, 0xDCAC6C}, end))};
                       }));
    }
    for (int nut = 0; nut < 3; ++nut) {
        shapes::append(mesh,
                       ball(top + heading(ratio(nut, 3)) * 0.24F - upwards * 0.22F, vec3(0.2F), 0x7A4A28, 5));
    }
    return mesh;
}

MeshData palm_frond(Detail detail) {
    constexpr int rows = 12;
    return shapes::surface({detail == Detail::fine ? 2 : 1, rows}, [&](vec2 at) {
        // The edge steps out and back, and its points are swept towards the tip, as leaflets are.
        const float side = 2 * at.x - 1;
        const bool notch = nearest(at.y * rows) % 2 == 0;
        const float share = at.y + (notch ? 0 : 0.09F * std::abs(side));
        const float width =
            0.56F * wave(0.03F + 0.47F * (0.4F * std::sqrt(at.y) + 0.6F * at.y)) * (notch ? 0.55F : 1);
        const vec3 position{side * width, share * (1.3F - 1.9F * share) - 0.45F * std::abs(side) * width,
                            2.9F * share * (1 - 0.12F * share)};
        const vec3 color =
            gradient({0x1E8A3C, 0x45B83C, 0x9CE24A}, 0.7F * at.y + 0.4F * (1 - std::abs(side)) + 0.1F * side);
        return shapes::SurfacePoint{position, to_rgba8(color)};
    });
}

MeshData bush(rr::Random& random) {
    constexpr int leaves = 46;
    constexpr vec3 radii{0.85F, 0.8F, 0.85F};
    MeshData mesh = ball({0, 0.1F, 0}, radii * 0.9F, 0x1F8A40, 5);
    for (int leaf = 0; leaf < leaves; ++leaf) {
        // They spiral down from the top, and overlap like tiles.
        const float height = 0.98F - ratio(leaf, leaves) * 0.85F;
        const vec3 out = heading(0.382F * static_cast<float>(leaf));
        const vec3 normal = out * std::sqrt(1 - height * height) + upwards * height;
        const vec3 across = glm::cross(upwards, out) * 0.2F;
        const vec3 along_it =
            glm::normalize(out + upwards * (1.1F * height - 0.55F)) * random.between(0.55F, 0.72F);
        const vec3 stalk = normal * radii * 0.85F + upwards * 0.16F;
        const vec3 widest = stalk + along_it * 0.45F + upwards * 0.08F;
        const float tone = 0.55F * height + random.between(0, 0.25F);
        const auto green = [&](float lighter) {
            return to_rgba8(gradient({0x1C843C, 0x3DB040, 0x9CE24A}, tone + lighter));
        };
        shapes::append(mesh, {.positions = {stalk, widest - across, stalk + along_it, widest + across},
                              .colors = {green(-0.3F), green(0), green(0.3F), green(0.1F)},
                              .indices = {0, 1, 2, 0, 2, 3}});
    }
    return mesh;
}

MeshData grass_tuft(rr::Random& random) {
    MeshData mesh;
    for (int blade = 0; blade < 5; ++blade) {
        const float turns = ratio(blade, 5) + random.between(0, 0.1F);
        const vec3 across = heading(turns + 0.25F) * 0.07F;
        const vec3 root = heading(turns) * 0.08F;
        const vec3 tip = heading(turns) * 0.3F + upwards * random.between(0.35F, 0.6F);
        const rr::Rgba8 dark = rr::Rgba8::from_hex(0x3FA63A);
        shapes::append(mesh, {.positions = {root - across, root + across, tip},
                              .colors = {dark, dark, rr::Rgba8::from_hex(0xB4EC5C)}});
    }
    return mesh;
}

MeshData flower(std::uint32_t color) {
    const MeshData petals = shapes::surface({15, 1}, [&](vec2 at) {
        const float radius = at.y * (nearest(at.x * 15) % 3 == 0 ? 0.07F : 0.17F);
        return shapes::SurfacePoint{heading(at.x) * radius + upwards * (0.2F + 0.2F * radius),
                                    rr::Rgba8::from_hex(color)};
    });
    return joined({petals, turned({{0.055F, 0.22F}, {0, 0.26F}}, 0xFFC828, 5)});
}

MeshData boulder(rr::Random& random) {
    MeshData mesh = shapes::icosphere(1, 1);
    // Chips are split off it along a few planes.
    for (int chip = 0; chip < 9; ++chip) {
        const vec3 facing =
            glm::normalize(vec3{random.between(-1, 1), random.between(0.05F, 1), random.between(-1, 1)});
        const float depth = random.between(0.55F, 0.8F);
        for (vec3& point : mesh.positions) {
            point -= facing * std::max(glm::dot(point, facing) - depth, 0.0F);
        }
    }
    return brushed(shapes::smoothed(mesh, 0.35F), [](vec3 point) {
        return glm::vec4(gradient({0x8C8494, 0xB8ACA4, 0xDCD0BC}, point.y + 0.2F), 1);
    });
}

MeshData starfish(std::uint32_t color) {
    return shapes::surface({10, 1}, [&](vec2 at) {
        const float radius = at.y * (nearest(at.x * 10) % 2 == 0 ? 0.36F : 0.14F);
        return shapes::SurfacePoint{heading(at.x) * radius + upwards * (0.12F - 0.1F * at.y),
                                    rr::Rgba8::from_hex(color)};
    });
}

MeshData parasol() {
    constexpr int gores = 10;
    MeshData mesh = spar({0, -0.3F, 0}, {0, 2.5F, 0}, 0.04F, 0xFFFAF0);
    for (int gore = 0; gore < gores; ++gore) {
        shapes::append(
            mesh, both_sides(shapes::surface({1, 3}, [&](vec2 at) {
                const vec3 out = heading((static_cast<float>(gore) + at.x) / gores);
                return shapes::SurfacePoint{
                    out * (1.35F * at.y * (1.3F - 0.3F * at.y)) + upwards * (2.35F - 0.6F * at.y * at.y),
                    rr::Rgba8::from_hex(gore % 2 == 0 ? 0xFF7A45 : 0xFFFAF0)};
            })));
    }
    return mesh;
}

}  // namespace gallery::island
