#include "scenes/cavern/art/scenery.hpp"

#include <retroraster/kit/particles.hpp>
#include <retroraster/kit/random.hpp>

#include "scenes/cavern/art/props.hpp"
#include "scenes/cavern/art/textures.hpp"
#include "scenes/cavern/art/works.hpp"

namespace gallery::cavern {
namespace {

/// How far `time` is through a cycle of `period` seconds, from 0 to 1.
float cycle_share(double time, double period) {
    return static_cast<float>(time / period - std::floor(time / period));
}

}  // namespace

Scenery::Scenery(const Level& level)
    : level_(level),
      jars_{model_jar(false), model_jar(true)},
      crystal_(model_crystal()),
      flame_{.map = {paint_flames(), rr::Wrap::clamp, rr::Wrap::clamp},
             .blending = rr::Blending::alpha,
             .lit = false},
      glow_(rr::particle_material()) {
    Works works;
    add_rockwork(works, level);
    add_stonework(works, level);
    const auto painted = [](const rr::Texture& texture) {
        return rr::Material{.map = {texture}, .lit = false};
    };

    // Roughly from the front, so that the depth test saves the pixels behind.
    terrain_ = {{"fittings", bake(works.fittings, level, 1), painted({})},

                {"flagstones", bake(works.flagstones, level, 4.6F), painted(paint_flagstones())},
                {"masonry", bake(works.masonry, level, 2.6F), painted(paint_masonry())},
                {"crags", bake(works.crags, level, 4.5F), painted(paint_strata())},
                {"wall", bake(works.wall, level, 1), painted({})}};
    unshaded_ = rr::Mesh(std::move(works.unshaded));
    lavafalls_ = {"lavafalls", rr::Mesh(std::move(works.lavafalls)), painted(paint_lavafall())};
}

void Scenery::add_terrain(rr::Scene& scene, Report& report, bool torchlit) const {
    int layer = 0;
    for (const Part& part : terrain_) {
        rr::Material material = part.material;
        if (torchlit) {
            material.color = rr::Rgba8::from_hex(0xFFAC60);
            material.brightness = 2;
        }
        scene.add(part.mesh, material, {}, {.layer = layer++, .id = report.id_of(part.name)});
    }
}

void Scenery::add_jar(rr::Scene& scene, Report& report, std::size_t index) const {
    const Jar& jar = level_.jars[index];
    scene.add(jars_[index % jars_.size()], {},
              {.position = jar.foot, .rotation = rr::turn(jar.foot.x * 3), .scale = vec3(jar.height)},
              {.id = report.id_of("jar")});
}

void Scenery::add_fires(rr::Scene& scene, Report& report, double time) const {
    scene.add(unshaded_, {.lit = false}, {}, {.id = report.id_of("torches and doorway")});
    rr::Material flowing = lavafalls_.material;
    flowing.map.transform.offset.y = -cycle_share(time, 3);
    scene.add(lavafalls_.mesh, flowing, {}, {.id = report.id_of(lavafalls_.name)});

    const rr::Style crystal{.id = report.id_of("crystal")};
    scene.add(crystal_, {.lit = false}, {.position = level_.crystal}, crystal);
    const float gleam = 0.36F + 0.06F * wave(cycle_share(time, 4));
    scene.add(rr::Billboard{.position = level_.crystal + upwards * 1.2F,
                            .size = vec2(3.6F),
                            .color = to_rgba8(hex(0x4FD8E0), gleam)},
              glow_, crystal);
    add_flames(scene, report, time);
    add_embers(scene, report, time);
}

void Scenery::add_flames(rr::Scene& scene, Report& report, double time) const {
    const rr::Style style{.id = report.id_of("flame")};
    for (const Torch& torch : level_.torches) {
        const float share = cycle_share(time + torch.flame.x, 0.7);
        const float frame = std::floor(share * flame_frames);
        scene.add(rr::Billboard{.position = torch.flame + upwards * 0.15F,
                                .size = vec2(1.4F + 0.08F * wave(share * 2)),
                                .color = to_rgba8(hex(0xEB7D00), 0.55F)},
                  glow_, style);
        scene.add(rr::Billboard{.position = torch.flame - upwards * 0.24F,
                                .size = {0.62F, 1.1F},
                                .anchor = {0.5F, 1},
                                .uv_low = {frame / flame_frames, 0},
                                .uv_high = {(frame + 1) / flame_frames, 1},
                                .facing = rr::Billboard::Facing::about_axis},
                  flame_, {.sort_bias = 0.5F, .id = style.id});
    }
}

/// Each rises from the lake or a torch over and over, so it needs no memory.
void Scenery::add_embers(rr::Scene& scene, Report& report, double time) const {
    std::array<rr::Billboard, 140> embers;
    rr::Random random(31);
    for (std::size_t index = 0; index < embers.size(); ++index) {
        const bool of_torch = index < 4 * level_.torches.size();
        const float distance = 13 * std::sqrt(random.unit());
        const vec3 lake = heading(random.unit()) * distance;
        const double life = random.between(1, 1.8F) * (of_torch ? 1.0F : 4.0F);
        const float age = cycle_share(time + random.between(0, 9), life);
        const vec3 sway = heading(random.unit() + age * 1.3F) * age;
        const float size = random.between(0.07F, 0.14F);
        embers[index] = {
            .position = of_torch
                            ? level_.torches[index / 4].flame + upwards * (0.3F + 1.4F * age) + sway * 0.25F
                            : lake + upwards * (8 * age) + sway * 0.8F,
            .size = vec2(of_torch ? size * 0.6F : size),
            .color = to_rgba8(gradient({0xFFE070, 0xFF9818, 0xF04008}, age), math::smoothstep(1, 0.6F, age))};
    }
    scene.add(embers, glow_, {.id = report.id_of("embers")});
}

}  // namespace gallery::cavern
