#include "copy/copy_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "copy/copy_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hwy/cache_control.h>

#include <retroraster/simd/dispatch.hpp>

#include "texture/rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::gx::HWY_NAMESPACE {
namespace {

using namespace rows;

template <EfbPlane Plane>
void read_plane(const Efb& efb, int left, int right, int y, std::uint32_t* upper, std::uint32_t* lower) {
    constexpr int side = Efb::square_side;
    const hn::Repartition<std::uint64_t, WordTag> two_pixels;
    const auto quads_at = [&](Point pixel) {
        const Efb::Square& square = efb.square_at(pixel);
        return (Plane == EfbPlane::color ? square.colors.data()
                                         : reinterpret_cast<const std::uint32_t*>(square.depths.data())) +
               Efb::index_in_square(pixel);
    };
    const auto load = [&](const std::uint32_t* quads) HWY_ATTR {
        Words pixels = hn::Load(words, quads);
        if constexpr (Plane == EfbPlane::depth_as_color) {
            pixels = hn::TableLookupBytes(pixels, picking({2, 1, 0, 3})) | splat(0xFF000000);
        }
        return hn::BitCast(two_pixels, pixels);
    };
    const int next_y = y + 2 < efb.size().height ? y + 2 : y;
    for (int x = left & -side; x < right; x += side) {
        const std::uint32_t* quads = quads_at({x, y});
        // Squares lie a page or more apart, which the processor's own prefetching does not follow.
        for (int word = 0; word < 2 * side; word += 16) {
            hwy::Prefetch(quads_at({x, next_y}) + word);
        }
        for (int i = 0; i < side; i += lanes, upper += lanes, lower += lanes) {
            const auto first = load(quads + 2 * i);
            const auto second = load(quads + 2 * i + lanes);
            hn::StoreU(hn::BitCast(words, hn::ConcatEven(two_pixels, second, first)), words, upper);
            hn::StoreU(hn::BitCast(words, hn::ConcatOdd(two_pixels, second, first)), words, lower);
        }
    }
}

void read_pair(const Efb& efb, EfbPlane plane, int left, int right, int y, std::uint32_t* upper,
               std::uint32_t* lower) {
    static constexpr std::array by_plane{read_plane<EfbPlane::color>, read_plane<EfbPlane::depth>,
                                         read_plane<EfbPlane::depth_as_color>};
    by_plane[static_cast<std::size_t>(plane)](efb, left, right, y, upper, lower);
}

/// Measured: the sum wraps at 512 before it is clamped, and alpha is not filtered.
void blend_rows(const RowWeights& weights, const std::array<const std::uint32_t*, 3>& in, int width,
                std::uint32_t* out) {
    const Halves above_weight = hn::Set(halves, static_cast<std::uint16_t>(weights[0]));
    const Halves own_weight = hn::Set(halves, static_cast<std::uint16_t>(weights[1]));
    const Halves below_weight = hn::Set(halves, static_cast<std::uint16_t>(weights[2]));
    const auto blend = [&](Halves above, Halves own, Halves below) HWY_ATTR {
        const Halves sum = above * above_weight + own * own_weight + below * below_weight;
        return hn::Min(hn::ShiftRight<6>(sum) & hn::Set(halves, 511), hn::Set(halves, 255));
    };
    const auto [above_row, own_row, below_row] = in;
    const Words alpha_bits = splat(0xFF000000);
    for (int x = 0; x < width; x += lanes) {
        const Words above = hn::LoadU(words, above_row + x);
        const Words own = hn::LoadU(words, own_row + x);
        const Words below = hn::LoadU(words, below_row + x);
        const Words blended = joined(blend(red_blue(above), red_blue(own), red_blue(below)),
                                     blend(green_alpha(above), green_alpha(own), green_alpha(below)));
        hn::StoreU(hn::AndNot(alpha_bits, blended) | (own & alpha_bits), words, out + x);
    }
}

/// Dolphin's choice: the mean is rounded down, and each byte of a depth is averaged by itself.
void halve(const std::uint32_t* upper, const std::uint32_t* lower, int width, std::uint32_t* out) {
    for (int x = 0; x < width; x += lanes) {
        const Words a = evens(upper + 2 * x);
        const Words b = odds(upper + 2 * x);
        const Words c = evens(lower + 2 * x);
        const Words d = odds(lower + 2 * x);
        const Halves even_sums = red_blue(a) + red_blue(b) + red_blue(c) + red_blue(d);
        const Halves odd_sums = green_alpha(a) + green_alpha(b) + green_alpha(c) + green_alpha(d);
        hn::StoreU(joined(hn::ShiftRight<2>(even_sums), hn::ShiftRight<2>(odd_sums)), words, out + x);
    }
}

HWY_FLATTEN void select(GrayChannels gray, const std::uint32_t* in, int width, std::uint32_t* out) {
    const Words picks = picking({gray.intensity, no_channel, no_channel, gray.alpha});
    transform(in, width, out, [=](Words color) HWY_ATTR { return hn::TableLookupBytesOr0(color, picks); });
}

/// Dolphin's choice: chroma is that of the even pixel and its two neighbours, weighted 1, 2, 1.
void subsample(const std::uint32_t* in, int pairs, std::uint32_t* out) {
    for (int x = 0; x < pairs; x += lanes) {
        const Channels left = split(evens(in + 2 * x));
        const Channels even = split(odds(in + 2 * x));
        const Channels odd = split(odds(in + 2 * x + 1));
        const Words u = hn::ShiftRight<2>(left.g + even.g + even.g + odd.g + splat(2));
        const Words v = hn::ShiftRight<2>(left.b + even.b + even.b + odd.b + splat(2));
        hn::StoreU(join(even.r, u, odd.r, v), words, out + x);
    }
}

CopyKernels copy_kernels() {
    return {read_pair, blend_rows, halve, select, subsample};
}

}  // namespace
}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::gx {

CopyKernels CopyKernels::of(Isa isa) {
    return RR_KERNEL_FOR(isa, copy_kernels)();
}

}  // namespace rr::gx
#endif
