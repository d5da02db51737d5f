#include "geometry/geometry_unit.hpp"

#include <algorithm>

namespace rr::gx {
namespace {

using raster::TileBins;

constexpr std::size_t most_vertex_floats = vertex_at::coordinates + 4 * max_texgens;

Rect bounds_of_pieces(const Batch& batch, const Shape& shape) {
    const std::size_t triangle_bytes = batch.draws[shape.draw].state.transform->planes.triangle_bytes();
    Rect bounds;
    for (std::size_t piece = 0; piece < shape.count; ++piece) {
        bounds = bounding(bounds, shape.triangles->after(piece * triangle_bytes)->bounds.rect());
    }
    return bounds;
}

/// Places the shapes from `begin` to `end`, and returns their bounds.
Rect place_in_bins(Batch& batch, int begin, int end) {
    const Shape* const shapes = batch.shapes.data();
    int left = max_efb_side;
    int top = max_efb_side;
    int right = 0;
    int bottom = 0;
    for (int index = begin; index < end; ++index) {
        const Shape shape = shapes[index];
        if (shape.count == 0) {
            batch.bins.omit(index);
            continue;
        }
        const Rect bounds =
            shape.count == 1 ? shape.triangles->bounds.rect() : bounds_of_pieces(batch, shape);
        batch.bins.place(index, bounds);
        left = std::min(left, bounds.left);
        top = std::min(top, bounds.top);
        right = std::max(right, bounds.right);
        bottom = std::max(bottom, bounds.bottom);
    }
    return {left, top, right, bottom};
}

void bin_section(Batch& batch, Section& section) {
    const Draw& last = batch.draws[section.end_draw - 1];
    const int end = last.first_shape + last.shape_count;
    section.end_chunk = TileBins::chunks_in(end);
    for (int first = batch.draws[section.first_draw].first_shape; first < end;
         first += TileBins::chunk_size) {
        const int chunk = first / TileBins::chunk_size;
        const Rect bounds = place_in_bins(batch, first, std::min(first + TileBins::chunk_size, end));
        batch.chunks[chunk].bounds = bounds.empty() ? Rect{} : bounds;
        if (!bounds.empty()) {
            batch.bins.bin(chunk, end, batch.bins.tiles_under(bounds));
        }
    }
}

}  // namespace

GeometryUnit::GeometryUnit(Isa isa)
    : transform_(vertex_kernel_for(isa)),
      setup_(setup_kernels_for(isa)),
      vertices_(make_unset_array<float>(Draw::most_vertices * most_vertex_floats)) {}

void GeometryUnit::run(Batch& batch, Section& section) {
    section.last_depth_shape = -1;
    for (int number = section.first_draw; number < section.end_draw; ++number) {
        transform(batch.draws[number]);
        setup_.set_up(batch, section, number, vertices_.get(), cursor_);
    }
    bin_section(batch, section);
}

void GeometryUnit::set_up_alone(Batch& batch) {
    Section section{.end_draw = 1};
    setup_.set_up(batch, section, 0, vertices_.get(), cursor_);
    bin_section(batch, section);
}

}  // namespace rr::gx
