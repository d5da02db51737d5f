#pragma once

#include <optional>
#include <vector>

#include <retroraster/core/executor.hpp>
#include <retroraster/prefetch.hpp>
#include <retroraster/raster/backlog.hpp>
#include <retroraster/raster/scheduler.hpp>

#include "gpu/queue/targets.hpp"
#include "gpu/render/tile_renderer.hpp"

namespace rr::psx {

/// Collects shapes in a batch and has threads draw it. When a long frame fills a batch, the other threads
/// start on it while the caller fills a second.
class BatchRunner {
public:
    /// `targets` and `palettes` must outlive it.
    BatchRunner(const Execution& execution, Targets& targets, const Pixel* palettes);

    // Only while it is idle().

    /// Follows a change of the target.
    void note_target();
    void set_skipped_rows(SkippedRows rows) { skipped_rows_ = rows; }

    [[nodiscard]] SkippedRows skipped_rows() const { return skipped_rows_; }
    [[nodiscard]] bool idle() const { return next_ == open_->shapes() && !under_way_; }
    [[nodiscard]] Rect extent_of(const Shape& shape) const { return setup_.extent_of(shape, wrap_); }

    /// Where the next shape is to be written.
    [[nodiscard]] Shape& next_shape() const { return *next_; }
    [[nodiscard]] FineCorners& next_fine_corners();
    /// Makes it part of the batch.
    void commit() {
        constexpr int lookahead = 48;
        prefetch_to_write(next_ + lookahead);
        if (++next_ == chunk_end_) {
            end_chunk();
        }
    }

    /// Returns when no other thread is drawing. The batch that is being filled stays as it is.
    void wait();
    /// The same, but only if they may be storing to these words of VRAM, if only what was there.
    void wait_near(const Rect& area);

    // Drawing all that is left takes these three steps.

    [[nodiscard]] RenderInput close();
    void render(const RenderInput& input, bool in_scanlines);
    void reopen();

    /// See TileRenderer::inspect. It does not matter whether the drawing area holds the pixel.
    [[nodiscard]] std::optional<Verdict> inspect(const RenderInput& input, Point pixel);

private:
    void bin_open_chunk();
    void end_chunk();
    void hand_over();
    [[nodiscard]] static int tasks_in(const RenderInput& input);
    void draw_task(const RenderInput& input, int task, int thread);

    Shape* next_ = nullptr;
    Shape* chunk_end_ = nullptr;
    Batch* open_ = nullptr;
    int wrap_ = 0;
    SkippedRows skipped_rows_ = SkippedRows::none;
    bool has_large_bins_ = false;

    // Other threads read these, so they keep clear of the cache line above.
    alignas(cache_line) Targets& targets_;
    const Pixel* palettes_;
    Isa isa_;
    SetupKernels setup_;
    TileRenderer renderer_;
    raster::Scheduler scheduler_;
    std::vector<Batch> batches_;       ///< Two, if there are threads to hand one to.
    UnsetArray<TileScratch> scratch_;  ///< By thread.
    std::optional<RenderInput> under_way_;
    raster::Backlog backlog_;
};

}  // namespace rr::psx
