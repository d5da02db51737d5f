#include "weather/reflections/coarse_mirror.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <glm/ext/vector_uint3.hpp>

#include "atmosphere/frame/stage_parts.hpp"
#include "atmosphere/geometry/surface_set.hpp"

namespace rr::fx::weather {
namespace {

constexpr std::size_t rays_to_a_task = 128;
constexpr std::uint32_t rounds_afresh = 8;
constexpr float reflected_ray_reach = 1000;
/// The exposed light at which a blurred sample is cut off.
constexpr float brightest_sample = 12;

/// Roberts' sequence in three dimensions, which fills the cube evenly over any run of rounds.
glm::vec3 noise_shift_of(std::uint32_t round) {
    const glm::uvec3 turns = glm::uvec3(0xD1B54A33U, 0xABC98389U, 0x8CB92BA7U) * round;
    return glm::vec3(turns >> 8U) * 0x1p-24F;
}

}  // namespace

CoarseMirror::CoarseMirror(const atmos::Workers& workers)
    : scheduler_(workers.scheduler), kernels_(screen_kernels_for(workers.isa)) {
    chosen_.reserve(most_rays_afresh);
}

void CoarseMirror::restart(Size frame) {
    const Size tiles = atmos::tiles_over(frame);
    cells_ = {tiles.width * atmos::LightTile::width / cell_side,
              tiles.height * atmos::LightTile::height / cell_side};
    finishes_.assign(static_cast<std::size_t>(cells_.area()), {});
    needs_by_row_.resize(cells_.height);
    const auto reset = [&](std::span<CellPlane> planes) {
        for (CellPlane& plane : planes) {
            plane.resize(cells_);
            plane.clear();
        }
    };
    for (CellLayers* const layers : {&samples_, &sums_.front(), &sums_.back()}) {
        reset(layers->screen);
        reset(layers->rays);
        reset({&layers->depth, 1});
    }
    reset(rays_.origin);
    reset(rays_.direction);
    reset({&rays_.roughness, 1});
    reset({&rays_.turn, 1});
    summed_from_.reset();
    round_ = 0;
}

void CoarseMirror::note(const atmos::SurfaceTile& tile) {
    const glm::vec3 forward = tile.set->settings().from.axes[2];
    for (int y = cell_middle; y < atmos::LightTile::height; y += cell_side) {
        CellFinish* finish =
            &finishes_[(tile.corner.y + y) / cell_side * cells_.width + tile.corner.x / cell_side];
        for (int x = cell_middle; x < atmos::LightTile::width; x += cell_side) {
            const int at = y * atmos::LightTile::width + x;
            *finish++ = {triple_at(tile.normal, at) * glm::dot(triple_at(tile.position, at), forward),
                         tile.alpha[at] > 0 ? tile.roughness[at] : 1};
        }
    }
}

void CoarseMirror::prefetch(Point corner) const {
    const auto fetch = [&](std::span<const CellPlane> planes) {
        for (const CellPlane& plane : planes) {
            for (int row = -1; row <= atmos::LightTile::height / cell_side; ++row) {
                // The tile before has brought the lines to the left.
                prefetch_to_read(plane.at(corner.x / cell_side + 15, corner.y / cell_side + row));
            }
        }
    };
    fetch({&sums().depth, 1});
    fetch(sums().screen);
    fetch(sums().rays);
}

void CoarseMirror::update(const WetFrame& frame, const Screen& screen, const HitLight& light) {
    // With nothing remembered, one sample a cell would be mottled.
    const std::uint32_t rounds = summed_from_ ? 1 : rounds_afresh;

    for (std::uint32_t round = 0; round < rounds; ++round) {
        sample(frame, screen, light, rounds);
    }
}

void CoarseMirror::sample(const WetFrame& frame, const Screen& screen, const HitLight& light,
                          std::uint32_t rounds) {
    const atmos::Moment& moment = frame.scene.surroundings.moment;
    const atmos::StageParts& stages = frame.scene.stages.parts();
    const glm::mat3 to_rays = glm::inverse(screen.now.matrix);
    const bool unhurried = rounds > 1 || stages.still_frame;
    current_ = 1 - current_;
    const CellJob job{
        .screen = screen,
        .on_screen = frame.techniques.screen_reflections,
        .lens = {to_rays[2], to_rays[0], to_rays[1]},
        .cells = cells_,
        .finishes = finishes_.data(),
        .finished = screen.pictured,
        .history = summed_from_ ? &sums_[1 - current_] : nullptr,
        .remembered = summed_from_ ? Projector::of(*summed_from_, moment.view.eye()) : Projector{},
        .still = stages.still_frame.has_value(),
        .resting_rows = unhurried ? -1 : static_cast<int>(moment.index % 2),
        .brightest = brightest_sample / frame.scene.surroundings.exposure,
        .noise = stages.world.noise,
        .noise_shift = noise_shift_of(round_),
        .rays = rays_,
        .samples = samples_,
        .sums = sums_[current_]};
    scheduler_.for_each(cells_.height, true, [&](int row, int /*thread*/) {
        needs_by_row_[row] = kernels_.trace_cells(job, row);
    });

    if (frame.tracer != nullptr && frame.techniques.ray_reflections) {
        choose_rays(unhurried ? most_rays_afresh / rounds : most_rays);
        const std::size_t tasks = (chosen_.size() + rays_to_a_task - 1) / rays_to_a_task;
        scheduler_.for_each(static_cast<int>(tasks), true, [&](int task, int /*thread*/) {
            const std::span<const Point> rest = std::span(chosen_).subspan(task * rays_to_a_task);
            cast_rays(rest.first(std::min(rest.size(), rays_to_a_task)), frame, light, job.brightest);
        });
    }
    scheduler_.for_each(cells_.height, true, [&](int row, int /*thread*/) { kernels_.sum_cells(job, row); });
    summed_from_ = frame.scene.solids.settings().from;
    round_ += job.resting_rows == 0 ? 0 : 1;
}

void CoarseMirror::choose_rays(std::size_t most) {
    // A little under the cap, so that chance does not cut the last rows short.
    const float needs = std::accumulate(needs_by_row_.begin(), needs_by_row_.end(), 0.0F);
    const float allowance = 0.92F * static_cast<float>(most) / std::max(needs, 1.0F);
    chosen_.clear();
    for (int y = 0; y < cells_.height; ++y) {
        const float* const turns = rays_.turn.at(0, y);
        const int width = needs_by_row_[y] > 0 ? cells_.width : 0;
        for (int x = 0; x < width; ++x) {
            if (turns[x] < allowance && chosen_.size() < most) {
                chosen_.push_back({x, y});
            }
        }
    }
}

void CoarseMirror::cast_rays(std::span<const Point> cells, const WetFrame& frame, const HitLight& light,
                             float brightest) {
    const glm::vec3 eye = frame.scene.surroundings.moment.view.eye();
    std::array<Ray, rays_to_a_task> rays;
    std::array<RayHit, rays_to_a_task> hits;
    atmos::Points origins;
    atmos::Triples directions;
    origins.count = cells.size();
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const auto read = [cell = cells[i]](const std::array<CellPlane, 3>& planes) {
            return glm::vec3(*planes[0].at(cell.x, cell.y), *planes[1].at(cell.x, cell.y),
                             *planes[2].at(cell.x, cell.y));
        };
        set_triple(origins, i, read(rays_.origin));
        rays[i] = {eye + triple_at(origins, i), read(rays_.direction)};
        set_triple(directions, i, rays[i].direction);
    }
    frame.tracer->trace({rays.data(), cells.size()}, reflected_ray_reach, {hits.data(), cells.size()});
    atmos::Colors radiance;
    light.shade(origins, directions, {hits.data(), cells.size()}, radiance);
    for (std::size_t i = 0; i < cells.size(); ++i) {
        // Such a ray has begun inside something, and says nothing of what the surface mirrors.
        if (has_hit(hits[i]) && hits[i].from_behind) {
            continue;
        }
        const glm::vec3 seen = triple_at(radiance, i);
        const glm::vec3 held = seen * (brightest / std::max({seen.x, seen.y, seen.z, brightest}));
        const std::array sample{held.x, held.y, held.z, has_hit(hits[i]) ? 1.0F : 0.0F, 1.0F};
        for (std::size_t plane = 0; plane < sample.size(); ++plane) {
            *samples_.rays[plane].at(cells[i].x, cells[i].y) = sample[plane];
        }
    }
}

}  // namespace rr::fx::weather
