#include "draw/stage.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

#include "art/fox.hpp"
#include "art/sculpt.hpp"
#include "draw/hud.hpp"

namespace game {
namespace {

using glm::vec3;
using rr::Blending;

/// Whatever lies wholly behind the rest has a layer of its own, so the PlayStation cannot missort it.
enum Layer : std::int8_t {
    sky_layer = -5,
    cloud_layer,
    reflection_layer,
    sea_layer,
    surf_layer,
    glare_layer = 1
};

constexpr rr::Rgb8 ink{56, 24, 64};

rr::Material glowing(const rr::Texture& texture) {
    return {.map = {texture}, .blending = Blending::add, .two_sided = true, .lit = false};
}

/// The title drifts before the cove, and a win glides round to look up at the lighthouse.
rr::Camera camera_for(const Game& game) {
    const float seconds = float(game.steps_in_phase) * step_seconds;
    const vec3 hero = game.hero.position;
    rr::Camera camera = game.camera.camera();
    if (game.phase == Phase::title) {
        camera.position = hero + around(0.012F * wave(seconds / 24) + 0.02F) * 4.2F + up * 1.8F;
        camera.target = hero + vec3(0.65F, 1.55F, 0);
    } else if (game.phase == Phase::won) {
        const float glide = rr::math::smoothstep(0, 1.5F, seconds);
        camera.position = mix(camera.position,
                              hero + around(0.015F * wave(seconds / 16) - 0.03F) * 4.6F + up * 0.8F, glide);
        camera.target = mix(camera.target, hero + vec3(0, 2.7F, -1), glide);
        camera.field_of_view += 10 * glide;
    }
    return camera;
}

}  // namespace

Stage::Stage(const Level& level, const rr::Execution& execution)
    : skies(execution),
      textures_(paint_textures()),
      scenery_(level, textures_),
      fox_(make_fox(textures_)),
      animator_(fox_),
      effects_(textures_, scenery_) {}

void Stage::step(const Game& game) {
    time_ += step_seconds;
    skies.step();
    mill_ = std::fmod(mill_ + 0.15F * length(skies.weather().wind) * step_seconds, tau);
    dusk_ = game.phase == Phase::won ? std::min(dusk_ + step_seconds / 2, 1.0F) : 0;
    squash_ *= 0.85F;
    if (game.events.landed || game.events.jumped || game.events.bounced) {
        squash_ = game.events.landed ? 0.28F : -0.22F;
    }

    const float speed = length(on_map(game.hero.velocity));
    if (game.phase == Phase::won) {
        animator_.play("cheer");
    } else if (game.hero.footing == nullptr) {
        animator_.play("jump", {.fade = 0.1F});
    } else if (speed > 0.5F) {
        animator_.play("run", {.fade = 0.12F, .speed = 0.4F + speed / 10});
    } else {
        animator_.play("idle");
    }
    animator_.update(step_seconds);
    effects_.step(game);
}

rr::ImageView<const rr::Rgba8> Stage::draw(const Game& game, rr::Renderer& renderer, rr::Console console) {
    const rr::Transform hero{
        game.hero.position, rr::turn(game.hero.heading), {1 + squash_ / 2, 1 - squash_, 1 + squash_ / 2}};
    const vec3 flame(animator_.pose().attachment(fox_.node("flame"), hero)[3]);
    scene_.clear();
    scene_.camera = camera_for(game);
    light(flame);
    add_sky_and_sea();
    add_land();
    add_plants();
    add_stars(game);
    if (hero.position.y > -0.6F) {
        add_hero(game, hero, flame);
    }
    effects_.add_to(scene_);
    hud_.clear();
    add_hud(hud_, game, textures_, renderer.size(), console == rr::Console::psx ? "PS1" : "GameCube",
            skies.kind());
    return skies.draw(renderer, console, scene_, hud_);
}

rr::Rgba8 Stage::in_this_light(std::uint32_t fair, std::uint32_t dusk, std::uint32_t stormy) const {
    return rr::to_rgba8(fade(fade(fair, dusk, dusk_), paint(stormy),
                             skies.weather().parameters.cloud_gloom * (1 - dusk_ / 2)));
}

void Stage::light(vec3 flame) {
    scene_.ambient = in_this_light(0xaca4c4, 0x7070b0, 0x949cc8).rgb();
    scene_.fog = {in_this_light(horizon_color, 0x9868a0, 0x647890).rgb(), 22, 135};
    scene_.lights = {{.color = in_this_light(0xffd890, 0x804858, 0x707078).rgb(),
                      .intensity = 0.72F,
                      .direction = -to_sun},
                     {.kind = rr::Light::Kind::point,
                      .color = {255, 170, 70},
                      .intensity = 0.35F + 0.9F * dusk_ + 0.05F * wave(time_ * 5),
                      .position = flame + vec3(0, 0.4F, 0) + normalize(scene_.camera.position - flame) * 0.5F,
                      .half_distance = 1.5F}};
    if (dusk_ > 0) {
        scene_.lights.push_back({.kind = rr::Light::Kind::point,
                                 .color = {255, 200, 110},
                                 .intensity = dusk_,
                                 .position = scenery_.beacon + vec3(-1, -1, 4),
                                 .half_distance = 4});
    }
}

void Stage::add_reflected(const rr::Transform& place, rr::Style style, const auto&... thing) {
    scene_.add(thing..., place, style);
    style = {.parent = rr::Transform{.scale = {1, -1, 1}}.matrix(), .layer = reflection_layer};
    scene_.add(thing..., place, style);
}

void Stage::add_sky_and_sea() {
    const rr::Rgba8 hour = in_this_light(0xffffff, 0x987ce8, 0x648ed0);
    const vec3 eye = scene_.camera.position * vec3(1, 0, 1);
    scene_.add(scenery_.sky, {.lit = false, .fogged = false, .depth_test = false}, {scene_.camera.position},
               {.tint = hour, .layer = sky_layer});
    const rr::Material cloud{.map = {textures_.cloud, rr::Wrap::clamp, rr::Wrap::clamp},
                             .blending = Blending::cutout,
                             .lit = false,
                             .fogged = false,
                             .depth_test = false};
    for (rr::Billboard card : scenery_.clouds) {
        card.size *= 1 + skies.weather().parameters.cloud_gloom;
        card.position = eye + rr::turn(time_ * 0.004F) * card.position;
        scene_.add(card, cloud, {.tint = hour, .layer = cloud_layer});
        card.position.y = -card.position.y;
        card.axis = -up;
        std::swap(card.uv_low.x, card.uv_high.x);
        scene_.add(card, cloud, {.tint = hour, .layer = cloud_layer});
    }

    const rr::UvTransform drift{.offset = {time_ * 0.012F, 0.03F * wave(time_ / 7)}};
    scene_.add(scenery_.sea,
               {.color = {255, 255, 255, 150},
                .map = {.texture = textures_.ripples, .transform = drift},
                .blending = Blending::alpha,
                .lit = false},
               {}, {.tint = hour, .layer = sea_layer});
    rr::Material surf = glowing(textures_.foam);
    surf.map.wrap_v = rr::Wrap::clamp;
    surf.map.transform.offset = {time_ * 0.02F, 0.08F + 0.08F * wave(time_ / 3)};
    scene_.add(scenery_.surf, surf, {{0, 0.02F, 0}}, {.tint = hour, .layer = surf_layer});
}

void Stage::add_land() {
    const rr::Material cloth{.two_sided = true, .emissive = {40, 30, 30}};
    scenery_.land.material("beacon").color = rr::to_rgba8(fade(0x6888d8, 0xffffff, dusk_ * 4));
    add_reflected({}, {}, scenery_.land);
    add_reflected({scenery_.mill_hub, rr::turn(mill_, z_axis)}, {}, scenery_.sails, cloth);
    add_reflected({{2, 0, -13}, rr::turn(1.1F) * rr::turn(0.07F * wave(time_ / 4), z_axis)}, {},
                  scenery_.boat, cloth);
    const rr::UvTransform flow{.offset = {0, time_ * -0.45F}};
    add_reflected({}, {.sort_bias = 0.6F}, scenery_.waterfall,
                  rr::Material{.map = {.texture = textures_.ripples, .transform = flow},
                               .two_sided = true,
                               .emissive = {50, 60, 60}});

    scene_.add(scenery_.halos, glowing(textures_.glow));
    for (const float gull : {0.0F, 0.07F, 0.18F, 0.55F, 0.6F}) {
        const float turns = time_ / 26 + gull;
        scene_.add(scenery_.gull, {.two_sided = true, .lit = false},
                   {vec3(2, 11.5F + 1.5F * wave(gull * 9), -14) + around(turns) * (9 + 6 * gull),
                    rr::turn((turns + 0.25F) * tau),
                    {1, 0.4F + wave(time_ * 1.7F + gull * 5), 1}});
    }
    if (dusk_ > 0) {
        rr::Material glare = glowing(textures_.glow);
        glare.depth_test = false;
        scene_.add(scenery_.beam, glowing(textures_.glow),
                   {scenery_.beacon, rr::turn(time_), vec3(std::min(dusk_ * 3, 1.0F))});
        scene_.add(
            rr::Billboard{.position = scenery_.beacon, .size = glm::vec2(8 * dusk_), .color = {170, 120, 50}},
            glare, {.layer = glare_layer});
    }
}

void Stage::add_plants() {
    const rr::fx::Weather& weather = skies.weather();
    const rr::Style shaded{.tint = in_this_light(0xffffff, 0xffffff, 0xc8d0e8)};  // Fronds are not lit.
    for (auto& [foot, tree] : scenery_.trees) {
        add_reflected({foot}, shaded, tree.bend(weather, {foot}, scene_.camera.position));
    }
    const rr::Material plant{.map = {textures_.plants, rr::Wrap::clamp, rr::Wrap::clamp},
                             .blending = Blending::cutout,
                             .brightness = 0.8F};
    for (rr::Billboard card : scenery_.plants) {
        const float nod = 1 + 0.4F * wave(time_ * 1.3F + card.position.x * 0.6F);
        card.axis = normalize(up + rr::fx::wind_at(weather, card.position) * (0.04F * nod));
        scene_.add(card, plant);
    }
}

void Stage::add_stars(const Game& game) {
    for (const vec3 star : game.stars) {
        const vec3 place = star + up * 0.08F * wave(time_ / 2 + star.x);
        scene_.add(scenery_.star, {.emissive = {60, 36, 0}}, {place, rr::turn(time_ * 2.4F + star.z)},
                   {.outline = rr::Outline{1, {130, 50, 40}}});
        scene_.add(rr::Billboard{.position = place, .size = {1.9F, 1.9F}, .color = {150, 100, 20}},
                   glowing(textures_.glow), {.sort_bias = -0.5F});
        if (const Ground ground = game.level->ground_below(star); ground.piece != nullptr) {
            scene_.add(rr::BlobShadow{
                .position = {star.x, ground.height, star.z}, .radius = 0.35F, .darkness = 0.25F});
        }
    }
}

void Stage::add_hero(const Game& game, const rr::Transform& place, vec3 flame) {
    // A planar shadow would hang in the air beyond an edge, so it fades out near one. The blob is straight
    // below, and shows where a jump will end.
    const Ground ground = game.level->ground_below(place.position + up * 0.1F);
    const vec3 below{place.position.x, ground.height, place.position.z};
    const float height = place.position.y - ground.height;
    rr::Style style{.outline = rr::Outline{.color = ink}};
    if (ground.piece != nullptr && ground.piece->is_land()) {
        const vec3 tip = below - to_sun * (height + 1.2F) / to_sun.y;
        const float room =
            game.level->blocked({tip.x, below.y + 0.1F, tip.z}) ? 0 : -ground.piece->distance(on_map(tip));
        if (room > 0) {
            style.shadow = rr::PlanarShadow{.ground = {below}, .darkness = 0.3F * std::min(room * 2, 1.0F)};
        }
    }
    add_reflected(place, style, animator_.pose());
    scene_.add(rr::BlobShadow{
        .position = below, .radius = 0.45F, .darkness = style.shadow && height < 0.1F ? 0.2F : 0.45F});
    scene_.add(rr::Billboard{.position = flame, .size = {0.9F, 0.9F}, .color = {230, 130, 40}},
               glowing(textures_.glow));
}

}  // namespace game
