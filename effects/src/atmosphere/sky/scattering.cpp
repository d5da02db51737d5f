// Integrates light along rays through the whole air, and reads the tables that are made of such rays.

#include <array>
#include <cstddef>

#include "atmosphere/sky/air_model.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "atmosphere/sky/scattering.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>
#include <retroraster/simd/transpose-inl.hpp>

#include "atmosphere/common/grids-inl.hpp"
#include "atmosphere/sky/air-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {
namespace {

/// Interpolates a table whose cells are whole vectors of four floats. Each lane's cell is blended as it lies
/// in memory, and only the results are turned into lanes.
template <typename Cell>
class CellBlend {
public:
    HWY_INLINE CellBlend(const Cell* cells, Size size, Floats x, Floats y) {
        const CellPlace across = CellPlace::clamped(x, size.width);
        const CellPlace down = CellPlace::clamped(y, size.height);
        std::array<std::int32_t, float_lanes> indices;
        std::array<float, float_lanes> rights;
        std::array<float, float_lanes> downs;
        hn::StoreU(down.cell * splat_int(size.width) + across.cell, ints, indices.data());
        store(across.fraction, rights.data());
        store(down.fraction, downs.data());
        const hn::CappedTag<float, 8> part;
        for (std::size_t lane = 0; lane < float_lanes; ++lane) {
            const auto* const upper = reinterpret_cast<const float*>(cells + indices[lane]);
            const auto right = hn::Set(part, rights[lane]);
            const auto along = [&](const float* left) HWY_ATTR {
                const auto first = hn::LoadU(part, left);
                return hn::MulAdd(hn::LoadU(part, left + cell_floats) - first, right, first);
            };
            for (std::size_t at = 0; at < cell_floats; at += hn::MaxLanes(part)) {
                const auto top = along(upper + at);
                const auto bottom = along(upper + at + cell_floats * size.width);
                hn::StoreU(hn::MulAdd(bottom - top, hn::Set(part, downs[lane]), top), part,
                           &blended_[lane][at]);
            }
        }
    }

    struct Record {
        Vectors color;
        Floats fourth;
    };

    /// That at a byte offset in the cell.
    [[nodiscard]] HWY_INLINE Record record(std::size_t offset) const {
        const auto [red, green, blue, fourth] = simd::HWY_NAMESPACE::load_records(
            floats, [&](std::size_t lane) HWY_ATTR { return &blended_[lane][offset / sizeof(float)]; });
        return {{red, green, blue}, fourth};
    }

private:
    static constexpr std::size_t cell_floats = sizeof(Cell) / sizeof(float);

    std::array<std::array<float, cell_floats>, float_lanes> blended_;
};

HWY_INLINE Floats root_or_zero(Floats value) {
    return hn::Sqrt(hn::Max(value, splat(0.0F)));
}

struct LightInAir {
    Vectors direct, scattered;
};

/// `over_horizon` is the sine of the light's elevation less that of the horizon's.
HWY_NOINLINE void read_light(const LightTable& table, const Floats& altitude, const Floats& over_horizon,
                             LightInAir& light) {
    const Floats root = hn::CopySign(hn::Sqrt(hn::Abs(over_horizon)), over_horizon);
    const CellBlend cell(table.cells.data(), {LightTable::width, LightTable::height},
                         fused(root, splat(LightTable::columns_a_root), splat(LightTable::horizon_column)),
                         hn::Sqrt(altitude * splat(1 / air_top)) * splat(LightTable::height - 1.0F));
    // The planet's shadow has a penumbra as wide as the sun.
    const Floats risen = ease(fused(over_horizon, splat(80.0F), splat(0.5F)));
    light.direct = color_transmitted(cell.record(offsetof(LightTable::Cell, direct)).color) * risen;
    light.scattered = color_transmitted(cell.record(offsetof(LightTable::Cell, scattered)).color);
}

void shine(const LightTable& table, const AirProbes& probes, Colors& direct, Colors& scattered) {
    for (std::size_t at = 0; at < probes.count; at += float_lanes) {
        const Floats altitude = load(probes.altitude, at);
        const Floats dip = hn::Sqrt(clearance_at(altitude)) / (altitude + splat(planet_radius));
        LightInAir light;
        read_light(table, altitude, load(probes.light_rise, at) + dip, light);
        store(light.direct, direct, at);
        store(light.scattered, scattered, at);
    }
}

/// The part of a ray that is in the air. Steps are shortest where it is lowest, since the air is thickest
/// there.
struct AirPassage {
    FloatMask grounded;
    Floats lowest;  ///< Metres along the ray.
    Floats before;  ///< The square roots of the metres before that, and of those before and after, added.
    Floats whole;

    static HWY_INLINE AirPassage of(Floats clearance, Floats radial) {
        const Floats to_planet = fused(radial, radial, hn::Neg(clearance));
        const Floats half_chord = root_or_zero(to_planet + clearance_at(splat(air_top)));
        const FloatMask grounded = hn::And(to_planet > splat(0.0F), radial < splat(0.0F));
        const Floats start = hn::Max(hn::Neg(radial) - half_chord, splat(0.0F));
        const Floats end =
            hn::Max(hn::IfThenElse(grounded, hn::Neg(root_or_zero(to_planet)), half_chord) - radial, start);
        const Floats lowest = clamp(hn::Neg(radial), start, end);
        const Floats before = hn::Sqrt(lowest - start);
        return {grounded, lowest, before, before + hn::Sqrt(end - lowest)};
    }

    [[nodiscard]] HWY_INLINE Floats distance_at(float share) const {
        const Floats root = fused(whole, splat(share), hn::Neg(before));
        return fused(root, hn::Abs(root), lowest);
    }
};

HWY_INLINE Vectors color_quotient(const Vectors& a, const Vectors& b) {
    return {a.x / b.x, a.y / b.y, a.z / b.z};
}

void trace(const AirMix& mix, const LightTable& table, const AirProbes& probes, int steps,
           AirFindings& findings) {
    for (std::size_t at = 0; at < probes.count; at += float_lanes) {
        const Floats start_radius = load(probes.altitude, at) + splat(planet_radius);
        const Floats start_clearance = clearance_at(load(probes.altitude, at));
        const Floats radial = start_radius * load(probes.rise, at);
        const Floats light_radial = start_radius * load(probes.light_rise, at);
        const Floats cosine = load(probes.cosine, at);
        const AirPassage passage = AirPassage::of(start_clearance, radial);

        const Vectors nothing = splat(glm::vec3(0));
        Vectors gas = nothing;
        Vectors aerosol = nothing;
        Vectors bounced = nothing;
        Vectors depth = nothing;
        Vectors through = splat(glm::vec3(1));
        Floats ozone = splat(0.0F);
        Floats from = passage.distance_at(0);
        LightInAir light;
        for (int step = 1; step <= steps; ++step) {
            const Floats to = passage.distance_at(static_cast<float>(step) / static_cast<float>(steps));
            const Floats length = to - from;
            const Floats middle = fused(length, splat(0.5F), from);
            from = to;
            const Floats clearance =
                hn::Max(fused(middle, fused(radial, splat(2.0F), middle), start_clearance), splat(0.0F));
            const Floats radius = hn::Sqrt(clearance + splat(planet_radius * planet_radius));
            const Floats altitude = clearance / (radius + splat(planet_radius));
            read_light(table, altitude, (fused(middle, cosine, light_radial) + hn::Sqrt(clearance)) / radius,
                       light);

            const AirDensities densities = AirDensities::at(altitude);
            const Vectors of_gas = splat(mix.gas) * (densities.gas * length);
            const Vectors of_aerosol = densities.aerosol_extinction(mix) * length;
            const Floats of_ozone = length * saturate(splat(1.0F) - hn::Abs(altitude - splat(ozone_height)) *
                                                                        splat(1 / ozone_spread));
            const Vectors scattering = of_gas + of_aerosol;
            const Vectors extinction = fused(splat(mix.ozone), of_ozone, scattering);
            const Vectors passed = color_transmitted(extinction);
            const Vectors seen = product(
                through, {mean_transmitted(extinction.x, passed.x), mean_transmitted(extinction.y, passed.y),
                          mean_transmitted(extinction.z, passed.z)});
            const Vectors lit = product(seen, light.direct);
            gas = gas + product(lit, of_gas);
            aerosol = aerosol + product(lit, of_aerosol);
            bounced = bounced + product(product(seen, light.scattered), scattering);
            through = product(through, passed);
            depth = depth + scattering;
            ozone = ozone + of_ozone;
        }
        const Vectors opacity = color_opacity(depth) + splat(glm::vec3(1e-12F));
        store(color_quotient(gas, opacity), findings.gas, at);
        store(color_quotient(aerosol, opacity), findings.aerosol, at);
        store(color_quotient(bounced, opacity), findings.bounced, at);
        store(depth, findings.depth, at);
        store(ozone, findings.ozone, at);

        // Level ground sees only the sky's half of the bounced light, which is the brighter half.
        const Floats facing = fused(from, cosine, light_radial) * splat(1 / planet_radius);
        read_light(table, splat(0.0F), facing, light);
        const Vectors ground = fused(light.direct, saturate(facing), light.scattered * splat(1.3F));
        store(select(passage.grounded, ground, nothing), findings.ground, at);
    }
}

HWY_INLINE Floats sky_row_of(const Skies& skies, Floats rise) {
    const Floats over = rise - splat(skies.horizon);
    const Floats above = root_or_zero(over * splat(1 / (skies.highest - skies.horizon)));
    const Floats below = root_or_zero(splat(1.0F) - root_or_zero(over * splat(-1 / (1 + skies.horizon))));
    const Floats last = splat(SkyTable::half - 1.0F);
    return hn::IfThenElse(over < splat(0.0F), below * last,
                          fused(above, last, splat(static_cast<float>(SkyTable::half))));
}

HWY_INLINE Floats sky_column_of(glm::vec3 to_light, const Vectors& ray) {
    const float level_light = to_light.x * to_light.x + to_light.z * to_light.z;
    const Floats lengths =
        hn::Sqrt(fused(fused(ray.x, ray.x, ray.z * ray.z), splat(level_light), splat(1e-20F)));
    const Floats cosine = fused(ray.x, splat(to_light.x), ray.z * splat(to_light.z)) / lengths;
    return root_or_zero(fused(cosine, splat(-0.5F), splat(0.5F))) * splat(SkyTable::width - 1.0F);
}

/// What to multiply a colour of the sky by.
HWY_INLINE Vectors sky_grade(const SkyGrade& grade, const Vectors& color) {
    const Vectors held = color + splat(glm::vec3(1e-12F));
    const Floats one = splat(1.0F);
    const Floats warmth = clamp(log2(held.x / held.z), splat(-3.0F), splat(2.0F));
    const Floats red = exp2(warmth * splat(0.24F * grade.richness));
    const Floats blue = exp2(warmth * splat(-0.1F * grade.richness));
    const Floats neutral =
        hn::Sqrt(fused(held.x, red, held.z * splat(0.02F)) * fused(held.z, blue, held.x * splat(0.03F)));
    const Floats green =
        lerp(one, hn::Min(neutral * splat(grade.most_green) / held.y, one), splat(0.9F * grade.richness));
    const Floats brightness = dot(held, splat(glm::vec3(0.3F, 0.6F, 0.1F) / grade.knee));
    const Floats eased = one / hn::Sqrt(hn::Sqrt(fused(brightness, brightness, one)));
    return {red * eased, green * eased, blue * eased};
}

void look(const Skies& skies, const Rays& rays, SkyLight& light) {
    constexpr glm::vec3 sea_albedo{0.03F, 0.075F, 0.14F};
    for (std::size_t at = 0; at < rays.count; at += float_lanes) {
        const Vectors ray = load(rays, at);
        const Floats row = sky_row_of(skies, ray.y);
        Vectors ambient = splat(skies.grade.airglow);
        Vectors direct = splat(glm::vec3(0));
        Vectors ground = splat(skies.grade.airglow * 2.0F);
        Vectors depth = direct;
        for (std::size_t index = 0; index < skies.tables.size(); ++index) {
            const SkyTable& table = skies.tables[index];
            if (table.color.z <= 0) {
                continue;
            }
            const CellBlend cell(table.cells.data(), {SkyTable::width, 2 * SkyTable::half},
                                 sky_column_of(table.to_light, ray), row);
            const auto gas = cell.record(offsetof(SkyTable::Cell, gas));
            const auto aerosol = cell.record(offsetof(SkyTable::Cell, aerosol));
            const auto bounced = cell.record(offsetof(SkyTable::Cell, bounced));
            const Floats cosine = dot(ray, splat(table.to_light));
            const Floats gas_phase = fused(cosine, cosine, splat(1.0F)) * splat(0.75F / 4);
            const Floats aerosol_phase = fused(phase_lobe(cosine, skies.mix.forwardness), splat(0.45F / 4),
                                               phase_lobe(cosine, 0.3F) * splat(0.55F / 4));
            const Vectors halo = splat(table.color * skies.grade.halos[index]);
            const Vectors gained = splat(table.color * skies.grade.gains[index]);
            const Vectors once =
                fused(product(gas.color, gained), gas_phase, product(aerosol.color, halo) * aerosol_phase);
            // In a shadow, much of the bounced light is missing too.
            const Vectors again = product(bounced.color, gained);
            const Vectors blocked = fused(again, splat(0.5F), once) * splat(table.shadowable);
            direct = direct + blocked;
            ambient = ambient + (once + again - blocked);
            ground =
                ground + product(cell.record(offsetof(SkyTable::Cell, ground)).color, splat(table.color));
            depth = {gas.fourth, aerosol.fourth, bounced.fourth};
        }
        const FloatMask below = ray.y < splat(skies.horizon);
        const Vectors source = ambient + direct;
        const Vectors grade =
            sky_grade(skies.grade, select(below, source, product(source, color_opacity(depth))));
        store(product(ambient, grade), light.ambient, at);
        store(product(direct, grade), light.direct, at);
        store(depth, light.depth, at);
        store(select(below, product(ground, splat(sea_albedo)), splat(glm::vec3(0))), light.ground, at);
    }
}

void blend_tables(float* values, const float* others, std::size_t count, glm::vec2 amounts) {
    std::array<float, widest_vector> pattern{};
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        pattern[at] = at % 8 < 4 ? amounts.x : amounts.y;
    }
    for (std::size_t at = 0; at < count; at += float_lanes) {
        store(lerp(load(values + at), load(others + at), load(&pattern[at % widest_vector])), values + at);
    }
}

}  // namespace
}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::fx::atmos {

AirKernels AirKernels::of(Isa isa) {
    return {RR_KERNEL_FOR(isa, trace), RR_KERNEL_FOR(isa, shine), RR_KERNEL_FOR(isa, look),
            RR_KERNEL_FOR(isa, blend_tables)};
}

}  // namespace rr::fx::atmos
#endif
