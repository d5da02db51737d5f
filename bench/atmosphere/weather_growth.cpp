// How a wet night's time and memory grow with its pixels, lights and drops, and what the onset of rain costs.

#include <algorithm>
#include <limits>
#include <memory>

#include <fmt/format.h>

#include <retroraster/kit/random.hpp>
#include <retroraster/kit/shapes.hpp>
#include <retroraster/weather/weather_renderer.hpp>

#include "common/timing.hpp"
#include "harness/bench.hpp"
#include "harness/memory.hpp"

namespace rr::bench {
namespace {

struct SquareLoad {
    Size size{400, 225};
    int lamps = 0;
    int windows = 0;
    std::size_t drops = 0;
};

/// The second is ten times the first.
struct SquareGrowth {
    std::string_view name;
    std::array<std::pair<std::string_view, SquareLoad>, 2> loads;
};

constexpr auto square_growths = std::to_array<SquareGrowth>({
    {"pixels", {{{"400x225", {}}, {"1265x712", {.size = {1265, 712}}}}}},
    {"lamps", {{{"100", {.lamps = 100}}, {"1000", {.lamps = 1000}}}}},
    {"windows", {{{"25", {.windows = 25}}, {"250", {.windows = 250}}}}},
    {"drops", {{{"100000", {.drops = 100'000}}, {"1000000", {.drops = 1'000'000}}}}},
});

/// One cycle of the pattern of rays.
constexpr int square_frames = 4;

/// A walk across a square of huts, under an overcast at night.
class WetSquare {
public:
    WetSquare(const SquareLoad& load, std::uint32_t seed, const Execution& execution)
        : renderer_({.size = load.size, .execution = execution}) {
        Random random(seed);
        const auto anywhere = [&](float height) {
            return glm::vec3{random.between(-30, 30), height, random.between(-70, -8)};
        };
        const Mesh box(shapes::box({1, 1, 1}));
        scene_.add(box, {.color = {110, 100, 90, 255}}, {.position = {0, -0.5F, 0}, .scale = {400, 1, 400}});
        for (int hut = 0; hut < 60; ++hut) {
            scene_.add(box, {.color = {200, 180, 150, 255}},
                       {.position = anywhere(1.5F), .scale = {3, 3, 3}});
        }
        std::vector<fx::Lamp> lamps(load.lamps);
        std::ranges::generate(lamps, [&] {
            return fx::Lamp{.position = anywhere(4), .color = {0.02F, 0.015F, 0.01F}, .range = 8};
        });
        std::vector<fx::AreaLight> windows(load.windows);
        std::ranges::generate(windows, [&] {
            return fx::AreaLight{.center = anywhere(1.5F), .radiance = {0.02F, 0.015F, 0.01F}};
        });
        renderer_.atmosphere().set_lamps(lamps);
        renderer_.set_area_lights(windows);
        renderer_.set_rainfall({.drops = load.drops});
    }

    void draw(int frames, float rain = 1) {
        for (int frame = 0; frame < frames; ++frame) {
            seconds_ += 1.0 / 60;
            const glm::vec3 eye(0, 1.7, -0.2 * seconds_);
            scene_.camera = {.position = eye, .target = eye + glm::vec3(0, 0, -1)};
            renderer_.update({.parameters = {.cloud_cover = 1, .rain = rain},
                              .seconds = seconds_,
                              .hour = 22,
                              .wetness = rain});
            renderer_.render(scene_);
        }
    }

private:
    fx::WeatherRenderer renderer_;
    rr::Scene scene_;
    double seconds_ = 0;
};

/// Returns the megabytes of heap that it took, or 0 if it was not measured.
double measure_square(Bench& bench, const std::string& name, const SquareLoad& load) {
    double heap = 0;
    bench.measure(name, Threads::each, [&](const Execution& execution) {
        const double before = heap_mb().value_or(0);
        const auto square = std::make_shared<WetSquare>(load, bench.seed(), execution);
        square->draw(2);
        heap = heap_mb().value_or(0) - before;
        return Contest{.ours = {.run = [square] { square->draw(square_frames); }}, .frames = square_frames};
    });
    return heap;
}

void measure_square_growth(Bench& bench, const SquareGrowth& growth) {
    const std::string small = fmt::format("{}/{}", growth.name, growth.loads[0].first);
    const std::string large = fmt::format("{}/{}", growth.name, growth.loads[1].first);
    const double small_mb = measure_square(bench, small, growth.loads[0].second);
    const double large_mb =
        bench.settings().rounds > 1 ? measure_square(bench, large, growth.loads[1].second) : 0;
    bench.compare_growth(small, large, 10);
    if (small_mb > 0 && large_mb > 0) {
        bench.note(fmt::format("weather/{} takes {:.0f} MB of heap, and {} takes {:.0f}", large, large_mb,
                               small, small_mb));
    }
}

void measure_onset(Bench& bench) {
    if (!bench.wants("onset")) {
        return;
    }
    const int threads = bench.settings().thread_counts.back();
    double first = std::numeric_limits<double>::infinity();
    double later = first;
    for (int round = 0; round < bench.settings().rounds; ++round) {
        WetSquare square({.drops = 20'000}, bench.seed(), {.threads = threads, .isa = bench.settings().isa});
        square.draw(square_frames, 0);
        first = std::min(first, cli::time_ms([&] { square.draw(1); }));
        later = std::min(later, cli::time_ms([&] { square.draw(square_frames); }) / square_frames);
    }
    bench.add_row("onset/first_wet_frame", threads, first);
    bench.add_row("onset/next_frames", threads, later);
}

void measure_weather(Bench& bench) {
    for (const SquareGrowth& growth : square_growths) {
        measure_square_growth(bench, growth);
    }
    measure_onset(bench);
}

const Group weather_group{"weather", measure_weather};

}  // namespace
}  // namespace rr::bench
