#pragma once

#include <optional>

#include "weather/reflections/hit_light.hpp"
#include "weather/reflections/screen_kernels.hpp"

namespace rr::fx::weather {

/// Reflections for cells of 4x4 pixels. Each sends a ray over the screen every second frame, and some of
/// those that miss go on to the ray tracer.
class CoarseMirror {
public:
    /// The most that the ray tracer gets in a frame; and in one that is a cut or part of a still.
    static constexpr std::size_t most_rays = 1536;
    static constexpr std::size_t most_rays_afresh = 16384;

    explicit CoarseMirror(const atmos::Workers& workers);

    /// Forgets everything, and makes room for frames of this size.
    void restart(Size frame);
    /// Keeps a whole tile's normals and roughness for the next update(). Tiles come on any thread.
    void note(const atmos::SurfaceTile& tile);
    /// Asks for the sums that the tile at `corner` will read.
    void prefetch(Point corner) const;
    /// The tiles were noted from the viewpoint of the screen's picture.
    void update(const WetFrame& frame, const Screen& screen, const HitLight& light);

    [[nodiscard]] const CellLayers& sums() const { return sums_[current_]; }

private:
    /// One of the frame's `rounds`.
    void sample(const WetFrame& frame, const Screen& screen, const HitLight& light, std::uint32_t rounds);
    void choose_rays(std::size_t most);
    void cast_rays(std::span<const Point> cells, const WetFrame& frame, const HitLight& light,
                   float brightest);

    raster::Scheduler& scheduler_;
    ScreenKernels kernels_;
    Size cells_;
    std::vector<CellFinish> finishes_;
    CellRays rays_;
    std::vector<float> needs_by_row_;
    std::vector<Point> chosen_;
    CellLayers samples_;
    std::array<CellLayers, 2> sums_;  ///< This frame's and the last's.
    std::size_t current_ = 0;
    std::uint32_t round_ = 0;  ///< How often every row has been sampled since the restart.
    std::optional<atmos::Viewpoint> summed_from_;
};

}  // namespace rr::fx::weather
