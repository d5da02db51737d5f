#pragma once

#include "atmosphere/geometry/surface_lamps.hpp"
#include "weather/common/wet_frame.hpp"
#include "weather/ocean/waters.hpp"
#include "weather/reflections/cube_map.hpp"
#include "weather/reflections/screen.hpp"

namespace rr::fx::weather::ocean {

/// A WaterLook in linear light.
struct Optics {
    glm::vec3 shallows{0}, deeps{0};
    glm::vec3 extinction{0};  ///< Halvings of the bed's light to a metre of depth.
    float deepening = 0;      ///< Halvings of the shallows' colour.
};

/// The ellipse of water that a hull disturbs.
struct Collar {
    FlatTransform to_circle;
    glm::vec3 center{0, 0, 0};  ///< As high as the gunwale.
    float radius = 0;           ///< Of a sphere that holds it.
    float sharpness = 1;        ///< Its narrow radius over its width.
    float height = 1;           ///< Water that is further below the gunwale begins to be clear of the hull.
};

/// What the tiles of a frame share. Places count from the eye.
struct ShadeJob {
    static constexpr std::array<float, 3> foam_spans{11, 2.6F, 0.83F};
    static constexpr std::array<float, 2> caustic_spans{4.3F, 5.9F};
    static constexpr std::array<float, 2> ring_cells{0.31F, 0.43F};
    static constexpr int ring_bits = 8;  ///< The rings' cells repeat after so many.

    [[nodiscard]] std::span<const Collar> collars() const {
        return std::span(all_collars).first(place.waters.hulls.size());
    }

    Placement place;
    const atmos::Surroundings& surroundings;
    ImageView<const float> gaps;  ///< As a FloodJob leaves them.
    atmos::Lens lens;
    float see_through = 0;
    float pixel_size = 0;  ///< Metres at a depth of 1.
    Optics sea{}, fresh{};
    glm::vec3 bed{0};
    float bed_shade = 1;  ///< It darkens with the beach in the rain.
    std::array<FlatTransform, 3> to_foam{};
    std::array<FlatTransform, 2> to_caustics{}, to_rings{};
    std::array<float, 3> foam_log_texels{};  ///< As in a PlacedLayer.
    float caustic_log_texel = 0;
    float focus = 0;  ///< How strong the caustics are.
    glm::vec3 crest_color{0};
    float per_crest_height = 0;
    float screen_share = 0;  ///< Of what the sea mirrors, as far as the wind allows.
    float rain = 0;
    float ring_phase = 0;
    float key_variance = 0;     ///< The key light's breadth, as a variance of slope.
    bool submerged = false;     ///< Whether the eye is.
    glm::vec3 murk{0};          ///< What it then sees at a distance,
    glm::vec3 murk_density{0};  ///< and the halvings to a metre.

    bool aloft = true;  ///< Whether the eye is too far over the water to see any from below.
    std::array<Collar, max_hulls> all_collars{};

    const CubeMap* sky = nullptr;
    const Screen* screen = nullptr;  ///< Null to mirror only the sky.
    std::span<const atmos::ShadowedLamp> lamps{};
};

/// All but the sky, the screen and the lamps.
ShadeJob shade_job_for(const WetFrame& frame, const Waters& waters, ImageView<const float> gaps);

}  // namespace rr::fx::weather::ocean
