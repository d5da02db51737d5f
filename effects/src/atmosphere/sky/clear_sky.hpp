#pragma once

#include <memory>

#include <retroraster/core/color.hpp>
#include <retroraster/core/image.hpp>

#include "atmosphere/common/light.hpp"
#include "atmosphere/common/moment.hpp"

namespace rr::fx::atmos {

/// Each throws Error that names the field.
void check(const Air& air);
void check(const Heavens& heavens);
void check(const Cirrus& cirrus);

class AirTables;

/// The air's tables, the sun, moon and stars, and the cirrus.
class ClearSky {
public:
    ClearSky(const Workers& workers, std::uint32_t seed);
    ~ClearSky();

    /// Returns the light as it would be with no clouds.
    OutdoorLight update(const Moment& moment);

    /// Puts cirrus behind what the veils hold, on rays that are endless. Its light has come through the air,
    /// and through the far fog's transmittance.
    void add_cirrus(const Rays& rays, const Values& through_fog, Veils& veils) const;
    /// Writes the sun, moon and stars, as they show through clear air, to the light of the tile's endless
    /// rays, and leaves the others alone. From high up it draws the sky and the planet too, since their edge
    /// is too sharp for the columns. The tile lies on the grid of tiles of the moment's view.
    void draw_heavens(LightTile& tile) const;

    [[nodiscard]] const AirTables& air() const;
    [[nodiscard]] Image<Rgba8> picture_of_table() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace rr::fx::atmos
