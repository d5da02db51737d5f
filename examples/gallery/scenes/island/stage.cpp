#include "scenes/island/stage.hpp"

#include <retroraster/kit/surface.hpp>

#include "scenes/island/art/models.hpp"
#include "scenes/island/art/textures.hpp"

namespace gallery::island {
namespace {

constexpr std::uint32_t lamp_color = 0xFFB347;

/// How brightly the lamps burn, from 0 to 1.
float lamp_glow(const Moment& now) {
    return math::smoothstep(0.25F, 0.85F, now.day.colors.darkness);
}

/// Any toon ramp, over textures that are read from one mipmap. These are too faint to show where it changes.
class IslandShading final : public rr::GxShading {
public:
    explicit IslandShading(rr::fx::ToonRamp* toon) : toon_(toon) {}

    void adjust(rr::gx::Context& context, const rr::Surface& surface) override {
        if (surface.material->map.texture) {
            rr::gx::TextureUnit unit = context.state().texture_units[0];
            unit.sampler.mip = rr::gx::MipFilter::nearest;
            context.set_texture(0, unit.texture, unit.sampler);
        }
        if (toon_ != nullptr) {
            toon_->adjust(context, surface);
        }
    }

private:
    rr::fx::ToonRamp* toon_;
};

}  // namespace

Stage::Stage(const Land& land)
    : land_(land),
      scenery_(land),
      sand_(sand_texture()),
      grass_(grass_texture()),
      rock_(rock_texture()),
      halo_{.map = {halo_texture()}, .blending = rr::Blending::add, .lit = false, .fogged = false},
      beams_(beacon_beams()),
      cast_shadows_({.darkness = 0.22F, .resolution = 128, .reach = 1.4F}),
      blob_shadows_({.darkness = 0.22F, .fade_height = 2}),
      light_volumes_({.color = rr::Rgb8::from_hex(0xFF9A2E), .flicker = 0.1F}) {}

void Stage::update(const Moment& now) {
    puffins_ = puffins_at(now.time, land_);
    key_ = now.day.light;
    key_.direction = sunbeam;
    toon_.set({.shade = now.day.colors.shade,
               .lit = now.day.colors.lit,
               .border = now.settings.value("toon-border")});
    toon_.update(now.view, key_);
}

void Stage::draw_silhouettes(const Moment& now) {
    const Hop& puffin = puffins_.front();
    caster_.clear();
    life_.add_puffin(caster_, puffin, Detail::coarse, now.named("silhouette"));
    const std::array casters{rr::fx::ShadowCaster{.scene = &caster_,
                                                  .center = puffin.body.position + upwards * 0.85F,
                                                  .radius = 1.1F,
                                                  .light = key_,
                                                  .height = puffin.height / 3}};
    cast_shadows_.update(casters, scenery_.beach);
    cast_shadows_.draw_silhouettes(now.canvas.renderer);
}

void Stage::draw_terrain(const Moment& now) {
    begin_scene(now);
    // Fog costs time at every pixel, so what it cannot reach is drawn without.
    const bool fogged = now.view.depth_of(island_middle) + island_radius > now.day.fog.start;
    // The ground always faces the light, and so needs no ramp.
    const auto ground = [&](const rr::Texture& texture) {
        return rr::Material{
            .color = to_rgba8(now.ground_light()), .map = {texture}, .lit = false, .fogged = fogged};
    };
    scene_.add(scenery_.props, {.fogged = fogged}, {}, now.named("props"));
    scene_.add(scenery_.plants, {.color = now.daylit(), .two_sided = true, .lit = false, .fogged = fogged},
               {}, now.named("plants"));
    scene_.add(scenery_.turf, ground(grass_), {}, now.named("grass"));
    scene_.add(scenery_.cliffs, {.map = {rock_}, .fogged = fogged}, {}, now.named("cliffs"));
    scene_.add(scenery_.stacks, {.map = {rock_}}, {}, now.named("sea stacks"));
    scene_.add(scenery_.stack_turf, {.color = now.daylit(), .lit = false}, {}, now.named("grass"));
    scene_.add(scenery_.sand, ground(sand_), {}, now.named("sand"));
    draw_shaded(now);
}

void Stage::draw_stains(const Moment& now) {
    const float clearness = 1 - 0.7F * now.day.rain;
    begin_scene(now);
    scene_.add(scenery_.shallows,
               {.color = to_rgba8(now.shallows_light(), clearness * (1 - 0.45F * now.day.colors.darkness)),
                .blending = rr::Blending::alpha,
                .lit = false,
                .fogged = false,
                .decal = true},
               {}, now.named("shallows"));
    // Rain brightens the shade until it all but matches the ground.
    scene_.add(scenery_.shade,
               {.color = to_rgba8(now.ground_light()),
                .lit = false,
                .brightness = 1 + 0.14F * now.day.rain,
                .decal = true},
               {}, now.named("shade"));
    now.canvas.renderer.draw(scene_);
}

void Stage::draw_cast_shadows(const Moment& now) const {
    cast_shadows_.draw(now.canvas);
}

void Stage::draw_blob_shadows(const Moment& now) {
    const auto under = [](const Hop& chick) {
        return rr::fx::Blob{.ground = chick.ground, .radius = 0.38F, .height = chick.height};
    };
    blob_shadows_.update(std::array{under(puffins_[1]), under(puffins_[2])});
    blob_shadows_.draw(now.canvas);
}

void Stage::draw_lamplight(const Moment& now) {
    if (lamp_glow(now) > 0) {
        adjust(light_volumes_, [&](rr::fx::LightVolumesDescription& volumes) {
            volumes.brightness = now.settings.value("lamp-brightness") * lamp_glow(now);
        });
        light_volumes_.update(now.time, scenery_.lamplight);
        light_volumes_.draw(now.canvas);
    }
}

void Stage::draw_actors(const Moment& now, const rr::fx::Sea& sea) {
    begin_scene(now);
    life_.add_palms(scene_, scenery_.palms, now);
    life_.add_boats(scene_, sea, now);
    life_.add_gulls(scene_, now);
    for (const Hop& puffin : puffins_) {
        constexpr float few_pixels = 56;
        const bool small =
            puffin.body.scale.x < few_pixels * now.view.pixel_size(now.view.depth_of(puffin.ground));
        life_.add_puffin(scene_, puffin, small ? Detail::coarse : Detail::fine, now.named("puffin"));
    }
    const rr::Rgb8 glass = rr::blend(now.lit(0xA8E4F8), rr::Rgb8::from_hex(0xFFE49A), lamp_glow(now));
    scene_.add(scenery_.panes, {.color = rr::Rgba8::from_rgb(glass, 255), .lit = false}, {},
               now.named("glass"));
    draw_shaded(now);
}

void Stage::draw_glows(const Moment& now) {
    const float glow = lamp_glow(now);
    if (glow == 0) {
        return;
    }
    begin_scene(now);
    scene_.add(
        beams_,
        {.color = to_rgba8(vec3(1), glow), .blending = rr::Blending::add, .lit = false, .fogged = false},
        {scenery_.beacon, rr::turn(full_turn * (cycle(now.time, 12) + 0.2F))}, now.named("beam"));
    const auto add_halo = [&](vec3 flame, float size) {
        // It is brought forward, so that its lantern does not cut it.
        const vec3 place = flame - now.view.forward() * (0.2F * size);
        scene_.add(
            rr::Billboard{.position = place, .size = vec2(size), .color = to_rgba8(hex(lamp_color), glow)},
            halo_, now.named("halo"));
    };
    add_halo(scenery_.beacon, 11);
    for (const vec3 flame : scenery_.flames) {
        add_halo(flame, 2.2F);
    }
    now.canvas.renderer.draw(scene_);
}

void Stage::begin_scene(const Moment& now) {
    scene_.clear();
    scene_.camera = now.camera;
    scene_.ambient = now.day.colors.shade;
    scene_.lights.front() = key_;
    scene_.fog = now.day.fog;
}

void Stage::draw_shaded(const Moment& now) {
    IslandShading shading(now.settings.on("toon-ramp") ? &toon_ : nullptr);
    now.canvas.renderer.draw(scene_, shading);
}

}  // namespace gallery::island
