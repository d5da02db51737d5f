// What moves about: the boat and the birds.

#include <array>

#include "scenes/island/art/models.hpp"

namespace gallery::island {
namespace {

constexpr std::uint32_t plumage_black = 0x323A58;
constexpr std::uint32_t plumage_white = 0xFFFDF6;
constexpr std::uint32_t bill_orange = 0xFF7A1E;

/// A point of the skiff's skin. `along` runs from stern to bow, and `across` from -1 to 1, rail to rail.
vec3 hull_point(float along, float across) {
    const float beam = 0.95F * std::sqrt(std::max(wave(along / 2), 0.0F)) * (1.1F - 0.25F * along);
    const float sheer = 0.55F + 1.9F * (along - 0.42F) * (along - 0.42F);
    const float rise = 1 - wave(0.25F + across / 4);
    return {beam * wave(across / 4), math::lerp(-0.35F, sheer, rise), (along - 0.5F) * (3.7F + 0.9F * rise)};
}

/// The planks between two values of hull_point()'s `across`.
MeshData strake(float from, float to, std::uint32_t color) {
    return placed(
        shapes::surface(
            {2, 12},
            [&](vec2 at) { return shapes::SurfacePoint{hull_point(at.y, math::lerp(to, from, at.x))}; }),
        color);
}

/// A triangle of cloth in stripes, which bellies towards +x.
MeshData sail(vec3 head, vec3 tack, vec3 clew, std::uint32_t stripe_color) {
    constexpr int stripes = 5;
    MeshData mesh;
    for (int stripe = 0; stripe < stripes; ++stripe) {
        shapes::append(mesh, both_sides(shapes::surface({4, 1}, [&](vec2 at) {
                           const float down = (static_cast<float>(stripe) + at.y) / stripes;
                           const float belly = 0.45F * wave(at.x / 2) * wave(down * 0.4F);
                           return shapes::SurfacePoint{
                               glm::mix(head, glm::mix(tack, clew, at.x), down) + x_axis * belly,
                               rr::Rgba8::from_hex(stripe % 2 == 1 ? stripe_color : plumage_white)};
                       })));
    }
    return mesh;
}

}  // namespace

MeshData skiff() {
    constexpr std::uint32_t varnish = 0xB87840;
    constexpr vec3 masthead{0, 4.7F, 0.55F};
    MeshData mesh = joined({
        strake(-0.8F, 0.8F, 0xE8483A),
        strake(-1, -0.8F, plumage_white),
        strake(0.8F, 1, plumage_white),
        placed(shapes::flipped(joined({strake(-1, 0, 0), strake(0, 1, 0)})), 0xD9A05C),
        // The floor is above the waterline, or the sea would show inside.
        placed(shapes::cylinder(1, 0.1F, 12), varnish,
               {.position = {0, 0.25F, -0.05F}, .scale = {0.82F, 1, 1.95F}}),
        block({0, 0.45F, -0.8F}, {1.7F, 0.08F, 0.35F}, 0xE8BC7C),
        spar({0, 0, 0.55F}, masthead + upwards * 0.45F, 0.06F, varnish),
        spar({0, 1.15F, 0.55F}, {0.35F, 1.25F, -2}, 0.05F, varnish),
        sail(masthead, {0, 1.2F, 0.5F}, {0.35F, 1.3F, -1.95F}, 0xFFB830),
        sail(masthead - upwards * 0.4F, hull_point(1, 1), {0.3F, 1.15F, 0.7F}, plumage_white),
        placed(
            both_sides(shapes::faceted({.positions = {{0, 0.45F, 0}, {0, 0.1F, 0}, {0.2F, 0.28F, -0.8F}}})),
            0xE8483A, {.position = masthead}),
    });
    for (const float side : {-1.0F, 1.0F}) {
        shapes::append(mesh, shapes::tube({4, 12}, [&](float along) {
                           return shapes::TubeSection{hull_point(along, side), 0.07F,
                                                      rr::Rgba8::from_hex(varnish)};
                       }));
    }
    return mesh;
}

MeshData buoy() {
    return joined({ball({0, 0.05F, 0}, {0.55F, 0.4F, 0.55F}, 0xE8483A, 10),
                   turned({{0.36F, 0.3F}, {0.22F, 0.8F}}, plumage_white, 8),
                   turned({{0.22F, 0.8F}, {0.08F, 1.3F}}, 0xE8483A, 8),
                   ball({0, 1.38F, 0}, vec3(0.15F), 0xFFD24A, 6)});
}

MeshData puffin_body(Detail detail) {
    const int sides = detail == Detail::fine ? 24 : 11;
    const auto bill = [&](const std::vector<vec2>& outline, std::uint32_t color) {
        return placed(
            shapes::lathe(outline, sides / 2 + 1), color,
            {.position = {0, 0.88F, 0.3F}, .rotation = rr::turn(1.72F, x_axis), .scale = {0.55F, 1, 1}});
    };
    MeshData mesh = joined({
        ball({0, 0.5F, 0}, {0.46F, 0.44F, 0.45F}, plumage_black, sides),
        ball({0, 0.46F, 0.13F}, {0.375F, 0.36F, 0.37F}, plumage_white, sides),
        ball({0, 0.9F, 0.04F}, {0.35F, 0.33F, 0.34F}, plumage_black, sides),
        placed(shapes::cone(0.17F, 0.36F, 8), plumage_black,
               {.position = {0, 0.36F, -0.5F}, .rotation = rr::turn(-1.3F, x_axis)}),
        bill({{0.17F, 0}, {0.175F, 0.1F}}, 0xFFD24A),
        bill({{0.175F, 0.1F}, {0.15F, 0.2F}, {0.09F, 0.3F}, {0, 0.37F}}, bill_orange),
    });
    for (const float side : {-1.0F, 1.0F}) {
        shapes::append(
            mesh,
            joined(
                {ball({side * 0.125F, 0.9F, 0.135F}, {0.235F, 0.235F, 0.24F}, plumage_white, sides * 5 / 6),
                 ball({side * 0.235F, 0.96F, 0.31F}, {0.045F, 0.065F, 0.045F}, 0x141828, sides / 2),
                 always_lit(ball({side * 0.25F, 0.985F, 0.338F}, vec3(0.017F), 0xFFFFFF, 5)),
                 ball({side * 0.19F, 0.04F, 0.16F}, {0.14F, 0.05F, 0.22F}, bill_orange, sides / 2)}));
    }
    return mesh;
}

MeshData puffin_wing() {
    return ball({0.03F, -0.22F, -0.04F}, {0.07F, 0.28F, 0.19F}, plumage_black, 8);
}

MeshData gull_body() {
    return joined({ball({0, 0, 0}, {0.15F, 0.14F, 0.48F}, plumage_white, 6),
                   ball({0, 0, 0.5F}, {0.05F, 0.04F, 0.13F}, 0xFFC828, 5)});
}

MeshData gull_wing() {
    return both_sides(shapes::surface({4, 1}, [](vec2 at) {
        const float chord = 0.42F * (1.02F - at.x * at.x);
        return shapes::SurfacePoint{
            {1.15F * at.x, 0.2F * wave(at.x * 0.45F), chord * (at.y - 0.5F) - 0.25F * at.x * at.x},
            rr::Rgba8::from_hex(at.x > 0.9F ? plumage_black : plumage_white)};
    }));
}

}  // namespace gallery::island
