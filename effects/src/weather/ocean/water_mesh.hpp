#pragma once

#include "atmosphere/common/moment.hpp"
#include "atmosphere/geometry/viewpoint.hpp"
#include "weather/ocean/tessellation.hpp"

namespace rr::fx::weather::ocean {

/// The rays through the centres of a viewpoint's pixels, each reaching a depth of 1.
atmos::Lens lens_of(const atmos::Viewpoint& from);

/// The triangles of the sea and the lakes, as one camera sees them.
class WaterMesh {
public:
    explicit WaterMesh(const atmos::Workers& workers);

    /// `place` counts from the viewpoint. Without a last frame to follow, the sea's triangles settle at once.
    void build(const Placement& place, const atmos::Viewpoint& from, Quality quality, bool follows);
    /// Adds them to a batch, which they outlast until the next build(). `aloft` leaves out the backs of the
    /// sea's waves.
    void add_to(raster::SurfaceRasterizer& rasterizer, const atmos::Viewpoint& from, bool aloft) const;

private:
    /// What one task makes.
    struct Patch {
        static constexpr std::size_t most_leaves = 2 * atmos::batch_capacity;
        static constexpr int most_cells = 22;  ///< Along each side of a lake's grid.
        static constexpr std::size_t most_vertices = 3 * most_leaves;

        std::array<glm::vec3, most_vertices> vertices;
        std::array<std::uint16_t, std::size_t{6} * most_cells * most_cells> indices;
        std::size_t vertex_count = 0;
        std::size_t index_count = 0;
        bool of_sea = false;
    };

    void follow_eye(const Placement& place, const atmos::Viewpoint& from, Quality quality, bool follows);
    void build_sea(const Placement& place, const Sight& sight, std::span<const Wedge> leaves,
                   Patch& patch) const;
    void build_lake(const Placement& place, const PlacedLake& lake, const atmos::Viewpoint& from,
                    Patch& patch) const;
    /// Moves the patch's vertices from their rest on the sea, or from their pixels to `lake`.
    void displace(const Placement& place, const PlacedLake* lake, const atmos::Lens& lens,
                  Patch& patch) const;

    raster::Scheduler& scheduler_;
    MeshKernels kernels_;
    Tessellation sea_;
    std::optional<glm::dvec2> sea_middle_;
    glm::dvec2 last_eye_{0, 0};
    /// Metres: the sea is only as fine as for an eye this high, which is more than a fast eye is.
    float height_ = 0;
    float pace_ = 0;     ///< Metres a frame, smoothed.
    float spacing_ = 1;  ///< Of the vertices, over their distance.
    std::vector<Patch> patches_;
    std::size_t patch_count_ = 0;
};

}  // namespace rr::fx::weather::ocean
