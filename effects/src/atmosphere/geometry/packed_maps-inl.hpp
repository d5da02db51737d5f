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

/// Albedos are squared first, so that they are filtered as light. A channel of 255 becomes 255 x 255.
HWY_INLINE void add_packed_texels(const Mipmaps::AnyTexel* texels, const TexelSquare& square, Floats weight,
                                  PackedSums& sums) {
    constexpr hn::Repartition<std::uint8_t, decltype(floats)> bytes;
    alignas(16) static constexpr std::array<std::uint16_t, 8> unsquared{0, 0, 0, 255, 255, 255, 255, 255};
    const auto as_they_are = hn::LoadDup128(channels, unsquared.data());
    const Floats whole = weight * splat(65535.0F);
    const Floats lower = whole * square.shares[1];
    for (std::size_t row = 0; row < 2; ++row) {
        const Floats both = row == 0 ? whole - lower : lower;
        const Floats right = both * square.shares[0];
        const auto weights =
            hn::BitCast(channels, round_to_int(both - right) | hn::ShiftLeft<16>(round_to_int(right)));
        HWY_UNROLL(4)
        for (std::size_t first = 0; first < 4; ++first) {
            const auto texel_pairs = simd::HWY_NAMESPACE::load_blocks(bytes, [&](std::size_t block) HWY_ATTR {
                return reinterpret_cast<const std::uint8_t*>(square.rows[row].of(4 * block + first, texels));
            });
            const auto weighted = [&](auto widened, std::size_t side) HWY_ATTR {
                const auto levels = hn::BitCast(channels, widened);
                const auto pick =
                    hn::Set(channels, static_cast<std::uint16_t>(0x0100 + 0x0202 * (2 * first + side)));
                return hn::MulHigh(levels * (levels | as_they_are), hn::TableLookupBytes(weights, pick));
            };
            sums[first] = sums[first] +
                          weighted(hn::InterleaveLower(bytes, texel_pairs, hn::Zero(bytes)), 0) +
                          weighted(hn::InterleaveUpper(bytes, texel_pairs, hn::Zero(bytes)), 1);
        }
    }
}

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
    patch.put(lerp(splat(1.0F), openness,
                   splat(math::saturate(paint.surface.material->physical.occlusion_strength))),
              patch.tile.occlusion);
}

/// Lays on all but the normal, which it returns as the map has it.
HWY_INLINE Vectors lay_packed_maps(const Patch& patch, const Paint& paint, const MipTaps& taps) {
    PackedSums sums;
    sums.fill(hn::Zero(channels));
    for (std::size_t level = 0; level < taps.levels; ++level) {
        add_packed_texels(taps.texels, taps.squares[level],
                          level == 0 ? splat(1.0F) - taps.share : taps.share, sums);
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
        return hn::Round(fused(channel(which), splat(16.0F * 255), splat(0.25F))) * splat(1.0F / (16 * 255));
    };
    patch.scale(Vectors{channel(0), channel(1), channel(2)}, patch.tile.albedo);
    occlude(patch, paint, level(3));
    patch.scale(level(6), patch.tile.roughness);
    patch.scale(level(7), patch.tile.metallic);
    const Floats x = fused(level(4), splat(2.0F), splat(-1.0F));
    const Floats y = fused(level(5), splat(2.0F), splat(-1.0F));
    return {x, y, hn::Sqrt(hn::Max(splat(1.0F) - fused(x, x, y * y), splat(0.0F)))};
}

}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
