// Gathers the light at the rain's vertices into the spherical harmonics of strokes.hpp.

#if defined(RETRORASTER_WEATHER_DROP_LIGHT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_WEATHER_DROP_LIGHT_INL
#undef RETRORASTER_WEATHER_DROP_LIGHT_INL
#else
#define RETRORASTER_WEATHER_DROP_LIGHT_INL
#endif

#include "atmosphere/common/air_reader-inl.hpp"
#include "atmosphere/fog/lamp_light-inl.hpp"
#include "atmosphere/frame/film-inl.hpp"
#include "weather/rain/motes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::HWY_NAMESPACE {

using DropHarmonics = std::array<atmos::Colors, equator_terms>;

/// Each of length 1: from the eye, and the two axes of a stroke's equator.
struct DropAxes {
    atmos::Triples ray, side, front;
};

inline HWY_NOINLINE void find_drop_axes(const Motes& motes, DropAxes& axes) {
    for (std::size_t at = 0; at < motes.head.count; at += float_lanes) {
        const Vectors ray = unit_or(load(motes.head, at), splat(glm::vec3(0, 0, -1)));
        const Vectors pole = unit_or(load(motes.way, at), splat(glm::vec3(0, -1, 0)));
        const Vectors side = unit_or(cross(pole, ray), splat(glm::vec3(1, 0, 0)));
        store(ray, axes.ray, at);
        store(side, axes.side, at);
        store(cross(pole, side), axes.front, at);
    }
}

/// The shares of a light that a drop sends all round, and onwards.
struct DropScattering {
    float round, onward;
};
inline constexpr DropScattering distant_scattering{0.3F, 0.55F};
/// At night a drop is seen against the dark, where the sky's shares would make a spark of each one in a
/// lamp's range. With these it glitters only near the lamp, or in front of it.
inline constexpr DropScattering lamp_scattering{0.012F, 0.085F};

/// A normal at the cosine c from a light takes 1 + 1.2 P1(c) + 0.5 P2(c) of it. Water is clear, so a light
/// behind a drop counts as one in front, and by far the most goes on nearly straight.
inline HWY_NOINLINE void gather_at_drops(const DropAxes& axes, std::size_t at, const Vectors& to_light,
                                         Floats strength, glm::vec3 color, DropScattering scattering,
                                         DropHarmonics& harmonics) {
    const Floats u = dot(to_light, load(axes.side, at));
    const Floats w = hn::Abs(dot(to_light, load(axes.front, at)));
    const Floats phase = phase_lobe(dot(to_light, load(axes.ray, at)), 0.55F);
    const Vectors light =
        splat(color) * (strength * fused(phase, splat(scattering.onward), splat(scattering.round)));
    const std::array<Floats, equator_terms> terms{fused(fused(u, u, w * w), splat(0.375F), splat(0.75F)),
                                                  u * splat(1.2F), w * splat(1.2F), u * w * splat(1.5F),
                                                  hn::MulSub(u, u, w * w) * splat(0.375F)};
    HWY_UNROLL(5)
    for (std::size_t term = 0; term < equator_terms; ++term) {
        store(fused(light, terms[term], load(harmonics[term], at)), harmonics[term], at);
    }
}

inline HWY_NOINLINE void gather_distant(const DropAxes& axes, std::size_t count, glm::vec3 to_light,
                                        const atmos::Values& strength, glm::vec3 color,
                                        DropHarmonics& harmonics) {
    for (std::size_t at = 0; at < count; at += float_lanes) {
        gather_at_drops(axes, at, splat(to_light), load(strength, at), color, distant_scattering, harmonics);
    }
}

inline HWY_NOINLINE void gather_lamp_at_drops(const DropAxes& axes, const atmos::Points& points,
                                              const atmos::ShadowedLamp& lamp, DropHarmonics& harmonics) {
    atmos::Values open;
    if (lamp.shadow != nullptr) {
        for (std::size_t at = 0; at < points.count; at += float_lanes) {
            store(hn::IfThenElseZero(lamp_light(lamp, load(points, at)).strength > splat(0.0F), splat(1.0F)),
                  open, at);
        }
        lamp.shadow->shade(points, open);
    }
    for (std::size_t at = 0; at < points.count; at += float_lanes) {
        const Vectors point = load(points, at);
        const Vectors offset = point - splat(lamp.center);
        if (any(dot(offset, offset) < splat(lamp.radius * lamp.radius))) {
            const LampLight reaching = lamp_light(lamp, point);
            gather_at_drops(axes, at, reaching.to_lamp,
                            lamp.shadow != nullptr ? reaching.strength * load(open, at) : reaching.strength,
                            lamp.color, lamp_scattering, harmonics);
        }
    }
}

/// Over the width of a stroke.
HWY_INLINE Vectors mean_over_width(const DropHarmonics& harmonics, std::size_t at) {
    return fused(load(harmonics[2], at), splat(std::numbers::pi_v<float> / 4),
                 fused(load(harmonics[4], at), splat(-1.0F / 3), load(harmonics[0], at)));
}

/// The nearest cell of the fog to each point. Drops are scattered, so they share no cells and each read
/// misses the cache; but they are too small to show the steps.
inline HWY_NOINLINE void find_fog_cells(const RainFrame& frame, const RainScreen& screen,
                                        const atmos::Points& points, std::span<std::int32_t> cells) {
    const atmos::AirVolume& fog = frame.fog;
    const Floats slices_an_octave = splat(1 / math::log2(fog.growth));
    for (std::size_t at = 0; at < points.count; at += float_lanes) {
        const Vectors point = load(points, at);
        const auto [x, y] = screen.pixel_of(point);
        const ColumnPlace place =
            ColumnPlace::of(frame.columns, hn::ConvertTo(floats, x), hn::ConvertTo(floats, y));
        const Floats grown = fused(hn::Max(length_of(point) - splat(fog.start), splat(0.0F)),
                                   splat(1 / fog.scale), splat(1.0F));
        const Ints slice = index_within(fused(log2(grown), slices_an_octave, splat(0.5F)), 0, fog.slices - 1);
        hn::StoreU((place.row * splat_int(fog.slices) + slice) * splat_int(fog.stride) + place.column, ints,
                   &cells[at]);
    }
    for (const std::int32_t cell : cells.first(points.count)) {
        prefetch_to_read(&fog.cells[cell]);
    }
}

/// Puts the fog in front, and goes over to the unit of Stroke::color. Bright light rolls off later than on
/// the film, since a glint is spread thinly before it is seen.
inline HWY_NOINLINE void fog_and_expose(const RainFrame& frame, std::span<const std::int32_t> cells,
                                        DropHarmonics& harmonics) {
    const Floats exposure = splat(frame.light.exposure);
    for (std::size_t at = 0; at < cells.size(); at += float_lanes) {
        AirLanes air{splat(glm::vec3(0)), splat(1.0F)};
        if (frame.fog.slices > 0) {
            const auto cell = records_at(frame.fog.cells.data(), hn::LoadU(ints, &cells[at]));
            air = {{cell[0], cell[1], cell[2]}, cell[3]};
        }
        const Floats green = air.over(mean_over_width(harmonics, at)).y;
        const Floats exposed = clamp(green * exposure, splat(1e-3F), splat(0.7F));
        const Floats level = developed(exposed);
        const Floats scale =
            level * level * exposure / (exposed * fused(green, exposure * splat(0.12F), splat(1.0F)));
        store(air.over(load(harmonics[0], at)) * scale, harmonics[0], at);
        for (std::size_t term = 1; term < equator_terms; ++term) {
            store(load(harmonics[term], at) * (scale * air.transmittance), harmonics[term], at);
        }
    }
}

inline HWY_NOINLINE void light_drop_vertices(const RainFrame& frame, const RainScreen& screen,
                                             const DropAxes& axes, const atmos::Points& points,
                                             DropHarmonics& harmonics) {
    const RainLight& light = frame.light;
    std::array<std::int32_t, atmos::batch_capacity> fog_cells;
    if (frame.fog.slices > 0) {
        find_fog_cells(frame, screen, points, fog_cells);
    }
    atmos::Values strength;
    for (std::size_t at = 0; at < points.count; at += float_lanes) {
        store(splat(1.0F), strength, at);
        store(splat(light.sky), harmonics[0], at);
        for (std::size_t term = 1; term < equator_terms; ++term) {
            store(splat(glm::vec3(0)), harmonics[term], at);
        }
    }
    gather_distant(axes, points.count, {0, 1, 0}, strength, light.zenith, harmonics);
    if (light.key != glm::vec3(0)) {
        light.occluders.visibility(points, strength);
        gather_distant(axes, points.count, light.to_key, strength, light.key, harmonics);
    }
    for (const atmos::ShadowedLamp& lamp : light.lamps) {
        gather_lamp_at_drops(axes, points, lamp, harmonics);
    }
    fog_and_expose(frame, std::span(fog_cells).first(points.count), harmonics);
}

}  // namespace rr::fx::weather::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
