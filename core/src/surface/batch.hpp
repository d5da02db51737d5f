#pragma once

#include <optional>

#include <retroraster/raster/edges.hpp>
#include <retroraster/raster/surface_rasterizer.hpp>
#include <retroraster/raster/tile_bins.hpp>
#include <retroraster/unset_array.hpp>

namespace rr::raster {

inline constexpr SampleGrid surface_grid{.subpixel_bits = 4, .sample_offset = 8};

/// A triangle with a corner beyond these pixel coordinates is clipped. It is cut a margin further out, so
/// that rounding never moves a corner that its neighbour keeps.
inline constexpr float guard_low = -2000;
inline constexpr float guard_high = 6096;
inline constexpr float guard_margin = 16;
static_assert(guard_high - guard_low + 4 * guard_margin < max_pixel_extent);

struct SurfaceTriangle {
    Edges edges;
    /// The plane of its depth, or with perspective of the depth's inverse, over pixel numbers.
    float per_x;
    float per_y;
    float at_origin;
    std::int32_t draw;
    /// The range of that over the triangle, since snapping lets pixels stray outside.
    float least;
    float most;
    Bounds bounds;
};

/// What is left of a triangle within the near plane and the guard band.
struct ClippedPolygon {
    static constexpr std::size_t most_corners = 8;

    std::array<EyeVertex, most_corners> corners{};
    std::size_t count = 0;
};

ClippedPolygon clip_triangle(const std::array<EyeVertex, 3>& corners, const Projection& projection);

struct SurfaceBatch;

struct SurfaceSetupKernels {
    void (*transform)(SurfaceBatch& batch, int draw);
    void (*set_up)(SurfaceBatch& batch, int chunk);
    /// Sets up the pieces of a clipped triangle, and returns how many there are.
    std::size_t (*cut_up)(const SurfaceBatch& batch, const TriangleSource& source,
                          std::array<SurfaceTriangle, ClippedPolygon::most_corners>& pieces);
};

struct SurfaceTileKernels {
    void (*draw)(const SurfaceBatch& batch, Point tile, ImageView<float> depths, std::int32_t* ids,
                 SurfaceRasterizer::Start start);
    void (*gather)(const SurfaceBatch& batch, const Rect& area, const SurfaceTarget* behind,
                   FragmentSink& sink);
};

SurfaceSetupKernels surface_setup_kernels(Isa isa);
SurfaceTileKernels surface_tile_kernels(Isa isa);

struct SurfaceBatch {
    struct Draw : SurfaceDraw {
        std::int32_t first_vertex = 0;
        std::int32_t first_triangle = 0;
    };

    /// The triangles that survive out of TileBins::chunk_size take the first of the chunk's ids.
    struct Chunk {
        int survivors = 0;
        Rect tiles;
    };

    /// Stands in SurfaceTriangle::draw for a triangle that each tile clips for itself. Such triangles are few
    /// and large, and so their pieces need no memory.
    static constexpr std::int32_t to_be_clipped = -1;
    /// Each draw's vertices are padded to a multiple of this.
    static constexpr std::size_t vertex_group = 16;

    Isa isa;
    SurfaceSetupKernels setup_kernels;
    SurfaceTileKernels tile_kernels;

    Projection projection{};
    std::vector<Draw> draws{};
    std::int32_t vertex_count = 0;
    std::int32_t triangle_count = 0;
    std::vector<EyeVertex> vertices{};
    std::vector<Chunk> chunks{};

    int capacity = 0;  ///< Of the three below, in triangles.
    UnsetArray<std::array<SurfaceTriangle, TileBins::chunk_size>> triangles{};
    UnsetArray<TriangleSource> sources{};
    std::optional<TileBins> bins{};
    Size binned_size{};

    [[nodiscard]] SurfaceTriangle& triangle(int id) const {
        return triangles[static_cast<unsigned>(id) / TileBins::chunk_size]
                        [static_cast<unsigned>(id) % TileBins::chunk_size];
    }
};

}  // namespace rr::raster
