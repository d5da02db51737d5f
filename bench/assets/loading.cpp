// From a model's file, in the system's cache, to its first frame on a new renderer.

#include <algorithm>
#include <array>
#include <memory>

#include <fmt/format.h>

#include <retroraster/assets/model_file.hpp>
#include <retroraster/kit/renderer.hpp>

#include "assets/model_writer.hpp"
#include "harness/bench.hpp"
#include "support/scratch_folder.hpp"
#include "support/shared_folder.hpp"

namespace rr::bench {
namespace {

struct GeneratedModel {
    const char* name;
    const char* file;
    BallRecipe recipe;
};

/// Each comes to a little over 5 MB.
constexpr auto generated_models = std::to_array<GeneratedModel>({
    {"glb_triangles", "ball.glb", {.sides = 424}},
    {"glb_textures", "ball.glb", {.sides = 100, .textures = 3, .texture_side = 1024}},
    {"gltf_base64", "ball.gltf", {.sides = 366}},
    {"obj", "ball.obj", {.sides = 238}},
});

struct SharedModel {
    const char* name;
    const char* file;
};

constexpr auto shared_models = std::to_array<SharedModel>({
    {"robot", "assets/gltf/robot/robot.glb"},
    {"jpeg_2048", "assets/gltf/khronos/AlphaBlendModeTest.glb"},
});

struct LoadStage {
    const char* name;
    std::optional<Console> console;
};

constexpr auto load_stages =
    std::to_array<LoadStage>({{"load", {}}, {"psx", Console::psx}, {"gx", Console::gx}});

void load_and_draw(const std::filesystem::path& file, std::optional<Console> console,
                   const Execution& execution) {
    const Model model = load_model(file, {.execution = execution});
    if (!model.warnings.empty()) {
        throw Error(model.warnings.front());
    }
    if (!console) {
        return;
    }
    const std::unique_ptr<Renderer> renderer = make_renderer(*console, {.execution = execution});
    Scene scene;
    scene.camera = Camera::framing(model.bounds());
    scene.add(model);
    renderer->render(scene);
    if (renderer->stats().triangles < model.triangle_count()) {
        throw Error(fmt::format("the first frame of {} lacks triangles", file.filename().string()));
    }
}

bool wants_model(const Bench& bench, const char* name) {
    return std::ranges::any_of(load_stages, [&](const LoadStage& stage) {
        return bench.wants(fmt::format("{}/{}", name, stage.name));
    });
}

void measure_model(Bench& bench, const char* name, const std::filesystem::path& file) {
    for (const LoadStage& stage : load_stages) {
        bench.measure(fmt::format("{}/{}", name, stage.name), Threads::each, [&](const Execution& execution) {
            return Contest{.ours = {.run = [=] { load_and_draw(file, stage.console, execution); }}};
        });
    }
    bench.note(fmt::format("assets/{}: {:.1f} MB, {} triangles", name,
                           static_cast<double>(std::filesystem::file_size(file)) / 1e6,
                           load_model(file).triangle_count()));
}

void measure_loading(Bench& bench) {
    for (auto [name, file, recipe] : generated_models) {
        if (wants_model(bench, name)) {
            const test::ScratchFolder folder;
            recipe.seed = bench.seed();
            write_ball(folder / file, recipe);
            measure_model(bench, name, folder / file);
        }
    }
    for (const auto& [name, file] : shared_models) {
        if (wants_model(bench, name) && test::has_shared(file)) {
            measure_model(bench, name, test::shared_path(file));
        } else if (wants_model(bench, name)) {
            bench.note(fmt::format("assets/{} is left out: the outside data is missing", name));
        }
    }
}

const Group loading_group{"assets", measure_loading};

}  // namespace
}  // namespace rr::bench
