#include "scenes/island/island.hpp"

#include <retroraster/classic/clouds.hpp>
#include <retroraster/classic/depth_of_field.hpp>
#include <retroraster/classic/lens_flare.hpp>
#include <retroraster/classic/mist.hpp>
#include <retroraster/classic/motion_trails.hpp>
#include <retroraster/classic/rain.hpp>
#include <retroraster/classic/sky_box.hpp>
#include <retroraster/classic/splashes.hpp>
#include <retroraster/classic/wind_lines.hpp>

#include "scenes/island/stage.hpp"
#include "scenes/island/switches.hpp"
#include "scenes/island/tour.hpp"
#include "scenes/island/waters.hpp"

namespace gallery::island {
namespace {

namespace fx = rr::fx;

constexpr vec3 downwind{0.96F, 0, 0.28F};

AtmosphereLayer::Weather volumetric_weather(const Moment& now) {
    const float rain = now.day.rain;
    return {now.time,
            {.heavens = {.sun = now.day.to_sun, .moon = now.day.to_moon, .disc_scale = 4},
             .air = {.turbidity = 0.02F, .humidity = 0.3F * rain, .haze = 6},
             .clouds = {.cover = math::lerp(now.settings.value("cloud-cover") * 0.8F, 0.8F, rain),
                        .bottom = math::lerp(900, 500, rain),
                        .gloom = 0.15F * rain},
             .fog = {.density = 0.004F * rain, .top = 5, .falloff = 60},
             .wind = now.wind},
            0.7F * rain};
}

class Island final : public GxScene {
public:
    Island(rr::Size size, const rr::Execution& execution)
        : GxScene(size, execution, {.near_depth = 0.4F, .far_depth = 2000}) {}

    [[nodiscard]] Pose tour(double time) const override { return along(waypoints, time / leg_seconds); }

private:
    /// The passes are in the game's order, but that the terrain comes before the sea and the sky. That gives
    /// the same picture, and saves shading what the terrain hides.
    void draw_frame(const Shot& shot) override {
        const Moment now = moment_of(shot);
        stage_.update(now);
        const bool layered = now.settings.on("atmosphere");
        if (layered) {
            cover_with(volumetric_weather(now));
        } else if (!now.settings.on("sky-box")) {
            renderer().context().clear({.color = rr::Rgba8::from_rgb(now.day.colors.sky, 0)});
        }
        pass(now, "cast-shadows", "Cast shadows", [&] { stage_.draw_silhouettes(now); });
        begin_pass("Terrain");
        stage_.draw_terrain(now);
        begin_pass("Sea");
        waters_.draw_sea(now);
        if (!layered) {
            draw_sky(now);
        }
        begin_pass("Shallows and shade");
        stage_.draw_stains(now);
        pass(now, "wave-particles", "Wave particles", [&] { waters_.draw_wake(now); });
        pass(now, "shore", "Shore", [&] { waters_.draw_shore(now); });
        pass(now, "water-edge", "Water edge", [&] { waters_.draw_edges(now); });
        pass(now, "cast-shadows", "Cast shadows", [&] { stage_.draw_cast_shadows(now); });
        pass(now, "blob-shadows", "Blob shadows", [&] { stage_.draw_blob_shadows(now); });
        pass(now, "light-volumes", "Light volumes", [&] { stage_.draw_lamplight(now); });
        pass(now, "splashes", "Splashes", [&] { draw_splashes(now); });
        begin_pass("Actors");
        stage_.draw_actors(now, waters_.sea());
        begin_pass("Glows");
        stage_.draw_glows(now);
        pass(now, "motion-trails", "Motion trails", [&] { draw_trails(now); });
        if (now.settings.on("motion-trails") || now.settings.on("depth-of-field")) {
            begin_pass("Grab");
            grab_.take(now.canvas);
            grabbed_at_ = now.time;
        }
        // The flare cannot tell when a volumetric cloud hides the sun, and depth of field would blur the
        // black of the missing sky into the horizon.
        if (layered) {
            draw_weather(now);
            return;
        }
        // Nothing later writes depth, and here the peeks need not wait for any drawing.
        pass(now, "lens-flare", "Lens flare", [&] { peek_at_sun(now); });
        pass(now, "depth-of-field", "Depth of field", [&] { draw_depth_of_field(now); });
        draw_weather(now);
        pass(now, "lens-flare", "Lens flare", [&] { flare_.draw(now.canvas); });
    }

    [[nodiscard]] rr::gx::Texture grab_texture() const override { return grab_.color(); }

    Moment moment_of(const Shot& shot) {
        const Weather toured = weather_on_tour(cycle(shot.time, tour_seconds));
        const auto chosen = [&](std::string_view name, float otherwise) {
            return shot.settings.value(name) < 0 ? otherwise : shot.settings.value(name);
        };
        const fx::Daylight day =
            fx::daylight_at(chosen("hour", toured.hour), chosen("rain", toured.rain), climate_);
        return {shot, day, downwind * shot.settings.value("wind"), {renderer(), shot.view, day.fog}, names()};
    }

    /// Draws a technique as a pass of its own, if its switch is on.
    void pass(const Moment& now, std::string_view technique, std::string_view name, const auto& draw_it) {
        if (now.settings.on(technique)) {
            begin_pass(name);
            draw_it();
        }
    }

    void draw_sky(const Moment& now) {
        pass(now, "sky-box", "Sky box", [&] {
            sky_.update(now.time, now.followed, now.wind, now.day);
            sky_.draw(now.canvas);
        });
        pass(now, "clouds", "Clouds", [&] {
            adjust(clouds_, [&](fx::CloudsDescription& clouds) {
                clouds.cover = math::lerp(now.settings.value("cloud-cover"), 1, now.day.rain);
            });
            clouds_.update(now.time, now.followed, now.wind, now.day);
            clouds_.draw(now.canvas);
        });
    }

    void draw_splashes(const Moment& now) {
        adjust(splashes_, [&](fx::SplashesDescription& splashes) {
            splashes.amount = now.day.rain;
            splashes.color = rr::Rgba8::from_rgb(now.day.colors.foam, 190);
        });
        splashes_.update(now.time, now.followed);
        splashes_.draw(now.canvas);
    }

    void draw_weather(const Moment& now) {
        pass(now, "wind-lines", "Wind lines", [&] {
            adjust(wind_lines_, [&](fx::WindLinesDescription& lines) {
                lines.color = rr::Rgba8::from_rgb(now.day.colors.foam, 220);
            });
            wind_lines_.update(now.time, now.followed, now.wind);
            wind_lines_.draw(now.canvas);
        });
        if (now.day.rain == 0) {
            return;
        }
        pass(now, "rain", "Rain", [&] {
            adjust(rain_, [&](fx::RainDescription& rain) {
                rain.amount = now.day.rain;
                rain.color = rr::Rgba8::from_rgb(now.day.colors.foam, 150);
            });
            rain_.update(now.time, now.followed, now.wind * 0.5F);
            rain_.draw(now.canvas);
        });
        pass(now, "mist", "Mist", [&] {
            adjust(mist_, [&](fx::MistDescription& mist) {
                mist.color = now.day.colors.haze;
                mist.opacity = now.settings.value("mist-opacity") * now.day.rain;
            });
            mist_.update(now.time, now.followed, now.wind * 0.2F);
            mist_.draw(now.canvas);
        });
    }

    void draw_trails(const Moment& now) {
        trails_.update(now.time);
        if (grabbed_at_ && follows(*grabbed_at_, now.time)) {
            trails_.draw(now.canvas, grab_);
        }
    }

    void draw_depth_of_field(const Moment& now) {
        const float focus = now.settings.value("focus");
        depth_of_field_.set({.start = focus, .end = 2.5F * focus, .strength = 0.8F});
        depth_of_field_.draw(now.canvas, grab_);
    }

    void peek_at_sun(const Moment& now) {
        adjust(flare_, [&](fx::LensFlareDescription& flare) {
            flare.strength = now.settings.value("flare-strength");
        });
        // The peeks are used at once, and not a frame late, so that the picture is a function of the time.
        flare_.update(now.time, now.day);
        flare_.peek(now.canvas);
        flare_.update(now.time, now.day);
    }

    /// Far to the north, where the sun stays low enough to be in the picture.
    fx::DaylightDescription climate_{
        .noon_bearing = 18, .sweep = 16, .noon_height = 15, .fog_start = 85, .fog_end = 520};
    Land land_;
    Stage stage_{land_};
    Waters waters_{land_};
    fx::SkyBox sky_{{.cloud_height = 0.8F, .sun_size = 3.5F, .moon_size = 5.5F, .seed = 4}};
    fx::Clouds clouds_;
    fx::WindLines wind_lines_{{.count = 6, .lowest = 2, .highest = 9}};
    fx::Rain rain_;
    fx::Splashes splashes_{{.count = 400, .lifetime = 0.25F, .radius = 0.4F, .reach = 14, .depth = 12}};
    fx::Mist mist_{{.count = 6}};
    fx::LensFlare flare_{{.size = 0.7F, .dimming = 0.05F}};
    fx::Grab grab_;
    std::optional<double> grabbed_at_;
    fx::MotionTrails trails_{{.half_life = 0.08F}};
    fx::DepthOfField depth_of_field_;
};

}  // namespace

SceneInfo describe() {
    return GxScene::describe(
        {.name = "island",
         .summary = "A toon bay through a day and a shower, with the GameCube's classic effects",
         .switches = switches,
         .parameters = parameters,
         .tour_seconds = tour_seconds,
         .airspace = {.radius = 90, .floor = 1.6F, .ceiling = 60},
         .create = make_scene<Island>});
}

}  // namespace gallery::island
