#pragma once

#include <vector>

#include <retroraster/psx/gte.hpp>

#include "scenes/ps1_courtyard/render/composer.hpp"
#include "scenes/ps1_courtyard/world/bake.hpp"

namespace gallery::courtyard {

/// All that stands still, in light that is baked and yet flickers.
class Buildings {
public:
    Buildings(const Site& site, rr::Isa isa);

    void add_to(Composer& composer, float time, const Settings& settings);

private:
    std::vector<Chunk> chunks_;
    psx::Gte gte_;
    std::vector<rr::Rgb8> lit_;  ///< These have room for the largest chunk.
    std::vector<rr::Rgba8> colors_;
};

}  // namespace gallery::courtyard
