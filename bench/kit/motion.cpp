// What the kit does before any drawing.

#include <string>

#include <retroraster/kit/shapes.hpp>

#include "harness/bench.hpp"
#include "kit/crowd.hpp"
#include "kit/workloads.hpp"

namespace rr::bench::kit {
namespace {

void measure_crowd(Bench& bench) {
    bench.measure("pose/100", Threads::one, [&](const Execution& execution) {
        const auto crowd = std::make_shared<Crowd>(bench.seed(), Material{}, execution.isa);
        return Contest{.ours = {.run = [crowd] { crowd->pose(); }}};
    });
    bench.measure("skin/100", Threads::one, [&](const Execution& execution) {
        const auto crowd = std::make_shared<Crowd>(bench.seed(), Material{}, execution.isa);
        return Contest{.ours = {.run = [crowd] {
                           for (std::size_t character = 0; character < crowd->poses().size(); ++character) {
                               crowd->skin(character);
                           }
                       }}};
    });
}

void measure_particles(Bench& bench, std::size_t count) {
    bench.measure("particles/update/" + std::to_string(count), Threads::one, [&](const Execution& execution) {
        const auto system = sparks(bench.seed(), count, execution.isa).particles;
        return Contest{.ours = {.run = [system] { system->update(1.0 / 60); }}};
    });
    bench.measure("particles/billboards/" + std::to_string(count), Threads::one,
                  [&](const Execution& execution) {
                      const auto system = sparks(bench.seed(), count, execution.isa).particles;
                      const auto cards = std::make_shared<std::vector<Billboard>>(count);
                      return Contest{.ours = {.run = [system, cards] { system->write_billboards(*cards); }}};
                  });
}

void measure_motion(Bench& bench) {
    measure_crowd(bench);
    measure_particles(bench, 20000);
    measure_particles(bench, 200000);
}

void measure_meshes(Bench& bench) {
    bench.measure("130000", Threads::one, [](const Execution&) {
        return Contest{.ours = {.run = [data = shapes::torus(2, 1, 325, 200)] { const Mesh mesh(data); }}};
    });
}

const Group motion{"kit/motion", measure_motion};
const Group meshes{"kit/mesh", measure_meshes};

}  // namespace
}  // namespace rr::bench::kit
