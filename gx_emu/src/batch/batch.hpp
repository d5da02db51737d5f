#pragma once

// Draws that wait to be done. Each points to copies of the state that it needs, so it can be done later, on
// any thread.

#include <array>
#include <atomic>
#include <cstdint>

#include <retroraster/raster/tile_bins.hpp>

#include "batch/bound_texture.hpp"
#include "batch/geometry_state.hpp"
#include "batch/pixel_state.hpp"
#include "batch/tev_program.hpp"
#include "batch/triangle_store.hpp"

namespace rr::gx {

/// Copies of a draw's vertex attributes, each packed, and filled up with zeros to whole vectors. Those that
/// the draw does not use, or the caller did not give, are null.
struct VertexInput {
    int count = 0;
    Vec3* positions = nullptr;
    Vec3* normals = nullptr;
    std::array<Rgba8*, max_channels> colors{};
    std::array<Vec2*, max_texgens> texcoords{};
    Vec3* tangents = nullptr;
    Vec3* binormals = nullptr;
    MatrixSlot* position_matrices = nullptr;
    std::array<MatrixSlot*, max_texgens> texture_matrices{};
};

/// The state that a draw's vertices and pixels go through.
struct DrawState {
    const View* view;
    const Lights* lights;
    const Transform* transform;
    const MatrixMemory* matrices;  ///< Only if vertices name their own.
    const PixelState* pixels;
    const Program* color_program;
    const Program* test_program;  ///< For tests after the TEV, if they run ahead of the colour.
    const Uniforms* uniforms;
    const BoundTextures* textures;

    /// Whether the pixels of both can go through one queue.
    [[nodiscard]] bool shades_like(const DrawState& other) const {
        return pixels == other.pixels && color_program == other.color_program &&
               test_program == other.test_program && uniforms == other.uniforms &&
               textures == other.textures && transform->planes == other.transform->planes;
    }

    bool operator==(const DrawState&) const = default;
};

/// Part of a call, or several short ones. Its vertices and indices last only until it is set up.
struct Draw {
    static constexpr int most_shapes = 2 * raster::TileBins::chunk_size;
    static constexpr int most_vertices = 3 * most_shapes;

    DrawState state;
    const VertexInput* input;
    /// For each of its shapes, the vertices at its corners. Zeros follow, for a vector of triangles.
    const std::uint16_t* indices;
    int corners;  ///< 3 for triangles, 2 for lines, 1 for points.
    int first_shape;
    int shape_count;
};

/// What became of one triangle, line or point: consecutive Triangles. It is left unset if it is in no bin.
struct Shape {
    const Triangle* triangles;
    std::uint16_t count;
    std::uint16_t draw;
};

/// TileBins::chunk_size shapes, once they are set up.
struct Chunk {
    Rect bounds;
};

/// Consecutive draws that one thread transforms, sets up and bins. It starts on a new chunk, so some numbers
/// of shapes go unused.
struct alignas(64) Section {
    int first_draw = 0;
    int end_draw = 0;

    int end_chunk = 0;
    /// The last of its shapes to leave a depth plane for frozen ones, or -1.
    int last_depth_shape = -1;
    ScreenCorners last_depth_corners{};
    std::atomic<bool> is_set_up = false;
};

/// Threads read the early part of it while the caller adds to it.
struct Batch {
    static constexpr int shape_capacity = 32768;
    static constexpr int chunk_capacity = shape_capacity / raster::TileBins::chunk_size;
    static constexpr int draw_capacity = 8192;

    Batch(Size efb_size, int side, Isa isa, int threads = 1)
        : tile_side(side), bins(efb_size, {side, side}, shape_capacity, isa), triangles(threads) {}

    int tile_side;
    UnsetArray<Draw> draws = make_unset_array<Draw>(draw_capacity);
    UnsetArray<Shape> shapes = make_unset_array<Shape>(shape_capacity);
    raster::TileBins bins;
    alignas(64) std::array<Chunk, chunk_capacity> chunks;
    std::array<Section, chunk_capacity> sections;
    TriangleStore triangles;
};

}  // namespace rr::gx
