#include "gpu/queue/draw_queue.hpp"

#include <algorithm>

#include "gpu/queue/queueing.hpp"

namespace rr::psx {
namespace {

/// What a batch must cost, in pixels, to repay waking other threads.
constexpr int work_worth_sharing = 60'000;

/// The span of texture coordinates that `low` to `high` become in a window.
constexpr std::pair<int, int> through_window(int low, int high, WindowAxis window) {
    const bool unchanged = window.keep == 0xFF && low >= 0 && high < page_side;
    return unchanged ? std::pair{low, high} : std::pair<int, int>{window.force, window.force | window.keep};
}

/// The words of VRAM behind a range of texture coordinates.
constexpr Rect words_behind(const Material& material, const Rect& uv) {
    if (!material.textured()) {
        return {};
    }
    const auto [left, right] = through_window(uv.left, uv.right - 1, material.window(0));
    const auto [top, bottom] = through_window(uv.top, uv.bottom - 1, material.window(1));
    const int per_word = texels_per_word(material.depth());
    return Rect{left / per_word, top, right / per_word + 1, bottom + 1}.moved(material.page_origin());
}

}  // namespace

DrawQueue::DrawQueue(const Execution& execution)
    : batch_(execution.isa),
      set_up_triangles_(triangle_setup_for(execution.isa)),
      renderer_(tile_renderer_for(execution.isa)),
      scheduler_(execution),
      scratch_(scheduler_.thread_count()) {}

void DrawQueue::set_drawing_area(const Rect& area) {
    if (area != area_) {
        area_ = area;
        hazards_.set_drawing_area(area);
    }
}

void DrawQueue::set_skipped_rows(SkippedRows rows) {
    if (rows != batch_.skipped_rows) {
        flush();
        batch_.skipped_rows = rows;
    }
}

DrawQueue::Order DrawQueue::make_way(const Material& material, const Rect& bounds, const Rect& uv) {
    const Rect texels = words_behind(material, uv);
    const bool samples_itself =
        any_unwrapped(texels, [&](const Rect& part) { return overlap(part, bounds); });
    if (samples_itself || hazards_.will_write(texels) || hazards_.will_read(bounds)) {
        flush();
    }
    hazards_.add(bounds, texels);
    return samples_itself ? Order::scanlines : Order::tiles;
}

void DrawQueue::add_fill(const Rect& area, std::uint32_t color) {
    for_each_unwrapped(area, [&](const Rect& part) {
        if (part.empty()) {
            return;
        }
        make_way({}, part, {});
        set_sprite_planes(batch_.planes[append({}, part)], {.position = {}, .color = color}, {});
        if (batch_.count == Batch::capacity) {
            flush();
        }
    });
}

ImageView<const Pixel> DrawQueue::vram_to_read(const Rect& area) {
    if (batch_.count > 0 && hazards_.will_write(area)) {
        flush();
    }
    return memory_.view();
}

ImageView<Pixel> DrawQueue::vram_to_write(const Rect& area) {
    if (batch_.count > 0 && (hazards_.will_write(area) || hazards_.will_read(area))) {
        flush();
    }
    palettes_.note_vram_change();
    return memory_.view();
}

void DrawQueue::flush() {
    if (batch_.count > 0) {
        draw_batch(Order::tiles);
    }
    palettes_.restart();
}

void DrawQueue::draw_batch(Order order) {
    const RenderInput input{batch_, palettes_.copies(), memory_.view().data(), hazards_.bounds()};
    const Rect tiles = batch_.bins.tiles_under(input.bounds);
    const bool worth_sharing = work_ >= work_worth_sharing;

    // Binning alone is too little work to send to another core.
    constexpr int chunk_size = raster::TileBins::chunk_size;
    scheduler_.for_each(raster::TileBins::chunks_in(batch_.count), batch_.triangle_count > chunk_size,
                        [&](int chunk, int /*thread*/) {
                            const int begin = chunk * chunk_size;
                            if (begin < batch_.triangle_count) {
                                set_up_triangles_(batch_, begin,
                                                  std::min(begin + chunk_size, batch_.triangle_count));
                            }
                            batch_.bins.bin(chunk, batch_.count, tiles);
                        });

    if (order == Order::scanlines) {
        renderer_.draw_in_scanline_order(input, scratch_[0]);
    } else {
        scheduler_.for_each(tiles.width() * tiles.height(), worth_sharing, [&](int tile, int thread) {
            renderer_.draw_tile(input, tiles.origin() + Point{tile % tiles.width(), tile / tiles.width()},
                                scratch_[thread]);
        });
    }

    batch_.count = batch_.triangle_count = 0;
    work_ = 0;
    hazards_.clear();
    palettes_.restart();
}

}  // namespace rr::psx
