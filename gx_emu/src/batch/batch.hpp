#pragma once

// Draws that wait to be done. Each points to copies of the state that it needs, so it can be done later, on
// any thread.

#include <array>
#include <cstdint>
#include <vector>

#include <retroraster/raster/tile_bins.hpp>

#include "batch/triangle_store.hpp"
#include "geometry/geometry_state.hpp"
#include "pixel/pixel_state.hpp"
#include "tev/program.hpp"
#include "texture/bound_texture.hpp"

namespace rr::gx {

/// Copies of a draw's vertex attributes, each packed, with room to read a whole vector at the end. Those that
/// the draw does not use, or the caller did not give, are null.
struct VertexInput {
    const Vec3* positions = nullptr;
    const Vec3* normals = nullptr;
    const Vec3* tangents = nullptr;
    const Vec3* binormals = nullptr;
    std::array<const Rgba8*, max_channels> colors{};
    std::array<const Vec2*, max_texgens> texcoords{};
    const MatrixSlot* position_matrices = nullptr;
    std::array<const MatrixSlot*, max_texgens> texture_matrices{};
    int count = 0;

    /// Kernels take at most this many vertices at once.
    static constexpr int widest_vector = 16;
};

/// The state that a draw's vertices and pixels go through.
struct DrawState {
    const View* view = nullptr;
    const Lights* lights = nullptr;
    const Transform* transform = nullptr;
    const MatrixMemory* matrices = nullptr;  ///< Only if vertices name their own.
    const PixelState* pixels = nullptr;
    const Program* color_program = nullptr;
    const Program* test_program = nullptr;  ///< For tests after the TEV, if they run ahead of the colour.
    const Uniforms* uniforms = nullptr;
    const BoundTextures* textures = nullptr;

    /// Whether the pixels of both can go through one queue.
    [[nodiscard]] bool shades_like(const DrawState& other) const {
        return pixels == other.pixels && color_program == other.color_program &&
               test_program == other.test_program && uniforms == other.uniforms &&
               textures == other.textures && transform->planes == other.transform->planes;
    }
};

struct Draw {
    DrawState state;
    const VertexInput* input;
    float* vertices;  ///< Transformed.
    /// For each of its shapes, the vertices at its corners, counted from `first_vertex`.
    const std::uint32_t* indices;
    std::uint32_t first_vertex;
    int corners;  ///< 3 for triangles, 2 for lines, 1 for points.
    int first_shape;
    int shape_count;
};

/// What became of one triangle, line or point: consecutive Triangles.
struct Shape {
    const Triangle* triangles;
    std::uint16_t count;
    std::uint16_t draw;
};

/// What one task of setup makes from TileBins::chunk_size shapes.
struct alignas(64) Chunk {
    Arena overflow;  ///< For the TriangleStore.
    Rect bounds;
    int first_draw = 0;
    /// The last of its shapes to leave a depth plane for frozen ones, or -1.
    int last_depth_shape = -1;
    Plane last_depth;
};

struct Batch {
    static constexpr int shape_capacity = 32768;
    static constexpr std::size_t draw_capacity = 8192;

    Batch(Size efb_size, int side, Isa isa)
        : tile_side(side), bins(efb_size, {side, side}, shape_capacity, isa) {}

    int tile_side;
    int shape_count = 0;
    std::vector<Draw> draws;
    std::vector<Shape> shapes = std::vector<Shape>(shape_capacity);
    std::vector<Chunk> chunks = std::vector<Chunk>(raster::TileBins::chunks_in(shape_capacity));
    TriangleStore triangles;
    raster::TileBins bins;
};

}  // namespace rr::gx
