#pragma once

#include <span>
#include <vector>

#include "atmosphere/sky/dome.hpp"

namespace rr::fx::atmos {

/// The stars in view, sorted by the tiles that they touch.
class StarBins {
public:
    /// With a `brightness` of 0 there are none.
    void place(const View& view, std::span<const Star> stars, const HeavensPlan& plan, float brightness);
    [[nodiscard]] std::span<const StarSpot> in(const LightTile& tile) const;

private:
    template <typename Visit>
    void for_each_tile(const StarSpot& spot, const Visit& visit) const;

    Size tiles_;
    std::vector<StarSpot> in_view_;
    std::vector<StarSpot> sorted_;
    std::vector<int> starts_;  ///< In sorted_, of each tile and of the end.
};

}  // namespace rr::fx::atmos
