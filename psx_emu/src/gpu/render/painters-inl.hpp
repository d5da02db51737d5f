// The order in which the primitives of a tile are drawn.

#if defined(RETRORASTER_PSX_PAINTERS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_PSX_PAINTERS_INL
#undef RETRORASTER_PSX_PAINTERS_INL
#else
#define RETRORASTER_PSX_PAINTERS_INL
#endif

#include <algorithm>
#include <bit>
#include <ranges>
#include <span>
#include <utility>

#include "gpu/render/block_coverage-inl.hpp"
#include "gpu/render/depth-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::psx::HWY_NAMESPACE {

/// How many shapes ahead of those being set up are fetched.
inline constexpr std::size_t shape_lookahead = 24;

/// Readies the rows of a tile that the batch may draw in.
HWY_INLINE void begin_tile(const Tile& tile) {
    const Rect& bounds = tile.input.bounds;
    const int end = std::min(bounds.bottom - tile.origin.y, tile_side);
    const TileView pixels = tile.pixels();
    tile.scratch.last_owner = 0;
    for (int y = std::max(bounds.top - tile.origin.y, 0) & -block_size.height; y < end;
         y += block_size.height) {
        const int first_block = y * blocks_per_row;
        prefetch_to_write(pixels.at(first_block, 0));
        prefetch_to_write(pixels.at(first_block, 1));
        for (int vector = 0; vector < BlockMasks::blocks_across * vectors_per_block; ++vector) {
            hn::Store(hn::Zero(signed16), signed16,
                      &tile.scratch.owners[first_block + vector / vectors_per_block]
                                          [vector % vectors_per_block * hn::MaxLanes(d16)]);
        }
    }
}

/// The primitives of one chunk that touch a tile, and have a bit in `wanted(group)`.
template <typename Wanted>
HWY_INLINE std::span<const int> listed_in(const Batch& batch, int chunk, Point tile,
                                          raster::TileBins::List& storage, const Wanted& wanted) {
    return batch.chunk_at[chunk].tiles.contains(tile) ? batch.bins.list(tile, chunk, storage, wanted)
                                                      : std::span<const int>{};
}

/// Sets up the primitives of a list, which may still be growing, a vector at a time.
class ListWalker {
public:
    explicit ListWalker(const Tile& tile) : tile_(tile), list_(tile.scratch.list) {}

    [[nodiscard]] std::size_t left() const { return count_ - done_; }
    [[nodiscard]] std::span<std::uint16_t> all() const { return std::span(list_).first(count_); }

    HWY_INLINE void append(const auto& numbers) {
        for (const int number : numbers) {
            list_[count_++] = static_cast<std::uint16_t>(number);
        }
    }

    /// Takes the next into the slots from `first_slot`, and returns how many it took.
    HWY_INLINE std::size_t set_up(std::size_t first_slot) {
        const RenderInput& input = tile_.input;
        for (; fetched_ < std::min(done_ + shape_lookahead, count_); ++fetched_) {
            prefetch_to_read(&input.source.shapes[list_[fetched_]]);
        }
        const std::size_t taken = std::min(left(), lanes);
        input.setup.set_up(input.source, std::span(list_).subspan(done_, taken), tile_.origin,
                           tile_.scratch.primitives, static_cast<int>(first_slot));
        done_ += taken;
        return taken;
    }

    static constexpr std::size_t lanes = hn::MaxLanes(d32);

private:
    const Tile& tile_;
    TileScratch::List& list_;
    std::size_t count_ = 0;
    std::size_t done_ = 0;
    std::size_t fetched_ = 0;
};

/// Games draw far to near, so most of what they draw is painted over. The opaque primitives are taken
/// backwards, and skip the pixels that later ones have finished. Each pixel notes whose it is, so their
/// fragments can wait in a queue for each style. Those that need the background follow, forwards.
class TilePainter {
public:
    HWY_INLINE TilePainter(const RenderInput& input, Point tile, TileScratch& scratch)
        : tile_{input, {tile.x * tile_side, tile.y * tile_side}, scratch}, place_(tile), scratch_(scratch) {}

    HWY_INLINE void paint() {
        const Batch& batch = tile_.input.batch;
        for (int chunk = 0; chunk < batch.chunks; ++chunk) {
            batch.bins.prefetch(place_, chunk);
        }
        const int first_chunk = paint_opaque();
        if (batch.survey.has_layers) {
            paint_layers(first_chunk);
        }
    }

private:
    /// Fragments that wait hide nothing yet, which matters more the larger their primitives are. So each
    /// counts as the height of its primitive, and this much may wait.
    static constexpr std::size_t most_waiting = 256;

    /// Many tiles of a batch may have nothing in them.
    HWY_INLINE void begin_once() {
        if (noted_ == 0) {
            begin_tile(tile_);
            scratch_.finished = out_of_reach(tile_.input, tile_.origin);
            note_progress(Batch::capacity);
        }
    }

    HWY_INLINE void note_progress(int since) {
        noted_ = std::min(noted_ + 1, scratch_.progress.size());
        Progress& progress = scratch_.progress[noted_ - 1];
        progress.finished = scratch_.finished;
        progress.since = since;
    }

    template <Turn When>
    HWY_INLINE std::size_t enqueue(std::size_t slot, const BlockMasks& hidden, FragmentQueue& queue) {
        const Material style = scratch_.primitives.material(slot).style();
        if (style != queue.style || !queue.has_room_for_a_primitive()) {
            draw_queue<When>(tile_, queue);
            queue.style = style;
        }
        return cover(scratch_.primitives, slot, hidden, queue);
    }

    /// Returns the first chunk that is not wholly hidden.
    HWY_INLINE int paint_opaque() {
        const Batch& batch = tile_.input.batch;
        ListWalker walker(tile_);
        for (int chunk = batch.chunks;;) {
            while (walker.left() < shape_lookahead && chunk > 0) {
                raster::TileBins::List storage;
                walker.append(
                    std::views::reverse(listed_in(batch, --chunk, place_, storage,
                                                  [&](std::size_t group) { return ~batch.layers[group]; })));
            }
            if (walker.left() == 0) {
                return 0;
            }
            begin_once();
            if (!enqueue_opaque(walker)) {
                return chunk;
            }
        }
    }

    /// Takes one vector of primitives. Returns false once the tile is finished.
    HWY_INLINE bool enqueue_opaque(ListWalker& walker) {
        const Primitives& primitives = scratch_.primitives;
        const std::size_t first = next_slot_;
        const std::size_t end = first + walker.set_up(first);
        scratch_.last_owner = std::max(scratch_.last_owner, primitives.number(first));
        next_slot_ = (first + ListWalker::lanes) % Primitives::capacity;
        // Nothing may wait at the end of the list, or when slots are to be used again.
        const std::size_t last_to_wait = next_slot_ == 0 || walker.left() == 0 ? end - 1 : end;
        for (std::size_t slot = first; slot < end; ++slot) {
            if (primitives.material(slot).is_one_color() && covers_tile(primitives, slot)) {
                draw_queues();
                flood(tile_, slot);
                note_progress(primitives.number(slot));
                return false;
            }
            const int kind = primitives.kinds[slot];
            queues_ |= std::uint64_t{1} << kind;
            waiting_ +=
                enqueue<Turn::any>(slot, scratch_.finished, scratch_.queues[kind]) * primitives.height[slot];
            if (waiting_ >= most_waiting || slot == last_to_wait) {
                draw_queues();
                note_progress(primitives.number(slot));
                if (is_whole_tile(scratch_.finished)) {
                    return false;
                }
            }
        }
        return true;
    }

    HWY_INLINE void draw_queues() {
        for (; queues_ != 0; queues_ &= queues_ - 1) {
            draw_queue<Turn::any>(tile_, scratch_.queues[std::countr_zero(queues_)]);
        }
        waiting_ = 0;
    }

    HWY_INLINE void paint_layers(int first_chunk) {
        const Batch& batch = tile_.input.batch;
        ListWalker walker(tile_);
        for (int chunk = first_chunk; chunk < batch.chunks; ++chunk) {
            if (raster::TileBins::List storage; batch.chunk_at[chunk].has_layers) {
                walker.append(listed_in(batch, chunk, place_, storage,
                                        [&](std::size_t group) { return batch.layers[group]; }));
            }
        }
        if (walker.left() == 0) {
            return;
        }
        begin_once();
        FragmentQueue& queue = scratch_.queues[0];
        const Progress* progress = &scratch_.progress[noted_ - 1];
        for (std::size_t slot = 0; walker.left() > 0;) {
            if (slot == Primitives::capacity) {
                draw_queue<Turn::in_order>(tile_, queue);
                slot = 0;
            }
            for (const std::size_t end = slot + walker.set_up(slot); slot < end; ++slot) {
                while (progress->since < scratch_.primitives.number(slot)) {
                    --progress;
                }
                enqueue<Turn::in_order>(slot, progress->finished, queue);
            }
        }
        draw_queue<Turn::in_order>(tile_, queue);
    }

    Tile tile_;
    Point place_;  ///< In tiles.
    TileScratch& scratch_;
    std::size_t noted_ = 0;  ///< Entries of the progress.
    std::size_t next_slot_ = 0;
    std::uint64_t queues_ = 0;  ///< A bit for each that may hold opaque fragments.
    std::size_t waiting_ = 0;
};

/// A hidden pixel may still have to write its depth, so with a depth plane a tile is drawn forwards. But in a
/// run of opaque primitives that both test and write depth, the nearest wins in any order. Such a run is
/// drawn from its nearer end, so that the depth test saves the overdraw however the game has sorted it.
class DepthPainter {
public:
    HWY_INLINE DepthPainter(const RenderInput& input, Point tile, TileScratch& scratch)
        : tile_{input, {tile.x * tile_side, tile.y * tile_side}, scratch}, walker_(tile_) {
        for (int chunk = 0; chunk < input.batch.chunks; ++chunk) {
            raster::TileBins::List storage;
            walker_.append(listed_in(input.batch, chunk, tile, storage,
                                     [](std::size_t /*group*/) { return ~std::uint64_t{0}; }));
        }
    }

    HWY_INLINE void paint() {
        if (walker_.left() == 0) {
            return;
        }
        turn_runs();
        begin_tile(tile_);
        const BlockMasks hidden = out_of_reach(tile_.input, tile_.origin);
        const Primitives& primitives = tile_.scratch.primitives;
        FragmentQueue& queue = tile_.scratch.queues[0];
        // While numbers fall, a run is being drawn backwards. Forwards, a tie goes to whichever comes next.
        BlockMasks taken = no_pixels();
        int previous = 0;
        while (walker_.left() > 0) {
            for (std::size_t slot = 0, end = walker_.set_up(0); slot < end; ++slot) {
                if (std::exchange(previous, primitives.number(slot)) < primitives.number(slot)) {
                    taken = no_pixels();
                }
                if (primitives.material(slot).clears_depth()) {
                    clear_depth(tile_.input.source.shapes[previous].surroundings.area.rect());
                } else if (cover(primitives, slot, hidden, queue) > 0) {
                    draw_with_depth(tile_, queue, taken, taken);
                }
            }
        }
    }

private:
    HWY_INLINE void turn_runs() {
        const ShapeSource& source = tile_.input.source;
        const auto breaks_run = [&](std::uint16_t number) {
            const Material material = source.shapes[number].material;
            return !material.tests_depth() || !material.writes_depth() || material.reads_background();
        };
        for (const std::uint16_t number : walker_.all()) {
            prefetch_to_read(&source.shapes[number]);
            prefetch_to_read(source.fine_corners + (source.fine_corners != nullptr ? number : 0));
        }
        for (std::span<std::uint16_t> rest = walker_.all(); !rest.empty();) {
            const std::span run(rest.begin(), std::ranges::find_if(rest, breaks_run));
            if (run.size() > 1 &&
                source.fine_corners[run.back()].depth[0] <= source.fine_corners[run.front()].depth[0]) {
                std::ranges::reverse(run);
            }
            rest = rest.subspan(std::max<std::size_t>(run.size(), 1));
        }
    }

    HWY_INLINE void clear_depth(const Rect& area) const {
        const ImageView<std::uint32_t> part =
            tile_.input.depths.crop(intersection(area, Rect::at(tile_.origin, {tile_side, tile_side})));
        for (int y = 0; y < part.height(); ++y) {
            std::ranges::fill(part.row(y), max_depth);
        }
    }

    Tile tile_;
    ListWalker walker_;
};

}  // namespace rr::psx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
