#include "scenes/island/world/life.hpp"

namespace gallery::island {
namespace {

/// The puffins hop round an oval on the beach.
vec2 puffin_track(float turns) {
    return vec2(-1.9F, 5.7F) + on_map(heading(turns - 0.09F)) * vec2(3.1F, 1.2F);
}

Hop hop_at(double time, float scale, const Land& land) {
    constexpr int hops_to_a_lap = 16;
    constexpr float airborne = 0.55F;
    const float hops = cycle(time, 16) * hops_to_a_lap;
    const float beat = math::fract(hops);
    const float flight = std::min(beat / airborne, 1.0F);
    const float arc = 4 * flight * (1 - flight);
    // On the ground it sinks into its landing, and then again before it springs.
    const float crouch = std::abs(wave(std::max(beat - airborne, 0.0F) / (1 - airborne)));
    const float stretch = 1 + 0.08F * arc - 0.1F * crouch;
    const float turns = (std::floor(hops) + flight) / hops_to_a_lap;
    const vec3 ground = raised(puffin_track(turns), land.sand_height(puffin_track(turns)));
    const float height = 0.42F * arc * scale;
    return {
        ground,
        height,
        0.15F + 1.3F * arc,
        {ground + upwards * height, rr::facing(raised(puffin_track(turns + 0.01F) - puffin_track(turns), 0)),
         vec3(1 / std::sqrt(stretch), stretch, 1 / std::sqrt(stretch)) * scale}};
}

/// Adds a left wing and its mirror image, raised by `spread` radians.
void add_wings(rr::Scene& scene, const rr::Mesh& wing, vec3 shoulder, float spread, const rr::Style& style) {
    for (const float side : {-1.0F, 1.0F}) {
        const vec3 mirror{side, 1, 1};
        scene.add(wing, {}, {shoulder * mirror, rr::turn(side * spread, z_axis), mirror}, style);
    }
}

/// Floats on the swell, and rocks on the ripples that the grid is too coarse for.
rr::Transform afloat(vec2 place, vec2 ahead, double time, const rr::fx::Sea& sea) {
    const vec3 up = sea.normal_at(place);
    const vec3 level = raised(ahead, 0);
    return {raised(place, sea.height_at(place) + 0.05F * wave(cycle(time, 2.4))),
            rr::facing(level - up * glm::dot(level, up), up) *
                rr::turn(0.08F * wave(cycle(time, 4)), z_axis) *
                rr::turn(0.05F * wave(cycle(time + 0.6, 2.4)), x_axis)};
}

}  // namespace

float cycle(double time, double period) {
    return math::fract(static_cast<float>(time / period - std::floor(time / period)));
}

vec2 skiff_course(double time) {
    // Out of the bay and back, in a loop that leans to the west.
    const vec2 round = on_map(heading(cycle(time - 1, 48)));
    return {-7.5F - 5.5F * round.x + 4 * round.y, -36 + 22 * round.y};
}

vec2 skiff_heading(double time) {
    return glm::normalize(skiff_course(time + 0.5) - skiff_course(time - 0.5));
}

std::array<Hop, 3> puffins_at(double time, const Land& land) {
    return {hop_at(time, 1.35F, land), hop_at(time - 1.7, 0.68F, land), hop_at(time - 3.2, 0.6F, land)};
}

Life::Life()
    : frond_(palm_frond(Detail::fine)),
      coarse_puffin_(puffin_body(Detail::coarse)),
      fine_puffin_(puffin_body(Detail::fine)),
      puffin_wing_(puffin_wing()),
      skiff_(skiff()),
      buoy_(buoy()),
      gull_(always_lit(gull_body())),
      gull_wing_(always_lit(gull_wing())) {}

void Life::add_palms(rr::Scene& scene, std::span<const Palm> palms, const Moment& now) const {
    const float force = glm::length(now.wind) / 10;
    for (const Palm& palm : palms) {
        // Gusts reach each palm in turn.
        const float gust =
            wave(cycle(now.time, 4.8) + palm.foot.x / 40) + 0.4F * wave(cycle(now.time, 2) + palm.foot.z / 9);
        rr::Style style = now.named("palm");
        style.parent =
            rr::Transform{palm.foot, rr::facing(z_axis, upwards + now.wind * (0.002F + 0.0022F * gust))}
                .matrix();
        scene.add(palm.trunk, {}, {}, style);
        for (int frond = 0; frond < fronds_to_a_palm; ++frond) {
            const float flutter =
                wave(cycle(now.time, 1.6) + 0.37F * static_cast<float>(frond) + palm.foot.x);
            // The lower fronds are in the shade of the upper ones.
            const rr::Rgb8 light = rr::blend(now.day.colors.lit, now.day.colors.shade, ratio(frond - 3, 8));
            scene.add(frond_, {.color = rr::Rgba8::from_rgb(light, 255), .two_sided = true, .lit = false},
                      frond_on(palm, frond, force * (0.06F * flutter + 0.04F * gust)), style);
        }
    }
}

void Life::add_puffin(rr::Scene& scene, const Hop& hop, Detail detail, rr::Style style) const {
    style.parent = hop.body.matrix();
    scene.add(detail == Detail::fine ? fine_puffin_ : coarse_puffin_, {}, {}, style);
    add_wings(scene, puffin_wing_, {0.4F, 0.7F, 0}, hop.flap, style);
}

void Life::add_boats(rr::Scene& scene, const rr::fx::Sea& sea, const Moment& now) const {
    scene.add(skiff_, {}, afloat(skiff_course(now.time), skiff_heading(now.time), now.time, sea),
              now.named("skiff"));
    scene.add(buoy_, {}, afloat({-21, -44}, {0, 1}, now.time * 1.5, sea), now.named("buoy"));
}

void Life::add_gulls(rr::Scene& scene, const Moment& now) const {
    for (int gull = 0; gull < 4; ++gull) {
        const auto place = static_cast<float>(gull);
        const float turns = cycle(now.time, 24) + 0.02F + 0.075F * place * (1 + 0.3F * place);
        const vec3 position =
            vec3(-1, 13.5F + 1.6F * wave(0.4F * place + 2 * turns), -24) + heading(turns) * (8 + place);
        rr::Style style = now.named("gull");
        style.parent =
            rr::Transform{position, rr::facing(heading(turns + 0.25F)) * rr::turn(-0.35F, z_axis)}.matrix();
        scene.add(gull_, {}, {}, style);
        const float effort = math::smoothstep(-0.3F, 0.3F, wave(cycle(now.time, 6) + 0.3F * place));
        add_wings(scene, gull_wing_, {0.08F, 0.04F, 0},
                  0.15F + 0.5F * effort * wave(cycle(now.time, 0.6) + 0.3F * place), style);
    }
}

}  // namespace gallery::island
