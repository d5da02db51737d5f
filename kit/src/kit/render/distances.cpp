#include "kit/render/distances.hpp"

#include <algorithm>
#include <array>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kit/render/distances.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

HWY_BEFORE_NAMESPACE();
namespace rr::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

void to_distances(const DistanceCurve& curve, std::span<const std::uint32_t> stored, float* distances) {
    constexpr hn::CappedTag<float, 16> df;
    constexpr hn::RebindToSigned<decltype(df)> di;
    constexpr hn::RebindToUnsigned<decltype(df)> du;
    constexpr std::size_t width = hn::MaxLanes(df);
    const auto convert = [&, held = curve](const std::uint32_t* from, float* to) HWY_ATTR {
        const auto steps =
            hn::ConvertTo(df, hn::Set(di, std::int32_t{empty_depth}) - hn::BitCast(di, hn::LoadU(du, from)));
        const auto distance = (hn::Set(df, held.top) + hn::Set(df, held.top_step) * steps) /
                              (hn::Set(df, held.bottom) + hn::Set(df, held.bottom_step) * steps);
        const auto nowhere = hn::Set(df, std::numeric_limits<float>::infinity());
        hn::StoreU(hn::IfThenElse(steps > hn::Zero(df), distance, nowhere), df, to);
    };
    const std::size_t whole = stored.size() / width * width;
    for (std::size_t first = 0; first < whole; first += width) {
        convert(&stored[first], distances + first);
    }
    std::array<std::uint32_t, width> rest{};
    std::array<float, width> converted;
    std::ranges::copy(stored.subspan(whole), rest.begin());
    convert(rest.data(), converted.data());
    std::copy_n(converted.begin(), stored.size() - whole, distances + whole);
}

}  // namespace
}  // namespace rr::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr {

DistanceKernel distance_kernel_for(Isa isa) {
    return RR_KERNEL_FOR(isa, to_distances);
}

}  // namespace rr
#endif
