#include "geometry/assembly.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>
#include <utility>

namespace rr::gx {
namespace {

/// Short calls are joined up to this many vertices.
constexpr int most_joined_vertices = 256;

/// Calls `visit(copy, attribute)` for each attribute that the transform reads.
void for_each_input(VertexInput& input, const Vertices& vertices, const Transform& transform, auto visit) {
    visit(input.positions, vertices.positions);
    visit(input.position_matrices, vertices.position_matrices);
    if (transform.inputs.normals) {
        visit(input.normals, vertices.normals);
    }
    if (transform.inputs.tangents) {
        visit(input.tangents, vertices.tangents);
        visit(input.binormals, vertices.binormals);
    }
    for (unsigned rest = transform.lit_channels; rest != 0; rest &= rest - 1) {
        visit(input.colors[std::countr_zero(rest)], vertices.colors[std::countr_zero(rest)]);
    }
    for (unsigned rest = transform.inputs.texcoords; rest != 0; rest &= rest - 1) {
        visit(input.texcoords[std::countr_zero(rest)], vertices.texcoords[std::countr_zero(rest)]);
    }
    for (const Coordinate& coordinate : transform.coordinates) {
        visit(input.texture_matrices[coordinate.index], vertices.texture_matrices[coordinate.index]);
    }
}

template <typename T>
void copy_run(const Attribute<T>& attribute, std::size_t first, std::size_t count, T* out) {
    const std::size_t stride = attribute.stride();
    const auto* source = static_cast<const std::byte*>(attribute.data()) + first * stride;
    if (stride == sizeof(T)) {
        std::memcpy(out, source, count * sizeof(T));
        return;
    }
    for (std::size_t i = 0; i < count; ++i, source += stride) {
        std::memcpy(&out[i], source, sizeof(T));
    }
}

template <typename T>
void copy_picks(const Attribute<T>& attribute, std::span<const std::uint32_t> picks, T* out) {
    const std::size_t stride = attribute.stride();
    const auto* source = static_cast<const std::byte*>(attribute.data());
    for (const std::uint32_t pick : picks) {
        std::memcpy(out++, source + pick * stride, sizeof(T));
    }
}

/// Room for `count` values, of which those from `used` on are zero.
template <typename T>
T* take_padded(Arena& arena, std::size_t used, std::size_t count) {
    T* const values = arena.take<T>(count);
    std::memset(static_cast<void*>(values + used), 0, (count - used) * sizeof(T));
    return values;
}

}  // namespace

IndexRange Assembler::range_of(const Indices& indices) const {
    return indices.visit([this]<typename Index>(std::span<const Index> span) {
        if constexpr (sizeof(Index) == 2) {
            return kernels_.narrow_range(span);
        } else {
            return kernels_.wide_range(span);
        }
    });
}

void Assembler::select(const DrawCall& call, std::size_t first, int count) {
    const std::size_t corners = corners_of(call.primitive);
    const std::size_t corner_count = count * corners;
    const auto list = [&](auto vertex) {
        list_corners(call.primitive, first, first + count, vertex, listed_.data());
        corners_ = std::span(listed_).first(corner_count);
    };
    if (!call.indices) {
        list([](std::size_t i) { return static_cast<std::uint32_t>(i); });
    } else if (call.primitive == list_of(call.primitive)) {
        call.indices.visit([&](auto span) { corners_ = span.subspan(first * corners, corner_count); });
    } else {
        call.indices.visit([&](auto span) { list([span](std::size_t i) { return span[i]; }); });
    }

    const IndexRange range = std::cmp_equal(count, call.shape_count) ? call.range : range_of(corners_);
    // A run of vertices is quickest to copy, unless it is far more than these shapes' share of the call's.
    picked_ = range.size() > corner_count || range.size() * call.shape_count > 2 * call.range.size() * count;
    shape_count_ = count;
    first_vertex_ = range.low;
    vertex_count_ = static_cast<int>(range.size());
    if (picked_) {
        pick_vertices();
    }
}

/// Lists the vertices that the corners name, nearly all just once, and makes the corners name those.
void Assembler::pick_vertices() {
    std::uint32_t count = 0;
    corners_.visit([&](auto span) {
        for (std::size_t corner = 0; corner < span.size(); ++corner) {
            const std::uint32_t vertex = span[corner];
            std::uint16_t& place = places_[vertex % places_.size()];
            // A place left by an earlier draw is past the end, or holds another vertex.
            picks_[count] = vertex;
            const std::uint32_t guess = std::min<std::uint32_t>(place, count);
            const std::uint32_t found = picks_[guess] == vertex ? guess : count;
            place = static_cast<std::uint16_t>(found);
            listed_[corner] = found;
            count += found == count ? 1 : 0;
        }
    });
    corners_ = std::span(listed_).first(corners_.size());
    first_vertex_ = 0;
    vertex_count_ = static_cast<int>(count);
}

bool Assembler::join(Draw& last, const DrawState& state, const DrawCall& call) {
    if (last.state != state || last.corners != corners_of(call.primitive)) {
        return false;
    }
    bool alike = true;
    for_each_input(*input_, call.vertices, *state.transform, [&](const auto* copy, const auto& attribute) {
        alike &= (copy != nullptr) == static_cast<bool>(attribute);
    });
    if (!alike) {
        return false;
    }
    if (input_->count + vertex_count_ > vertex_room_ || last.shape_count + shape_count_ > shape_room_) {
        next_calls_ = std::clamp(most_joined_vertices / std::max(vertex_count_, shape_count_), 1, 4 * calls_);
        return false;
    }
    append(last, call.vertices);
    return true;
}

Draw Assembler::make(const DrawState& state, const DrawCall& call, int first_shape, Arena& arena) {
    const int calls = std::exchange(next_calls_, 1);
    const int corners = corners_of(call.primitive);
    vertex_room_ = (calls * vertex_count_ + kernels_.lanes - 1) & -kernels_.lanes;
    shape_room_ = 0;  // Until there is memory for it.
    calls_ = 0;
    input_ = new (arena.take<VertexInput>(1)) VertexInput;
    for_each_input(*input_, call.vertices, *state.transform,
                   [&]<typename T>(T*& copy, const auto& attribute) {
                       if (attribute) {
                           copy = take_padded<T>(arena, vertex_count_, vertex_room_);
                       }
                   });
    next_index_ = take_padded<std::uint16_t>(arena, corners_.size(),
                                             (calls * shape_count_ + kernels_.lanes - 1) * corners);
    shape_room_ = calls * shape_count_;
    Draw draw{state, input_, next_index_, corners, first_shape, 0};
    append(draw, call.vertices);
    return draw;
}

void Assembler::append(Draw& draw, const Vertices& vertices) {
    const int used = input_->count;
    for_each_input(*input_, vertices, *draw.state.transform, [&](auto* copy, const auto& attribute) {
        if (copy == nullptr) {
            return;
        }
        if (picked_) {
            copy_picks(attribute, std::span(picks_).first(vertex_count_), copy + used);
        } else {
            copy_run(attribute, first_vertex_, vertex_count_, copy + used);
        }
    });
    const auto shift = static_cast<std::uint16_t>(used - first_vertex_);
    next_index_ = corners_.visit([&](auto span) {
        return std::transform(span.begin(), span.end(), next_index_,
                              [shift](auto index) { return static_cast<std::uint16_t>(index + shift); });
    });
    input_->count += vertex_count_;
    draw.shape_count += shape_count_;
    ++calls_;
}

}  // namespace rr::gx
