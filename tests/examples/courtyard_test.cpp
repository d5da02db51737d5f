#include "examples/playing.hpp"
#include "scenes/ps1_courtyard/tour.hpp"
#include "scenes/ps1_courtyard/world/world.hpp"

namespace gallery::courtyard {
namespace {

Settings courtyard_with(std::initializer_list<std::string_view> flipped) {
    const SceneInfo& info = find_scene("ps1-courtyard");
    Settings settings(info.switches, info.parameters);
    for (const std::string_view name : flipped) {
        settings.turn(name, !settings.on(name));
    }
    return settings;
}

std::unique_ptr<Scene> courtyard_at(rr::Size size) {
    return find_scene("ps1-courtyard").create(size, {});
}

TEST_CASE("the split screen has the PS1 on the left and the corrected picture on the right") {
    // Under the labels, and clear of the seam.
    constexpr rr::Rect part{4, 36, 156, 240};
    const std::unique_ptr<Scene> narrow = courtyard_at({320, 240});
    const Frame split = play(*narrow, courtyard_with({"trails", "split-screen"}));
    const Frame console = play(*narrow, courtyard_with({"trails"}));
    const Frame corrected =
        play(*narrow, courtyard_with({"trails", "vertex-snapping", "affine-textures", "ordering-table"}));
    const auto changes = [&](int left, const Frame& whole) {
        return visible_changes(split.view().crop(part.moved({left, 0})),
                               whole.view().crop(part.moved({80, 0})));
    };
    CHECK(changes(0, console) * 20 < changes(0, corrected));
    CHECK(changes(160, corrected) * 20 < changes(160, console));
}

TEST_CASE("in the split screen, jitter shakes only the PS1" * doctest::test_suite("goldens")) {
    const std::unique_ptr<Scene> scene = courtyard_at({320, 120});
    Settings settings = courtyard_with({"trails", "split-screen"});
    const Frame steady = play(*scene, settings);
    settings.set("jitter", 80);
    const Frame shaken = play(*scene, settings);
    constexpr rr::Rect left{0, 36, 160, 120};
    constexpr rr::Rect right{160, 0, 320, 120};
    CHECK(visible_changes(shaken.view().crop(left), steady.view().crop(left)) > 2000);
    CHECK_SAME_PIXELS(shaken.view().crop(right), steady.view().crop(right));
    CHECK_GOLDEN(shaken, "golden/split-screen.png");
}

TEST_CASE("a courtyard too large for VRAM is the same picture, with square pixels and with trails") {
    const std::unique_ptr<Scene> large = courtyard_at({1280, 960});
    const Frame plain = play(*large, courtyard_with({"trails"}));
    CHECK(large->picture(0).aspect == rr::Aspect{});
    const Frame trailing = play(*large, courtyard_with({}));
    const std::int64_t trails = visible_changes(trailing, plain);
    CHECK(trails > 16 * 150);
    CHECK(trails < 1280 * 960 / 20);

    const Frame small = play(*courtyard_at({320, 240}), courtyard_with({}));
    const auto mean = [](rr::ImageView<const rr::Rgba8> block) {
        vec3 sum(0);
        for (int y = 0; y < block.height(); ++y) {
            for (const rr::Rgba8 pixel : block.row(y)) {
                sum += vec3(pixel.r, pixel.g, pixel.b);
            }
        }
        return sum / static_cast<float>(block.size().area());
    };
    for (int block = 0; block < 12; ++block) {
        const auto area = [&](int side) {
            return rr::Rect::at({block % 4 * side, block / 4 * side}, {side, side});
        };
        CHECK(glm::distance(mean(small.view().crop(area(80))), mean(trailing.view().crop(area(320)))) < 8);
    }
}

TEST_CASE("the courtyard's tour keeps clear of the stone") {
    rr::PsxRenderer renderer;
    const Textures textures(renderer);
    const Site site = build_site(textures);
    constexpr int steps = 20;
    for (int step = 0; step < std::ssize(waypoints) * steps; ++step) {
        const vec3 eye = along(waypoints, double{ratio(step, steps)}).eye;
        float least = 1;
        for (const Patch& patch : site.builder.patches()) {
            if (glm::distance(patch.positions[0], eye) > 3) {
                continue;
            }
            for (int point = 0; point < 25; ++point) {
                least = std::min(
                    least,
                    glm::distance(within(patch.positions, {ratio(point % 5, 4), ratio(point / 5, 4)}), eye));
            }
        }
        CHECK_MESSAGE(least > 0.4F, "after waypoint ", step / steps);
    }
}

}  // namespace
}  // namespace gallery::courtyard
