#pragma once

// Which of a primitive's vertices make up each of its shapes: its triangles, lines or points.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include <retroraster/gx/vertices.hpp>

namespace rr::gx {

constexpr int corners_of(Primitive primitive) {
    if (primitive == Primitive::points) {
        return 1;
    }
    return primitive == Primitive::lines || primitive == Primitive::line_strip ? 2 : 3;
}

/// The primitive that lists the same kind of shape one by one.
constexpr Primitive list_of(Primitive primitive) {
    constexpr std::array by_corners{Primitive::points, Primitive::lines, Primitive::triangles};
    return by_corners[corners_of(primitive) - 1];
}

/// How many shapes `count` vertices make.
constexpr std::size_t count_shapes(Primitive primitive, std::size_t count) {
    switch (primitive) {
    case Primitive::quads:
        return count / 4 * 2 + (count % 4 == 3 ? 1 : 0);
    case Primitive::triangle_strip:
    case Primitive::triangle_fan:
        return std::max<std::size_t>(count, 2) - 2;
    case Primitive::line_strip:
        return std::max<std::size_t>(count, 1) - 1;
    default:
        return count / corners_of(primitive);
    }
}

/// Writes the corners of shapes `first` to `end`. `vertex(i)` is the i-th vertex of the call.
template <typename VertexAt, typename Index>
void list_corners(Primitive primitive, std::size_t first, std::size_t end, VertexAt vertex, Index* out) {
    const auto each_shape = [&](auto corners_of_shape) {
        for (std::size_t shape = first; shape < end; ++shape) {
            for (const std::size_t corner : corners_of_shape(shape)) {
                *out++ = vertex(corner);
            }
        }
    };
    switch (primitive) {
    case Primitive::quads:
        each_shape([](std::size_t i) {
            return std::array{i / 2 * 4, i / 2 * 4 + 1 + i % 2, i / 2 * 4 + 2 + i % 2};
        });
        break;
    case Primitive::triangle_strip:
        each_shape([](std::size_t i) { return std::array{i, i + 1 + i % 2, i + 2 - i % 2}; });
        break;
    case Primitive::triangle_fan:
        each_shape([](std::size_t i) { return std::array{std::size_t{0}, i + 1, i + 2}; });
        break;
    case Primitive::line_strip:
        each_shape([](std::size_t i) { return std::array{i, i + 1}; });
        break;
    default:
        for (std::size_t i = first * corners_of(primitive); i < end * corners_of(primitive); ++i) {
            *out++ = vertex(i);
        }
    }
}

}  // namespace rr::gx
