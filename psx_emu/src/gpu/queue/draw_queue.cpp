#include "gpu/queue/draw_queue.hpp"

#include <algorithm>
#include <utility>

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
      isa_(execution.isa),
      set_up_triangles_(triangle_setup_for(execution.isa)),
      set_up_fine_triangles_(fine_setup_for(execution.isa)),
      renderer_(tile_renderer_for(execution.isa)),
      scheduler_(execution),
      scratch_(scheduler_.thread_count()) {}

void DrawQueue::set_target(std::optional<Size> size) {
    flush();
    if (size && !std::exchange(has_large_bins_, true)) {
        batch_.bins = raster::TileBins(max_target_size, {tile_side, tile_side}, Batch::capacity, isa_);
    }
    targets_.choose(size);
    wrap_ = size ? 0 : position_period;
    area_ = targets_.bounds();
    hazards_.set_draws_in_vram(!size);
    hazards_.set_drawing_area(area_);
}

void DrawQueue::set_drawing_area(const Rect& area) {
    if (const Rect inside = intersection(area, targets_.bounds()); inside != area_) {
        area_ = inside;
        hazards_.set_drawing_area(inside);
    }
}

void DrawQueue::set_skipped_rows(SkippedRows rows) {
    if (rows != batch_.skipped_rows) {
        flush();
        batch_.skipped_rows = rows;
    }
}

DrawQueue::Solo DrawQueue::make_way(const Material& material, const Rect& extent, const Rect& bounds,
                                    const Rect& uv) {
    const Rect texels = words_behind(material, uv);
    const Rect written = hazards_.in_vram(bounds);
    const Solo solo{
        .samples_itself = any_unwrapped(texels, [&](const Rect& part) { return overlap(part, written); }),
        .watched = is_watched(extent)};
    if (solo.any() || hazards_.will_write(texels) || hazards_.will_read(written)) {
        flush();
    }
    hazards_.add(bounds, texels);
    return solo;
}

void DrawQueue::add_fill(const Rect& area, std::uint32_t color) {
    for_each_unwrapped(area, [&](const Rect& part) {
        if (!targets_.separate()) {
            add_clear(part, color);
            return;
        }
        // A batch has one target, and this is not in it.
        const Pixel pixel = to_pixel({field<0, 8, std::uint8_t>(color), field<8, 8, std::uint8_t>(color),
                                      field<16, 8, std::uint8_t>(color)});
        const ImageView<Pixel> words = vram_to_write(area).crop(part);
        for (int y = 0; y < words.height(); ++y) {
            std::ranges::fill(words.row(y), pixel);
        }
    });
}

void DrawQueue::add_clear(const Rect& area, std::uint32_t color) {
    if (const Rect bounds = intersection(area, targets_.bounds()); !bounds.empty()) {
        const Solo solo = make_way({}, bounds, bounds, {});
        set_sprite_planes(batch_.planes[append({}, bounds)], {.position = {}, .color = color}, {});
        finish_adding(solo);
    }
}

void DrawQueue::add_depth_clear(const Rect& area) {
    // A plane that has not been made yet will start clear.
    if (const Rect bounds = intersection(area, targets_.depths().bounds()); !bounds.empty()) {
        hazards_.add_unwritten(bounds);
        append({.bits = Material::clears_depth_bit}, bounds);
        batch_.uses_depth = true;
        finish_adding({});
    }
}

ImageView<const Pixel> DrawQueue::vram_to_read(const Rect& area) {
    if (batch_.count > 0 && hazards_.will_write(area)) {
        flush();
    }
    return targets_.vram();
}

ImageView<Pixel> DrawQueue::vram_to_write(const Rect& area) {
    if (batch_.count > 0 && (hazards_.will_write(area) || hazards_.will_read(area))) {
        flush();
    }
    palettes_.note_vram_change();
    return targets_.vram();
}

ImageView<const Pixel> DrawQueue::finished_target() {
    flush();
    return targets_.pixels();
}

ImageView<const std::uint32_t> DrawQueue::finished_depths() {
    flush();
    targets_.require_depths();
    return targets_.depths();
}

void DrawQueue::flush() {
    if (batch_.count > 0) {
        draw_batch({});
    }
    palettes_.restart();
}

void DrawQueue::draw_batch(Solo solo) {
    const RenderInput input{batch_,
                            palettes_.copies(),
                            targets_.vram().data(),
                            targets_.pixels(),
                            targets_.depths(),
                            targets_.block_offsets(),
                            hazards_.bounds()};
    set_up(input.bounds);
    if (solo.watched) {
        render_watched(input, solo.samples_itself);
    } else {
        render(input, solo.samples_itself);
    }

    batch_.count = batch_.triangle_count = batch_.fine_count = 0;
    batch_.uses_depth = false;
    work_ = 0;
    hazards_.clear();
    palettes_.restart();
}

void DrawQueue::set_up(const Rect& bounds) {
    const Rect tiles = batch_.bins.tiles_under(bounds);
    // Binning alone is too little work to send to another core.
    constexpr int chunk_size = raster::TileBins::chunk_size;
    const bool worth_sharing = batch_.triangle_count + batch_.fine_count > chunk_size;
    scheduler_.for_each(
        raster::TileBins::chunks_in(batch_.count), worth_sharing, [&](int chunk, int /*thread*/) {
            const int begin = chunk * chunk_size;
            if (begin < batch_.triangle_count) {
                set_up_triangles_(batch_, begin, std::min(begin + chunk_size, batch_.triangle_count));
            }
            if (begin < batch_.fine_count) {
                set_up_fine_triangles_(batch_, begin, std::min(begin + chunk_size, batch_.fine_count));
            }
            batch_.bins.bin(chunk, batch_.count, tiles);
        });
}

void DrawQueue::render(const RenderInput& input, bool in_scanlines) {
    if (input.bounds.empty()) {
        return;
    }
    if (in_scanlines) {
        renderer_.draw_in_scanline_order(input, scratch_[0]);
        return;
    }
    const Rect tiles = batch_.bins.tiles_under(input.bounds);
    const auto draw_tile = batch_.uses_depth ? renderer_.draw_tile_with_depth : renderer_.draw_tile;
    scheduler_.for_each(
        tiles.width() * tiles.height(), work_ >= work_worth_sharing, [&](int tile, int thread) {
            draw_tile(input, tiles.origin() + Point{tile % tiles.width(), tile / tiles.width()},
                      scratch_[thread]);
        });
}

/// The primitive is drawn in the parts before and after the pixel, since it may sample the former.
void DrawQueue::render_watched(const RenderInput& input, bool in_scanlines) {
    const Point pixel = *watch_.pixel();
    const Rect& all = input.bounds;
    const auto render_part = [&](const Rect& part) {
        RenderInput limited = input;
        limited.bounds = intersection(part, all);
        render(limited, in_scanlines);
    };
    render_part({all.left, all.top, all.right, pixel.y});
    render_part({all.left, pixel.y, pixel.x, pixel.y + 1});

    raster::Bounds& bounds = batch_.primitives[0].bounds;
    const raster::Bounds clipped = std::exchange(bounds, raster::Bounds::of(Rect::at(pixel, {1, 1})));
    std::optional<Verdict> verdict = renderer_.inspect(input, pixel);
    bounds = clipped;
    const Pixel before = input.target(pixel.x, pixel.y);

    render_part({pixel.x, pixel.y, all.right, pixel.y + 1});
    render_part({all.left, pixel.y + 1, all.right, all.bottom});

    if (verdict) {
        const SkippedRows its_rows = pixel.y % 2 == 0 ? SkippedRows::even : SkippedRows::odd;
        if (!all.contains(pixel) || batch_.skipped_rows == its_rows) {
            verdict->fate = PixelFate::scissored;
        }
        watch_.note(*verdict, before, input.target(pixel.x, pixel.y));
    }
}

}  // namespace rr::psx
