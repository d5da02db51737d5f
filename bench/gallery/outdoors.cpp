// The atmosphere in whole frames: the gallery's outdoor scenes stage by stage, and the layer by itself.

#include <algorithm>
#include <limits>
#include <string>

#include <fmt/format.h>

#include <retroraster/atmosphere/atmosphere.hpp>

#include "common/timing.hpp"
#include "gallery/stage_times.hpp"
#include "harness/memory.hpp"

namespace rr::bench {
namespace {

constexpr Size layer_size{640, 360};

void measure_outdoor_tour(Bench& bench, const gallery::SceneInfo& info, Size size, int threads) {
    const std::string name = fmt::format("{}/{}x{}", info.name, size.width, size.height);
    if (bench.wants(name)) {
        add_tour_rows(bench, name, {info, size, threads, bench.settings().isa});
    }
}

/// A walk over a plain under a closed sky, with lamps in the fog. Sky fills half of the frame.
class OvercastWalk {
public:
    explicit OvercastWalk(const Execution& execution) : atmosphere_({.execution = execution}) {
        const View view = view_at(0);
        for (int y = 0; y < layer_size.height; ++y) {
            const float below = static_cast<float>(y) + 0.5F - view.center().y;
            std::ranges::fill(depths_.view().row(y), below > 0 ? view.eye().y * view.focal_length().y / below
                                                               : std::numeric_limits<float>::infinity());
        }
        std::vector<fx::Lamp> lamps;
        for (const float ahead : {15.0F, 30.0F, 45.0F, 60.0F}) {
            lamps.push_back({.position = {4, 5, -ahead}, .color = {4, 3, 1.5F}});
        }
        atmosphere_.set_lamps(lamps);
    }

    void draw(int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            time_ += gallery::step_seconds;
            atmosphere_.update(
                time_, {.clouds = {.cover = 1, .bottom = 700, .gloom = 0.5F}, .fog = {.density = 0.003F}});
            atmosphere_.draw({colors_, depths_, view_at(time_)}, PixelBuffer::of(picture_));
        }
    }

private:
    static View view_at(double time) {
        const glm::vec3 eye(0, 2, -time);
        return {{.position = eye, .target = eye + glm::vec3(0, 0, -10)}, Rect::at({}, layer_size)};
    }

    fx::Atmosphere atmosphere_;
    Image<Rgba8> colors_{layer_size, {90, 110, 70, 255}};
    Image<float> depths_{layer_size};
    Image<Rgba8> picture_{layer_size};
    double time_ = 0;
};

void measure_layer(Bench& bench) {
    bench.measure("layer/overcast/640x360", Threads::each, [](const Execution& execution) {
        const auto walk = std::make_shared<OvercastWalk>(execution);
        walk->draw(frames_after_cut);
        return Contest{.ours = {.run = [walk] { walk->draw(2 * steady_frames); }},
                       .frames = 2 * steady_frames};
    });
    bench.measure("layer/tables_and_first_frame", Threads::each, [](const Execution& execution) {
        return Contest{.ours = {.run = [execution] { OvercastWalk(execution).draw(1); }}};
    });
}

void measure_outdoor_start(Bench& bench, const gallery::SceneInfo& info) {
    const std::string name = fmt::format("{}/first_frame", info.name);
    if (!bench.wants(name)) {
        return;
    }
    const Execution execution = widest_execution(bench);
    double best = std::numeric_limits<double>::infinity();
    for (int round = 0; round < bench.settings().rounds; ++round) {
        best = std::min(best, cli::time_ms([&] { Tourist(info, info.size, execution).draw(0, 0); }));
    }
    bench.add_row(name, execution.threads, best);
}

void measure_outdoor_memory(Bench& bench, const gallery::SceneInfo& info) {
    const double limit_mb = info.name == "storm" ? 500 : 300;  // It has bakes and rays as well.
    const std::string name = fmt::format("{}/memory/1920x1080", info.name);
    if (!bench.wants(name)) {
        return;
    }
    measure_heap(bench, "outdoors/" + name, limit_mb, [&](const Execution& execution, const auto& sample) {
        const Tourist tourist(info, {1920, 1080}, execution);
        for (const int stop : {0, tour_stops * 2 / 3}) {
            tourist.draw(stop, 0);
            sample();
        }
    });
}

void measure_outdoors(Bench& bench) {
    for (const gallery::SceneInfo& info : gallery::all_scenes()) {
        if (!info.on_console()) {
            for (const int threads : bench.settings().thread_counts) {
                measure_outdoor_tour(bench, info, info.size, threads);
            }
            measure_outdoor_tour(bench, info, {960, 540}, widest_execution(bench).threads);
            measure_outdoor_start(bench, info);
            measure_outdoor_memory(bench, info);
        }
    }
    measure_layer(bench);
}

const Group outdoors_group{"outdoors", measure_outdoors};

}  // namespace
}  // namespace rr::bench
