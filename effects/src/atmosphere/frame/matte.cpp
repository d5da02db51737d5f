#include "atmosphere/frame/matte.hpp"

#include <array>
#include <bit>

#include "atmosphere/common/batch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "atmosphere/frame/matte.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

#include "atmosphere/common/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE::matte {
namespace {

constexpr hn::Repartition<std::uint8_t, decltype(ints)> bytes;
constexpr hn::Repartition<std::uint16_t, decltype(ints)> levels;
using Bytes = hn::Vec<decltype(bytes)>;
using Levels = hn::Vec<decltype(levels)>;

/// Each byte times its factor over 256. A factor of 255 changes nothing.
HWY_INLINE Bytes scaled(Bytes values, Bytes factors) {
    const auto product = [](Levels value, Levels factor)
                             HWY_ATTR { return value * (factor + hn::ShiftRight<7>(factor)); };
    const Levels low = hn::Set(levels, 0xFF);
    const Levels a = hn::BitCast(levels, values);
    const Levels b = hn::BitCast(levels, factors);
    return hn::BitCast(bytes, hn::ShiftRight<8>(product(a & low, b & low)) |
                                  hn::AndNot(low, product(hn::ShiftRight<8>(a), hn::ShiftRight<8>(b))));
}

HWY_INLINE Bytes laid(const MatteRow& matte, int x, Bytes gain, Bytes picture) {
    const Bytes own = hn::LoadU(bytes, &matte.on_black[x].r);
    const Bytes clear = hn::SaturatedSub(hn::LoadU(bytes, &matte.on_white[x].r), own);
    return hn::SaturatedAdd(scaled(own, gain), scaled(picture, clear));
}

void lay(const MatteRow& matte, OutputColors colors, Rgba8* picture, int count) {
    const int kept = std::array{8, 6, 5}[static_cast<std::size_t>(colors)];
    const Bytes top_bits = hn::Set(bytes, static_cast<std::uint8_t>(0xFF << (8 - kept)));
    const Bytes to_bottom = hn::Set(bytes, static_cast<std::uint8_t>(256 >> kept));
    for (int x = 0; x < count; x += pixel_lanes) {
        const Bytes top = laid(matte, x, hn::Set(bytes, 255), hn::LoadU(bytes, &picture[x].r)) & top_bits;
        hn::StoreU(top | scaled(top, to_bottom), bytes, &picture[x].r);
    }
}

void lay_on_sky(const MatteRow& matte, float gain, const Rgba8* undimmed, const float* limits,
                std::int32_t* picture, int count) {
    const auto level = static_cast<std::uint8_t>(255 * gain);
    const Bytes gains =
        hn::BitCast(bytes, splat_int(std::bit_cast<std::int32_t>(Rgba8{level, level, level, 255})));
    for (int x = 0; x < count; x += pixel_lanes) {
        const auto sky = hn::RebindMask(ints, hn::Abs(load(limits + x)) >= splat(endless));
        const Ints before = hn::LoadU(ints, picture + x);
        Bytes after = laid(matte, x, gains, hn::BitCast(bytes, before));
        if (undimmed != nullptr) {
            after = hn::SaturatedAdd(after, scaled(hn::LoadU(bytes, &undimmed[x].r), hn::Not(gains)));
        }
        hn::StoreU(hn::IfThenElse(sky, hn::BitCast(ints, after), before), ints, picture + x);
    }
}

}  // namespace
}  // namespace rr::fx::atmos::HWY_NAMESPACE::matte
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::fx::atmos {

MatteKernels matte_kernels_for(Isa isa) {
    return {RR_KERNEL_FOR(isa, matte::lay), RR_KERNEL_FOR(isa, matte::lay_on_sky)};
}

void Matte::reserve(Size frame) {
    const Size padded{frame.width + static_cast<int>(widest_vector), frame.height};
    if (on_black.size() != padded) {
        on_black = Image<Rgba8>(padded);
        on_white = Image<Rgba8>(padded);
    }
}

}  // namespace rr::fx::atmos
#endif
