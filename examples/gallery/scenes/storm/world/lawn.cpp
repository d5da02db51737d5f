#include "scenes/storm/world/lawn.hpp"

#include <retroraster/kit/noise.hpp>

#include "scenes/storm/art/plants.hpp"
#include "scenes/storm/world/land.hpp"
#include "scenes/storm/world/village.hpp"

namespace gallery::storm {
namespace {

constexpr float turf_side = 3;
/// Metres from the eye between which the grass sinks into the ground.
constexpr float lawn_fades = 17;
constexpr float lawn_ends = 27;

void add_tuft(MeshData& mesh, vec3 foot, float tall, rr::Random& random) {
    const vec3 green = gradient({0x3C7834, 0x508838, 0x689444, 0x949C54}, random.unit());
    for (int blade = 0; blade < 5; ++blade) {
        const vec3 out = heading(random.unit());
        const vec3 root = foot + out * random.between(0, 0.12F) - upwards * 0.04F;
        const vec3 half = glm::cross(upwards, out) * 0.024F;
        const vec3 lean = upwards + out * random.between(0.15F, 0.9F);
        add_face(mesh, {root - half, root + half, root + lean * (0.04F + tall * random.between(0.55F, 1))},
                 green);
        // Grass casts no shadows, so the shade among it is painted.
        std::ranges::fill(std::span(mesh.colors).last(3).first(2),
                          to_rgba8(green * vec3(0.68F, 0.76F, 0.7F)));
    }
}

void add_flower(MeshData& mesh, vec3 head, rr::Random& random) {
    constexpr std::array<std::uint32_t, 3> petals{0xFFF8E8, 0xF8D038, 0xF078A8};
    const vec3 way = heading(random.unit());
    const vec3 along = (way + upwards * 0.7F) * 0.035F;
    const vec3 across = glm::cross(upwards, way) * 0.042F;
    add_face(mesh, {head - along, head - across, head + along, head + across}, hex(petals[random.below(3)]));
}

/// It grows in drifts, and thins out away from the road, where the tour looks least.
MeshData sow_turf(vec3 middle, rr::Random& random) {
    const float off_road = std::abs(middle.z - road_at(middle.x));
    const int seeds = nearest(turf_side * turf_side * math::lerp(9, 3, math::smoothstep(4, 11, off_road)));
    MeshData mesh;
    for (int seed = 0; seed < seeds; ++seed) {
        const vec2 place = on_map(middle) + vec2{random.unit() - 0.5F, random.unit() - 0.5F} * turf_side;
        const float drift =
            math::smoothstep(-0.3F, 0.3F, rr::Noise{12}.smooth(place.x / 1.7F, place.y / 1.7F));
        if (random.unit() > 0.35F + drift || verdure(place) < 0.55F || Village::covers(place)) {
            continue;
        }
        const vec3 foot = on_ground(place) - middle;
        const bool trodden = std::abs(place.y - road_at(place.x)) < 1;
        const float tall = trodden ? 0.1F : 0.13F + 0.24F * drift * random.unit();
        add_tuft(mesh, foot, tall, random);
        if (tall > 0.22F && random.below(3) == 0) {
            add_flower(mesh, foot + upwards * (tall * 0.8F), random);
        }
    }
    return mesh;
}

}  // namespace

Lawn::Lawn() {
    rr::Random random(11);
    for (int column = -12; column <= 0; ++column) {
        for (int row = -4; row <= 4; ++row) {
            const vec2 place = vec2(column, row) * turf_side;
            const auto rise = [&](vec2 way) {
                return (ground_height(place + way) - ground_height(place - way)) / 2;
            };
            Workbench bench;
            bench.add(Stuff::leaf, sow_turf(on_ground(place), random));
            if (Thing blades = bench.finish(); !blades.parts.empty()) {
                turfs_.push_back({std::move(blades), on_ground(place), {rise({1, 0}), rise({0, 1})}});
            }
        }
    }
}

void Lawn::add_to(rr::Scene& scene, const Materials& materials, const rr::fx::Weather& weather,
                  std::uint32_t id) const {
    const auto ripple = static_cast<float>(std::fmod(weather.seconds, 10));
    for (const Turf& turf : turfs_) {
        const float shown =
            math::smoothstep(lawn_ends, lawn_fades, glm::distance(scene.camera.position, turf.middle));
        if (shown == 0) {
            continue;
        }
        const vec3 wind = rr::fx::wind_at(weather, turf.middle);
        const float shiver = 1 + 0.22F * wave(ripple * 1.3F - turf.middle.x * 0.17F) +
                             0.12F * wave(ripple * 3.1F + turf.middle.z * 0.23F);
        const vec3 blown = glm::normalize(upwards + wind * (shiver * 1.7F / (14 + glm::length(wind))));
        // Each point moves by its height above the ground's plane.
        const vec3 move = blown * shown - upwards;
        const glm::mat4 shear{glm::vec4(x_axis - move * turf.slope.x, 0), glm::vec4(upwards + move, 0),
                              glm::vec4(z_axis - move * turf.slope.y, 0),
                              glm::vec4(turf.middle - upwards * (0.1F * (1 - shown)), 1)};
        // What is in a layer under 0 is left out of the shadow maps.
        turf.blades.add_to(scene, materials, {}, {.parent = shear, .layer = -1, .id = id});
    }
}

}  // namespace gallery::storm
