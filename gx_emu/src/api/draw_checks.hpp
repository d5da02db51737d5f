#pragma once

// What only a draw can check: that the parts of the state agree with each other and with the vertices.

#include <cstdint>

#include <retroraster/gx/state.hpp>
#include <retroraster/gx/vertices.hpp>

namespace rr::gx {

/// What a state asks of each draw. The masks have a bit for each index.
struct Needs {
    unsigned texture_units = 0;
    unsigned texgens = 0;  ///< Those whose coordinates reach a pixel.
    unsigned normal_lit_channels = 0;
};

/// Throws Error if a stage or a texgen uses something that the state does not make.
Needs needs_of(const State& state);

/// Throws Error unless the textures and the vertices supply what is needed. Textures can change while the
/// state does not, so this is for every draw.
void check_needs(const Needs& needs, const State& state, const Vertices& vertices);

/// Throws Error if the draw is wrong whatever the state. It does not read the indices.
void check_arrays(Primitive primitive, const Vertices& vertices, const Indices& indices);
/// Throws Error if an index names no vertex.
void check_indices(const Indices& indices, std::size_t vertex_count);

}  // namespace rr::gx
