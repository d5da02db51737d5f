#pragma once

#include <memory>

#include "weather/common/wet_frame.hpp"
#include "weather/wetness/scouts.hpp"

namespace rr::fx::weather {

/// What water and substance add to a SurfaceTile. Each is from 0 to 1.
struct WetPlanes {
    atmos::Values wetness;
    atmos::Values exposure;  ///< To the rain, by the rain shadow.
    atmos::Values porosity;
    atmos::Values foliage;  ///< 1 on plants, which let light through, and up to that on misted glass.
    Scouts scouts;          ///< Only if the frame has a rain shadow or probes.
};

/// Wets surfaces before they are lit.
class Wetting {
public:
    Wetting(const atmos::Workers& workers, const Execution& execution);
    ~Wetting();

    void set_ground(const Ground& ground);
    void set_bodies(std::span<const WetBody> bodies);
    /// As of the last frame. Nothing if that had no such body.
    [[nodiscard]] std::optional<BodyWetness> wetness_of(std::uint32_t id) const;
    /// Reads the rain shadow even if nothing gets wet: for the drops, or for the view of it.
    void show_rain_shadow(bool show);
    /// What keeps the rain from places in the prepared frame. Null if nothing does.
    [[nodiscard]] const atmos::Occluder* rain_shadow() const;

    [[nodiscard]] static atmos::SurfacePlanes planes();
    void prepare(const WetFrame& frame);
    /// Changes the tile's albedo, roughness and normal. Tiles come on any thread.
    void apply(atmos::SurfaceTile& tile, WetPlanes& planes) const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace rr::fx::weather
