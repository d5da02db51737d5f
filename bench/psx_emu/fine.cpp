// What each switch beyond the hardware costs. Every row of a scene draws the same triangles.

#include <array>
#include <memory>

#include <fmt/format.h>

#include "harness/bench.hpp"
#include "psx_emu/workloads.hpp"

namespace rr::bench {
namespace {

using namespace psx;

struct FineScene {
    const char* name;
    Size screen;
    int quads;
    int mean_side;
    bool separate_target = false;
};

constexpr auto fine_scenes = std::to_array<FineScene>({
    {"100", {320, 240}, 100, 32},
    {"2000", {320, 240}, 2000, 12},
    {"50000_640x480", {640, 480}, 50000, 6},
    {"5000_1920x1080", {1920, 1080}, 5000, 40, true},
});

/// Each has the switches of those before it.
enum class Switches : std::uint8_t { hardware, subpixel, perspective, depth, depth_unsorted };

constexpr std::array switch_names{"hardware", "subpixel", "perspective", "depth", "depth_unsorted"};

/// Positions count from the middle of the screen, so that a Triangle can reach all of the largest.
constexpr Point middle_of(Size screen) {
    return {screen.width / 2 & ~3, screen.height / 2 & ~3};
}

std::vector<Triangle> hardware_triangles(const FineScene& scene, Random& random) {
    std::vector<Triangle> triangles;
    for (int i = 0; i < scene.quads; ++i) {
        Quad quad = scene_quad(random, scene.screen, scene.mean_side);
        for (Vertex& vertex : quad.vertices) {
            vertex.position = vertex.position - middle_of(scene.screen);
        }
        const auto& [a, b, c, d] = quad.vertices;
        triangles.push_back({{a, b, c}, quad.texture, quad.shading, quad.blend});
        triangles.push_back({{b, c, d}, quad.texture, quad.shading, quad.blend});
    }
    return triangles;
}

/// Unless unsorted, they come far to near. With depth, those that blend come last and write none, as in a
/// game.
std::vector<FineTriangle> fine_triangles(std::span<const Triangle> triangles, Switches switches,
                                         Random& random) {
    const auto count = static_cast<int>(triangles.size());
    const int depth_step = static_cast<int>(max_depth) / count;
    int place = count;
    std::vector<FineTriangle> result;
    std::vector<FineTriangle> last;
    for (const Triangle& triangle : triangles) {
        FineTriangle fine{.texture = triangle.texture,
                          .blend = triangle.blend,
                          .perspective = switches >= Switches::perspective,
                          .depth_test = switches >= Switches::depth,
                          .depth_write = switches >= Switches::depth && triangle.blend == Blend::opaque};
        --place;
        const int rank = switches == Switches::depth_unsorted ? random.below(count) : place;
        for (std::size_t i = 0; i < 3; ++i) {
            const auto& [position, color, uv] = triangle.vertices.at(i);
            fine.vertices.at(i) = {
                .x = Fixed<4>::from_raw(position.x * 16 + (position.y & 15)),
                .y = Fixed<4>::from_raw(position.y * 16 + (position.x & 15)),
                .color = color,
                .u = decltype(FineVertex::u)::from_int(uv.u),
                .v = decltype(FineVertex::v)::from_int(uv.v),
                .depth = static_cast<std::uint32_t>(rank * depth_step + random.below(depth_step)),
                .w = static_cast<float>(100 + random.below(100))};
        }
        (fine.depth_write ? result : last).push_back(fine);
    }
    result.insert(result.end(), last.begin(), last.end());
    return result;
}

template <typename AnyTriangle>
Contest fine_contest(const FineScene& scene, const std::vector<AnyTriangle>& triangles, std::uint32_t seed,
                     const Execution& execution) {
    const auto frame = [&scene, &triangles](Gpu& gpu) {
        const Rect screen = Rect::at({}, scene.screen);
        gpu.set_target(scene.separate_target ? std::optional(scene.screen) : std::nullopt);
        gpu.draw(DrawEnvironment{.area = screen, .offset = middle_of(scene.screen)});
        gpu.clear(screen, {40, 60, 120});
        gpu.clear_depth(screen);
        for (const AnyTriangle& triangle : triangles) {
            gpu.draw(triangle);
        }
        gpu.flush();
    };
    const auto gpu = std::make_shared<Gpu>(execution);
    start(*gpu, starting_vram(seed));
    const auto verify = [gpu, frame, seed] {
        Gpu portable({.threads = 1, .isa = Isa::portable});
        start(portable, starting_vram(seed));
        frame(portable);
        if (Image<Pixel>(gpu->target()) != Image<Pixel>(portable.target())) {
            throw Error("the picture differs from the portable path's, so its time means nothing");
        }
    };
    return {.ours = {.run = [gpu, frame] { frame(*gpu); }, .verify = verify}};
}

void measure_fine(Bench& bench) {
    for (const FineScene& scene : fine_scenes) {
        for (std::size_t index = 0; index < switch_names.size(); ++index) {
            const std::string name = fmt::format("scene_{}/{}", scene.name, switch_names.at(index));
            if (!bench.wants(name)) {
                continue;
            }
            Random random(bench.seed());
            const auto switches = static_cast<Switches>(index);
            const std::vector<Triangle> hardware = hardware_triangles(scene, random);
            const std::vector<FineTriangle> fine = fine_triangles(hardware, switches, random);
            bench.measure(name, Threads::each, [&](const Execution& execution) {
                return switches == Switches::hardware ? fine_contest(scene, hardware, bench.seed(), execution)
                                                      : fine_contest(scene, fine, bench.seed(), execution);
            });
        }
    }
}

const Group fine_group{"psx/fine", measure_fine};

}  // namespace
}  // namespace rr::bench
