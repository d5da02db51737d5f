// How the time grows with the triangles and with the pixels. Each triangle is one typed call.

#include <memory>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "harness/bench.hpp"
#include "psx_emu/workloads.hpp"

namespace rr::bench {
namespace {

Contest growth_contest(std::uint32_t seed, const Execution& execution, Size screen, int count,
                       int mean_side) {
    Random random(seed);
    std::vector<psx::Triangle> triangles(count);
    for (psx::Triangle& triangle : triangles) {
        const psx::Quad quad = scene_quad(random, screen, mean_side);
        triangle = {
            {quad.vertices[0], quad.vertices[1], quad.vertices[2]}, quad.texture, quad.shading, quad.blend};
    }
    const auto gpu = std::make_shared<psx::Gpu>(execution);
    start(*gpu, starting_vram(seed));
    gpu->set_target(screen);
    return {.ours = {.run = [gpu, triangles = std::move(triangles)] {
                for (const psx::Triangle& triangle : triangles) {
                    gpu->draw(triangle);
                }
                gpu->flush();
            }}};
}

void measure_psx_growth(Bench& bench) {
    const auto triangles_name = [](int count) { return fmt::format("triangles/{}", count); };
    for (int count = 1; count <= (bench.settings().rounds > 1 ? 1'000'000 : 10'000); count *= 10) {
        bench.measure(triangles_name(count), Threads::each, [&](const Execution& execution) {
            return growth_contest(bench.seed(), execution, {640, 480}, count, 4);
        });
        bench.compare_growth(triangles_name(count / 10), triangles_name(count), 10);
    }
    // The same picture, enlarged.
    for (const int scale : {2, 6}) {
        const Size screen{160 * scale, 120 * scale};
        bench.measure(fmt::format("pixels/{}x{}", screen.width, screen.height), Threads::each,
                      [&](const Execution& execution) {
                          return growth_contest(bench.seed(), execution, screen, 1000, 6 * scale);
                      });
    }
    bench.compare_growth("pixels/320x240", "pixels/960x720", 9);
}

const Group psx_growth_group{"psx/growth", measure_psx_growth};

}  // namespace
}  // namespace rr::bench
