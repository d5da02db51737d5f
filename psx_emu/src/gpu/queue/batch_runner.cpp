#include "gpu/queue/batch_runner.hpp"

#include <algorithm>
#include <utility>

#include <retroraster/psx/gpu.hpp>

namespace rr::psx {
namespace {

/// Pixel positions have 11 bits.
constexpr int position_period = 2048;

/// What a batch must cost, in pixels, to repay waking other threads.
constexpr int work_worth_sharing = 60'000;

/// The sooner a batch is handed over, the less of the decoding runs alone. But each batch visits every tile,
/// and hides nothing of the one before.
constexpr int fewest_to_hand_over = 4096;
constexpr int per_tile_to_hand_over = 24;

/// A large target has thousands of tiles, which threads take several at a time.
int tiles_per_task(const Rect& tiles) {
    return 1 + tiles.width() * tiles.height() / 256;
}

Rect tiles_of(const RenderInput& input) {
    return input.bounds.empty() ? Rect{} : input.batch.bins.tiles_under(input.bounds);
}

}  // namespace

BatchRunner::BatchRunner(const Execution& execution, Targets& targets, const Pixel* palettes)
    : targets_(targets),
      palettes_(palettes),
      isa_(execution.isa),
      setup_(setup::kernels_for(isa_)),
      renderer_(tile_renderer_for(isa_)),
      scheduler_(execution),
      scratch_(make_unset_array<TileScratch>(scheduler_.thread_count())),
      backlog_(scheduler_, [this](int task, int thread) { draw_task(*under_way_, task, thread); }) {
    while (std::ssize(batches_) < std::min(scheduler_.thread_count(), 2)) {
        batches_.emplace_back(isa_);
    }
    open_ = batches_.data();
    note_target();
    reopen();
}

void BatchRunner::note_target() {
    wrap_ = targets_.separate() ? 0 : position_period;
    if (targets_.separate() && !has_large_bins_) {
        for (Batch& batch : batches_) {
            batch.bins = raster::TileBins(max_target_size, {tile_side, tile_side}, Batch::capacity, isa_);
        }
        has_large_bins_ = true;
    }
}

FineCorners& BatchRunner::next_fine_corners() {
    if (open_->fine_corners.empty()) {
        for (Batch& batch : batches_) {
            batch.fine_corners.resize(Batch::capacity);
        }
    }
    const auto number = static_cast<std::size_t>(next_ - open_->shapes());
    prefetch_to_write(&open_->fine_corners[(number + 16) % Batch::capacity]);
    return open_->fine_corners[number];
}

// The shapes are still in this core's cache, so the caller bins them itself.
void BatchRunner::bin_open_chunk() {
    Batch& batch = *open_;
    const auto count = static_cast<int>(next_ - batch.shapes());
    if (count == batch.chunks * Batch::chunk_size) {
        return;
    }
    const int chunk = batch.chunks++;
    const Survey found = setup_.place(batch, chunk * Batch::chunk_size, count, wrap_);
    const Rect tiles = found.bounds.empty() ? Rect{} : batch.bins.tiles_under(found.bounds);
    batch.chunk_at[chunk] = {tiles, found.has_layers};
    batch.bins.bin(chunk, count, tiles);
    batch.survey = {bounding(batch.survey.bounds, found.bounds), batch.survey.work + found.work,
                    batch.survey.uses_depth || found.uses_depth, batch.survey.has_layers || found.has_layers};
}

void BatchRunner::end_chunk() {
    bin_open_chunk();
    const int count = open_->chunks * Batch::chunk_size;
    const auto tiles = static_cast<int>(open_->survey.bounds.size().area() / (tile_side * tile_side));
    const bool has_help = batches_.size() > 1;
    if (has_help &&
        count >= std::clamp(tiles * per_tile_to_hand_over, fewest_to_hand_over, Batch::capacity)) {
        hand_over();
    } else if (count == Batch::capacity) {
        render(close(), false);
        reopen();
    } else {
        chunk_end_ += Batch::chunk_size;
    }
}

void BatchRunner::hand_over() {
    under_way_.emplace(close());
    backlog_.release(tasks_in(*under_way_));
    open_ = &batches_[open_ == batches_.data() ? 1 : 0];
    reopen();
}

void BatchRunner::wait() {
    if (under_way_) {
        backlog_.finish(tasks_in(*under_way_), true);
        under_way_.reset();
    }
}

void BatchRunner::wait_near(const Rect& area) {
    if (under_way_ && !targets_.separate()) {
        const Rect& drawn = under_way_->bounds;
        const Rect blocks{drawn.left & -block_size.width, drawn.top & -block_size.height,
                          (drawn.right + block_size.width - 1) & -block_size.width,
                          (drawn.bottom + block_size.height - 1) & -block_size.height};
        if (any_unwrapped(area, [&](const Rect& part) { return overlap(part, blocks); })) {
            wait();
        }
    }
}

RenderInput BatchRunner::close() {
    bin_open_chunk();
    wait();
    return {.batch = *open_,
            .setup = setup_,
            .source = {open_->shapes(), open_->fine_corners.data(), wrap_},
            .palettes = palettes_,
            .vram = targets_.vram().data(),
            .target = targets_.pixels(),
            .depths = targets_.depths(),
            .block_offsets = targets_.block_offsets(),
            .skipped_rows = skipped_rows_,
            .bounds = open_->survey.bounds};
}

void BatchRunner::render(const RenderInput& input, bool in_scanlines) {
    if (input.bounds.empty()) {
        return;
    }
    if (in_scanlines) {
        renderer_.draw_in_scanline_order(input, scratch_[0]);
        return;
    }
    scheduler_.for_each(tasks_in(input), input.batch.survey.work >= work_worth_sharing,
                        [&](int task, int thread) { draw_task(input, task, thread); });
}

void BatchRunner::reopen() {
    open_->chunks = 0;
    open_->survey = {};
    next_ = open_->shapes();
    chunk_end_ = next_ + Batch::chunk_size;
}

std::optional<Verdict> BatchRunner::inspect(const RenderInput& input, Point pixel) {
    raster::Bounds& area = open_->shapes()->surroundings.area;
    const raster::Bounds own = std::exchange(area, raster::Bounds::of(Rect::at(pixel, {1, 1})));
    const std::optional<Verdict> verdict = renderer_.inspect(input, pixel, scratch_[0]);
    area = own;
    return verdict;
}

int BatchRunner::tasks_in(const RenderInput& input) {
    const Rect tiles = tiles_of(input);
    return (tiles.width() * tiles.height() + tiles_per_task(tiles) - 1) / tiles_per_task(tiles);
}

void BatchRunner::draw_task(const RenderInput& input, int task, int thread) {
    const Rect tiles = tiles_of(input);
    const auto draw_tile =
        input.batch.survey.uses_depth ? renderer_.draw_tile_with_depth : renderer_.draw_tile;
    const int first = task * tiles_per_task(tiles);
    for (int tile = first; tile < std::min(first + tiles_per_task(tiles), tiles.width() * tiles.height());
         ++tile) {
        draw_tile(input, tiles.origin() + Point{tile % tiles.width(), tile / tiles.width()},
                  scratch_[thread]);
    }
}

}  // namespace rr::psx
