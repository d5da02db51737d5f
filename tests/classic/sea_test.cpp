#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <utility>

#include <doctest/doctest.h>

#include <retroraster/classic/sea.hpp>
#include <retroraster/classic/shore.hpp>
#include <retroraster/classic/water_edge.hpp>
#include <retroraster/classic/wave_particles.hpp>
#include <retroraster/kit/random.hpp>

#include "classic/sea_stage.hpp"
#include "support/allocations.hpp"
#include "support/dolphin.hpp"
#include "support/errors.hpp"

namespace rr::test {
namespace {

/// The grid alone.
fx::SeaDescription bare_sea(float state) {
    return {
        .state = state, .foam = {.enabled = false}, .horizon = {.enabled = false}, .crests = {.count = 0}};
}

std::ptrdiff_t foam_pixels(const Image<Rgba8>& picture) {
    return std::ranges::count_if(picture.pixels(), [](Rgba8 pixel) { return pixel.r > 128; });
}

/// Every effect on the water, in view of the stage's first camera.
struct Seascape {
    fx::Sea sea;
    fx::Shore shore{{.line = fx::Waterline::ellipse({-12, -32}, {8, 8})}};
    fx::WaterEdge edge{{.line = fx::Waterline::ellipse({0, -15}, {2, 1})}};
    fx::WaveParticles patch{{.center = {8, 0, -20}}};

    void update(double time, const View& view) {
        sea.update(time, view);
        shore.update(time, &sea);
        edge.update(time, &sea);
        patch.update(time, {}, &sea);
    }
    void draw(const fx::Canvas& canvas) const {
        sea.draw(canvas);
        shore.draw(canvas);
        edge.draw(canvas);
        patch.draw(canvas);
    }
};

}  // namespace

TEST_CASE("sea: the height query matches the mesh that is drawn") {
    SeaStage stage;
    fx::Sea sea(bare_sea(60));
    // The second place is over the border, where the swell fades to the skirt.
    for (const glm::vec2 middle : {glm::vec2(13, -7), {220, 30}}) {
        stage.look_down({13, -7}, 90);
        sea.update(4.2, stage.view());
        stage.look_down(middle, 90);
        stage.shot(sea);
        const Image<std::uint32_t> depths = stage.renderer.context().read_depths();
        const View view = stage.view();
        float highest = 0;
        float worst = 0;
        for (int y = 0; y < 120; ++y) {
            for (int x = 0; x < 160; ++x) {
                const glm::vec3 above = view.ray_through(glm::vec2(x, y) + 0.5F).origin;
                const float share = static_cast<float>(depths(x, y)) / gx::max_depth;
                const float drawn = 20 - view.near_depth() - share * (view.far_depth() - view.near_depth());
                worst = std::max(worst, std::abs(drawn - sea.height_at({above.x, above.z})));
                highest = std::max(highest, drawn);
            }
        }
        CHECK(highest > 1);
        CHECK(worst < 0.04F);  // A twelfth of a pixel, on the steepest slope.
    }
}

TEST_CASE("sea: the swell is the sum of its cosines wherever the grid stands, but for calm areas") {
    fx::SeaDescription description = bare_sea(20);
    description.level = 3;
    description.calm = {{.low = {96, 96}, .high = {120, 120}, .margin = 16}};
    fx::Sea sea(description);
    SeaStage stage;
    for (const glm::vec2 eye : {glm::vec2(0, 0), {37, 51}}) {
        stage.look_down(eye, 10);
        sea.update(1e6, stage.view());
        for (const glm::vec2 place : {glm::vec2(8, -16), {-64, 40}, {72, 104}}) {
            double expected = 3;
            for (const fx::SeaWave& wave : description.waves) {
                const double heading = wave.heading * std::numbers::pi / 180;
                const double along = place.x * std::cos(heading) + place.y * std::sin(heading);
                expected += 20 * wave.height *
                            std::cos(2 * std::numbers::pi * (along / wave.length - 1e6 / wave.period));
            }
            CHECK(std::abs(sea.height_at(place) - expected) < 1e-3);
        }
        CHECK(sea.height_at({107, 113}) == 3);
        CHECK(sea.normal_at({107, 113}) == glm::vec3(0, 1, 0));
        CHECK(sea.height_at({5000, 0}) == 3);
    }
}

TEST_CASE("sea: neither the skirt nor culling leaves a crack") {
    fx::SeaDescription description = bare_sea(30);
    description.cells = 15;
    description.border_cells = 2;
    description.foam = {.distance = 20};
    fx::Sea sea(description);
    SeaStage stage;
    Random random(5);
    for (int trial = 0; trial < 24; ++trial) {
        const glm::vec3 eye{random.between(-500, 500), random.between(8, 70), random.between(-500, 500)};
        const auto heading = static_cast<float>(trial);
        stage.camera = {.position = eye,
                        .target = eye + glm::vec3(std::cos(heading), -0.52F, std::sin(heading))};
        sea.update(trial, stage.view());
        CHECK(std::ranges::none_of(stage.shot(sea).pixels(), [](Rgba8 pixel) { return pixel.b == 0; }));
    }
}

TEST_CASE("sea: crests stand on open water only") {
    fx::SeaDescription description = bare_sea(0);
    description.crests = {};
    SeaStage stage({320, 240});
    fx::Sea sea(description);
    sea.update(1, stage.view());
    CHECK(foam_pixels(stage.shot(sea)) > 20);
    description.calm = {{.low = {-200, -200}, .high = {200, 200}}};
    sea.set(description);
    sea.update(1, stage.view());
    CHECK(foam_pixels(stage.shot(sea)) == 0);
}

TEST_CASE("sea: foam wobbles in place while the grid moves") {
    fx::SeaDescription description = bare_sea(0);
    description.foam = {.distance = 1000};
    fx::Sea sea(description);
    SeaStage stage;
    const auto shot = [&](double time, glm::vec2 followed) {
        stage.look_down(followed, 12);
        sea.update(time, stage.view());
        stage.look_down({0, 0}, 12);
        return stage.shot(sea);
    };
    const Image<Rgba8> first = shot(0, {0, 0});
    CHECK(foam_pixels(first) > 1000);
    CHECK(share_off(shot(0, {17, -9}), first, 24) < 0.002);
    CHECK(share_off(shot(10, {0, 0}), first, 0) == 0);

    // Each line stays within twice the wobble, 10 pixels, of where it was.
    const Image<Rgba8> later = shot(1.3, {0, 0});
    CHECK(share_off(later, first, 64) > 0.05);
    int strays = 0;
    for (int y = 10; y < 110; ++y) {
        for (int x = 10; x < 150; ++x) {
            const Rect around{x - 10, y - 10, x + 11, y + 11};
            strays +=
                later(x, y).r > 200 && foam_pixels(Image<Rgba8>(first.view().crop(around))) == 0 ? 1 : 0;
        }
    }
    CHECK(strays == 0);

    const auto is_shade = [](Rgba8 pixel) { return pixel.b < 200; };
    CHECK(std::ranges::any_of(first.pixels(), is_shade));
    description.foam.shade = 0;
    sea.set(description);
    CHECK(std::ranges::none_of(shot(0, {0, 0}).pixels(), is_shade));
    description.foam.enabled = false;
    sea.set(description);
    CHECK(foam_pixels(shot(0, {0, 0})) == 0);
}

TEST_CASE("sea: rows converge on the horizon's colour, with no seam where the sea ends") {
    fx::SeaDescription description = bare_sea(0);
    description.horizon = {};
    const Rgb8 sky = description.horizon.color;
    SeaStage stage;
    // The first far depth cuts the sea off well short of the horizon.
    for (const float far_depth : {120.0F, 1e5F}) {
        stage.camera.far_depth = far_depth;
        const Image<Rgba8> picture = stage.shot(fx::Sea(description));
        int steps = 0;
        int y = 119;
        for (; picture(80, y - 1).b != 0; --y) {
            CHECK(picture(80, y - 1).r >= picture(80, y).r);
            steps += picture(80, y - 1).r > picture(80, y).r ? 1 : 0;
        }
        CHECK(picture(80, 119).rgb() == description.color);
        CHECK(steps > 15);
        // At 120 m the last row spans 14 m of the fog's 97, which is 19 levels.
        CHECK(sky.r - picture(80, y).r <= (far_depth < 1000 ? 19 : 0));
    }
}

TEST_CASE("sea: the water's effects keep the state and alpha, seek, and allocate nothing") {
    SeaStage stage({160, 120}, gx::EfbFormat::rgba6);
    Seascape water;
    water.update(7, stage.view());
    const Image<Rgba8> first = stage.shot(water);

    fx::SeaDescription sea = water.sea.description();
    const auto play = [&] {
        for (int frame = 0; frame < 8; ++frame) {
            sea.color.r = static_cast<std::uint8_t>(22 - frame);
            water.sea.set(sea);
            water.shore.set(water.shore.description());
            water.edge.set(water.edge.description());
            water.patch.set(water.patch.description());
            water.update(frame, stage.view());
            stage.renderer.begin_frame();
            water.draw(stage.canvas());
            stage.renderer.end_frame();
        }
    };
    play();
    play();
    CHECK(allocations_in(play) == 0);
    CHECK(share_off(stage.shot(water), first, 0) == 0);

    gx::Context& context = stage.renderer.context();
    stage.renderer.begin_frame();
    context.set(gx::Cull::all);
    const gx::State before = context.state();
    water.draw(stage.canvas());
    CHECK(context.state() == before);
    const Image<Rgba8> colors = context.read_colors();
    CHECK(share_off(colors, first, 0) == 0);
    CHECK(std::ranges::all_of(colors.pixels(), [](Rgba8 pixel) { return pixel.a == 0; }));
}

TEST_CASE("sea: the water's effects refuse nonsense, and draw whatever they accept") {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    SeaStage stage({32, 24});
    Seascape water;
    CHECK_REFUSED(water.sea.set({.cells = 0}), "sea.cells");
    CHECK_REFUSED(water.sea.set({.calm = {{.low = {1, 1}}}}), "sea.calm.high.x");
    CHECK_REFUSED(water.shore.set({.line = {}}), "shore.line has 0 points");
    CHECK_REFUSED(water.edge.set({.line = fx::Waterline::ellipse({}, {0, 0})}), "one place");
    CHECK_REFUSED(water.patch.set({.count = -1}), "wave_particles.count");
    CHECK_REFUSED(water.patch.update(0, std::array{fx::WaveParticle{.radius = nan}}), "radius");
    CHECK_REFUSED(fx::Shore({}, [](glm::vec2) { return nan; }), "ground height");
    CHECK_REFUSED(water.sea.update(nan, stage.view()), "time");
    CHECK_REFUSED(water.shore.update(nan), "time");
    CHECK_REFUSED(water.edge.update(nan), "time");
    CHECK_REFUSED(water.patch.update(nan), "time");
    CHECK(water.sea.height_at({nan, 0}) == 0);
    CHECK(water.patch.height_at({nan, 0}) == 0);

    const auto strain = [&](auto& effect, auto& description, std::initializer_list<float*> fields) {
        for (float* const field : fields) {
            const float usual = std::exchange(*field, nan);
            CHECK_THROWS_AS(effect.set(description), Error);
            for (const float value : {0.0F, -1.0F, 2e-6F, 1e9F}) {
                *field = value;
                try {
                    effect.set(description);
                } catch (const Error&) {
                    continue;
                }
                CHECK_NOTHROW(water.update(value == 0 ? -1e9 : 1e9, stage.view()));
                CHECK_NOTHROW(stage.shot(effect));
            }
            *field = usual;
        }
        effect.set(description);
    };
    fx::SeaDescription sea;
    strain(water.sea, sea,
           {&sea.level, &sea.state, &sea.waves[0].length, &sea.waves[0].period, &sea.cell_size, &sea.reach,
            &sea.foam.cell_size, &sea.foam.wobble, &sea.foam.distance, &sea.horizon.start, &sea.horizon.end,
            &sea.crests.width, &sea.crests.lifetime, &sea.crests.distance});
    fx::ShoreDescription shore = water.shore.description();
    strain(water.shore, shore,
           {&shore.slope, &shore.run_up, &shore.width, &shore.period, &shore.repeat, &shore.drift});
    fx::WaterEdgeDescription edge = water.edge.description();
    strain(water.edge, edge, {&edge.width, &edge.overlap, &edge.repeat, &edge.speed, &edge.line.points[3].x});
    fx::WaveParticlesDescription patch = water.patch.description();
    strain(water.patch, patch,
           {&patch.center.x, &patch.size.x, &patch.radius, &patch.height, &patch.speed, &patch.lifetime});
}

TEST_CASE("sea: Dolphin draws the water's effects alike" * needs_dolphin()) {
    SeaStage stage({320, 240}, gx::EfbFormat::rgba6);
    Seascape water;
    water.update(2, stage.view());
    stage.renderer.context().start_recording();
    const std::array ours{stage.shot(water.sea), stage.shot(water.shore), stage.shot(water.edge),
                          stage.shot(water.patch)};
    const std::vector<GxPicture> theirs = play_in_dolphin(stage.renderer.context().stop_recording());
    REQUIRE(theirs.size() == ours.size());
    for (std::size_t frame = 0; frame < ours.size(); ++frame) {
        CAPTURE(frame);
        const double painted = share_off(ours[frame], Image<Rgba8>({320, 240}), 8);
        CHECK(painted > 0.01);
        CHECK(share_off(ours[frame], theirs[frame].colors, 8) < 0.01 * painted);
    }
}

}  // namespace rr::test
