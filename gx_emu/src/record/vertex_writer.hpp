#pragma once

// A draw's vertices as commands: every value in line, as floats and RGBA8.

#include <cstddef>
#include <vector>

#include <retroraster/gx/vertices.hpp>

#include "registers/vertex_format.hpp"

namespace rr::gx {

inline constexpr int recorded_vertex_slot = 0;

VertexFormat recorded_format(const Vertices& vertices, int channel_count);

/// A long draw becomes several primitives that draw the same. The indices must be in range.
void append_draw(std::vector<std::byte>& commands, const VertexFormat& format, Primitive primitive,
                 const Vertices& vertices, const Indices& indices);

}  // namespace rr::gx
