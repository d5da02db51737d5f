#include "scenes/cavern/passes/heat.hpp"

namespace gallery::cavern {
namespace {

namespace fx = rr::fx;

constexpr vec3 draught{0.35F, 0, 0.15F};
constexpr int lava_blobs = 100;

}  // namespace

Heat::Heat(const Level& level)
    : lava_({.size = vec2(2 * wall_radius + 5), .count = lava_blobs, .radius = 1.3F, .seed = 3, .bands = 5}),
      mist_({.count = 5, .radius = 2.4F, .color = rr::Rgb8::from_hex(0xFF9868), .spin = 0.3F}),
      hot_wind_{.count = 6,
                .path = {Bridge::point(5), Bridge::point(9), level.stones[2]},
                .near_distance = 3,
                .far_distance = 14},
      screen_haze_(hot_wind_) {
    hazes_.emplace_back(fx::HeatHazeDescription{
        .position = {4, 0, -2}, .size = {16, 14}, .count = 6, .radius = 1.5F, .lifetime = 3});
    for (const Torch& torch : level.torches) {
        hazes_.emplace_back(fx::HeatHazeDescription{.position = torch.flame + upwards * 0.7F,
                                                    .size = vec2(0.15F),
                                                    .count = 2,
                                                    .radius = 0.42F,
                                                    .rise_speed = 0.9F,
                                                    .lifetime = 1.2F,
                                                    .seed = static_cast<std::uint32_t>(hazes_.size())});
    }
}

void Heat::draw_lava(const Shot& shot, const fx::Canvas& canvas) {
    const Settings& settings = shot.settings;
    // Without the technique the lake is still there, flat and bare.
    const bool boiling = settings.on("lava");
    fx::LavaDescription lava = lava_.description();
    lava.form = settings.on("lava-article") ? fx::LavaForm::article : fx::LavaForm::game;
    lava.count = boiling ? lava_blobs : 0;
    lava.height = settings.value("lava-height");
    lava.period = settings.value("lava-period");
    lava.mask_strength = boiling ? settings.value("lava-crust") : 0;
    lava_.set(lava);
    lava_.update(shot.time);
    lava_.draw({canvas.renderer, canvas.view});
}

void Heat::draw_mist(const Shot& shot, const fx::Canvas& canvas) {
    if (shot.settings.on("mist")) {
        fx::MistDescription mist = mist_.description();
        mist.opacity = shot.settings.value("mist-opacity");
        mist_.set(mist);
        mist_.update(shot.time, shot.followed, draught);
        mist_.draw(canvas);
    }
}

void Heat::take_grab(const Shot& shot, const fx::Canvas& canvas) {
    grabbed_ = shot.settings.on("heat-haze") || shot.settings.on("screen-haze");
    if (grabbed_) {
        grab_.take(canvas);
    }
}

void Heat::draw_local_haze(const Shot& shot, const fx::Canvas& canvas) {
    if (shot.settings.on("heat-haze")) {
        for (fx::HeatHaze& haze : hazes_) {
            fx::HeatHazeDescription description = haze.description();
            description.strength = shot.settings.value("shimmer") / 100;
            haze.set(description);
            haze.update(shot.time, draught);
            haze.draw(canvas, grab_);
        }
    }
}

void Heat::draw_screen_haze(const Shot& shot, const fx::Canvas& canvas, vec3 player) {
    if (shot.settings.on("screen-haze")) {
        hot_wind_.form =
            shot.settings.on("screen-haze-article") ? fx::ScreenHazeForm::article : fx::ScreenHazeForm::game;
        hot_wind_.strength = shot.settings.value("hot-wind") / 100;
        screen_haze_.set(hot_wind_);
        screen_haze_.update(shot.time, shot.followed, player);
        screen_haze_.draw(canvas, grab_);
    }
}

}  // namespace gallery::cavern
