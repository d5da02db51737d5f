// The scenes that OpenGL can draw too.

#include <fmt/format.h>

#include "gx_emu/easel.hpp"
#include "gx_emu/likeness.hpp"
#include "gx_emu/llvmpipe_peer.hpp"
#include "gx_emu/scenes/catalogue.hpp"

namespace rr::bench {
namespace {

constexpr Size full_hd{1920, 1080};

/// With threads, llvmpipe sets up one frame while it fills the ones before. We finish each before the next.
constexpr std::uint8_t frames_in_flight = 3;

std::string name_of(Size size) {
    return fmt::format("{}x{}", size.width, size.height);
}

void measure_scene(Bench& bench, const std::string& name, const SceneRecipe& recipe,
                   Size size = console_size) {
    if (!bench.wants(name)) {
        return;
    }
    const Scene scene = recipe.make(size, bench.seed());
    bench.measure(name, Threads::each, [&](const Execution& execution) {
        const int threads = execution.executor->thread_count();
        const std::uint8_t frames = threads == 1 ? 1 : frames_in_flight;
        const auto easel = std::make_shared<Easel>(scene, execution);
        Contest contest{.ours = {}, .frames = frames * scene.frames()};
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
        measure_scene(bench, fmt::format("{}/{}", recipe.name, name_of(size)), recipe, size);
    }
}

/// A single round only shows that the benchmark works, so it takes just the first `few`.
template <typename T>
std::span<const T> steps_of(const Bench& bench, std::span<const T> all, std::size_t few) {
    return bench.settings().rounds > 1 ? all : all.first(few);
}

void measure_named(Bench& bench, std::span<const SceneRecipe> recipes) {
    for (const SceneRecipe& recipe : recipes) {
        measure_scene(bench, std::string(recipe.name), recipe);
    }
}

void measure_triangle_counts(Bench& bench) {
    const auto recipes = steps_of(bench, triangle_count_scenes(), 2);
    measure_named(bench, recipes);
    for (std::size_t step = 1; step < recipes.size(); ++step) {
        bench.compare_growth(recipes[step - 1].name, recipes[step].name, 10);
    }
}

void measure_sizes(Bench& bench) {
    static constexpr std::array<Size, 4> all{{{160, 120}, {320, 240}, {1280, 720}, {3840, 2160}}};
    const auto sizes = steps_of<Size>(bench, all, 1);
    for (const Size size : sizes) {
        measure_scene(bench, name_of(size), scene_named("game"), size);
    }
    bench.compare_growth(name_of(all[2]), name_of(all[3]), 9);
}

// A group for each size, so that each has a geometric mean of its own.
const Group main_group{"gx", [](Bench& bench) { measure_scenes(bench, main_scenes(), console_size); }};
const Group main_hd_group{"gx", [](Bench& bench) { measure_scenes(bench, main_scenes(), full_hd); }};
const Group effects_group{"gx/effects",
                          [](Bench& bench) { measure_scenes(bench, effect_scenes(), console_size); }};
const Group effects_hd_group{"gx/effects",
                             [](Bench& bench) { measure_scenes(bench, effect_scenes(), full_hd); }};
const Group extremes_group{"gx/extremes", [](Bench& bench) { measure_named(bench, extreme_scenes()); }};
const Group primitives_group{
    "gx/primitives", [](Bench& bench) { measure_named(bench, steps_of(bench, primitive_scenes(), 1)); }};
const Group triangles_group{"gx/triangles", measure_triangle_counts};
const Group sizes_group{"gx/sizes", measure_sizes};

}  // namespace
}  // namespace rr::bench
