#pragma once

#include <retroraster/weather/lightning.hpp>

#include "weather/common/tempest_frame.hpp"
#include "weather/lightning/bolt.hpp"
#include "weather/lightning/flash_plan.hpp"

namespace rr::fx::atmos {
class VeilBuffer;
}

namespace rr::fx::weather {

/// Draws lightning and its light. All of it goes over the finished tile, the light on surfaces too, so that
/// nothing which keeps a history ever sees it.
class FlashLight final : public atmos::Overlay {
public:
    explicit FlashLight(const atmos::Workers& workers);

    /// Until the next prepare(), there is no flash.
    void rest() { shines_ = false; }
    /// Returns whether there is anything to draw.
    bool prepare(const TempestFrame& frame, const Lightning& lightning);

    /// Whether surfaces get any light.
    [[nodiscard]] bool shines() const { return shines_; }
    /// The radiance that it gives a white surface.
    [[nodiscard]] glm::vec3 on_white() const;
    /// Only while it shines. Keeps the light on the surfaces of the tile at `corner` until that is drawn.
    /// Several calls for a tile add up. Tiles come on any thread.
    void light_tile(Point corner, const FlashedSurfaces& surfaces) const;
    /// The same for a scene that goes over the finished picture.
    void add_light(const FlashedSurfaces& surfaces, atmos::Colors& light) const {
        kernels_.light_surfaces(plan_, surfaces, &light, light);
    }

    void draw(atmos::LightTile& tile) const override;

private:
    struct KeptLight {
        atmos::Colors light;
        std::uint64_t frame = 0;
    };

    struct ShapedBolt {
        std::optional<std::uint32_t> seed;
        Bolt bolt;
    };

    [[nodiscard]] KeptLight& kept_at(Point corner) const;

    atmos::Workers workers_;
    FlashKernels kernels_;
    FlashPlan plan_;
    std::array<ShapedBolt, Lightning::max_flashes> bolts_;
    const atmos::VeilBuffer* veils_ = nullptr;
    bool shines_ = false;
    std::uint64_t frame_ = 0;
    Size tiles_;
    mutable std::vector<KeptLight> kept_;
};

}  // namespace rr::fx::weather
