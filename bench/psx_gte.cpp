// The GTE's three ways in, over the same vertices. The typed and array rows have the raw commands as their
// peer.

#include <algorithm>
#include <memory>
#include <random>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <retroraster/core/bits.hpp>
#include <retroraster/core/error.hpp>
#include <retroraster/psx/gte.hpp>

#include "harness/bench.hpp"

namespace rr::bench {
namespace {

using psx::Fixed12;
namespace reg = psx::gte_register;

/// Every row handles this many vertices, by repeating a mesh of its size.
constexpr std::size_t vertices_per_run = 120'000;

constexpr std::uint32_t rtpt = 0x4A280030;
constexpr std::uint32_t ncds = 0x4AE80413;
constexpr std::uint32_t dpcs = 0x4A780010;

/// A lit, fogged model in front of the camera, and room for the results.
class Scene {
public:
    Scene(std::size_t size, std::uint32_t seed, Isa isa) : gte_(isa), screen_(size), lit_(size) {
        constexpr int distance = 256;
        gte_.set_transform({psx::Matrix::rotation({300}, {700}, {0}), {0, 0, 3000}});
        gte_.set_screen_offset({160, 120});
        gte_.set_projection_distance(distance);
        gte_.set_depth_cue(psx::DepthCue::between(2000, 4000, distance));
        gte_.set_light_matrix(psx::Matrix::rotation({500}, {200}, {900}));
        gte_.set_color_matrix(psx::Matrix::from_raw({3000, 500, 900, 2800, 700, 400, 2000, 1500, 300}));
        gte_.set_background_color({40, 40, 60});
        gte_.set_far_color({90, 100, 130});

        std::mt19937 random(seed);
        const auto coordinate = [&random] {
            return static_cast<std::int16_t>(static_cast<int>(random() % 2001) - 1000);
        };
        for (std::size_t i = 0; i < size; ++i) {
            const psx::ShortVector vertex{coordinate(), coordinate(), coordinate()};
            vertices_.push_back(vertex);
            normals_.push_back(psx::normalized({vertex.x, vertex.y, vertex.z}));
            colors_.push_back(Rgb8::from_hex(static_cast<std::uint32_t>(random())));
            cues_.push_back(gte_.project(vertex).depth_cue);
        }
    }

    [[nodiscard]] bool same_results(const Scene& other) const {
        const auto place_of = [](const psx::Projected& vertex) {
            return std::pair(vertex.position, vertex.depth);
        };
        return lit_ == other.lit_ && std::ranges::equal(screen_, other.screen_, {}, place_of, place_of);
    }

    /// As an emulator would: load three vertices, RTPT, read the FIFOs.
    void project_raw() {
        for (std::size_t i = 0; i < vertices_.size(); i += 3) {
            for (int corner = 0; corner < 3; ++corner) {
                const psx::ShortVector vertex = vertices_[i + corner];
                write_vector(corner, vertex.x, vertex.y, vertex.z);
            }
            gte_.execute(rtpt);
            for (int corner = 0; corner < 3; ++corner) {
                const std::uint32_t xy = gte_.read(reg::sxy0 + corner);
                screen_[i + corner].position = {signed_field<0, 16>(xy), signed_field<16, 16>(xy)};
                screen_[i + corner].depth = static_cast<std::uint16_t>(gte_.read(reg::sz1 + corner));
            }
        }
    }

    void project_typed() {
        for (std::size_t i = 0; i < vertices_.size(); i += 3) {
            const psx::ProjectedTriangle triangle =
                gte_.project(vertices_[i], vertices_[i + 1], vertices_[i + 2]);
            for (std::size_t corner = 0; corner < 3; ++corner) {
                screen_[i + corner] = {triangle.positions[corner], triangle.depths[corner]};
            }
        }
    }

    void project_array() { gte_.project(vertices_, screen_); }

    void light_raw() {
        for (std::size_t i = 0; i < lit_.size(); ++i) {
            write_vector(0, normals_[i].x.raw(), normals_[i].y.raw(), normals_[i].z.raw());
            run_color_command(ncds, i);
        }
    }

    void light_typed() {
        for (std::size_t i = 0; i < lit_.size(); ++i) {
            lit_[i] = gte_.light(normals_[i], colors_[i], cues_[i]);
        }
    }

    void light_array() { gte_.light(normals_, colors_, cues_, lit_); }

    void fog_raw() {
        for (std::size_t i = 0; i < lit_.size(); ++i) {
            run_color_command(dpcs, i);
        }
    }

    void fog_typed() {
        for (std::size_t i = 0; i < lit_.size(); ++i) {
            lit_[i] = gte_.depth_cue(colors_[i], cues_[i]);
        }
    }

    void fog_array() { gte_.depth_cue(colors_, cues_, lit_); }

private:
    void write_vector(int index, std::int16_t x, std::int16_t y, std::int16_t z) {
        gte_.write(reg::vxy0 + 2 * index, place<0, 16>(x) | place<16, 16>(y));
        gte_.write(reg::vz0 + 2 * index, z);
    }

    void run_color_command(std::uint32_t command, std::size_t i) {
        gte_.write(reg::rgbc,
                   place<0, 8>(colors_[i].r) | place<8, 8>(colors_[i].g) | place<16, 8>(colors_[i].b));
        gte_.write(reg::ir0, cues_[i].raw());
        gte_.execute(command);
        const Rgb8 swapped = Rgb8::from_hex(gte_.read(reg::rgb2));
        lit_[i] = {swapped.b, swapped.g, swapped.r};
    }

    psx::Gte gte_;
    std::vector<psx::ShortVector> vertices_;
    std::vector<psx::Normal> normals_;
    std::vector<Rgb8> colors_;
    std::vector<Fixed12> cues_;
    std::vector<psx::Projected> screen_;
    std::vector<Rgb8> lit_;
};

using Pass = void (Scene::*)();

/// One job, done in each of the three ways.
struct Job {
    const char* name;
    Pass raw;
    Pass typed;
    Pass array;
};

constexpr std::array jobs{
    Job{"project", &Scene::project_raw, &Scene::project_typed, &Scene::project_array},
    Job{"light", &Scene::light_raw, &Scene::light_typed, &Scene::light_array},
    Job{"fog", &Scene::fog_raw, &Scene::fog_typed, &Scene::fog_array},
};

Trial repeated(const std::shared_ptr<Scene>& scene, Pass pass, std::size_t size) {
    return {.run = [scene, pass, size] {
        for (std::size_t done = 0; done < vertices_per_run; done += size) {
            (*scene.*pass)();
        }
    }};
}

void measure_against_raw(Bench& bench, const Job& job, Pass pass, std::size_t size) {
    bench.measure(fmt::format("{}/{}", job.name, size), Threads::one, [&](const Execution& execution) {
        const auto ours = std::make_shared<Scene>(size, bench.seed(), execution.isa);
        const auto raw = std::make_shared<Scene>(*ours);
        Contest contest{.ours = repeated(ours, pass, size),
                        .peer = Peer{"our raw commands", repeated(raw, job.raw, size)}};
        contest.ours.verify = [ours, raw] {
            if (!ours->same_results(*raw)) {
                throw Error("the GTE's results differ from those of its raw commands");
            }
        };
        return contest;
    });
}

/// A small model, whose last vector is partly filled, and a level. Both are whole triangles.
constexpr std::array<std::size_t, 2> sizes{30, 12'000};

void measure_typed(Bench& bench) {
    for (const Job& job : jobs) {
        measure_against_raw(bench, job, job.typed, sizes.back());
    }
}

void measure_arrays(Bench& bench) {
    for (const Job& job : jobs) {
        for (const std::size_t size : sizes) {
            measure_against_raw(bench, job, job.array, size);
        }
    }
}

void measure_commands(Bench& bench) {
    for (const Job& job : jobs) {
        bench.measure(job.name, Threads::one, [&](const Execution& execution) {
            const auto scene = std::make_shared<Scene>(sizes.back(), bench.seed(), execution.isa);
            return Contest{.ours = repeated(scene, job.raw, sizes.back())};
        });
    }
}

const Group commands{"psx/gte/commands", measure_commands};
const Group typed{"psx/gte/typed", measure_typed};
const Group arrays{"psx/gte/array", measure_arrays};

}  // namespace
}  // namespace rr::bench
