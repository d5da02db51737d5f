#pragma once

#include <atomic>
#include <optional>
#include <vector>

#include <retroraster/raster/backlog.hpp>

#include "geometry/geometry_unit.hpp"
#include "pixel/tile_renderer.hpp"

namespace rr::gx {

/// Shares a batch's work among a context's threads. They set up its sections while the caller queues more. If
/// they catch up, they get ahead with the tiles, each of which remembers how far it has been drawn.
class Crew {
public:
    /// The scheduler and the batch must outlive it, and so must all that queued draws point to.
    Crew(raster::Scheduler& scheduler, Batch& batch, Size efb_size, Isa isa);

    /// Lets other threads start on the sections below `count`. If there is a `target`, they may draw them
    /// too. It must be the same for the whole batch, but for its chunks.
    void release(int count, const std::optional<RenderInput>& target);
    /// Sets up the rest of them, and returns when no thread is at work.
    void finish_setup(int count);
    /// Does the rest of the batch, which is all set up, in the tiles under `bounds`. Those must include all
    /// of its shapes. The next section is then the first of a new batch.
    void finish_tiles(const RenderInput& input, const Rect& bounds, bool worth_sharing);

    [[nodiscard]] const TileRenderer& renderer() const { return renderer_; }
    /// The caller's, for when no thread is at work.
    [[nodiscard]] TileScratch& scratch() { return hands_.front().scratch; }

private:
    /// What one thread has to itself.
    struct alignas(64) Hand {
        Hand(Isa isa, int thread, Point first_tile) : geometry(isa, thread), tile(first_tile) {}

        GeometryUnit geometry;
        // How much of the batch it has seen to be set up, and the bounds of that.
        int ready_sections = 0;
        int ready_chunks = 0;
        Rect ready_bounds;
        Point tile;  ///< The next to draw ahead.
        TileScratch scratch{};
    };
    static constexpr int being_drawn = -1;

    void set_up(int section, int thread);
    bool draw_ahead(Hand& hand);
    void draw_from(int chunk, RenderInput input, Point tile, Hand& hand) const;
    std::atomic<int>& progress_of(Point tile) { return progress_[tile.y * tiles_.width + tile.x]; }

    raster::Scheduler& scheduler_;
    Batch& batch_;
    TileRenderer renderer_;
    Size tiles_;
    std::vector<Hand> hands_;
    std::vector<std::atomic<int>> progress_;  ///< By tile, the first chunk that is not drawn, or being_drawn.
    int finished_sections_ = 0;               ///< By finish_setup(). The backlog counts from there.
    std::optional<RenderInput> target_;
    raster::Backlog backlog_;
};

}  // namespace rr::gx
