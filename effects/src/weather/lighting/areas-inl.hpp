// Rectangular lights, by linearly transformed cosines.

#if defined(RETRORASTER_WEATHER_AREAS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_WEATHER_AREAS_INL
#undef RETRORASTER_WEATHER_AREAS_INL
#else
#define RETRORASTER_WEATHER_AREAS_INL
#endif

#include "atmosphere/fog/lamp_light-inl.hpp"
#include "weather/lighting/light_sources.hpp"
#include "weather/lighting/lobes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::HWY_NAMESPACE {

/// One side's part of Lambert's formula for a polygon: the angle that it spans, times the z of its plane's
/// normal. The ends may have any length.
HWY_INLINE Floats side_integral(const Vectors& from, const Vectors& to) {
    const Vectors normal = cross(from, to);
    const Floats squared = fused_dot(normal, normal) + splat(1e-30F);
    const Floats sine = hn::Sqrt(squared);
    const Floats cosine = fused_dot(from, to);
    const Floats sum = sine + hn::Abs(cosine);
    const Floats inverse = splat(1.0F) / (sine * sum);
    const Floats share = squared * inverse;
    // A fit to atan(share / (1 - share)), within 0.0001. The sides of a panel that is small or edge-on
    // nearly cancel.
    Floats series = splat(5.948297F);
    for (const float term :
         {-27.889813F, 49.652703F, -40.468412F, 14.436502F, -3.050278F, 0.950563F, 0.991147F, 1.0F}) {
        series = fused(series, share, splat(term));
    }
    const Floats acute = series * share;
    return normal.z * inverse * sum *
           hn::IfThenElse(cosine < splat(0.0F), splat(std::numbers::pi_v<float>) - acute, acute);
}

/// A parallelogram for each lane, as seen from the origin.
struct Panels {
    Vectors center, right, up;

    /// How far the highest corner is above the middle.
    [[nodiscard]] HWY_INLINE Floats half_height() const { return hn::Abs(right.z) + hn::Abs(up.z); }
};

/// What lies below the horizon is cut off, and a fifth side runs along it.
HWY_INLINE Floats clipped_integral(const std::array<Vectors, 5>& corners) {
    Vectors sets = splat(glm::vec3(0));
    Vectors rises = sets;
    Floats sum = splat(0.0F);
    for (std::size_t side = 0; side < 4; ++side) {
        const Vectors& from = corners[side];
        const Vectors& to = corners[side + 1];
        const FloatMask from_under = from.z < splat(0.0F);
        const FloatMask to_under = to.z < splat(0.0F);
        const Vectors crossing = lerp(from, to, from.z / (from.z - to.z));
        sets = select(hn::AndNot(from_under, to_under), crossing, sets);
        rises = select(hn::AndNot(to_under, from_under), crossing, rises);
        sum = sum + hn::IfThenZeroElse(
                        hn::And(from_under, to_under),
                        side_integral(select(from_under, crossing, from), select(to_under, crossing, to)));
    }
    return sum + side_integral(sets, rises);
}

inline HWY_NOINLINE Floats exact_share(const Panels& panels, FloatMask wanted) {
    const Vectors left = panels.center - panels.right;
    const Vectors right = panels.center + panels.right;
    const std::array corners{left - panels.up, left + panels.up, right + panels.up, right - panels.up,
                             left - panels.up};
    const Floats lowest = hn::Min(hn::Min(corners[0].z, corners[1].z), hn::Min(corners[2].z, corners[3].z));
    Floats sum = splat(0.0F);
    if (any(hn::And(wanted, lowest < splat(0.0F)))) {
        sum = clipped_integral(corners);
    } else {
        for (std::size_t side = 0; side < 4; ++side) {
            sum = sum + side_integral(corners[side], corners[side + 1]);
        }
    }
    return hn::Abs(sum) * splat(0.5F * std::numbers::inv_pi_v<float>);
}

/// The share of a cosine lobe round z that the panels cover, in the lanes that are `wanted`; 0 in the others.
/// Most panels look small, and for those the integrand's series about their middle is a fifth of the work.
inline HWY_NOINLINE Floats covered_share(const Panels& panels, FloatMask wanted) {
    // Of the square of the half diagonal over the distance.
    constexpr float small = 0.08F;
    constexpr float large = 0.13F;
    const auto& [center, right, up] = panels;
    const Floats half_height = panels.half_height();
    const Floats top = center.z + half_height;
    wanted = hn::And(wanted, top > splat(0.0F));
    const Floats nearness = splat(1.0F) / (fused_dot(center, center) + splat(1e-18F));
    const Floats size = (fused_dot(right, right) + fused_dot(up, up)) * nearness;
    const Floats right_off = fused_dot(right, center) * nearness;
    const Floats up_off = fused_dot(up, center) * nearness;
    const Floats curve = fused(fused(right_off, right_off, up_off * up_off), splat(4.0F),
                               hn::NegMulAdd(size, splat(2.0F / 3), splat(1.0F)));
    const Floats lean = fused(right_off, right.z, up_off * up.z) * splat(4.0F / 3);
    // The mean of the heights that are above 0, as if they were spread evenly.
    const Floats risen = saturate(top / fused(half_height, splat(2.0F), splat(1e-18F)));
    const Floats height = hn::Max(center.z, top * splat(0.5F)) * risen;
    const Floats facing = hn::Abs(fused_dot(cross(right, up), center)) * nearness;
    Floats share = hn::Max(hn::NegMulAdd(lean, risen * risen, height * curve), splat(0.0F)) * nearness *
                   facing * splat(4 * std::numbers::inv_pi_v<float>);

    const FloatMask near = hn::And(wanted, size > splat(small));
    if (any(near)) {
        const Floats exact = exact_share(panels, near);
        const Floats mixed = lerp(share, exact, (size - splat(small)) * splat(1 / (large - small)));
        share = hn::IfThenElse(near, hn::IfThenElse(size < splat(large), mixed, exact), share);
    }
    return hn::IfThenElseZero(wanted, share);
}

/// For each pixel, the matrix that turns its lobe into a cosine, from its own axes. y stays as it is.
struct LobeMatrices {
    atmos::Values xx, xz, zx, zz;

    [[nodiscard]] HWY_INLINE Vectors turned(std::size_t at, const Vectors& way) const {
        return {fused(load(xx, at), way.x, load(xz, at) * way.z), way.y,
                fused(load(zx, at), way.x, load(zz, at) * way.z)};
    }
};

inline HWY_NOINLINE void look_up_matrices(const Receiver& receiver, std::size_t at, LobeMatrices& matrices) {
    const Floats width = load(receiver.response.width, at);
    const Floats sine = load(receiver.response.view_sine, at);
    const Floats cosine = load(receiver.response.view_cosine, at);
    const CellPlace across = CellPlace::clamped(lobe_node(width), lobe_table_side);
    const CellPlace down = CellPlace::clamped(lobe_node(cosine), lobe_table_side);
    const RecordPlaces<CosineFit> places(down.cell * splat_int(lobe_table_side) + across.cell);
    const Floats zero = splat(0.0F);
    std::array fit{zero, zero, zero, zero};
    for (int corner = 0; corner < 4; ++corner) {
        const auto node = places.in(&receiver.tables.fits[corner / 2 * lobe_table_side + corner % 2]);
        const Floats weight = (corner % 2 == 1 ? across.fraction : splat(1.0F) - across.fraction) *
                              (corner / 2 == 1 ? down.fraction : splat(1.0F) - down.fraction);
        for (std::size_t i = 0; i < fit.size(); ++i) {
            fit[i] = fused(node[i], weight, fit[i]);
        }
    }
    const Floats scale = cosine + width;
    const auto store_row = [&](Floats by_x, Floats by_z, atmos::Values& x, atmos::Values& z) HWY_ATTR {
        store(hn::NegMulAdd(by_z, sine, by_x * cosine), x, at);
        store(fused(by_z, cosine, by_x * sine), z, at);
    };
    store_row(fit[0] * scale, fit[1] * scale * width, matrices.xx, matrices.xz);
    store_row(fit[2] * scale * width, fit[3] * scale * width, matrices.zx, matrices.zz);
}

/// It eases with the distance from the light's nearest point, and is 0 behind it.
HWY_INLINE Floats area_window(const PlacedArea& area, const Vectors& to_center) {
    const auto beyond = [&](glm::vec3 axis, float half) HWY_ATTR {
        return hn::Max(hn::Abs(fused_dot(to_center, splat(axis))) - splat(half), splat(0.0F));
    };
    const Vectors gap{beyond(area.along, area.half_size.x), beyond(area.across, area.half_size.y),
                      fused_dot(to_center, splat(-area.axis))};
    // The wall that it is set in would flicker between the two sides.
    constexpr float clearance = 2e-3F;
    return hn::IfThenElseZero(gap.z > splat(clearance), lamp_window(area, fused_dot(gap, gap)));
}

/// `matrices` are looked up as they are needed: bit i of `known` is for vector i.
inline HWY_NOINLINE void add_area(const Receiver& receiver, const PlacedArea& placed, LobeMatrices& matrices,
                                  std::uint64_t& known, atmos::Colors& light) {
    static_assert(atmos::batch_capacity / float_lanes <= 64);
    const PlacedArea area = placed;  // No store can change a copy, so it is read once.
    const Response& response = receiver.response;
    for (std::size_t at = 0; at < response.count; at += float_lanes) {
        const Vectors to_center = splat(area.position) - load(receiver.tile.position, at);
        const Floats window = area_window(area, to_center) * load(response.lit, at);
        const FloatMask reached = window > splat(0.0F);
        if (!any(reached)) {
            continue;
        }
        const std::uint64_t bit = std::uint64_t{1} << (at / float_lanes);
        if ((known & bit) == 0) {
            look_up_matrices(receiver, at, matrices);
            known |= bit;
        }
        const auto local = [&](const Vectors& way)
                               HWY_ATTR { return on_surface(response, receiver.tile.normal, at, way); };
        Panels panels{local(to_center), local(splat(area.right)), local(splat(area.up))};
        Vectors sum = load(response.diffuse_albedo, at) * covered_share(panels, reached);

        // The fitted lobe reaches below the surface, so a light that sinks there is faded out.
        const Floats risen = saturate(panels.center.z / (panels.half_height() + splat(1e-6F)) + splat(1.0F));
        const Panels turned{matrices.turned(at, panels.center), matrices.turned(at, panels.right),
                            matrices.turned(at, panels.up)};
        sum = fused(load(response.glossy_albedo, at),
                    covered_share(turned, hn::And(reached, risen > splat(0.0F))) * risen, sum);
        if (response.any_leaf) {
            // A parallelogram turned about the origin covers what it did of the opposite lobe.
            panels.center = panels.center * splat(-1.0F);
            sum = fused(load(response.through, at),
                        covered_share(panels, hn::And(reached, load(response.leaf, at) > splat(0.0F))), sum);
        }
        const Vectors before = load(light, at);
        store(select(reached, fused(product(sum, splat(area.color)), window, before), before), light, at);
    }
}

}  // namespace rr::fx::weather::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
