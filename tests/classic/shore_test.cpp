#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <vector>

#include <doctest/doctest.h>
#include <glm/geometric.hpp>

#include <retroraster/classic/shore.hpp>
#include <retroraster/classic/water_edge.hpp>
#include <retroraster/classic/wave_particles.hpp>

#include "classic/sea_stage.hpp"

namespace rr::test {
namespace {

/// Along x, with the water towards +z.
fx::Waterline straight_coast(float from, float to) {
    return {.points = {{from, 0}, {to, 0}}, .closed = false};
}

/// One layer of a straight shore, seen from above at ten pixels to the metre, with the waterline under
/// row 49.
struct SurfWatch {
    SurfWatch(bool wet_sand, bool wave, bool breakers)
        : shore({.line = straight_coast(-30, 30),
                 .drift = 0,
                 .wet_sand = wet_sand,
                 .wave = wave,
                 .breakers = breakers,
                 .wet = white}) {
        stage.look_down({0, 3}, 16);
    }

    Image<Rgba8> shot(double time) {
        shore.update(time);
        return stage.shot(shore);
    }

    /// Metres out to sea of the first row that is painted, from `start` metres on.
    float front(double time, float start = -5) {
        const Image<Rgba8> picture = shot(time);
        int y = static_cast<int>(start * 10) + 50;
        while (y < 160 &&
               std::ranges::none_of(picture.view().row(y), [](Rgba8 pixel) { return pixel.g > 40; })) {
            ++y;
        }
        return static_cast<float>(y - 50) / 10;
    }

    SeaStage stage{{140, 160}};
    fx::Shore shore;
};

/// The bilinear sample of a mask that repeats along s.
float mask_at(const Image<Rgba8>& mask, float s, float t) {
    const float x = (s - std::floor(s) + 1) * static_cast<float>(mask.width()) - 0.5F;
    const float y = std::max(t * static_cast<float>(mask.height()) - 0.5F, 0.0F);
    const auto texel = [&](int right, int down) {
        return static_cast<float>(mask((static_cast<int>(x) + right) % mask.width(),
                                       std::min(static_cast<int>(y) + down, mask.height() - 1))
                                      .r);
    };
    const auto row = [&](int down) { return std::lerp(texel(0, down), texel(1, down), x - std::floor(x)); };
    return std::lerp(row(0), row(1), y - std::floor(y));
}

}  // namespace

TEST_CASE("shore: the wave's front follows a sine, twice a cycle") {
    SurfWatch watch(false, true, false);
    const float lowest = watch.front(0);
    CHECK(lowest < 0);
    for (int step = 1; step <= 18; ++step) {
        const double reach = 1.3 * (1 - std::cos(4 * std::numbers::pi * step / 18));
        CHECK(std::abs(lowest - watch.front(step * 0.5) - reach) < 0.15);
        CHECK(std::abs(watch.shore.reach() - reach) < 1e-4);
    }
}

TEST_CASE("shore: two fronts of foam come in on a line, and none is left inshore of the backwash") {
    SurfWatch foam(false, false, true);
    SurfWatch wave(false, true, false);
    constexpr float spacing = (9 + 1.3F) / 2;
    const float start = foam.front(3.5);
    CHECK(std::abs(foam.front(3.5, start + 2) - start - spacing) < 0.25F);
    for (int step = 1; step <= 6; ++step) {
        const float elapsed = 0.45F * static_cast<float>(step);
        CHECK(std::abs(start - foam.front(3.5 + elapsed) - spacing * elapsed / 4.5F) < 0.15F);
    }
    for (int step = 0; step < 30; ++step) {
        CHECK(foam.front(step * 0.15) > wave.front(step * 0.15));
    }
}

TEST_CASE("shore: wet sand spreads from the waterline as it dries") {
    SurfWatch watch(true, false, false);
    CHECK(watch.front(4.5) < watch.front(2.3) - 0.15F);
    const Image<Rgba8> fresh = watch.shot(2.3);
    CHECK(fresh(70, 48).g > 240);
    CHECK(fresh(70, 51).g == 0);
    const int drying = watch.shot(5.5)(70, 48).g;
    CHECK(drying > 20);
    CHECK(drying < 160);
}

TEST_CASE("shore: the wave climbs the ground that it is given") {
    const auto ground = [](glm::vec2 place) { return -0.8F * place.y; };
    fx::Shore shore({.line = straight_coast(-30, 30)}, ground);
    shore.update(2.25);
    SeaStage stage;
    stage.camera = {.position = {0, 0, 20}, .target = {0, 0, 0}, .orthographic_height = 12};
    const Image<Rgba8> picture = stage.shot(shore);
    CHECK(picture(80, 60 - 18).b > 100);
    CHECK(picture(80, 60 - 30).b == 0);
}

TEST_CASE("water edge: each layer is the saturated sum of two opposed samples") {
    // At these sizes the textures are magnified, so only their first level counts.
    fx::WaterEdgeDescription description{
        .line = straight_coast(-6, 6), .width = 1.5F, .repeat = 3, .speed = 0.3F};
    SeaStage stage({320, 160});
    stage.look_down({0, 0.75F}, 1.5F);
    for (const bool foam : {true, false}) {
        description.foam = Rgba8::from_hex(0xFFFFFF, foam ? 255 : 0);
        description.reflection = Rgba8::from_hex(0xFFFFFF, foam ? 0 : 255);
        fx::WaterEdge edge(description);
        edge.update(2);
        const Image<Rgba8> mask =
            gx::decode_texture((foam ? edge.foam_texture() : edge.reflection_texture()).data());
        const Image<Rgba8> picture = stage.shot(edge);
        float worst = 0;
        int saturated = 0;
        for (int y = 0; y < 160; ++y) {
            for (int x = 0; x < 320; ++x) {
                const float s = 1.5F + (static_cast<float>(x) + 0.5F) / 320;
                const float t = (static_cast<float>(y) + 0.5F) / 160;
                const float sum = mask_at(mask, 0.2F + s, t) + mask_at(mask, 0.2F - s, t);
                saturated += sum > 300 ? 1 : 0;
                worst =
                    std::max(worst, std::abs(std::min(sum, 255.0F) - static_cast<float>(picture(x, y).g)));
            }
        }
        CHECK(saturated > 1000);
        CHECK(worst < 24);  // Vertices snap to a sixteenth of a pixel, on edges of 255 levels to a texel.
    }
}

TEST_CASE("water edge: it keeps to the water's side of any outline, and open water stays flat") {
    constexpr Rgb8 water{0, 100, 200};
    SeaStage stage;
    stage.look_down({10, 0}, 12);
    std::vector<glm::vec2> square{{-3, -3}, {3, -3}, {3, 3}, {3, 3}, {-3, 3}};
    for (int trial = 0; trial < 4; ++trial) {
        std::ranges::reverse(square);
        const bool pool = trial >= 2;
        fx::WaterEdge edge(
            {.line = {.points = square, .water = pool ? fx::WaterSide::inside : fx::WaterSide::outside}});
        edge.update(0, nullptr, Transform{.position = {10, 0, 0}}.matrix());
        const Image<Rgba8> picture = stage.shot(edge, water);
        CHECK(stage.color_at(picture, {13, 0}) == white.rgb());
        CHECK(stage.color_at(picture, {pool ? 12.3F : 13.7F, 0}) != water);
        CHECK(stage.color_at(picture, {pool ? 13.7F : 12.3F, 0}) == water);
        CHECK(stage.color_at(picture, {10, 0}) == water);
        CHECK(stage.color_at(picture, {14.8F, 0}) == water);
    }
}

TEST_CASE("wave particles: bumps add up in the texture, and normals are continuous where they overlap") {
    fx::WaveParticles patch({.size = {8, 8}, .round = false, .cells = 64, .count = 0, .height = 0.25F});
    const std::array<fx::WaveParticle, 3> bumps{
        {{{-0.8F, 0}, 2, 0.4F}, {{0.9F, 0.3F}, 1.8F, 0.3F}, {{0, 2}, 1.5F, -0.3F}}};
    patch.update(0, bumps);
    const auto exact = [&](glm::vec2 place) {
        float sum = 0;
        for (const fx::WaveParticle& bump : bumps) {
            const float out = std::min(glm::distance(place, bump.position) / bump.radius, 1.0F);
            sum += bump.height * (1 + std::cos(out * std::numbers::pi_v<float>)) / 2;
        }
        return sum;
    };
    float height_error = 0;
    float normal_error = 0;
    float jump = 0;
    for (int step = -300; step < 300; ++step) {
        const glm::vec2 place = glm::vec2(0.01F, 0.007F) * static_cast<float>(step);
        const auto fall = [&](glm::vec2 along) { return exact(place - along) - exact(place + along); };
        const glm::vec3 normal = glm::normalize(glm::vec3(fall({0.01F, 0}), 0.02F, fall({0, 0.01F})));
        height_error = std::max(height_error, std::abs(patch.height_at(place) - exact(place)));
        normal_error = std::max(normal_error, glm::distance(patch.normal_at(place), normal));
        jump = std::max(jump, glm::distance(patch.normal_at(place), patch.normal_at(place + 0.005F)));
    }
    // A level of the texture is 8 mm, and a cell 125 mm. Meshes that merely crossed would jump by 0.5.
    CHECK(height_error < 0.016F);
    CHECK(normal_error < 0.064F);
    CHECK(jump < 0.01F);
    const Image<Rgba8> texels = gx::decode_texture(patch.height_texture().data());
    CHECK(texels(0, 0).r == 128);
    CHECK(std::abs(static_cast<float>(texels(32, 32).r - 128) - 128 * exact({0, 0})) < 2);

    // From the side, the mesh stands as high as the bumps.
    SeaStage stage;
    stage.camera = {.position = {0, 0, 20}, .orthographic_height = 6};
    const Image<Rgba8> picture = stage.shot(patch);
    CHECK(picture(64, 60 - 6).b > 100);
    CHECK(picture(64, 60 - 11).b == 0);
}

TEST_CASE("wave particles: a spring's rings are round, and without opacity only waves show") {
    fx::WaveParticles patch({.spring = true, .opacity = 0});
    patch.update(1.2);
    CHECK(patch.height_at({1.7F, 0}) > 0.1F);
    CHECK(std::abs(patch.height_at({1.7F, 0}) - patch.height_at({-1.2F, 1.2F})) < 0.02F);
    SeaStage stage;
    stage.look_down({0, 0}, 12);
    const auto is_water = [](Rgba8 pixel) { return pixel.b > 0; };
    CHECK(std::ranges::any_of(stage.shot(patch).pixels(), is_water));
    patch.set({.count = 0, .opacity = 0});
    patch.update(1.2);
    CHECK(std::ranges::none_of(stage.shot(patch).pixels(), is_water));
}

}  // namespace rr::test
