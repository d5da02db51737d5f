// What holds for all of the hazes, depth of field, trails, lava and mist.

#include <limits>
#include <ostream>
#include <vector>

#include <doctest/doctest.h>

#include <retroraster/classic/depth_of_field.hpp>
#include <retroraster/classic/heat_haze.hpp>
#include <retroraster/classic/lava.hpp>
#include <retroraster/classic/mist.hpp>
#include <retroraster/classic/motion_trails.hpp>
#include <retroraster/classic/screen_haze.hpp>

#include "classic/heat_stage.hpp"
#include "support/allocations.hpp"
#include "support/dolphin.hpp"
#include "support/errors.hpp"

namespace rr::test {
namespace {

enum class HeatPart : std::uint8_t {
    trails,
    lava,
    article_lava,
    mist,
    near_blur,
    far_blur,
    haze,
    screen_haze,
    article_haze,
    none
};

struct HeatEffects {
    fx::Grab grab;
    fx::MotionTrails trails;
    fx::Lava lava{{.center = {0, -3, -8}}};
    fx::Lava article_lava{{.form = fx::LavaForm::article, .center = {0, -3, -8}}};
    fx::Mist mist{{.opacity = 0.2F}};
    fx::DepthOfField near_blur{{.start = 8, .end = 20}};
    fx::DepthOfField far_blur{{.start = 30, .end = 70}};
    fx::HeatHaze haze;
    fx::ScreenHaze screen_haze;
    fx::ScreenHaze article_haze{{.form = fx::ScreenHazeForm::article}};

    void update(double time, const View& view) {
        trails.update(time);
        lava.update(time);
        article_lava.update(time);
        mist.update(time, view, {1, 0, 0});
        haze.update(time, {1, 0, 0});
        screen_haze.update(time, view);
        article_haze.update(time, view);
    }

    void draw(const fx::Canvas& canvas, HeatPart part) {
        if (part == HeatPart::trails) {
            trails.draw(canvas, grab);
        }
        grab.take(canvas);
        switch (part) {
        case HeatPart::lava:
            lava.draw(canvas);
            break;
        case HeatPart::article_lava:
            article_lava.draw(canvas);
            break;
        case HeatPart::mist:
            mist.draw(canvas);
            break;
        case HeatPart::near_blur:
            near_blur.draw(canvas, grab);
            break;
        case HeatPart::far_blur:
            far_blur.draw(canvas, grab);
            break;
        case HeatPart::haze:
            haze.draw(canvas, grab);
            break;
        case HeatPart::screen_haze:
            screen_haze.draw(canvas, grab);
            break;
        case HeatPart::article_haze:
            article_haze.draw(canvas, grab);
            break;
        default:
            break;
        }
    }

    void draw_all(const fx::Canvas& canvas) {
        for (int part = 0; part < static_cast<int>(HeatPart::none); ++part) {
            draw(canvas, static_cast<HeatPart>(part));
        }
    }
};

TEST_CASE(
    "heat effects leave the GX state and destination alpha alone, and a steady frame allocates nothing") {
    HeatStage stage;
    HeatEffects effects;
    gx::Context& context = stage.renderer.context();
    context.set(gx::Cull::all);
    const Image<Rgba8> picture = stage.frame([&] {
        const gx::State before = context.state();
        effects.draw_all(stage.canvas());
        CHECK((context.state() == before));
    });
    CHECK(HeatChange(Image<Rgba8>(picture.size()), picture).count > 5000);
    CHECK(std::ranges::all_of(picture.pixels(), [](Rgba8 color) { return color.a == 0; }));

    const auto frames = [&] {
        for (int frame = 0; frame < 8; ++frame) {
            effects.lava.set(effects.lava.description());
            effects.update(frame / 3.0, stage.view());
            stage.renderer.begin_frame();
            effects.draw_all(stage.canvas());
            stage.renderer.end_frame();
        }
    };
    frames();
    frames();
    CHECK(allocations_in(frames) == 0);
}

TEST_CASE("heat effects refuse a missing grab, and name a field that makes no sense") {
    HeatStage stage;
    HeatEffects effects;
    CHECK_REFUSED(effects.haze.draw(stage.canvas(), effects.grab), "Grab::take()");
    CHECK_REFUSED(effects.screen_haze.draw(stage.canvas(), effects.grab), "Grab::take()");
    CHECK_REFUSED(effects.far_blur.draw(stage.canvas(), effects.grab), "Grab::take()");
    CHECK_REFUSED(effects.lava.set({.count = -1}), "count");
    CHECK_REFUSED(effects.mist.set({.count = 1 << 30}), "count");
    CHECK_REFUSED(effects.haze.set({.lifetime = 0}), "lifetime");
    CHECK_REFUSED(effects.far_blur.set({.start = 9, .end = 8}), "end");
    CHECK_REFUSED(effects.screen_haze.set({.far_distance = 1}), "far_distance");
    for (const double time : {std::numeric_limits<double>::quiet_NaN(), 1e300}) {
        CHECK_REFUSED(effects.trails.update(time), "time");
        CHECK_REFUSED(effects.lava.update(time), "time");
        CHECK_REFUSED(effects.haze.update(time), "time");
        CHECK_REFUSED(effects.mist.update(time, stage.view()), "time");
        CHECK_REFUSED(effects.screen_haze.update(time, stage.view()), "time");
    }
}

/// Sets each of the fields in turn to extremes. The effect must refuse NaN, and draw whatever it accepts.
template <typename Effect, typename Description>
void try_heat_extremes(Effect& effect, std::initializer_list<float Description::*> fields, const auto& draw) {
    const Description usual = effect.description();
    for (float Description::* field : fields) {
        Description odd = usual;
        odd.*field = std::numeric_limits<float>::quiet_NaN();
        CHECK_THROWS_AS(effect.set(odd), Error);
        for (const float value : {0.0F, 2e-6F, -1.0F, -1e9F, 1e9F, 1e30F}) {
            odd.*field = value;
            try {
                effect.set(odd);
            } catch (const Error&) {
                continue;
            }
            CHECK_NOTHROW(draw());
        }
    }
    effect.set(usual);
}

TEST_CASE("heat effects draw whatever extremes they accept, in viewports of any size and place") {
    HeatStage stage({24, 18});
    HeatEffects effects;
    double time = 1e9;
    const auto draw = [&] {
        effects.update(time, stage.view());
        time = -time;
        stage.frame([&] { effects.draw_all(stage.canvas()); });
    };
    using Lava = fx::LavaDescription;
    using Haze = fx::HeatHazeDescription;
    using Screen = fx::ScreenHazeDescription;
    using Blur = fx::DepthOfFieldDescription;
    using Mist = fx::MistDescription;
    try_heat_extremes(effects.lava,
                      {&Lava::radius, &Lava::height, &Lava::period, &Lava::mask_strength, &Lava::mask_size,
                       &Lava::pulse_period},
                      draw);
    try_heat_extremes(effects.haze, {&Haze::radius, &Haze::rise_speed, &Haze::lifetime, &Haze::strength},
                      draw);
    try_heat_extremes(effects.screen_haze,
                      {&Screen::strength, &Screen::opacity, &Screen::near_distance, &Screen::far_distance},
                      draw);
    try_heat_extremes(effects.far_blur, {&Blur::start, &Blur::end, &Blur::strength}, draw);
    try_heat_extremes(effects.mist, {&Mist::radius, &Mist::opacity, &Mist::spin}, draw);
    try_heat_extremes(effects.trails, {&fx::MotionTrailsDescription::half_life}, draw);
    for (const Rect viewport : {Rect{3, 3, 4, 4}, {-9, -9, 11, 11}, {40, 40, 50, 50}}) {
        stage.viewport = viewport;
        CHECK_NOTHROW(draw());
    }
}

/// Of the pixels that an effect changes, the share that it changes alike in Dolphin, within 8 levels.
double share_changed_alike(const Image<Rgba8>& off, const Image<Rgba8>& on, const Image<Rgba8>& their_off,
                           const Image<Rgba8>& their_on) {
    int changed = 0;
    int alike = 0;
    for (std::size_t index = 0; index < on.pixels().size(); ++index) {
        if (levels_apart(off.pixels()[index], on.pixels()[index]) > 8) {
            ++changed;
            alike += levels_apart(on.pixels()[index], their_on.pixels()[index]) <= 8 &&
                             levels_apart(off.pixels()[index], their_off.pixels()[index]) <= 8
                         ? 1
                         : 0;
        }
    }
    REQUIRE(changed > 300);
    return static_cast<double>(alike) / changed;
}

TEST_CASE("Dolphin draws the heat effects alike, and trails from a grab older than the recording" *
          needs_dolphin()) {
    HeatStage stage({320, 240});
    HeatEffects effects;
    effects.update(3, stage.view());
    stage.frame([&] {
        stage.checker(3, 30);
        effects.grab.take(stage.canvas());
    });

    const auto backdrop = [&] {
        for (int strip = 0; strip < 8; ++strip) {
            stage.wall(Rect::at({40 * strip, 0}, {40, 240}), 9 + 1.5F * static_cast<float>(strip * strip),
                       [](int x, int y) {
                           return (x / 5 + y / 5) % 2 == 0 ? Rgba8{240, 200, 90, 255}
                                                           : Rgba8{20, 60, 120, 255};
                       });
        }
    };
    stage.renderer.context().start_recording();
    std::vector<Image<Rgba8>> ours;
    for (int part = 0; part <= static_cast<int>(HeatPart::none); ++part) {
        ours.push_back(stage.frame([&] {
            backdrop();
            effects.draw(stage.canvas(), static_cast<HeatPart>(part));
        }));
    }
    const std::vector<GxPicture> theirs = play_in_dolphin(stage.renderer.context().stop_recording());
    REQUIRE(theirs.size() == ours.size());
    for (std::size_t part = 0; part + 1 < ours.size(); ++part) {
        CAPTURE(part);
        CHECK(share_off(ours[part], theirs[part].colors, 8) <= 0.02);
        CHECK(share_changed_alike(ours.back(), ours[part], theirs.back().colors, theirs[part].colors) >= 0.9);
    }
}

}  // namespace
}  // namespace rr::test
