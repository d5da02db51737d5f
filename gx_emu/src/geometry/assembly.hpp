#pragma once

#include <array>
#include <cstdint>

#include <retroraster/gx/vertices.hpp>

#include "geometry/geometry_kernels.hpp"
#include "geometry/shapes.hpp"

namespace rr::gx {

/// A call to draw, whose indices are in range.
struct DrawCall {
    Primitive primitive;
    const Vertices& vertices;
    const Indices& indices;
    IndexRange range;
    std::size_t shape_count;
};

/// Takes a draw's vertices from the caller: which make up each triangle, line or point, and copies of them.
class Assembler {
public:
    explicit Assembler(Isa isa) : kernels_(index_kernels_for(isa)) {}

    /// There must be at least one index.
    [[nodiscard]] IndexRange range_of(const Indices& indices) const;

    /// Chooses `count` of the call's shapes from `first`, at most Draw::most_shapes, for the calls below.
    void select(const DrawCall& call, std::size_t first, int count);
    /// Adds them to `last`, the draw that was made last, if that is like this one and has room.
    bool join(Draw& last, const DrawState& state, const DrawCall& call);
    /// Makes a draw of them. If join() has just failed only for want of room, it leaves some for more.
    Draw make(const DrawState& state, const DrawCall& call, int first_shape, Arena& arena);

private:
    void pick_vertices();
    void append(Draw& draw, const Vertices& vertices);

    IndexKernels kernels_;

    // What is selected: the corners of some shapes, and the vertices to copy for them.
    int shape_count_ = 0;
    Indices corners_;
    std::uint32_t first_vertex_ = 0;
    int vertex_count_ = 0;
    bool picked_ = false;  ///< Whether they are those in picks_, and not a run.

    // The last draw.
    VertexInput* input_ = nullptr;
    std::uint16_t* next_index_ = nullptr;
    int vertex_room_ = 0;
    int shape_room_ = 0;
    int calls_ = 0;       ///< In it.
    int next_calls_ = 1;  ///< How many the next is to have room for.

    std::array<std::uint32_t, Draw::most_vertices> listed_;
    std::array<std::uint32_t, Draw::most_vertices> picks_;
    /// By the low bits of a vertex's index, where in picks_ it may be.
    std::array<std::uint16_t, 2048> places_{};
};

}  // namespace rr::gx
