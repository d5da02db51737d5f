// Lights the patches for every frame at once, and passes the light to and fro between them and the probes.

#include "atmosphere/sky/air_model.hpp"
#include "kit/vectors.hpp"
#include "weather/bake/oven.hpp"

namespace rr::fx::weather {
namespace {

/// Of the sun's and the lamps' light. The sky's has one fewer.
constexpr int baked_bounces = 4;
constexpr std::size_t patch_batch = atmos::batch_capacity;

/// What reaches a patch without a bounce.
struct DirectLight {
    std::array<float, most_suns> suns{};
    glm::vec3 lamps{0, 0, 0};
};

void add_sunlight(const Oven& oven, std::span<const glm::vec3> suns, const Patch& patch,
                  DirectLight& direct) {
    for (std::size_t sun = 0; sun < suns.size(); ++sun) {
        const float cosine = glm::dot(patch.normal, suns[sun]);
        if (cosine > 0) {
            const Ray ray{patch.position, suns[sun]};
            RayHit hit;
            oven.trace({&ray, 1}, Bounds::infinity, {&hit, 1});
            direct.suns[sun] = hit.distance == Bounds::infinity ? cosine : 0;
        }
    }
}

/// Its light gets out of its own housing, and through whatever glows.
bool lamp_reaches(const Oven& oven, glm::vec3 lamp, glm::vec3 point) {
    constexpr float housing_radius = 0.5F;
    constexpr int most_layers = 4;
    const float distance = glm::distance(lamp, point);
    const glm::vec3 direction = unit_or(point - lamp, {0, -1, 0});
    float gone = 0;
    for (int layer = 0; layer < most_layers; ++layer) {
        const Ray ray{lamp + direction * gone, direction};
        RayHit hit;
        oven.trace({&ray, 1}, std::max(distance - gone, 0.0F), {&hit, 1});
        if (hit.distance == Bounds::infinity) {
            return true;
        }
        gone += hit.distance + 0.005F;
        if (hit.emission == glm::vec3(0) && !(hit.from_behind && gone < housing_radius)) {
            return false;
        }
    }
    return false;
}

void add_lamplight(const Oven& oven, std::span<const Patch> patches, std::span<DirectLight> directs) {
    atmos::Points points{};
    atmos::Triples normals{};
    const auto put = [](glm::vec3 vector, atmos::Triples& triples, std::size_t at) {
        triples.x[at] = vector.x;
        triples.y[at] = vector.y;
        triples.z[at] = vector.z;
    };
    for (const Patch& patch : patches) {
        put(patch.position, points, points.count);
        put(patch.normal, normals, points.count++);
    }
    for (const Lamp& lamp : oven.description.night_lamps) {
        atmos::Values strengths;
        oven.kernels.shine({lamp, {0, 0, 0}}, points, normals, strengths);
        for (std::size_t i = 0; i < patches.size(); ++i) {
            if (strengths[i] > 0 && lamp_reaches(oven, lamp.position, patches[i].position)) {
                // All of a patch cannot be as near to the lamp as its one point may be.
                directs[i].lamps +=
                    lamp.color * std::min(strengths[i], 3 / (patches[i].side * patches[i].side));
            }
        }
    }
}

class Relighter {
public:
    Relighter(const Oven& oven, const Lattice& lattice, const Survey& survey, std::span<const glm::vec3> suns)
        : oven_(oven),
          lattice_(lattice),
          survey_(survey),
          sun_count_(suns.size()),
          directs_(survey.patches.size()),
          radiances_(survey.patches.size()),
          lights_(lattice.sites.size()) {
        radiances_[Survey::sky][sky_frame].w = 1;
        radiances_[Survey::planet][sky_frame] = {glm::vec3(atmos::planet_albedo), 0};
        for (std::size_t sun = 0; sun < suns.size(); ++sun) {
            radiances_[Survey::planet][first_sun_frame + sun] = {
                glm::vec3(atmos::planet_albedo * suns[sun].y), 0};
        }
        for_patches([&](std::size_t first, std::size_t count) {
            for (std::size_t patch = first; patch < first + count; ++patch) {
                add_sunlight(oven, suns, survey.patches[patch], directs_[patch]);
            }
            add_lamplight(oven, std::span(survey.patches).subspan(first, count),
                          std::span(directs_).subspan(first));
        });
    }

    void bounce(bool last) {
        for_patches([&](std::size_t first, std::size_t count) {
            for (std::size_t patch = first; patch < first + count; ++patch) {
                reflect(patch);
            }
        });
        oven_.scheduler.for_each(static_cast<int>(lights_.size()), true, [&](int probe, int /*thread*/) {
            if (survey_.sights[probe].live) {
                oven_.kernels.gather(survey_.directions_of(probe), survey_.seen[probe], radiances_.data(),
                                     last, lights_[probe]);
            }
        });
    }

    [[nodiscard]] std::vector<std::vector<PackedLight>> frames() const {
        std::vector frames(first_sun_frame + sun_count_, std::vector<PackedLight>(lights_.size()));
        for (std::size_t probe = 0; probe < lights_.size(); ++probe) {
            for (std::size_t frame = 0; frame < frames.size(); ++frame) {
                for (int i = 0; i < 16; ++i) {
                    frames[frame][probe][i] = top_half_of(lights_[probe][i / 4][frame][i % 4]);
                }
            }
        }
        return frames;
    }

private:
    /// Calls `task(first, count)` for the real patches, a batch at a time.
    template <typename Task>
    void for_patches(const Task& task) const {
        constexpr std::size_t start = Survey::planet + 1;
        const std::size_t end = survey_.patches.size();
        oven_.scheduler.for_each(static_cast<int>((end - start + patch_batch - 1) / patch_batch), true,
                                 [&](int batch, int /*thread*/) {
                                     const std::size_t first = start + batch * patch_batch;
                                     task(first, std::min(patch_batch, end - first));
                                 });
    }

    void reflect(std::size_t index) {
        const Patch& patch = survey_.patches[index];
        const glm::vec3 place = lattice_.grid.to_steps(patch.position);
        const glm::vec3 held = glm::clamp(place, glm::vec3(0), glm::vec3(lattice_.grid.blocks * block_steps));
        FrameColors& light = radiances_[index];
        if (patch.outdoors && held != place) {
            light.fill(glm::vec4(0));
            light[sky_frame].w = (1 + patch.normal.y) / 2;
        } else {
            oven_.kernels.arrive(lattice_, lights_.data(), held, patch.normal, light);
        }
        const glm::vec4 albedo{patch.albedo, 0};
        light[sky_frame] = albedo * (light[sky_frame] + light[sky_frame].w);
        light[lamp_frame] = albedo * (light[lamp_frame] + glm::vec4(directs_[index].lamps, 0));
        for (std::size_t sun = 0; sun < sun_count_; ++sun) {
            light[first_sun_frame + sun] =
                albedo * (light[first_sun_frame + sun] + directs_[index].suns[sun]);
        }
    }

    const Oven& oven_;
    const Lattice& lattice_;
    const Survey& survey_;
    std::size_t sun_count_;
    std::vector<DirectLight> directs_;
    std::vector<FrameColors> radiances_;
    std::vector<FrameLights> lights_;
};

}  // namespace

std::vector<std::vector<PackedLight>> light_probes(const Oven& oven, const Lattice& lattice,
                                                   const Survey& survey, std::span<const glm::vec3> suns) {
    Relighter relighter(oven, lattice, survey, suns);
    for (int bounce = 0; bounce < baked_bounces; ++bounce) {
        relighter.bounce(bounce + 1 == baked_bounces);
    }
    return relighter.frames();
}

}  // namespace rr::fx::weather
