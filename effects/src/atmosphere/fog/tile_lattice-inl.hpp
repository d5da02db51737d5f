// Some of a LightTile's pixels, from which the rest are interpolated.

#if defined(RETRORASTER_ATMOSPHERE_TILE_LATTICE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_ATMOSPHERE_TILE_LATTICE_INL
#undef RETRORASTER_ATMOSPHERE_TILE_LATTICE_INL
#else
#define RETRORASTER_ATMOSPHERE_TILE_LATTICE_INL
#endif

#include <algorithm>

#include "atmosphere/common/grids-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {

/// A lattice has a node at every `pitch` pixels of a tile's side, and at the last.
constexpr int lattice_nodes(int side, int pitch) {
    return (side - 2) / pitch + 2;
}

/// Interpolates values at the nodes of a lattice over the tile.
HWY_NOINLINE inline void spread_lattice(const Values& nodes, int pitch, Values& pixels) {
    const int across = lattice_nodes(LightTile::width, pitch);
    const int down = lattice_nodes(LightTile::height, pitch);
    const auto stride = static_cast<float>(pitch);
    for (int x = 0; x < LightTile::width; x += static_cast<int>(float_lanes)) {
        const Floats place = hn::Iota(floats, static_cast<float>(x));
        const Ints node = hn::Min(truncate_to_int(place * splat(1 / stride)), splat_int(across - 2));
        const Floats start = hn::ConvertTo(floats, node) * splat(stride);
        const Floats share = (place - start) / hn::Min(splat(stride), splat(LightTile::width - 1.0F) - start);
        const auto along = [&](int row) HWY_ATTR {
            const auto [left, right] = gather_pairs(&nodes[row * across], hn::ShiftLeft<2>(node));
            return lerp(hn::BitCast(floats, left), hn::BitCast(floats, right), share);
        };
        Floats above = along(0);
        store(above, pixels, x);
        for (int row = 1; row < down; ++row) {
            const Floats below = along(row);
            const int top = (row - 1) * pitch;
            const int height = std::min(pitch, LightTile::height - 1 - top);
            for (int y = 1; y <= height; ++y) {
                store(lerp(above, below, splat(static_cast<float>(y) / static_cast<float>(height))), pixels,
                      (top + y) * LightTile::width + x);
            }
            above = below;
        }
    }
}

}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
