// How much memory one GameCube context holds.

#include "harness/memory.hpp"

#include <deque>

#include "gx_emu/easel.hpp"
#include "gx_emu/scenes/catalogue.hpp"

namespace rr::bench {
namespace {

/// A new context draws every scene. Their textures are made beforehand, so only the grabbed frame counts.
void measure_gx_memory(Bench& bench) {
    if (!bench.wants("context")) {
        return;
    }
    std::deque<Scene> scenes;
    std::vector<Painter> painters;
    for (const auto recipes : {main_scenes(), effect_scenes(), extreme_scenes()}) {
        for (const SceneRecipe& recipe : recipes) {
            painters.emplace_back(scenes.emplace_back(recipe.make(console_size, bench.seed())));
        }
    }
    constexpr double limit_mb = 64;
    measure_heap(bench, "gx/memory/context", limit_mb, [&](const Execution& execution, const auto& sample) {
        gx::Context context({.efb_size = console_size, .execution = execution});
        for (Painter painter : painters) {  // A copy, which has grabbed nothing yet.
            painter.paint(context);
            sample();
            context.flush();
            sample();
        }
    });
}

const Group gx_memory_group{"gx/memory", measure_gx_memory};

}  // namespace
}  // namespace rr::bench
