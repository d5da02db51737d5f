// Lays PackedMaps on pixels.

#if defined(RETRORASTER_ATMOSPHERE_PACKED_MAPS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_ATMOSPHERE_PACKED_MAPS_INL
#undef RETRORASTER_ATMOSPHERE_PACKED_MAPS_INL
#else
#define RETRORASTER_ATMOSPHERE_PACKED_MAPS_INL
#endif

#include "atmosphere/geometry/patch-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {

inline constexpr hn::Repartition<std::uint16_t, decltype(floats)> channels;

/// The eight filtered channels of some pixels, 16 bits each. Block b of vector i is pixel 4 b + i's.
using PackedSums = std::array<hn::Vec<decltype(channels)>, 4>;

/// One level's part in a filtered read.
struct PackedTaps {
    std::array<RecordPlaces<PackedMaps::Texel>, 2> rows;  ///< As in TexelSquare.
    std::array<Ints, 2> weights;  ///< For each row: the left texel's in the low half, of 65535 in all.

    /// The texels are on their way when it returns.
    HWY_INLINE void aim(const PackedMaps& maps, const UvLanes& uv, Ints level, Floats weight) {
        const TexelSquare square(maps, uv, level);
        const Floats whole = weight * splat(65535.0F);
        const Floats lower = whole * square.shares[1];
        for (std::size_t row = 0; row < 2; ++row) {
            const Floats both = row == 0 ? whole - lower : lower;
            const Floats right = both * square.shares[0];
            weights[row] = round_to_int(both - right) | hn::ShiftLeft<16>(round_to_int(right));
            rows[row] = RecordPlaces<PackedMaps::Texel>(square.rows[row]);
            rows[row].prefetch(maps.texels.data());
        }
    }

    /// Albedos are squared first, so that they are filtered as light. A channel of 255 becomes 255 x 255.
    HWY_INLINE void add_to(const PackedMaps& maps, PackedSums& sums) const {
        constexpr hn::Repartition<std::uint8_t, decltype(floats)> bytes;
        alignas(16) static constexpr std::array<std::uint16_t, 8> unsquared{0, 0, 0, 255, 255, 255, 255, 255};
        const auto as_they_are = hn::LoadDup128(channels, unsquared.data());
        for (std::size_t row = 0; row < 2; ++row) {
            HWY_UNROLL(4)
            for (std::size_t first = 0; first < 4; ++first) {
                const auto texel_pairs =
                    simd::HWY_NAMESPACE::load_blocks(bytes, [&](std::size_t block) HWY_ATTR {
                        return reinterpret_cast<const std::uint8_t*>(
                            rows[row].of(4 * block + first, maps.texels.data()));
                    });
                const auto weighted = [&](auto widened, std::size_t side) HWY_ATTR {
                    const auto levels = hn::BitCast(channels, widened);
                    const auto pick =
                        hn::Set(channels, static_cast<std::uint16_t>(0x0100 + 0x0202 * (2 * first + side)));
                    return hn::MulHigh(levels * (levels | as_they_are),
                                       hn::TableLookupBytes(hn::BitCast(channels, weights[row]), pick));
                };
                sums[first] = sums[first] +
                              weighted(hn::InterleaveLower(bytes, texel_pairs, hn::Zero(bytes)), 0) +
                              weighted(hn::InterleaveUpper(bytes, texel_pairs, hn::Zero(bytes)), 1);
            }
        }
    }
};

/// `tangents` are a Mapping's, and `bend` is the map's normal.
HWY_INLINE void bend_normal(const Patch& patch, const Paint& paint, const std::array<Vectors, 2>& tangents,
                            const Vectors& bend) {
    const glm::mat3& axes = patch.tile.set->settings().from.axes;
    const Vectors normal = load(patch.tile.normal, patch.at);
    const auto on_surface = [&](const Vectors& in_eye_space) HWY_ATTR {
        const Vectors way = transformed(axes, in_eye_space);
        return unit_or(way - normal * dot(way, normal), splat(glm::vec3(0)));
    };
    const Vectors tilt = fused(on_surface(tangents[0]), bend.x, on_surface(tangents[1]) * bend.y);
    patch.put(
        unit_or(fused(tilt, splat(paint.surface.material->physical.normal_scale), normal * bend.z), normal),
        patch.tile.normal);
}

HWY_INLINE void occlude(const Patch& patch, const Paint& paint, Floats openness) {
    patch.put(
        lerp(splat(1.0F), openness, splat(unit_share(paint.surface.material->physical.occlusion_strength))),
        patch.tile.occlusion);
}

/// Patches that wait for their packed maps. Each step is a long chain of dependent instructions, and texels
/// are seldom in the cache, so a step goes over all the patches before the next.
class PackedPatches {
public:
    explicit PackedPatches(SurfaceTile& tile) : tile_(tile) {}

    /// `hits` last until the next flush().
    HWY_INLINE void add(const Patch& patch, const Paint& paint, const BoundPack& pack, const Hits& hits) {
        Waiting& waiting = waiting_[count_++];
        waiting.at = patch.at;
        waiting.own = patch.own;
        waiting.paint = &paint;
        waiting.pack = &pack;
        waiting.hits = &hits;
        if (count_ == waiting_.size()) {
            flush();
        }
    }

    HWY_NOINLINE void flush() {
        const std::span all(waiting_.data(), std::exchange(count_, 0));
        for (std::span rest = all; !rest.empty();) {
            rest = rest.subspan(map(rest));
        }
        for (Waiting& waiting : all) {
            waiting.mips = {*waiting.pack->maps, waiting.pack->rows, waiting.footprint, waiting.own};
        }
        for (Waiting& waiting : all) {
            aim(waiting);
        }
        for (Waiting& waiting : all) {
            read(waiting);
        }
        for (const Waiting& waiting : all) {
            if (waiting.pack->maps->bends) {
                bend_normal({tile_, waiting.at, waiting.own}, *waiting.paint, waiting.tangents, waiting.bend);
            }
        }
    }

private:
    struct Waiting {
        FloatMask own;
        Footprint footprint;
        std::array<Vectors, 2> tangents;
        MipChoice mips;
        std::array<PackedTaps, 2> taps;
        Vectors bend;
        std::size_t levels;
        std::size_t at;
        const Paint* paint;
        const BoundPack* pack;
        const Hits* hits;
    };

    /// Maps the first, and those after it that are of the same patch. Returns how many they are.
    [[nodiscard]] HWY_INLINE std::size_t map(std::span<Waiting> all) const {
        const Waiting& first = all.front();
        const Mapping mapping(*first.hits, *first.paint, first.own, tile_.set->settings().from.projection);
        std::size_t count = 0;
        for (; count < all.size() && all[count].hits == first.hits && all[count].paint == first.paint;
             ++count) {
            all[count].footprint = mapping.footprint;
            if (all[count].pack->maps->bends) {
                all[count].tangents = mapping.tangents(*first.hits, all[count].pack->rows);
            }
        }
        return count;
    }

    static HWY_INLINE void aim(Waiting& waiting) {
        const PackedMaps& maps = *waiting.pack->maps;
        const MipChoice& mips = waiting.mips;
        waiting.levels = mips.blends() ? 2 : 1;
        for (std::size_t level = 0; level < waiting.levels; ++level) {
            waiting.taps[level].aim(maps, mips.uv, level == 0 ? mips.finer : mips.coarser(maps),
                                    level == 0 ? splat(1.0F) - mips.share : mips.share);
        }
    }

    HWY_INLINE void read(Waiting& waiting) const {
        const Paint& paint = *waiting.paint;
        PackedSums sums;
        sums.fill(hn::Zero(channels));
        for (std::size_t level = 0; level < waiting.levels; ++level) {
            waiting.taps[level].add_to(*waiting.pack->maps, sums);
        }
        const auto words =
            simd::HWY_NAMESPACE::transposed(ints, {hn::BitCast(ints, sums[0]), hn::BitCast(ints, sums[1]),
                                                   hn::BitCast(ints, sums[2]), hn::BitCast(ints, sums[3])});
        const auto channel = [&](std::size_t which) HWY_ATTR {
            const Ints word = which % 2 == 0 ? words[which / 2] : hn::ShiftRight<16>(words[which / 2]);
            return hn::ConvertTo(floats, word & splat_int(0xFFFF)) * splat(1.0F / (255 * 255));
        };
        // The filter rounds down. To a sixteenth of a level, an even map comes out as it went in.
        const auto level = [&](std::size_t which) HWY_ATTR {
            return hn::Round(fused(channel(which), splat(16.0F * 255), splat(0.25F))) *
                   splat(1.0F / (16 * 255));
        };
        const Patch patch{tile_, waiting.at, waiting.own};
        patch.scale(Vectors{channel(0), channel(1), channel(2)}, tile_.albedo);
        occlude(patch, paint, level(3));
        patch.scale(level(6), tile_.roughness);
        patch.scale(level(7), tile_.metallic);
        const Floats x = fused(level(4), splat(2.0F), splat(-1.0F));
        const Floats y = fused(level(5), splat(2.0F), splat(-1.0F));
        waiting.bend = {x, y, hn::Sqrt(hn::Max(splat(1.0F) - fused(x, x, y * y), splat(0.0F)))};
    }

    SurfaceTile& tile_;
    std::array<Waiting, 12> waiting_;
    std::size_t count_ = 0;
};

}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
