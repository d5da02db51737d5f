#pragma once

// The lava's textures, and the GX state that colours it with them.

#include <retroraster/classic/lava.hpp>

#include "classic/common/brush.hpp"

namespace rr::fx::heat {

/// Fills `ramp` with the colours by height. It runs on below the surface into crust, and past the top to
/// white.
void paint_lava_ramp(gx::Texture& ramp, const LavaDescription& lava);
/// Tiles. Alpha is the glow of the cracks, and intensity a signed step along the ramp.
gx::Texture make_lava_mask();

struct LavaPaint {
    const gx::Texture& ramp;
    const gx::Texture& mask;
    double time;
    float pulse;
};

/// For vertices that have only a position, from the lake's centre.
void use_lava_paint(const Brush& brush, const LavaDescription& lava, const LavaPaint& paint);

}  // namespace rr::fx::heat
