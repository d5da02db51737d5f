#include "scenes/cavern/cavern.hpp"

#include <retroraster/classic/toon_ramp.hpp>

#include "scenes/cavern/art/robot.hpp"
#include "scenes/cavern/art/scenery.hpp"
#include "scenes/cavern/passes/heat.hpp"
#include "scenes/cavern/passes/lights.hpp"
#include "scenes/cavern/passes/shadows.hpp"
#include "scenes/cavern/rules/player.hpp"
#include "scenes/cavern/switches.hpp"
#include "scenes/cavern/tour.hpp"

namespace gallery::cavern {
namespace {

constexpr rr::Rgb8 actor_shade = rr::Rgb8::from_hex(0xB084A0);

/// Reads one mipmap for each pixel, which is half the work of blending two.
class NearestMipmap final : public rr::GxShading {
public:
    void adjust(rr::gx::Context& context, const rr::Surface& /*surface*/) override {
        rr::gx::TextureUnit unit = context.state().texture_units[0];
        if (unit.texture) {
            unit.sampler.mip = rr::gx::MipFilter::nearest;
            context.set_texture(0, unit.texture, unit.sampler);
        }
    }
};

class Cavern final : public GxScene {
public:
    Cavern(rr::Size size, const rr::Execution& execution)
        : GxScene(size, execution, {.field_of_view = 56, .far_depth = 80}) {
        actor_.ambient = actor_shade;
    }

    [[nodiscard]] Pose tour(double time) const override {
        return along(waypoints, time / lap_seconds * waypoints.size());
    }

    Pose play(const rr::Input& input, const Pose& camera, float seconds) override {
        if (!player_) {
            player_.emplace(level_, stance_.value_or(script_.at(0)), camera);
        }
        player_->update(input, seconds);
        return player_->camera();
    }

    void stop_playing() override { player_.reset(); }

private:
    void draw_frame(const Shot& shot) override {
        const rr::fx::Canvas canvas{renderer(), shot.view};
        const Stance stance = stance_.emplace(player_ ? player_->stance() : script_.at(shot.time));
        world_.camera = actor_.camera = shot.camera;

        begin_pass("Silhouette");
        lights_.capture(shot, stance.feet, script_);
        actor_.clear();
        robot_.add_to(actor_, stance, shot.time, {.id = names().id_of("robot's silhouette")});
        shadows_.draw_silhouette(shot, renderer(), actor_, stance, lights_.robot_light());

        begin_pass("Terrain");
        world_.clear();

        scenery_.add_terrain(world_, names(), shot.settings.on("dark-room"));
        renderer().draw(world_, nearest_mipmap_);

        begin_pass("Blob shadows");
        shadows_.draw_blobs(shot, canvas);
        begin_pass("Cast shadow");
        shadows_.draw_cast(shot, canvas);
        begin_pass("Light volumes");
        lights_.draw_volumes(shot, canvas);
        begin_pass("Depth light");
        lights_.draw_crystal_light(shot, canvas);

        begin_pass("Actors");
        draw_actors(shot, stance);
        begin_pass("Lava");
        heat_.draw_lava(shot, canvas);
        begin_pass("Fires");
        world_.clear();
        scenery_.add_fires(world_, names(), shot.time);
        renderer().draw(world_, nearest_mipmap_);
        begin_pass("Mist");
        heat_.draw_mist(shot, canvas);

        begin_pass("Grab");
        heat_.take_grab(shot, canvas);
        begin_pass("Local haze");
        heat_.draw_local_haze(shot, canvas);
        begin_pass("Full-screen haze");
        heat_.draw_screen_haze(shot, canvas, stance.feet);
    }

    void draw_actors(const Shot& shot, const Stance& stance) {
        toon_.set({.shade = actor_shade, .key_tint = 1, .border = shot.settings.value("toon-border")});
        const auto draw_in = [&](const rr::Light& light) {
            if (shot.settings.on("toon-ramp")) {
                toon_.update(shot.view, light);
                renderer().draw(actor_, toon_);
            } else {
                actor_.lights.front() = {
                    .color = light.color, .intensity = 0.55F, .direction = light.direction};
                renderer().draw(actor_);
            }
        };
        actor_.clear();
        robot_.add_to(actor_, stance, shot.time, {.id = names().id_of("robot")});
        draw_in(lights_.robot_light());
        for (std::size_t index = 0; index < level_.jars.size(); ++index) {
            actor_.clear();
            scenery_.add_jar(actor_, names(), index);
            draw_in(lights_.light_on(level_.jars[index].foot));
        }
    }

    [[nodiscard]] rr::gx::Texture grab_texture() const override { return heat_.grab_texture(); }

    Level level_;
    Script script_{level_};
    std::optional<Player> player_;
    std::optional<Stance> stance_;  ///< In the last frame.
    Scenery scenery_{level_};
    Robot robot_;
    Lights lights_{level_};
    Shadows shadows_{level_};
    Heat heat_{level_};
    rr::fx::ToonRamp toon_;
    NearestMipmap nearest_mipmap_;
    rr::Scene world_;
    rr::Scene actor_;  ///< One at a time, since each has its own light.
};

}  // namespace

SceneInfo describe() {
    return GxScene::describe(
        {.name = "cavern",
         .summary = "A clay robot among torches and lava, in the GameCube's classic effects",
         .switches = switches,
         .parameters = parameters,
         .tour_seconds = lap_seconds,
         .airspace = {.radius = 13, .floor = 1, .ceiling = 11},
         .create = make_scene<Cavern>,
         .play_help = "WASD  walk, climb Space jump"});
}

}  // namespace gallery::cavern
