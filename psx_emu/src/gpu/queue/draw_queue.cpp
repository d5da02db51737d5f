#include "gpu/queue/draw_queue.hpp"

#include <algorithm>

namespace rr::psx {
namespace {

/// Triangles and lines whose corners are further apart than this are not drawn at all.
constexpr Size max_span{1023, 511};

/// What a primitive costs before its pixels, and what a batch must cost to repay waking other threads.
constexpr int work_per_primitive = 200;
constexpr int work_worth_sharing = 60'000;

constexpr int page_side = 256;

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
    const auto [left, right] = through_window(uv.left, uv.right - 1, material.window[0]);
    const auto [top, bottom] = through_window(uv.top, uv.bottom - 1, material.window[1]);
    const int per_word = texels_per_word(depth_of(material.texels));
    return Rect{left / per_word, top, right / per_word + 1, bottom + 1}.moved(material.page_origin());
}

/// Whether a sprite's texels lie in VRAM as they do on screen.
constexpr bool lies_in_rows(const Material& material, const Rect& uv, Point uv_step) {
    const int last_word = (uv.right - 1) >> (2 - static_cast<int>(depth_of(material.texels)));
    return uv_step == Point{1, 1} && (material.window[0].keep & material.window[1].keep) == 0xFF &&
           uv.right <= page_side && uv.bottom <= page_side &&
           material.page_origin().x + last_word < vram_size.width;
}

/// From the least to the greatest of the corners' `point_of(corner)`, the greatest not included.
template <std::size_t Count, typename PointOf>
constexpr Rect extent_of(std::span<const Corner, Count> corners, PointOf point_of) {
    const Point first = point_of(corners[0]);
    Rect extent = Rect::at(first, {});
    for (std::size_t i = 1; i < Count; ++i) {
        const Point point = point_of(corners[i]);
        extent = {std::min(extent.left, point.x), std::min(extent.top, point.y),
                  std::max(extent.right, point.x), std::max(extent.bottom, point.y)};
    }
    return extent;
}

constexpr Point position_of(const Corner& corner) {
    return corner.position;
}

constexpr Point uv_of(const Corner& corner) {
    return {byte_of(corner.uv, 0), byte_of(corner.uv, 1)};
}

constexpr Rect with_far_edges(const Rect& extent) {
    return {extent.left, extent.top, extent.right + 1, extent.bottom + 1};
}

constexpr bool too_large(const Rect& extent) {
    return extent.width() > max_span.width || extent.height() > max_span.height;
}

/// Pixel positions have 11 bits, so what the offset pushes below -1024 comes back in from the other side.
constexpr Point wrap_around(const Rect& extent) {
    return {extent.left < -1024 ? 2048 : 0, extent.top < -1024 ? 2048 : 0};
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

void DrawQueue::load_palette(PaletteName name) {
    if (palettes_.full() || (hazards_.may_write(name.cells()) && hazards_.will_write(name.area()))) {
        flush();
    }
    palettes_.load(name, memory_.view());
}

inline int DrawQueue::append(const Material& material, const Rect& bounds) {
    const int index = batch_.count++;
    batch_.primitives[index] = {raster::Bounds::of(bounds), material, palettes_.offset()};
    batch_.bins.place(index, bounds);
    work_ += bounds.width() * bounds.height() + work_per_primitive;
    return index;
}

void DrawQueue::make_way(const Rect& bounds, const Rect& texels) {
    if (hazards_.will_write(texels) || hazards_.will_read(bounds)) {
        flush();
    }
    hazards_.add(bounds, texels);
}

/// Queues what the drawing area leaves of a primitive. `texel_range()` gives its texture coordinates if they
/// matter, and `describe(index)` fills in its geometry.
template <typename TexelRange, typename Describe>
inline void DrawQueue::add(const Material& material, const Rect& extent, const TexelRange& texel_range,
                           const Describe& describe) {
    const Rect bounds = intersection(extent, area_);
    if (bounds.empty()) {
        return;
    }
    bool samples_itself = false;
    const Cells texture = material.textured() ? cells_of_page(material.page, depth_of(material.texels)) : 0;
    if (!hazards_.add_if_far_apart(bounds, texture)) {
        const Rect texels = words_behind(material, texel_range());
        samples_itself = any_unwrapped(texels, [&](const Rect& part) { return overlap(part, bounds); });
        if (samples_itself) {
            flush();
        }
        make_way(bounds, texels);
    }
    describe(append(material, bounds));
    if (samples_itself || batch_.count == Batch::capacity) {
        draw_batch(samples_itself ? Order::scanlines : Order::tiles);
    }
}

void DrawQueue::add_triangle(const Material& material, std::span<const Corner, 3> corners) {
    const Rect extent = extent_of(corners, position_of);
    if (too_large(extent)) {
        return;
    }
    const Point wrap = wrap_around(extent);
    const auto texel_range = [&] { return with_far_edges(extent_of(corners, uv_of)); };
    add(material, extent.moved(wrap), texel_range, [&](int index) {
        const auto triangle = static_cast<unsigned>(batch_.triangle_count++);
        TriangleGroup& group = batch_.triangles[triangle / TriangleGroup::size];
        const unsigned lane = triangle % TriangleGroup::size;
        for (std::size_t i = 0; i < 3; ++i) {
            const Point position = corners[i].position + wrap;
            group.position[i][lane] = place<0, 16>(position.x) | place<16, 16>(position.y);
            group.color[i][lane] = corners[i].color;
            group.uv[i][lane] = corners[i].uv;
        }
        group.primitive[lane] = index;
    });
}

void DrawQueue::add_line(const Material& material, const Corner& first, const Corner& second) {
    std::array ends{first, second};
    const Rect extent = extent_of(std::span<const Corner, 2>(ends), position_of);
    if (too_large(extent)) {
        return;
    }
    const Point wrap = wrap_around(extent);
    for (Corner& end : ends) {
        end.position = end.position + wrap;
    }
    add(
        material, with_far_edges(extent.moved(wrap)), [] { return Rect{}; },
        [&](int index) {
            const LineWalk line(ends[0], ends[1]);
            batch_.edges[index] = line.edges();
            batch_.planes[index] = line.planes();
        });
}

void DrawQueue::add_sprite(Material material, const Corner& top_left, Size size, Point uv_step) {
    const Point backwards{uv_step.x < 0 ? size.width - 1 : 0, uv_step.y < 0 ? size.height - 1 : 0};
    const Rect uv = Rect::at(uv_of(top_left) - backwards, size);
    if (material.textured() && lies_in_rows(material, uv, uv_step)) {
        material.texels = in_rows(material.texels);
    }
    add(
        material, Rect::at(top_left.position, size), [&] { return uv; },
        [&](int index) { batch_.planes[index] = sprite_planes(top_left, uv_step); });
}

void DrawQueue::add_fill(const Rect& area, std::uint32_t color) {
    for_each_unwrapped(area, [&](const Rect& part) {
        if (part.empty()) {
            return;
        }
        make_way(part, {});
        batch_.planes[append({}, part)] = sprite_planes({.position = {}, .color = color}, {});
        if (batch_.count == Batch::capacity) {
            flush();
        }
    });
}

ImageView<const Pixel> DrawQueue::vram_to_read(const Rect& area) {
    if (hazards_.will_write(area)) {
        flush();
    }
    return memory_.view();
}

ImageView<Pixel> DrawQueue::vram_to_write(const Rect& area) {
    if (hazards_.will_write(area) || hazards_.will_read(area)) {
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

    constexpr int chunk_size = raster::TileBins::chunk_size;
    scheduler_.for_each(
        raster::TileBins::chunks_in(batch_.count), worth_sharing, [&](int chunk, int /*thread*/) {
            const int begin = chunk * chunk_size;
            if (begin < batch_.triangle_count) {
                set_up_triangles_(batch_, begin, std::min(begin + chunk_size, batch_.triangle_count));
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
