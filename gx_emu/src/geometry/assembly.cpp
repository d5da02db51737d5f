#include "geometry/assembly.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <span>

namespace rr::gx {
namespace {

template <typename Index>
IndexRange extremes(std::span<const Index> indices) {
    Index low = indices.front();
    Index high = low;
    for (const Index index : indices) {
        low = std::min(low, index);
        high = std::max(high, index);
    }
    return {low, high};
}

/// Copies a run of the caller's vertices, or those that a list names.
class VertexCopier {
public:
    VertexCopier(Arena& arena, std::uint32_t first, int count, const std::uint32_t* list)
        : arena_(arena), list_(list), first_(first), count_(count) {}

    template <typename T>
    const T* operator()(const Attribute<T>& attribute, bool wanted = true) const {
        if (!wanted || !attribute) {
            return nullptr;
        }
        T* const out = arena_.take<T>(count_ + VertexInput::widest_vector);
        const std::size_t stride = attribute.stride();
        const auto* source = static_cast<const std::byte*>(attribute.data());
        const std::size_t count = count_;
        if (const std::uint32_t* const list = list_) {
            for (std::size_t i = 0; i < count; ++i) {
                std::memcpy(&out[i], source + list[i] * stride, sizeof(T));
            }
        } else if (source += first_ * stride; stride == sizeof(T)) {
            std::memcpy(out, source, count * sizeof(T));
        } else {
            for (std::size_t i = 0; i < count; ++i, source += stride) {
                std::memcpy(&out[i], source, sizeof(T));
            }
        }
        std::memset(static_cast<void*>(out + count), 0, VertexInput::widest_vector * sizeof(T));
        return out;
    }

    [[nodiscard]] int count() const { return count_; }

private:
    Arena& arena_;
    const std::uint32_t* list_;
    std::uint32_t first_;
    int count_;
};

void copy_vertices(const Vertices& vertices, const Transform& transform, const VertexCopier& copy,
                   VertexInput& input) {
    input.count = copy.count();
    input.positions = copy(vertices.positions);
    input.normals = copy(vertices.normals, transform.inputs.normals);
    input.tangents = copy(vertices.tangents, transform.inputs.tangents);
    input.binormals = copy(vertices.binormals, transform.inputs.tangents);
    input.position_matrices = copy(vertices.position_matrices);
    for (int i = 0; i < max_channels; ++i) {
        input.colors[i] = copy(vertices.colors[i], ((transform.lit_channels >> i) & 1) != 0);
    }
    for (unsigned rest = transform.inputs.texcoords; rest != 0; rest &= rest - 1) {
        input.texcoords[std::countr_zero(rest)] = copy(vertices.texcoords[std::countr_zero(rest)]);
    }
    for (const Coordinate& coordinate : transform.coordinates) {
        input.texture_matrices[coordinate.index] = copy(vertices.texture_matrices[coordinate.index]);
    }
}

}  // namespace

IndexRange range_of(const Indices& indices, std::size_t count) {
    return indices ? indices.visit([](auto span) { return extremes(span); })
                   : IndexRange{0, static_cast<std::uint32_t>(count - 1)};
}

void assemble(const DrawCall& call, std::size_t first, Draw& draw, Arena& arena) {
    draw.corners = corners_of(call.primitive);
    const auto corner_count = static_cast<std::uint32_t>(draw.shape_count * draw.corners);
    const std::span corners(arena.take<std::uint32_t>(corner_count), corner_count);
    const auto list = [&](auto vertex) {
        list_corners(call.primitive, first, first + draw.shape_count, vertex, corners.data());
    };
    if (call.indices) {
        call.indices.visit(
            [&](auto span) { list([span](std::size_t i) -> std::uint32_t { return span[i]; }); });
    } else {
        list([](std::size_t i) { return static_cast<std::uint32_t>(i); });
    }

    // Shared vertices are transformed once, unless the corners are so scattered that a copy of each is less.
    const bool whole = static_cast<std::size_t>(draw.shape_count) == call.shape_count;
    const IndexRange range = whole ? call.range : extremes<std::uint32_t>(corners);
    const bool scattered = range.high - range.low >= corner_count;
    const VertexCopier copy(arena, range.low,
                            static_cast<int>(scattered ? corner_count : range.high - range.low + 1),
                            scattered ? corners.data() : nullptr);
    VertexInput& input = *new (arena.take<VertexInput>(1)) VertexInput;
    copy_vertices(call.vertices, *draw.state.transform, copy, input);
    if (scattered) {
        std::iota(corners.begin(), corners.end(), range.low);
    }

    constexpr std::size_t round = VertexInput::widest_vector;
    draw.input = &input;
    draw.vertices =
        arena.take<float>((input.count + round - 1) / round * round * draw.state.transform->vertex_floats);
    draw.indices = corners.data();
    draw.first_vertex = range.low;
}

}  // namespace rr::gx
