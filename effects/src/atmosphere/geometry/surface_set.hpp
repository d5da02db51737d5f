#pragma once

#include <span>
#include <vector>

#include "atmosphere/common/moment.hpp"
#include "atmosphere/geometry/surface_tile.hpp"
#include "atmosphere/geometry/viewpoint.hpp"
#include "kit/render/surface_rules.hpp"

namespace rr::fx::atmos {

struct BoundMap {
    const LinearTexture* texture = nullptr;  ///< Null if there is no map.
    UvRows rows{};
};

struct BoundPack {
    const PackedMaps* maps = nullptr;
    UvRows rows{};
};

/// A surface with its colours and textures converted.
struct Paint {
    Surface surface;
    std::int32_t first_vertex = 0;
    glm::vec4 color{1};
    glm::vec3 emission{0};
    bool lit = false;
    /// Normals are turned round on triangles that run clockwise if this is 1, or anticlockwise if it is -1.
    float back = 0;
    /// Packing drops alpha and a little precision. So the albedo's is packed only on a lit solid, with
    /// others.
    BoundMap map{}, emissive{};
    std::array<BoundPack, MapBundle::slots> packs{};  ///< All the other maps.
    std::size_t pack_count = 0;
};

struct alignas(16) ShadingVertex {
    float x, y, z;  ///< The normal, along the world's axes; 0 if there is none.
    Rgba8 color;
};

struct ResolveKernels {
    void (*prepare_vertices)(const Paint& paint, ShadingVertex* vertices);
    void (*list_pixels)(const raster::SurfaceTarget& target, Point corner, raster::Fragments& fragments);
    void (*resolve)(const SurfaceSet& set, const raster::Fragments& fragments, SurfaceTile& tile);
};

ResolveKernels resolve_kernels_for(Isa isa);

/// Surfaces as one view sees them. With a raster::SurfaceTarget that they were drawn into, it is a G-buffer
/// that is resolved a tile at a time, and so never leaves the cache.
class SurfaceSet {
public:
    struct Settings {
        Viewpoint from{};
        SurfacePlanes planes{};
        glm::vec3 eye{0, 0, 0};  ///< What positions count from.
        /// Colours stay as a screen shows them, for sprites.
        bool encoded = false;
    };

    explicit SurfaceSet(const Workers& workers);

    void begin(const Settings& settings);
    /// What it refers to must last until the next begin().
    void add(const Surface& surface, TextureStore& textures);
    /// Returns how many triangles may show. The calls below need it, and may come from any thread.
    std::size_t set_up();

    /// The LightTile at `corner` of the target that these were drawn into.
    void resolve(const raster::SurfaceTarget& target, Point corner, SurfaceTile& tile) const;
    /// Fragments that the rasterizer has gathered from the LightTile at `corner`.
    void resolve(const raster::Fragments& fragments, Point corner, SurfaceTile& tile) const;

    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] const raster::SurfaceRasterizer& rasterizer() const { return rasterizer_; }
    [[nodiscard]] std::span<const Paint> paints() const { return paints_; }
    [[nodiscard]] const ShadingVertex* vertices() const { return vertices_.data(); }

private:
    [[nodiscard]] Paint paint_of(const Surface& surface, TextureStore& textures) const;

    raster::Scheduler& scheduler_;
    ResolveKernels kernels_;
    raster::SurfaceRasterizer rasterizer_;
    Settings settings_;
    std::vector<Paint> paints_;
    std::vector<ShadingVertex> vertices_;
};

}  // namespace rr::fx::atmos
