#pragma once

#include <memory>
#include <span>

#include "atmosphere/common/columns.hpp"
#include "atmosphere/common/light.hpp"
#include "atmosphere/common/moment.hpp"

namespace rr::fx::atmos {

class ClearSky;
class FogField;

/// Air and fog from the froxels' end outwards, with the shadows that fall on them.
class FarAir {
public:
    explicit FarAir(const Workers& workers);
    ~FarAir();

    void update(const Moment& moment, const Columns& columns, const ClearSky& sky, const FogField& fog,
                const OutdoorLight& light, const Occluders& occluders);

    /// It starts at froxel_reach. Distances past its last slice read that.
    [[nodiscard]] const AirVolume& volume() const;
    /// For each column that sees the sky, at `row * stride + column`, all that lies beyond froxel_reach: the
    /// sky's colour, or the planet's. Its transmittance is that of the fog alone, for the heavens.
    [[nodiscard]] std::span<const AirCell> sky() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace rr::fx::atmos
