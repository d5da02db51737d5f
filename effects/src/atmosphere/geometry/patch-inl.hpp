// The pixels of one surface within a vector.

#if defined(RETRORASTER_ATMOSPHERE_PATCH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_ATMOSPHERE_PATCH_INL
#undef RETRORASTER_ATMOSPHERE_PATCH_INL
#else
#define RETRORASTER_ATMOSPHERE_PATCH_INL
#endif

#include "atmosphere/geometry/hits-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {

/// The lanes of one surface, in one vector of a tile.
struct Patch {
    SurfaceTile& tile;
    std::size_t at;
    FloatMask own;

    HWY_INLINE void put(Floats lanes, Values& plane) const {
        store(hn::IfThenElse(own, lanes, load(plane, at)), plane, at);
    }
    HWY_INLINE void put(const Vectors& lanes, Triples& planes) const {
        store(select(own, lanes, load(planes, at)), planes, at);
    }
    HWY_INLINE void scale(Floats factor, Values& plane) const { put(load(plane, at) * factor, plane); }
    HWY_INLINE void scale(const Vectors& factor, Triples& planes) const {
        put(product(load(planes, at), factor), planes);
    }
};

}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
