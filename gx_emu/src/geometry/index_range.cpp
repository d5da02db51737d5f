#include <algorithm>

#include "geometry/geometry_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/index_range.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

#include "vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::gx::HWY_NAMESPACE {
namespace {

/// The compiler vectorises this, and does far better with each target's own instructions.
template <typename Index>
HWY_INLINE IndexRange extremes_of(std::span<const Index> indices) {
    Index low = indices.front();
    Index high = low;
    for (const Index index : indices) {
        low = std::min(low, index);
        high = std::max(high, index);
    }
    return {low, high};
}

IndexRange narrow_index_range(std::span<const std::uint16_t> indices) {
    return extremes_of(indices);
}

IndexRange wide_index_range(std::span<const std::uint32_t> indices) {
    return extremes_of(indices);
}

IndexKernels index_kernels() {
    return {narrow_index_range, wide_index_range, lanes};
}

}  // namespace
}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::gx {

IndexKernels index_kernels_for(Isa isa) {
    return RR_KERNEL_FOR(isa, index_kernels)();
}

}  // namespace rr::gx
#endif
