#include <set>

#include <doctest/doctest.h>

#include "atmosphere/frame/trace_pattern.hpp"
#include "frame_stage.hpp"

namespace rr::test {
namespace {

constexpr std::array both_reconstructions{fx::Reconstruction::temporal, fx::Reconstruction::depth_aware};
constexpr Size patch_of_sky{160, 96};

/// The mean error of the columns from `left` up to `right`.
float error_of_columns(const Image<Rgba8>& actual, const Image<Rgba8>& expected, int left, int right) {
    int sum = 0;
    for (int y = 0; y < actual.height(); ++y) {
        for (int x = left; x < right; ++x) {
            sum += widest_gap(actual(x, y), expected(x, y));
        }
    }
    return static_cast<float>(sum) / static_cast<float>(actual.height() * (right - left));
}

void stand_pole(OpenFrame& frame, int left, int width, float depth) {
    for (int y = 0; y < frame.depths.height(); ++y) {
        std::ranges::fill(frame.depths.view().row(y).subspan(left, width), depth);
    }
}

TEST_CASE("a trace pattern visits each pixel of its cells once a round") {
    for (const fx::Reconstruction method : both_reconstructions) {
        for (const Size cell : {Size{1, 1}, Size{2, 1}, Size{2, 2}, Size{4, 2}, Size{4, 4}}) {
            for (const int row : {0, 1}) {
                std::set<std::pair<int, int>> visited;
                for (std::uint32_t frame = 0; frame < cell.area(); ++frame) {
                    const Point offset = fx::atmos::TracePattern::of(method, cell, frame).offsets[row];
                    CHECK(Rect::at({}, cell).contains(offset));
                    visited.emplace(offset.x, offset.y);
                }
                CHECK(visited.size() == cell.area());
            }
        }
    }
}

TEST_CASE("each quality traces its share of the pixels, and near surfaces cost no ray") {
    OpenFrame frame({128, 64});
    const View view = view_towards({0, 100, 0}, {0, 1, -1}, frame.colors.size());
    for (const auto& [quality, share] :
         {std::pair{fx::Quality::low, 16U}, {fx::Quality::standard, 4U}, {fx::Quality::high, 2U}}) {
        fx::Atmosphere& atmosphere = reset_atmosphere();
        atmosphere.set_quality(quality);
        std::ignore = frame.drawn(atmosphere, view);
        CHECK(atmosphere.stats().rays == frame.colors.size().area() / share);
    }
    fx::Atmosphere& atmosphere = reset_atmosphere();
    stand_pole(frame, 0, 64, 100);
    stand_pole(frame, 64, 32, 500);  // Past the froxels, but short of the clouds.
    std::ignore = frame.drawn(atmosphere, view);
    CHECK(atmosphere.stats().rays == 32 * 64 / 4);
    std::ignore = frame.drawn(reset_atmosphere(cloudless), view);
    CHECK(atmosphere.stats().rays == 0);
}

TEST_CASE("slow views trace fewer rays, and the rate does not flutter") {
    constexpr fx::Quality standard = fx::Quality::standard;
    constexpr std::size_t pixels = 1600;
    fx::atmos::TraceBudget budget;
    const auto areas_at = [&](std::size_t steps_a_ray) {
        std::vector<std::size_t> areas;
        for (int frame = 0; frame < 40; ++frame) {
            budget.record(standard, steps_a_ray * pixels / budget.cell(standard).area(), pixels);
            areas.push_back(budget.cell(standard).area());
        }
        return areas;
    };
    CHECK(areas_at(15).back() == 4);
    for (std::size_t steps = 15; steps < 200; steps += 3) {
        CHECK(std::ranges::is_sorted(areas_at(steps)));
    }
    CHECK(budget.cell(standard).area() == 16);
    CHECK(budget.cell(fx::Quality::high).area() == 2);
    const std::vector<std::size_t> easing = areas_at(15);
    CHECK(easing.front() == 16);
    CHECK(easing.back() == 4);
}

TEST_CASE("a view at rest nears the full trace in eight frames") {
    const CloudFlight flight = cloud_flights()[0];
    const OpenFrame frame(patch_of_sky);
    const View view = flight.view(0, patch_of_sky);
    const Image<Rgba8> full = frame.still(reset_atmosphere(flight.conditions), view);
    for (const fx::Reconstruction method : both_reconstructions) {
        fx::Atmosphere& atmosphere = reset_atmosphere(flight.conditions);
        atmosphere.set_techniques({.reconstruction = method});
        const double first = peak_signal_to_noise(frame.drawn(atmosphere, view), full);
        double eighth = 0;
        for (int count = 1; count < 8; ++count) {
            eighth = peak_signal_to_noise(frame.drawn(atmosphere, view), full);
        }
        CHECK(eighth > 38);
        CHECK(eighth > first + 2);
    }
}

TEST_CASE("frames in flight stay near the converged picture") {
    // A strip of the benchmark's frame, from its top to its bottom.
    constexpr Size strip{128, 360};
    constexpr int last = 16;
    const OpenFrame frame(strip);
    const CloudFlight flight = cloud_flights()[1];
    const View view = flight.view(last, strip);
    fx::Atmosphere& atmosphere = reset_atmosphere();
    const Image<Rgba8> temporal = flight.fly(atmosphere, frame, last);
    const Image<Rgba8> converged = frame.still(atmosphere, view);
    CHECK(peak_signal_to_noise(temporal, converged) >= 35);
    atmosphere.stages().set_step_scale(0.25F);
    CHECK(peak_signal_to_noise(temporal, frame.still(atmosphere, view)) >= 32);

    reset_atmosphere().set_techniques({.reconstruction = fx::Reconstruction::depth_aware});
    CHECK(peak_signal_to_noise(flight.fly(atmosphere, frame, last), converged) >= 35);
    reset_atmosphere().set_quality(fx::Quality::low);
    const Image<Rgba8> low = flight.fly(atmosphere, frame, last);
    CHECK(peak_signal_to_noise(low, frame.still(atmosphere, view)) >= 30);
}

TEST_CASE("history follows the clouds as they drift past a camera at rest") {
    fx::Conditions gale = cloud_flights()[0].conditions;
    gale.wind = {200, 0, 0};
    gale.cirrus = {0, 0};
    const OpenFrame frame(patch_of_sky);
    const View view = cloud_flights()[0].view(0, patch_of_sky);
    fx::Atmosphere& atmosphere = reset_atmosphere(gale);
    Image<Rgba8> picture;
    for (int count = 0; count < 16; ++count) {
        atmosphere.update(count * CloudFlight::frame_time, gale);
        picture = frame.drawn(atmosphere, view);
    }
    CHECK(peak_signal_to_noise(picture, frame.still(atmosphere, view)) > 37);
}

TEST_CASE("a thin pole against cloud has no halo and no trail, in any phase") {
    // Bright cloud from edge to edge, with black poles near the eye and just inside it.
    constexpr Size size{64, 32};
    const fx::Conditions overcast{.air = {.haze = 0},
                                  .clouds = {.cover = 1, .bottom = 1200, .thickness = 900}};
    const View view = view_towards({0, 2600, 0}, {0, -1, -0.2F}, size, 5);
    const Image<Rgba8> clouds = OpenFrame(size).still(reset_atmosphere(overcast), view);
    REQUIRE(mean_color(clouds).g > 150);
    for (int setting = 0; setting < 16; ++setting) {
        CAPTURE(setting);
        fx::Atmosphere& atmosphere = reset_atmosphere(overcast);
        atmosphere.set_techniques({.reconstruction = both_reconstructions[setting & 1]});
        atmosphere.set_quality((setting & 2) != 0 ? fx::Quality::low : fx::Quality::standard);
        const float depth = (setting & 4) != 0 ? 500 : 20;
        const int width = (setting & 8) != 0 ? 5 : 1;
        for (int phase = 0; phase < 8; ++phase) {
            OpenFrame frame(size);
            const int left = 20 + phase * 3 / 2;
            stand_pole(frame, left, width, depth);
            const Image<Rgba8> picture = frame.drawn(atmosphere, view);
            const float elsewhere = error_of_columns(picture, clouds, 48, 64);
            CHECK(error_of_columns(picture, clouds, left - 3, left) < elsewhere + 4);
            CHECK(error_of_columns(picture, clouds, left + width, left + width + 3) < elsewhere + 4);
            CHECK(error_of_columns(picture, frame.colors, left, left + width) < 4);
        }
    }
}

TEST_CASE("a cut leaves nothing of earlier frames") {
    const OpenFrame frame({64, 40});
    const Size size = frame.colors.size();
    const fx::Conditions usual{.fog = {.density = 0.002F, .top = 400}};
    const View view = view_towards({0, 300, 0}, {0, 0.4F, -1}, size);
    const Image<Rgba8> expected = frame.drawn(reset_atmosphere(usual), view);
    const auto after = [&](const auto& earlier) {
        fx::Atmosphere& atmosphere = reset_atmosphere(usual);
        earlier(atmosphere);
        atmosphere.set_quality(fx::Quality::standard);
        atmosphere.update(0, usual);
        return frame.drawn(atmosphere, view) == expected;
    };
    const auto after_view = [&](const View& other) {
        return after([&](fx::Atmosphere& atmosphere) {
            std::ignore = OpenFrame(other.viewport().size()).drawn(atmosphere, other);
        });
    };
    const auto after_update = [&](double time, const fx::Conditions& other) {
        return after([&](fx::Atmosphere& atmosphere) {
            atmosphere.update(time, other);
            std::ignore = frame.drawn(atmosphere, view);
        });
    };
    CHECK_FALSE(after_view(view));
    CHECK(after_view(view_towards({900, 300, 0}, {0, 0.4F, -1}, size)));
    CHECK(after_view(view_towards({0, 300, 0}, {1, 0.4F, -1}, size)));
    CHECK(after_view(view_towards({0, 300, 0}, {0, 0.4F, -1}, size, 20)));
    CHECK(after_view(view_towards({0, 300, 0}, {0, 0.4F, -1}, {60, 40})));
    CHECK(after_view(view_towards({0, 300, 0}, {0, 0.4F, -1}, {130, 70})));
    CHECK(after_update(500, usual));
    CHECK(after_update(0, {.heavens = fx::heavens_at(23), .fog = usual.fog}));
    CHECK(after_update(0, {.clouds = {.cover = 1}, .fog = usual.fog}));
    CHECK(after([&](fx::Atmosphere& atmosphere) {
        atmosphere.set_quality(fx::Quality::low);
        std::ignore = frame.drawn(atmosphere, view);
    }));
    CHECK(after([&](fx::Atmosphere& atmosphere) {
        std::ignore = frame.drawn(atmosphere, view);
        atmosphere.cut();
    }));
}

TEST_CASE("a still does not depend on what came before") {
    const OpenFrame frame({48, 32});
    const CloudFlight flight = cloud_flights()[2];
    const View view = flight.view(5, frame.colors.size());
    fx::Atmosphere& atmosphere = reset_atmosphere(flight.conditions);
    atmosphere.update(5 * CloudFlight::frame_time, flight.conditions);
    const Image<Rgba8> expected = frame.still(atmosphere, view);
    flight.fly(atmosphere, frame, 5);
    CHECK(peak_signal_to_noise(frame.still(atmosphere, view), expected) > 80);
}

}  // namespace
}  // namespace rr::test
