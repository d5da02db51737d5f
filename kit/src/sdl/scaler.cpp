#include "sdl/scaler.hpp"

#include <algorithm>
#include <cstring>

#include <retroraster/pixel_writer.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sdl/scaler.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

HWY_BEFORE_NAMESPACE();
namespace rr::sdl::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<std::uint32_t, 16> pixels;
constexpr int pixel_lanes = hn::MaxLanes(pixels);
using Pixels = hn::Vec<decltype(pixels)>;

/// Blends each byte. Those of a pixel go in two halves, which have room for the products.
HWY_INLINE Pixels mixed(Pixels from, Pixels to, Pixels weights) {
    const hn::Repartition<std::uint16_t, decltype(pixels)> halves;
    const auto low_bytes = hn::Set(halves, 0xFF);
    const auto a = hn::BitCast(halves, from);
    const auto b = hn::BitCast(halves, to);
    const auto of_b = hn::BitCast(halves, weights);
    const auto of_a = hn::Set(halves, 256) - of_b;
    const auto rounding = hn::Set(halves, 128);
    const auto low = (a & low_bytes) * of_a + (b & low_bytes) * of_b + rounding;
    const auto high = hn::ShiftRight<8>(a) * of_a + hn::ShiftRight<8>(b) * of_b + rounding;
    return hn::BitCast(pixels, hn::ShiftRight<8>(low) | hn::AndNot(low_bytes, high));
}

void stretch_row(const std::uint32_t* row, const Scaler::Taps& taps, std::uint32_t* out) {
    const hn::RebindToSigned<decltype(pixels)> indices;
    const bool enlarging = taps.wanted >= taps.side;
    for (int x = 0; x < taps.wanted; x += pixel_lanes) {
        const auto first = hn::LoadU(indices, &taps.first[x]);
        const auto read = [&](const std::uint32_t* from) HWY_ATTR {
            if (!enlarging) {
                return hn::GatherIndex(pixels, from, first);
            }
            // A vector of the target then comes from no more than one of the picture.
            const auto offsets = hn::IndicesFromVec(pixels, first - hn::Set(indices, taps.first[x]));
            return hn::TableLookupLanes(hn::LoadU(pixels, from + taps.first[x]), offsets);
        };
        hn::StoreU(mixed(read(row), read(row + 1), hn::LoadU(pixels, &taps.weight[x])), pixels, out + x);
    }
}

void blend_rows(const std::uint32_t* upper, const std::uint32_t* lower, std::uint32_t weight, int width,
                std::uint32_t* out) {
    for (int x = 0; x < width; x += pixel_lanes) {
        hn::StoreU(mixed(hn::LoadU(pixels, upper + x), hn::LoadU(pixels, lower + x), hn::Set(pixels, weight)),
                   pixels, out + x);
    }
}

}  // namespace
}  // namespace rr::sdl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::sdl {
namespace {

/// Pixels past the end of a row that the widest vector may touch.
constexpr int row_slack = 16;

}  // namespace

void Scaler::Taps::fit(int new_side, int new_wanted) {
    if (side == new_side && wanted == new_wanted) {
        return;
    }
    side = new_side;
    wanted = new_wanted;
    first.resize(wanted + row_slack);
    weight.resize(first.size());
    const int factor = whole_factor(side, wanted);
    const std::int64_t enlarged = std::int64_t{side} * factor;
    for (int place = 0; place < std::ssize(first); ++place) {
        // In 256ths of an enlarged pixel, from the centre of the first. It never passes that of the last.
        const std::int64_t centre = (2 * std::min(place, wanted - 1) + 1) * enlarged * 128 / wanted - 128;
        const auto before = static_cast<int>(centre / 256);
        const bool on_edge = (before + 1) % factor == 0;
        first[place] = before / factor;
        weight[place] = on_edge ? static_cast<std::uint32_t>(centre % 256) * 0x10001 : 0;
    }
}

void Scaler::scale(ImageView<const Rgba8> picture, const PixelBuffer& target) {
    const int width = target.size.width;
    columns_.fit(picture.width(), width);
    rows_.fit(picture.height(), target.size.height);
    converted_.resize(picture.width() + row_slack);
    for (Row* row : {&stretched_.front(), &stretched_.back(), &blended_}) {
        row->resize(width + row_slack);
    }
    const Size one_row{picture.width(), 1};
    const PixelWriter writer({.pixels = converted_.data(), .size = one_row, .format = target.format}, one_row,
                             isa_);
    const auto stretch = RR_KERNEL_FOR(isa_, stretch_row);
    const auto blend = RR_KERNEL_FOR(isa_, blend_rows);

    std::array held{-1, -1};
    const auto stretched = [&](int y) {
        std::uint32_t* row = stretched_[y % 2].data();
        if (held[y % 2] != y) {
            held[y % 2] = y;
            writer.write_row(0, picture.row(y));
            stretch(converted_.data(), columns_, row);
        }
        return row;
    };
    for (int y = 0; y < target.size.height; ++y) {
        const std::uint32_t* row = stretched(rows_.first[y]);
        if (rows_.weight[y] != 0) {
            blend(row, stretched(rows_.first[y] + 1), rows_.weight[y], width, blended_.data());
            row = blended_.data();
        }
        std::memcpy(static_cast<std::byte*>(target.pixels) + y * target.pitch, row, width * sizeof(*row));
    }
}

}  // namespace rr::sdl
#endif
