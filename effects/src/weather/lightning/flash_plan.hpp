#pragma once

// What the kernels know of a frame's lightning. Places are in metres from the eye, and pixels' centres are at
// whole coordinates.

#include <array>
#include <optional>
#include <span>
#include <vector>

#include <retroraster/core/isa.hpp>
#include <retroraster/kit/space.hpp>

#include "atmosphere/common/batch.hpp"
#include "atmosphere/common/grids.hpp"

namespace rr::fx::weather {

/// A piece of a bolt on the screen.
struct RibbonPiece {
    glm::vec2 from, to;
    float distance;
    float radiance;  ///< Of its core, after the fog.
    float width;     ///< Pixels from its middle at which the core has mostly gone.
    float reach;     ///< And its glow altogether.
};

/// Neighbouring pieces, and the pixels that they can light.
struct RibbonRun {
    Rect pixels;
    std::size_t first = 0, count = 0;
};

/// A spot of the wide glow round a bolt.
struct HaloSpot {
    glm::vec2 pixel;
    float per_area;  ///< 1 over the square of its radius in pixels.
    float radiance;
};

/// A channel within the clouds.
struct CloudLamp {
    glm::vec3 from, along;
    float radiance;
};

/// A bolt's trunk, for mirrors.
struct MirroredBolt {
    static constexpr int rows = 128;

    glm::vec3 foot{0, 0, 0};
    glm::vec3 toward{0, 0, -1};  ///< Level, and of length 1.
    float height = 1;
    float half_span = 1;              ///< The tangent of the angle to each side within which it shows.
    float radiance = 0;               ///< Times its width in radians.
    std::array<float, rows> sways{};  ///< Metres to the right of the foot, from there up.
};

struct FlashPlan {
    static constexpr int halo_spacing = 8;
    static constexpr float air_share = 0.2F;  ///< Of `ambient`: the radiance of deep air.

    std::vector<RibbonPiece> pieces;
    std::vector<RibbonRun> runs;
    Rect ribbon_pixels;
    std::vector<HaloSpot> spots;
    /// The light in the air, at every halo_spacing pixels. Its rows are whole vectors.
    atmos::FloatMap halo;
    float air_depth = 0;  ///< A metre: how quickly a ray gathers that light.
    float fog_depth = 0;  ///< A metre: how quickly a surface fades.

    std::vector<CloudLamp> lamps;
    float cloud_reference = 1;  ///< The usual green of the clouds' own light.
    /// If the frame has its own sky, metres up to a ceiling that stands in for the clouds.
    std::optional<float> ceiling;

    glm::vec3 way{0, 1, 0};  ///< To the light, of length 1.
    /// The radiance of a white surface: facing that way, and facing the lit sky.
    float direct = 0;
    float ambient = 0;
    /// The lit cloud, for mirrors: the way to it, its radiance, and 1 less the cosine of its radius.
    glm::vec3 to_glow{0, 1, 0};
    float sky_glow = 0;
    float glow_spread = 1;
    MirroredBolt mirrored;
};

/// A whole tile's surfaces, as far as a flash cares.
struct FlashedSurfaces {
    const atmos::Points& position;
    const atmos::Triples& normal;
    const atmos::Colors& diffuse;  ///< The albedos. They are 0 where nothing is to be lit.
    const atmos::Colors& glossy;
    const atmos::Values& roughness;
    /// These may be null. The share of the sky that shows, and how much rain can reach the place.
    const atmos::Values* openness = nullptr;
    const atmos::Values* exposure = nullptr;
    /// What they mirror already. Where that is darker than the sky, something stands in the way.
    const atmos::Colors* mirrored = nullptr;
};

/// Of the core, #DCE6FF, and of the cloud and air that it lights.
inline constexpr glm::vec3 bolt_color{0.716F, 0.791F, 1};
inline constexpr glm::vec3 bolt_glow_color{0.56F, 0.6F, 1};

struct FlashKernels {
    void (*spread_halo)(FlashPlan& plan, int row);
    /// Adds to `under`, which may be null or `light` itself.
    void (*light_surfaces)(const FlashPlan& plan, const FlashedSurfaces& surfaces, const atmos::Colors* under,
                           atmos::Colors& light);
    /// `on_surfaces` may be null. `cell_rows` is as in VeilBuffer.
    void (*draw)(const FlashPlan& plan, const atmos::Colors* on_surfaces, int cell_rows,
                 atmos::LightTile& tile);
};

FlashKernels flash_kernels_for(Isa isa);

}  // namespace rr::fx::weather
