// Chooses a tile's scouts.

#if defined(RETRORASTER_WEATHER_SCOUTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_WEATHER_SCOUTS_INL
#undef RETRORASTER_WEATHER_SCOUTS_INL
#else
#define RETRORASTER_WEATHER_SCOUTS_INL
#endif

#include "weather/wetness/wet_tile-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::HWY_NAMESPACE {

/// As many of a block's rows as fill a vector.
template <class Tag>
HWY_INLINE hn::Vec<Tag> load_block_rows(Tag tag, const hn::TFromD<Tag>* first, std::size_t stride) {
    if constexpr (hn::MaxLanes(Tag{}) == Scouts::block_side) {
        return hn::LoadU(tag, first);
    } else {
        constexpr hn::Half<Tag> half;
        return hn::Combine(
            tag, load_block_rows(half, first + hn::MaxLanes(half) / Scouts::block_side * stride, stride),
            load_block_rows(half, first, stride));
    }
}

template <class Tag>
HWY_INLINE void store_block_rows(hn::Vec<Tag> rows, Tag tag, hn::TFromD<Tag>* first, std::size_t stride) {
    if constexpr (hn::MaxLanes(Tag{}) == Scouts::block_side) {
        hn::StoreU(rows, tag, first);
    } else {
        constexpr hn::Half<Tag> half;
        store_block_rows(hn::LowerHalf(half, rows), half, first, stride);
        store_block_rows(hn::UpperHalf(half, rows), half,
                         first + hn::MaxLanes(half) / Scouts::block_side * stride, stride);
    }
}

/// A block, and a bit for each of its pixels that has a surface and no scout.
struct OpenBlock {
    static constexpr std::size_t area = Scouts::block_side * Scouts::block_side;

    std::uint16_t start;
    std::uint16_t left;
};

HWY_INLINE OpenBlock open_block(const WetTile& wet, Scouts::Layout layout, std::size_t start,
                                Scouts& scouts) {
    std::uint64_t bits = 0;
    for (std::size_t bit = 0; bit < OpenBlock::area; bit += float_lanes) {
        const std::size_t at = start + layout.offset_of(bit);
        bits |= simd::HWY_NAMESPACE::bits_of(
                    floats, load_block_rows(floats, &wet.kind[at], layout.stride) > splat(0.0F))
                << bit;
        store_block_rows(splat_int(0), ints, &scouts.quarters[at], layout.stride);
    }
    return {static_cast<std::uint16_t>(start), static_cast<std::uint16_t>(bits)};
}

/// What a scout stands for.
struct ScoutedDisc {
    glm::vec3 middle;
    glm::vec3 flatness;  ///< The normal, times the radius over the thickness.
    float squared_radius;
    float kind;
};

/// Gives the next scout the block's pixels that lie in its disc. Returns their bits.
HWY_INLINE unsigned claim_pixels(const WetTile& wet, Scouts::Layout layout, OpenBlock block,
                                 const ScoutedDisc& disc, Scouts& scouts) {
    alignas(64) static constexpr std::array<std::int32_t, OpenBlock::area> quarters{0, 0, 1, 1, 0, 0, 1, 1,
                                                                                    2, 2, 3, 3, 2, 2, 3, 3};
    const atmos::Points& position = wet.tile.position;
    const Ints first_quarter = splat_int(static_cast<int>(4 * scouts.position.count));
    std::uint64_t bits = 0;
    for (std::size_t bit = 0; bit < OpenBlock::area; bit += float_lanes) {
        const std::size_t at = block.start + layout.offset_of(bit);
        const auto rows = [&](const atmos::Values& plane)
                              HWY_ATTR { return load_block_rows(floats, &plane[at], layout.stride); };
        const Vectors gap =
            Vectors{rows(position.x), rows(position.y), rows(position.z)} - splat(disc.middle);
        const Floats off = dot(gap, splat(disc.flatness));
        const Floats squared = fused(gap.x, gap.x, fused(gap.y, gap.y, fused(gap.z, gap.z, off * off)));
        const FloatMask near =
            hn::And(squared <= splat(disc.squared_radius), rows(wet.kind) == splat(disc.kind));
        const auto own = hn::And(
            hn::RebindMask(ints, near),
            hn::TestBit(splat_int(block.left), splat_int(1) << hn::Iota(ints, static_cast<int>(bit))));
        const Ints known = load_block_rows(ints, &scouts.quarters[at], layout.stride);
        store_block_rows(hn::IfThenElse(own, first_quarter + hn::Load(ints, &quarters[bit]), known), ints,
                         &scouts.quarters[at], layout.stride);
        bits |= simd::HWY_NAMESPACE::bits_of(ints, own) << bit;
    }
    return static_cast<unsigned>(bits);
}

/// Blocks that need another scout go to the back of a queue, so that no step waits for the one before it.
inline HWY_NOINLINE void choose_scouts(const WetTile& wet, Scouts& scouts) {
    // In pixels' widths. The ground runs far in few rows, and a bush has no one plane.
    constexpr float radius = 56;
    constexpr float thickness = 4;
    constexpr unsigned middle_four = 0x0660;
    const atmos::SurfaceTile& tile = wet.tile;
    const Scouts::Layout layout(tile);
    std::array<OpenBlock, atmos::batch_capacity + 1> queue;
    std::size_t end = 0;
    for (std::size_t top = 0; top < wet.count; top += Scouts::block_side * layout.stride) {
        for (std::size_t start = top; start < top + layout.stride; start += Scouts::block_side) {
            queue[end] = open_block(wet, layout, start, scouts);
            end += queue[end].left != 0 ? 1 : 0;
        }
    }
    scouts.from_end = wet.job.dither_shift >= 0.5F;
    const PixelSight sight(tile);
    const float spread = radius / sight.focal;
    for (scouts.position.count = 0; scouts.position.count < end;) {
        const OpenBlock block = queue[scouts.position.count];
        const unsigned central = block.left & middle_four;
        const int bit = std::countr_zero(central != 0 ? central : block.left);
        const std::size_t at = block.start + layout.offset_of(bit);
        const glm::vec3 middle(tile.position.x[at], tile.position.y[at], tile.position.z[at]);
        const glm::vec3 face(tile.geometric_normal.x[at], tile.geometric_normal.y[at],
                             tile.geometric_normal.z[at]);
        const float squared_range =
            sight.orthographic ? 1 : glm::dot(middle - sight.origin, middle - sight.origin);
        const unsigned members =
            claim_pixels(wet, layout, block,
                         {middle, face * (radius / thickness * (1 - wet.planes.foliage[at])),
                          squared_range * spread * spread, wet.kind[at]},
                         scouts);
        scouts.members[scouts.position.count] = static_cast<std::uint16_t>(members);
        scouts.add(tile, at);
        queue[end] = {block.start, static_cast<std::uint16_t>(block.left & ~(members | 1U << bit))};
        end += queue[end].left != 0 ? 1 : 0;
    }
}

}  // namespace rr::fx::weather::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
