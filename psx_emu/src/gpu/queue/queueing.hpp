#pragma once

// The part of DrawQueue that runs for every primitive, on one thread. It is inline so that a vertex goes from
// its command words to the batch in registers.

#include <algorithm>
#include <array>

#include <retroraster/prefetch.hpp>

#include "gpu/queue/draw_queue.hpp"

namespace rr::psx {

/// In texels.
inline constexpr int page_side = 256;

/// Whether a sprite's texels lie in VRAM as they do on screen.
constexpr bool lies_in_rows(const Material& material, const Rect& uv, Point uv_step) {
    const int last_word = (uv.right - 1) >> (2 - static_cast<int>(material.depth()));
    return uv_step == Point{1, 1} && !material.has_window() && uv.right <= page_side &&
           uv.bottom <= page_side && material.page_origin().x + last_word < vram_size.width;
}

/// From the least to the greatest of the corners' `point_of(corner)`, the greatest not included.
template <std::size_t Count, typename PointOf>
constexpr Rect extent_of(const std::array<Corner, Count>& corners, PointOf point_of) {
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

/// Guessed: what the offset pushes below -1024 comes back in from the other side.
constexpr Point wrap_around(const Rect& extent, int period) {
    return {extent.left < -1024 ? period : 0, extent.top < -1024 ? period : 0};
}

/// A group has fewer cache lines than lanes, so one line for each triangle fetches a later group whole.
template <typename Group>
inline void prefetch_later_group(const Group& group, unsigned lane) {
    const auto* later = reinterpret_cast<const std::byte*>(&group + Batch::lookahead / TriangleGroup::size);
    prefetch_to_write(later + std::min(lane * cache_line, sizeof(Group) - 1));
}

inline void DrawQueue::select_palette(PaletteName name) {
    if (palettes_.name().holds(name)) {
        return;
    }
    if (palettes_.full() || (hazards_.may_write(name.cells()) && hazards_.will_write(name.area()))) {
        flush();
    }
    palettes_.load(name, targets_.vram());
}

inline int DrawQueue::append(const Material& material, const Rect& bounds) {
    constexpr int work_per_primitive = 200;
    const int index = batch_.count++;
    prefetch_to_write(&batch_.primitives[index + Batch::lookahead]);
    batch_.primitives[index] = {raster::Bounds::of(bounds), material, palettes_.offset()};
    batch_.bins.place(index, bounds);
    work_ += bounds.width() * bounds.height() + work_per_primitive;
    return index;
}

/// Queues what the drawing area leaves of a primitive. `texel_range()` gives its texture coordinates if they
/// matter, and `describe(index)` fills in its geometry.
template <typename TexelRange, typename Describe>
inline void DrawQueue::add(const Material& material, const Rect& extent, const TexelRange& texel_range,
                           const Describe& describe) {
    const Rect bounds = intersection(extent, area_);
    const Cells texture = material.textured() ? cells_of_page(material.page(), material.depth()) : 0;
    Solo solo;
    if (watch_.pixel() || bounds.empty() || !hazards_.add_if_far_apart(bounds, texture)) [[unlikely]] {
        if (bounds.empty() && !is_watched(extent)) {
            return;
        }
        solo = make_way(material, extent, bounds, texel_range());
    }
    describe(append(material, bounds));
    finish_adding(solo);
}

inline void DrawQueue::finish_adding(Solo solo) {
    if (solo.any() || batch_.count == Batch::capacity) {
        draw_batch(solo);
    }
}

inline void DrawQueue::add_triangle(Material material, const std::array<Corner, 3>& corners) {
    const Rect extent = extent_of(corners, position_of);
    if (too_large(extent)) {
        return;
    }
    material.bits |= Material::has_edges_bit;
    const Point wrap = wrap_around(extent, wrap_);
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
        prefetch_later_group(group, lane);
    });
}

inline void DrawQueue::add_line(Material material, const Corner& first, const Corner& second) {
    std::array ends{first, second};
    const Rect extent = extent_of(ends, position_of);
    if (too_large(extent)) {
        return;
    }
    material.bits |= Material::has_edges_bit;
    const Point wrap = wrap_around(extent, wrap_);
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

inline void DrawQueue::add_sprite(Material material, const Corner& top_left, Size size, Point uv_step) {
    const Point backwards{uv_step.x < 0 ? size.width - 1 : 0, uv_step.y < 0 ? size.height - 1 : 0};
    const Rect uv = Rect::at(uv_of(top_left) - backwards, size);
    if (material.textured() && lies_in_rows(material, uv, uv_step)) {
        material.bits |= place<Material::sampling_shift, 2>(Sampling::in_rows);
    }
    add(
        material, Rect::at(top_left.position, size), [&] { return uv; },
        [&](int index) {
            prefetch_to_write(&batch_.planes[index + Batch::lookahead]);
            set_sprite_planes(batch_.planes[index], top_left, uv_step);
        });
}

}  // namespace rr::psx
