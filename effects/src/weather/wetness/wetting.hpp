#pragma once

#include <memory>

#include "weather/lighting/wet_frame.hpp"

namespace rr::fx::weather {

/// What water and substance add to a SurfaceTile. Each is from 0 to 1.
struct WetPlanes {
    atmos::Values wetness;
    atmos::Values exposure;  ///< To the rain, by the rain shadow.
    atmos::Values porosity;
    atmos::Values foliage;  ///< 1 on plants, which let light through.
};

/// Wets surfaces before they are lit.
class Wetting {
public:
    Wetting(const atmos::Workers& workers, const Execution& execution);
    ~Wetting();

    void set_ground(const Ground& ground);
    void set_bodies(std::span<const WetBody> bodies);

    [[nodiscard]] atmos::SurfacePlanes planes() const;
    void prepare(const WetFrame& frame);
    /// Changes the tile's albedo, roughness and normal. Tiles come on any thread.
    void apply(atmos::SurfaceTile& tile, WetPlanes& planes) const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace rr::fx::weather
