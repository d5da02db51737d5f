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

/// From 0 to 65535.
inline HWY_NOINLINE Texels bilinear_texels(const LinearTexture& texture, const UvLanes& uv,
                                           Ints level_number) {
    const auto level = records_at(texture.levels.data(), level_number, all_alike(level_number));
    std::array<Ints, 2> cells;
    std::array<Floats, 2> shares;
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const Floats place = fused(uv[axis], hn::ConvertTo(floats, bits_in(level[axis])), splat(0.5F));
        cells[axis] = truncate_to_int(place);
        const Floats share = place - hn::ConvertTo(floats, cells[axis]);
        shares[axis] = texture.recipe.smooth ? share : hn::IfThenElseZero(share >= splat(0.5F), splat(1.0F));
    }
    const Ints index = bits_in(level[2]) + cells[1] * bits_in(level[3]) + cells[0];
    const auto above = records_at(texture.texels.data(), index);
    const auto below = records_at(texture.texels.data(), index + bits_in(level[3]));
    const auto channel = [&](std::size_t word, int shift) HWY_ATTR {
        const auto value = [&](Floats pair) HWY_ATTR {
            return hn::ConvertTo(floats, hn::ShiftRightSame(bits_in(pair), shift) & splat_int(0xFFFF));
        };
        return lerp(lerp(value(above[word]), value(above[word + 2]), shares[0]),
                    lerp(value(below[word]), value(below[word + 2]), shares[0]), shares[1]);
    };
    return {{channel(0, 0), channel(0, 16), channel(1, 0)}, channel(1, 16)};
}

/// From 0 to 1, with straight alpha. Any footprint is safe, but only the `wanted` lanes are right.
inline HWY_NOINLINE Texels sample(const BoundMap& map, const Footprint& footprint, FloatMask wanted) {
    const LinearTexture& texture = *map.texture;
    const auto turned = [](const UvLanes& uv, glm::vec3 row)
                            HWY_ATTR { return fused(uv[0], splat(row.x), uv[1] * splat(row.y)); };
    using raster::HWY_NAMESPACE::folded;
    const UvLanes uv{
        folded(turned(footprint.here, map.rows.u) + splat(map.rows.u.z), texture.recipe.tiling[0]),
        folded(turned(footprint.here, map.rows.v) + splat(map.rows.v.z), texture.recipe.tiling[1])};
    const auto squared_texels = [&](const UvLanes& step) HWY_ATTR {
        const Floats across = turned(step, map.rows.u * static_cast<float>(texture.levels[0].width));
        const Floats down = turned(step, map.rows.v * static_cast<float>(texture.levels[0].height));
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
    const Ints finer = index_within(level, 0, last);
    const Floats share = saturate(fused(level - hn::ConvertTo(floats, finer), splat(2.0F), splat(-1.0F)));
    Texels texels = bilinear_texels(texture, uv, finer);
    if (any(share > splat(0.0F))) {
        const Texels coarser = bilinear_texels(texture, uv, hn::Min(finer + splat_int(1), splat_int(last)));
        texels = {lerp(texels.color, coarser.color, share), lerp(texels.alpha, coarser.alpha, share)};
    }
    return {texels.color * (splat(1.0F) / hn::Max(texels.alpha, splat(1.0F))),
            texels.alpha * splat(1.0F / 65535)};
}

}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
