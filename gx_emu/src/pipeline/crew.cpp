#include "pipeline/crew.hpp"

namespace rr::gx {

Crew::Crew(raster::Scheduler& scheduler, Batch& batch, Size efb_size, Isa isa)
    : scheduler_(scheduler),
      batch_(batch),
      renderer_(tile_renderer_for(isa)),
      tiles_(batch.bins.tiles_under(Rect::at({}, efb_size)).size()),
      progress_(tiles_.area()),
      backlog_(
          scheduler, [this](int task, int thread) { set_up(finished_sections_ + task, thread); },
          [this](int thread) { return target_ && draw_ahead(hands_[thread]); }) {
    hands_.reserve(scheduler.thread_count());
    for (int thread = 0; thread < scheduler.thread_count(); ++thread) {
        hands_.emplace_back(isa, thread, Point{0, tiles_.height * thread / scheduler.thread_count()});
    }
}

void Crew::release(int count, const std::optional<RenderInput>& target) {
    if (target && !target_) {
        target_.emplace(*target);
    }
    backlog_.release(count - finished_sections_);
}

void Crew::finish_setup(int count) {
    backlog_.finish(count - finished_sections_, true);
    finished_sections_ = count;
    target_.reset();
}

void Crew::finish_tiles(const RenderInput& input, const Rect& bounds, bool worth_sharing) {
    const Rect tiles = bounds.empty() ? Rect{} : batch_.bins.tiles_under(bounds);
    scheduler_.for_each(tiles.width() * tiles.height(), worth_sharing, [&](int index, int thread) {
        const Point tile = tiles.origin() + Point{index % tiles.width(), index / tiles.width()};
        std::atomic<int>& progress = progress_of(tile);
        const int chunk = progress.load(std::memory_order_relaxed);
        if (chunk != 0) {
            progress.store(0, std::memory_order_relaxed);
        }
        draw_from(chunk, input, tile, hands_[thread]);
    });

    for (Section& section : std::span(batch_.sections).first(finished_sections_)) {
        section.is_set_up.store(false, std::memory_order_relaxed);
    }
    finished_sections_ = 0;
    batch_.triangles.reset();
    for (Hand& hand : hands_) {
        hand.geometry.reset();
        hand.ready_sections = 0;
        hand.ready_chunks = 0;
        hand.ready_bounds = {};
    }
}

void Crew::set_up(int section, int thread) {
    hands_[thread].geometry.run(batch_, batch_.sections[section]);
    batch_.sections[section].is_set_up.store(true, std::memory_order_release);
}

/// Brings one tile up to date, if any is behind. They take turns in reading order.
bool Crew::draw_ahead(Hand& hand) {
    for (; hand.ready_sections < Batch::chunk_capacity &&
           batch_.sections[hand.ready_sections].is_set_up.load(std::memory_order_acquire);
         ++hand.ready_sections) {
        for (; hand.ready_chunks < batch_.sections[hand.ready_sections].end_chunk; ++hand.ready_chunks) {
            hand.ready_bounds = bounding(hand.ready_bounds, batch_.chunks[hand.ready_chunks].bounds);
        }
    }
    const Rect tiles = hand.ready_bounds.empty() ? Rect{} : batch_.bins.tiles_under(hand.ready_bounds);
    for (std::size_t turn = 0; turn < tiles.size().area(); ++turn) {
        if (!tiles.contains(hand.tile)) {
            const int row = hand.tile.y + 1;
            hand.tile = {tiles.left, row >= tiles.top && row < tiles.bottom ? row : tiles.top};
        }
        const Point tile = hand.tile;
        ++hand.tile.x;
        std::atomic<int>& progress = progress_of(tile);
        if (int chunk = progress; chunk != being_drawn && chunk < hand.ready_chunks &&
                                  progress.compare_exchange_strong(chunk, being_drawn)) {
            RenderInput input = *target_;
            input.end_chunk = hand.ready_chunks;
            draw_from(chunk, input, tile, hand);
            progress = hand.ready_chunks;
            return true;
        }
    }
    return false;
}

void Crew::draw_from(int chunk, RenderInput input, Point tile, Hand& hand) const {
    input.first_chunk = chunk;
    if (chunk > 0) {
        input.fills = {};
    }
    renderer_.draw_tile(input, tile, hand.scratch);
}

}  // namespace rr::gx
