#include "atmosphere/frame/veil_buffer.hpp"

namespace rr::fx::atmos {
namespace {

Size divided_up(Size size, Size by) {
    return {(size.width + by.width - 1) / by.width, (size.height + by.height - 1) / by.height};
}

constexpr Size trace_batch_size{TraceJob::batch_side, TraceJob::batch_side};

}  // namespace

VeilBuffer::VeilBuffer(const Workers& workers)
    : workers_(workers),
      trace_(trace_kernel(workers.isa)),
      halve_(halving_kernel(workers.isa)),
      reconstruct_(reconstruction_kernel(workers.isa)),
      counts_by_thread_(workers.scheduler.thread_count()) {}

void VeilBuffer::fit(Size size, Size finest) {
    for (std::size_t turn = 0; turn < pictures_.size(); ++turn) {
        for (auto& plane : pictures_[turn].veils) {
            plane.resize(size);
        }
        pictures_[turn].nearness.resize(size);
        if (scale_ > 1) {
            half_limits_[turn].resize(size);
        }
    }
    const Size batches = divided_up(divided_up(pictures_[0].nearness.size(), finest), trace_batch_size);
    const Size cells{batches.width * TraceJob::batch_side, batches.height * TraceJob::batch_side};
    for (auto& plane : traces_.veils) {
        plane.resize(cells);
    }
    traces_.nearness.resize(cells);
    traces_.limits.resize(cells);
    traces_.steps.resize(batches);
}

void VeilBuffer::trace(const Moment& moment, const Distances& distances, const VeilSources& sources,
                       std::optional<glm::vec2> every_pixel) {
    if (!moment.previous) {
        budget_ = {};
    }
    const Size frame = moment.view.viewport().size();
    const Size former_cell = pattern_.cell;
    scale_ = moment.quality == Quality::low && !every_pixel ? 2 : 1;
    pattern_ = TracePattern::of(moment.techniques.reconstruction,
                                every_pixel ? Size{1, 1} : budget_.cell(moment.quality), moment.index);
    fit(divided_up(frame, {scale_, scale_}), every_pixel ? Size{1, 1} : finest_cell(moment.quality));
    if (pattern_.cell != former_cell || !moment.previous) {
        // Cells just past the picture's edges are read, and must hold no trace of another pattern or size.
        for (auto& plane : traces_.veils) {
            plane.clear();
        }
        traces_.nearness.clear();
        traces_.limits.clear();
    }

    current_ = every_pixel ? 0 : 1 - current_;
    const PixelPlane<float>* limits = &distances.limits;
    if (scale_ > 1) {
        PixelPlane<float>& half = half_limits_[current_];
        const Size tiles = tiles_over(half.size());
        workers_.scheduler.for_each(static_cast<int>(tiles.area()), false, [&](int tile, int) {
            halve_(distances.limits, tile_corner(tiles, tile), half);
        });
        limits = &half;
    }
    pictures_[current_].limits = limits;

    const TraceJob job{sources,         scale_,   Lens::of(moment.view, scale_),      *limits,
                       distances.tiles, pattern_, every_pixel.value_or(glm::vec2(0)), traces_};
    const Size batches = divided_up(divided_up(limits->size(), pattern_.cell), trace_batch_size);
    std::ranges::fill(counts_by_thread_, TraceCounts{});
    workers_.scheduler.for_each(static_cast<int>(batches.area()), true, [&](int batch, int thread) {
        counts_by_thread_[thread] += trace_(job, {batch % batches.width * TraceJob::batch_side,
                                                  batch / batches.width * TraceJob::batch_side});
    });
    counts_ = {};
    for (const TraceCounts& counts : counts_by_thread_) {
        counts_ += counts;
    }
    if (!every_pixel) {
        budget_.record(moment.quality, counts_.steps, limits->size().area());
    }
}

void VeilBuffer::reconstruct(const Moment& moment, const Distances& distances, glm::vec3 travel,
                             VeilDetail detail) {
    const TraceWeights weights = TraceWeights::of(pattern_);
    const View before = moment.previous.value_or(moment.view);
    const bool remembers = moment.previous && pattern_.cell.area() > 1;
    const ReconstructionJob job{traces_,
                                pattern_.cell,
                                weights,
                                remembers ? &pictures_[1 - current_] : nullptr,
                                Reprojection::between(before, moment.view, travel, scale_),
                                glm::length(moment.view.eye() - before.eye() - travel) *
                                    moment.view.focal_length().y / static_cast<float>(scale_),
                                detail,
                                pictures_[current_]};
    const Size tiles = tiles_over(job.picture.limits->size());
    workers_.scheduler.for_each(static_cast<int>(tiles.area()), counts_.rays > 0, [&](int tile, int) {
        const Point corner = tile_corner(tiles, tile);
        if (any_open(distances.tiles, Rect::at({corner.x * scale_, corner.y * scale_},
                                               {LightTile::width * scale_, LightTile::height * scale_}))) {
            reconstruct_(job, corner);
        }
    });
}

float VeilBuffer::steps_at(Point pixel) const {
    const int side = TraceJob::batch_side * scale_;
    return *traces_.steps.at(pixel.x / (side * pattern_.cell.width), pixel.y / (side * pattern_.cell.height));
}

}  // namespace rr::fx::atmos
