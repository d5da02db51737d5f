// Frames that strain one part of the kit's PlayStation renderer, and have no peer.

#include <array>
#include <functional>
#include <memory>
#include <string>

#include <retroraster/kit/random.hpp>
#include <retroraster/kit/renderer.hpp>
#include <retroraster/kit/shapes.hpp>

#include "harness/bench.hpp"
#include "kit/workloads.hpp"

namespace rr::bench::kit {
namespace {

using FillScene = std::function<void(Scene&)>;

void measure_strain(Bench& bench, const std::string& name, Size size,
                    const std::function<FillScene(Random&)>& make) {
    bench.measure(name, Threads::each, [&](const Execution& execution) {
        Random random(bench.seed());
        const std::shared_ptr<Renderer> renderer =
            make_renderer(Console::psx, {.size = size, .execution = execution});
        const auto scene = std::make_shared<Scene>();
        scene->camera = {.position = {0, 1, 6}, .target = {0, 1, 0}};
        return Contest{.ours = {.run = [renderer, scene, fill = make(random)] {
                           scene->clear();
                           fill(*scene);
                           renderer->render(*scene);
                       }}};
    });
}

FillScene call_per_triangle(Random& random) {
    std::vector<std::array<glm::vec3, 3>> triangles(2000);
    for (auto& corners : triangles) {
        const glm::vec3 at{random.between(-3, 3), random.between(-1, 3), random.between(-3, 1)};
        corners = {at, at + glm::vec3(0.2F, 0, 0), at + glm::vec3(0, 0.2F, 0)};
    }
    return [triangles](Scene& scene) {
        static constexpr std::array<std::uint16_t, 3> indices{0, 1, 2};
        for (const auto& corners : triangles) {
            scene.add(Geometry{.positions = corners, .indices = indices}, Material{});
        }
    };
}

/// Beams that run past the eye, so that their triangles are clipped and subdivided.
FillScene passing_beams(Random& random) {
    std::vector<Transform> places(100);
    for (Transform& place : places) {
        place.position = {random.between(-4, 4), random.between(-2, 4), 0};
    }
    return [places, beam = Mesh(shapes::box({0.1F, 0.1F, 60}))](Scene& scene) {
        for (const Transform& place : places) {
            scene.add(beam, Material{}, place);
        }
    };
}

/// A texture that changes in each frame, or else is new in each and so is searched for a palette.
FillScene converted_texture(Random& random, int colors, bool is_new) {
    Image<Rgba8> picture({256, 256});
    for (Rgba8& texel : picture.pixels()) {
        texel = Rgba8::from_rgb(Rgb8::from_hex(static_cast<std::uint32_t>(random.below(colors)) * 0x0B1527U));
    }
    return [picture, is_new, texture = Texture(picture),
            cube = Mesh(shapes::box({2, 2, 2}))](Scene& scene) mutable {
        if (is_new) {
            texture = Texture(picture);
        } else {
            texture.update(picture);
        }
        scene.add(cube, Material{.map = {texture}});
    };
}

FillScene as_fill(const Workload& workload) {
    return [workload](Scene& scene) {
        scene.camera = workload.camera;
        workload.add_to(scene);
    };
}

void measure_strains(Bench& bench) {
    constexpr Size usual{320, 240};
    measure_strain(bench, "call_per_triangle_2000", usual, call_per_triangle);
    measure_strain(bench, "clipping", usual, passing_beams);
    measure_strain(bench, "texture/changing", usual,
                   [](Random& random) { return converted_texture(random, 30000, false); });
    for (const int colors : {16, 200, 30000}) {
        measure_strain(bench, "texture/new_" + std::to_string(colors) + "_colors", usual,
                       [&](Random& random) { return converted_texture(random, colors, true); });
    }
    if (bench.settings().rounds == 1) {
        return;
    }
    for (const std::size_t count : {20000, 200000}) {
        measure_strain(bench, "particles/" + std::to_string(count), usual, [&](Random& /*random*/) {
            return as_fill(sparks(bench.seed(), count, bench.settings().isa));
        });
    }
    bench.compare_growth("particles/20000", "particles/200000", 10);
    const auto hills = [&](Random& /*random*/) { return as_fill(level(bench.seed())); };
    measure_strain(bench, "level/160x120", {160, 120}, hills);
    measure_strain(bench, "level/1280x720", {1280, 720}, hills);
    measure_strain(bench, "level/3840x2160", {3840, 2160}, hills);
    bench.compare_growth("level/1280x720", "level/3840x2160", 9);
}

const Group strains{"kit/strain", measure_strains};

}  // namespace
}  // namespace rr::bench::kit
