#pragma once

#include "atmosphere/common/columns.hpp"
#include "atmosphere/common/moment.hpp"
#include "atmosphere/fog/cell_volume.hpp"

namespace rr::fx::atmos {

/// A volume and its last frame.
struct MaskHistory {
    CellVolume now;
    CellVolume before;
    int age = 0;  ///< Frames in `before`. With 0 it does not count.
};

/// How much of a light reaches each slab, by column, slab and row. A negative cell is behind a surface or
/// unlit; it repeats the cell in front, and no filter spreads it.
struct ShadowMask {
    MaskHistory gathered;
    MaskHistory filtered;  ///< By FogFilter::temporal.
    CellVolume blurred;    ///< By FogFilter::bilateral.
    /// The last of those that is in use; null if the light casts no shadow in this frame.
    const CellVolume* result = nullptr;

    void reserve(const Columns& columns, int slabs);
    void begin_frame(const Moment& moment, const Columns& columns, int slabs, bool used);
};

}  // namespace rr::fx::atmos
