#include <retroraster/raster/tile_bins.hpp>

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tile_bins.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>
#include <retroraster/simd/masks-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace rr::raster::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// A bit for each primitive of `group` that touches a column (axis 0) or row (axis 1) of tiles.
std::uint64_t touching(const TileBins::Group& group, int axis, int line) {
    const hn::CappedTag<std::int8_t, TileBins::Group::size> d;
    const auto here = hn::Set(d, static_cast<std::int8_t>(line));
    std::uint64_t apart = 0;
    for (std::size_t slot = 0; slot < TileBins::Group::size; slot += hn::Lanes(d)) {
        const auto after = hn::Load(d, &group.first[axis][slot]) > here;
        const auto before = hn::Load(d, &group.last[axis][slot]) < here;
        apart |= simd::HWY_NAMESPACE::bits_of(d, hn::Or(after, before)) << slot;
    }
    return ~apart;
}

}  // namespace
}  // namespace rr::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::raster {

TileBins::TileBins(Size target, Size tile, int capacity, Isa isa)
    : shift_{std::countr_zero(static_cast<unsigned>(tile.width)),
             std::countr_zero(static_cast<unsigned>(tile.height))},
      columns_(tiles_under(Rect::at({}, target)).right),
      chunks_(chunks_in(capacity)),
      touching_(RR_KERNEL_FOR(isa, touching)),
      groups_(chunks_ * chunk_size / Group::size + 1),
      bits_(locate(1, tiles_under(Rect::at({}, target)).bottom, 0)) {}

void TileBins::bin(int chunk, int count, const Rect& tiles) {
    const int first_group = chunk * (chunk_size / Group::size);
    const int in_chunk = std::min(count - chunk * chunk_size, chunk_size);
    const int groups = (in_chunk + Group::size - 1) / Group::size;
    const std::uint64_t in_last_group = ~std::uint64_t{0} >> (groups * Group::size - in_chunk);
    const auto bin_lines = [&](int axis, int begin, int end) {
        for (int line = begin; line < end; ++line) {
            prefetch_to_write(&bits_[locate(axis, line, chunk)]);
        }
        for (int line = begin; line < end; ++line) {
            ChunkBits& bits = bits_[locate(axis, line, chunk)];
            bits = {};
            for (int group = 0; group < groups; ++group) {
                bits.groups[group] = touching_(groups_[first_group + group], axis, line);
            }
            bits.groups[groups - 1] &= in_last_group;
        }
    };
    bin_lines(0, tiles.left, tiles.right);
    bin_lines(1, tiles.top, tiles.bottom);
}

}  // namespace rr::raster
#endif
