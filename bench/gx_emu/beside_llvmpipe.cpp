// The scenes that OpenGL can draw too.

#include <fmt/core.h>

#include "gx_emu/easel.hpp"
#include "gx_emu/likeness.hpp"
#include "gx_emu/llvmpipe_peer.hpp"
#include "gx_emu/scenes/catalogue.hpp"

namespace rr::bench {
namespace {

constexpr Size full_hd{1920, 1080};

/// With threads, llvmpipe sets up one frame while it fills the ones before. We finish each before the next.
constexpr std::uint8_t frames_in_flight = 3;

void measure_scene(Bench& bench, const SceneRecipe& recipe, Size size) {
    const std::string name = fmt::format("{}/{}x{}", recipe.name, size.width, size.height);
    if (!bench.wants(name)) {
        return;
    }
    const Scene scene = recipe.make(size, bench.seed());
    bench.measure(name, Threads::each, [&](const Execution& execution) {
        const int threads = execution.executor->thread_count();
        const std::uint8_t frames = threads == 1 ? 1 : frames_in_flight;
        const auto easel = std::make_shared<Easel>(scene, execution);
        Contest contest{.ours = {}, .frames = frames};
        contest.ours.run = [easel, frames] {
            for (int frame = 0; frame < frames; ++frame) {
                easel->draw_frame();
            }
        };
        if (const auto peer = LlvmpipePeer::open(bench, recipe.name, size, threads)) {
            contest.peer = {.name = LlvmpipePeer::name,
                            .trial = {.run = [peer, frames] { peer->draw(frames); }},
                            .threads = Threads::each};
            contest.ours.verify = [&, easel, peer] {
                check_likeness(name, scene, easel->context.read_colors(), peer->pictures());
            };
        } else {
            contest.ours.verify = [&, easel] {
                check_same(name, easel->context.read_colors(), portable_picture(scene));
            };
        }
        return contest;
    });
}

void measure_scenes(Bench& bench, std::span<const SceneRecipe> recipes, Size size) {
    for (const SceneRecipe& recipe : recipes) {
        measure_scene(bench, recipe, size);
    }
}

// A group for each size, so that each has a geometric mean of its own.
const Group main_group{"gx", [](Bench& bench) { measure_scenes(bench, main_scenes(), console_size); }};
const Group main_hd_group{"gx", [](Bench& bench) { measure_scenes(bench, main_scenes(), full_hd); }};
const Group effects_group{"gx/effects",
                          [](Bench& bench) { measure_scenes(bench, effect_scenes(), console_size); }};
const Group effects_hd_group{"gx/effects",
                             [](Bench& bench) { measure_scenes(bench, effect_scenes(), full_hd); }};

}  // namespace
}  // namespace rr::bench
