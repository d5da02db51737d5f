// Filters a LinearTexture, one pixel to a lane.

#if defined(RETRORASTER_ATMOSPHERE_SAMPLER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_ATMOSPHERE_SAMPLER_INL
#undef RETRORASTER_ATMOSPHERE_SAMPLER_INL
#else
#define RETRORASTER_ATMOSPHERE_SAMPLER_INL
#endif

#include <retroraster/raster/attributes-inl.hpp>

#include "atmosphere/geometry/records-inl.hpp"
#include "atmosphere/geometry/surface_set.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {

using UvLanes = std::array<Floats, 2>;

/// Texture coordinates, and how they change to the next pixel across and down.
struct Footprint {
    UvLanes here, per_x, per_y;
};

struct Texels {
    Vectors color;
    Floats alpha;
};

/// Where to read a texture: in one level, and by `share` in the next.
struct MipChoice {
    UvLanes uv;  ///< From 0 to 1.
    Ints finer;
    Floats share;

    MipChoice() = default;

    /// Any footprint is safe, but only the `wanted` lanes are right.
    HWY_INLINE MipChoice(const Mipmaps& texture, const UvRows& rows, const Footprint& footprint,
                         FloatMask wanted) {
        const auto turned = [](const UvLanes& step, glm::vec3 row)
                                HWY_ATTR { return fused(step[0], splat(row.x), step[1] * splat(row.y)); };
        using raster::HWY_NAMESPACE::folded;
        uv = {folded(turned(footprint.here, rows.u) + splat(rows.u.z), texture.recipe.tiling[0]),
              folded(turned(footprint.here, rows.v) + splat(rows.v.z), texture.recipe.tiling[1])};
        const auto squared_texels = [&](const UvLanes& step) HWY_ATTR {
            const Floats across = turned(step, rows.u * static_cast<float>(texture.levels[0].width));
            const Floats down = turned(step, rows.v * static_cast<float>(texture.levels[0].height));
            return fused(across, across, down * down);
        };
        const Floats first = squared_texels(footprint.per_x);
        const Floats second = squared_texels(footprint.per_y);
        // A long footprint is read one level finer than its length asks, which keeps the ground sharp.
        const Floats size = hn::Max(hn::Min(first, second), hn::Max(first, second) * splat(0.25F));
        const int last = static_cast<int>(texture.levels.size()) - 1;
        const Floats level = hn::IfThenElseZero(
            hn::And(wanted, size > splat(1.001F)),
            hn::Min(fused(log2(size), splat(0.5F), splat(0.25F)), splat(static_cast<float>(last))));
        // Levels fade into one another over half the way between them, so most vectors read only one.
        finer = index_within(level, 0, last);
        share = saturate(fused(level - hn::ConvertTo(floats, finer), splat(2.0F), splat(-1.0F)));
    }

    [[nodiscard]] HWY_INLINE bool blends() const { return any(share > splat(0.0F)); }
    [[nodiscard]] HWY_INLINE Ints coarser(const Mipmaps& texture) const {
        return hn::Min(finer + splat_int(1), splat_int(static_cast<int>(texture.levels.size()) - 1));
    }
};

/// A bilinear footprint: the left texel of each of its rows, and the shares of the right and the lower.
struct TexelSquare {
    std::array<RecordPlaces<Mipmaps::AnyTexel>, 2> rows;
    std::array<Floats, 2> shares;

    HWY_INLINE void aim(const Mipmaps& texture, const UvLanes& uv, Ints level_number) {
        const auto level = records_at(texture.levels.data(), level_number, all_alike(level_number));
        std::array<Ints, 2> cells;
        for (std::size_t axis = 0; axis < 2; ++axis) {
            const Floats place = fused(uv[axis], hn::ConvertTo(floats, bits_in(level[axis])), splat(0.5F));
            cells[axis] = truncate_to_int(place);
            const Floats share = place - hn::ConvertTo(floats, cells[axis]);
            shares[axis] =
                texture.recipe.smooth ? share : hn::IfThenElseZero(share >= splat(0.5F), splat(1.0F));
        }
        const Ints upper = bits_in(level[2]) + cells[1] * bits_in(level[3]) + cells[0];
        rows[0] = RecordPlaces<Mipmaps::AnyTexel>(upper);
        rows[1] = RecordPlaces<Mipmaps::AnyTexel>(upper + bits_in(level[3]));
    }
};

/// A filtered read, of one level or two.
struct MipTaps {
    const Mipmaps::AnyTexel* texels;
    std::size_t levels;
    Floats share;  ///< Of the second.
    std::array<TexelSquare, 2> squares;

    /// The texels are on their way when it returns.
    HWY_INLINE void aim(const Mipmaps& texture, const void* first_texel, const MipChoice& mips) {
        texels = static_cast<const Mipmaps::AnyTexel*>(first_texel);
        levels = mips.blends() ? 2 : 1;
        share = mips.share;
        for (std::size_t level = 0; level < levels; ++level) {
            squares[level].aim(texture, mips.uv, level == 0 ? mips.finer : mips.coarser(texture));
            squares[level].rows[0].prefetch(texels);
            squares[level].rows[1].prefetch(texels);
        }
    }
};

/// Of a LinearTexture, from 0 to 65535.
HWY_INLINE Texels bilinear_texels(const Mipmaps::AnyTexel* texels, const TexelSquare& square) {
    const auto above = square.rows[0].in(texels);
    const auto below = square.rows[1].in(texels);
    const auto channel = [&](std::size_t word, int shift) HWY_ATTR {
        const auto value = [&](Floats pair) HWY_ATTR {
            return hn::ConvertTo(floats, hn::ShiftRightSame(bits_in(pair), shift) & splat_int(0xFFFF));
        };
        return lerp(lerp(value(above[word]), value(above[word + 2]), square.shares[0]),
                    lerp(value(below[word]), value(below[word + 2]), square.shares[0]), square.shares[1]);
    };
    return {{channel(0, 0), channel(0, 16), channel(1, 0)}, channel(1, 16)};
}

/// Of a LinearTexture, from 0 to 1, with straight alpha.
HWY_INLINE Texels filtered_texels(const MipTaps& taps) {
    Texels texels = bilinear_texels(taps.texels, taps.squares[0]);
    if (taps.levels > 1) {
        const Texels coarser = bilinear_texels(taps.texels, taps.squares[1]);
        texels = {lerp(texels.color, coarser.color, taps.share),
                  lerp(texels.alpha, coarser.alpha, taps.share)};
    }
    return {texels.color * (splat(1.0F) / hn::Max(texels.alpha, splat(1.0F))),
            texels.alpha * splat(1.0F / 65535)};
}

/// All the steps at once. Any footprint is safe, but only the `wanted` lanes are right.
inline HWY_NOINLINE Texels sample(const BoundMap& map, const Footprint& footprint, FloatMask wanted) {
    MipTaps taps;
    taps.aim(*map.texture, map.texture->texels.data(), {*map.texture, map.rows, footprint, wanted});
    return filtered_texels(taps);
}

}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
