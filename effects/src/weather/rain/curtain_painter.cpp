#include "weather/rain/curtain_painter.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "weather/rain/curtain_painter.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

#include "atmosphere/common/lens-inl.hpp"
#include "atmosphere/fog/turbulence-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::HWY_NAMESPACE {
namespace {

using namespace atmos::HWY_NAMESPACE;

/// The folds are smooth, so they are worked out at four places along a tile's top and four along its bottom.
constexpr int fold_columns = 4;
constexpr float fold_spacing = atmos::LightTile::width / (fold_columns - 1.0F);
using Folds = std::array<float, atmos::widest_vector>;

HWY_NOINLINE void find_folds(const Curtains& curtains, const Curtain& veil, const atmos::LightTile& tile,
                             Folds& depths) {
    for (int at = 0; at < 2 * fold_columns; at += pixel_lanes) {
        const Ints node = counting_from(at);
        const Floats x = fused(hn::ConvertTo(floats, node & splat_int(fold_columns - 1)), splat(fold_spacing),
                               splat(static_cast<float>(tile.left)));
        const Floats y = hn::ConvertTo(
            floats, hn::ShiftRight<2>(node) * splat_int(atmos::LightTile::height) + splat_int(tile.top));
        const Vectors ray = unit_or(through(curtains.lens, x, y), splat(glm::vec3(0, 1, 0)));
        const Vectors cell =
            product(fused(splat(curtains.slant), ray.y, ray), splat(veil.cells)) + splat(veil.origin);
        // A veil thins, but never opens: a gap would be a dark band down a stormy sky. The mean is about 1.
        const Floats fold =
            exp2(fused(eddy_speed(*curtains.turbulence, 1, cell), splat(0.6F), splat(-0.14F)));
        // A ray that rises leaves the rain sooner.
        const Floats under = splat(curtains.headroom) /
                             fused(hn::Max(ray.y, splat(0.0F)), splat(veil.end), splat(curtains.headroom));
        store(fold * under * splat(veil.depth), &depths[at]);
    }
}

/// Between the four folds from `first` on, for the pixels from `x` rightwards.
HWY_INLINE Floats between_folds(const Folds& folds, int first, int x) {
    const Floats place = positions_from(x) * splat(1 / fold_spacing);
    Floats sum = splat(0.0F);
    for (int node = 0; node < fold_columns; ++node) {
        sum = fused(tent(place - splat(static_cast<float>(node))), splat(folds[first + node]), sum);
    }
    return sum;
}

void paint_curtains(const Curtains& curtains, atmos::LightTile& tile) {
    if (tile.farthest <= curtains.veils[0].start) {
        return;
    }
    std::array<Folds, 2> folds{};
    for (std::size_t veil = 0; veil < folds.size() && tile.farthest > curtains.veils[veil].start; ++veil) {
        find_folds(curtains, curtains.veils[veil], tile, folds[veil]);
    }
    struct VeilLanes {
        Floats depth, change, per_metre, offset;
    };
    const Vectors radiance = splat(curtains.radiance);
    for (int x = 0; x < atmos::LightTile::width; x += pixel_lanes) {
        std::array<VeilLanes, 2> veils;
        for (std::size_t i = 0; i < veils.size(); ++i) {
            const Floats top = between_folds(folds[i], 0, x);
            const float per_metre = 1 / (curtains.veils[i].end - curtains.veils[i].start);
            veils[i] = {
                top,
                (between_folds(folds[i], fold_columns, x) - top) * splat(1.0F / atmos::LightTile::height),
                splat(per_metre), splat(-curtains.veils[i].start * per_metre)};
        }
        for (std::size_t at = x; at < atmos::batch_capacity; at += atmos::LightTile::width) {
            // The first terms of the exponential's series.
            Floats dimming = splat(1.0F);
            for (VeilLanes& veil : veils) {
                dimming = fused(saturate(fused(load(tile.rays.limit, at), veil.per_metre, veil.offset)),
                                veil.depth, dimming);
                veil.depth = veil.depth + veil.change;
            }
            store(lerp(radiance, load(tile.light, at), splat(1.0F) / dimming), tile.light, at);
        }
    }
}

}  // namespace
}  // namespace rr::fx::weather::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::fx::weather {

CurtainPainter curtain_painter_for(Isa isa) {
    return RR_KERNEL_FOR(isa, paint_curtains);
}

}  // namespace rr::fx::weather
#endif
