#include <cmath>
#include <map>
#include <ostream>
#include <set>
#include <vector>

#include <doctest/doctest.h>

#include <retroraster/classic/lava.hpp>
#include <retroraster/classic/mist.hpp>

#include "classic/heat_stage.hpp"

namespace rr::test {
namespace {

/// What a lake that fills the picture shows from straight above.
struct LavaSurvey {
    float highest = 0;
    Rgba8 lowest_color;
    Rgba8 highest_color;
    int spread = 0;  ///< The most levels between two pixels within the same centimetre of height.

    explicit LavaSurvey(const fx::Lava& lava) {
        // Depth and colour are taken a fraction of a pixel apart, so the pixels must be small.
        HeatStage stage({480, 360}, gx::EfbFormat::rgb8);
        stage.camera = {.position = {0, 5, 0},
                        .up = {0, 0, -1},
                        .orthographic_height = 20,
                        .near_depth = 1,
                        .far_depth = 9};
        const Image<Rgba8> colors = stage.frame([&] { lava.draw(stage.canvas()); });
        const Image<std::uint32_t> depths = stage.renderer.context().read_depths();
        std::map<long, Rgba8> by_height;
        for (std::size_t index = 0; index < colors.pixels().size(); ++index) {
            const float height = 4 - 8 * static_cast<float>(depths.pixels()[index]) / gx::max_depth;
            const Rgba8 color = colors.pixels()[index];
            spread = std::max(
                spread,
                levels_apart(color, by_height.try_emplace(std::lround(height * 100), color).first->second));
            highest = std::max(highest, height);
        }
        lowest_color = by_height.begin()->second;
        highest_color = by_height.rbegin()->second;
    }
};

TEST_CASE("unmasked lava's colour depends on height alone, also where blobs meet") {
    for (const fx::LavaForm form : {fx::LavaForm::article, fx::LavaForm::game}) {
        fx::Lava lava({.form = form, .mask_strength = 0});
        lava.update(7);
        const LavaSurvey survey(lava);
        // A centimetre spans up to three texels of the ramp, at under two levels each.
        CHECK(survey.spread <= 5);
        CHECK(survey.highest > 0.7F);
        CHECK(survey.highest <= lava.description().height);
        CHECK(levels_apart(survey.lowest_color, Rgba8::from_rgb(lava.description().cool)) <= 3);
        CHECK(survey.highest_color.g > 160);
    }
}

TEST_CASE("lava in bands shows only their colours") {
    HeatStage stage({160, 120}, gx::EfbFormat::rgb8);
    stage.camera = {.position = {0, 5, 0}, .up = {0, 0, -1}, .orthographic_height = 20};
    fx::Lava lava;
    lava.update(7);
    const auto count_colors = [&](int bands) {
        lava.set({.mask_strength = 0, .bands = bands});
        const Image<Rgba8> frame = stage.frame([&] { lava.draw(stage.canvas()); });
        std::set<int> greens;
        for (const Rgba8 color : frame.pixels()) {
            greens.insert(color.g);
        }
        return greens.size();
    };
    CHECK(count_colors(0) > 50);
    CHECK(count_colors(3) == 4);
    CHECK_THROWS(lava.set({.bands = -1}));
}

TEST_CASE("the lava's mask drifts, and pulses from nothing to orange") {
    HeatStage stage;
    stage.camera = {.position = {0, 9, 1}};
    fx::Lava lava({.count = 0, .mask_drift = {0, 0}, .pulse_period = 4});
    const auto at = [&](double time) {
        lava.update(time);
        return stage.frame([&] { lava.draw(stage.canvas()); });
    };
    const Image<Rgba8> bright = at(0);
    CHECK(lava.pulse() == 1);
    const Image<Rgba8> dark = at(2);
    CHECK(lava.pulse() == doctest::Approx(0));
    CHECK(HeatChange(bright, dark, 60).count > 500);
    CHECK(at(4e6) == bright);

    lava.set({.count = 0, .pulse_color = {}});
    CHECK(at(0) == dark);
    CHECK(HeatChange(at(2), dark, 30).count > 2000);
    CHECK(LavaSurvey(lava).spread > 60);
}

TEST_CASE("lava blobs stay in the lake, and respawn elsewhere only while submerged") {
    fx::Lava lava({.size = {40, 12}, .count = 20});
    std::vector<fx::LavaBlob> before(lava.blobs().begin(), lava.blobs().end());
    int respawns = 0;
    float worst_respawn = -1;
    float overhang = -1;
    for (int frame = 1; frame <= 2 * 164; ++frame) {
        lava.update(frame / 30.0);
        for (std::size_t index = 0; index < before.size(); ++index) {
            const fx::LavaBlob& blob = lava.blobs()[index];
            if (blob.top.x != before[index].top.x) {
                ++respawns;
                worst_respawn = std::max({worst_respawn, blob.top.y, before[index].top.y});
            }
            overhang = std::max({overhang, std::abs(blob.top.x) + blob.radius - 20,
                                 std::abs(blob.top.z) + blob.radius - 6, blob.top.y - blob.thickness});
            before[index] = blob;
        }
    }
    CHECK(respawns == 40);
    CHECK(worst_respawn < 0);
    CHECK(overhang <= 0);
}

TEST_CASE("mist survives a long camera move, and tints even a near wall") {
    HeatStage stage;
    fx::Mist mist;
    const auto wall = [&] { stage.wall(stage.viewport, 0.2F, [](int, int) { return Rgba8{}; }); };
    for (const float distance : {0.0F, 37.0F, 900.0F, 50000.0F}) {
        stage.camera.position = {distance, distance / 9, -distance};
        stage.camera.target = stage.camera.position + glm::vec3(3, 0, -4);
        mist.update(distance, stage.view(), {1, 0, 0});
        const Image<Rgba8> misty = stage.frame([&] {
            wall();
            mist.draw(stage.canvas());
        });
        const Image<Rgba8> plain = stage.frame(wall);
        CHECK(HeatChange(plain, misty).count > 160 * 120 / 8);
        CHECK(HeatChange(plain, misty, 90).count == 0);
    }
}

TEST_CASE("mist spins, blows with the wind, and does not jump when that changes") {
    HeatStage stage;
    const auto after = [&](fx::Mist& mist, double time, glm::vec3 wind) {
        mist.update(time, stage.view(), wind);
        return stage.frame([&] { mist.draw(stage.canvas()); });
    };
    fx::Mist spinning({.opacity = 0.5F});
    const Image<Rgba8> unturned = after(spinning, 0, {});
    CHECK(HeatChange(unturned, after(spinning, 1, {}), 8).count > 1000);

    fx::Mist still({.opacity = 0.5F, .spin = 0});
    const Image<Rgba8> calm = after(still, 0, {});
    CHECK(after(still, 1000, {}) == calm);
    CHECK(after(still, 1000, {2, 0, 0}) == calm);
    CHECK(HeatChange(calm, after(still, 1001, {2, 0, 0}), 8).count > 1000);
}

}  // namespace
}  // namespace rr::test
