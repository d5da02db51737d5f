// A processor overlaps a loop's rounds only if they are short and their branches are foreseen. So long work
// is cut into several loops over a list, which takes the place of a test in each.

#if defined(RETRORASTER_ATMOSPHERE_LIVE_VECTORS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_ATMOSPHERE_LIVE_VECTORS_INL
#undef RETRORASTER_ATMOSPHERE_LIVE_VECTORS_INL
#else
#define RETRORASTER_ATMOSPHERE_LIVE_VECTORS_INL
#endif

#include <bit>

#include "atmosphere/common/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {

/// Where those vectors of a batch start in which some lane counts.
class LiveVectors {
public:
    HWY_INLINE void add_if_any(std::size_t at, FloatMask lanes) {
        bits_ |= std::uint64_t{any(lanes)} << (at / float_lanes);
    }

    [[nodiscard]] bool empty() const { return bits_ == 0; }

    [[nodiscard]] LiveVectors begin() const { return *this; }
    static LiveVectors end() { return {}; }
    bool operator==(const LiveVectors&) const = default;
    void operator++() { bits_ &= bits_ - 1; }
    std::size_t operator*() const { return std::countr_zero(bits_) * float_lanes; }

private:
    static_assert(batch_capacity / float_lanes <= 64);

    std::uint64_t bits_ = 0;
};

}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
