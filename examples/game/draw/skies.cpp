#include "draw/skies.hpp"

#include <algorithm>

#include "rules/hero.hpp"

namespace game {
namespace {

/// An hour of it takes eight seconds, so the first rain comes in half a minute and the storm within two.
rr::fx::Climate cove_climate() {
    const rr::fx::ClimateSource source{"cove.toml", R"(
        [presets]
        fair = { like = "few-clouds", wind_speed = 4 }
        rain = { like = "moderate-rain", rain = 0.75 }
        storm = { like = "thunderstorm", lightning = 16 }

        [regions.cove]
        days = [{ 0 = "fair", 5 = "rain", 8 = "fair", 11 = "storm", 15 = "rain", 17 = "fair" }]
    )"};
    return rr::fx::Climate({&source, 1});
}

}  // namespace

Skies::Skies(const rr::Execution& execution)
    : manager_({.hour = 0, .hours_per_second = 1.0 / 8, .change_hours = 1}, cove_climate()),
      layer_({.execution = execution}) {
    // The game paints its own sky, and dims its own lights.
    layer_.set_look({.own_sky = true, .dimming = 0});
    layer_.set_rainfall({.drops = 10000});  // Few enough to judge a jump through.
    // Beyond the lighthouse, which is where the player mostly looks.
    layer_.lightning().set(
        {.area = rr::fx::StrikeArea{.nearest = 500, .farthest = 1500, .spread = 160}, .sheet_share = 0.2F});
}

void Skies::step() {
    manager_.advance(step_seconds);
}

void Skies::change() {
    const auto now = std::ranges::find(kinds, kind()) - kinds.begin();
    chosen_ = kinds[(now + 1) % kinds.size()];
    manager_.override_with(chosen_, {.fade_in = 2, .hold = 45});
}

void Skies::hold(std::string_view kind) {
    chosen_ = kind;
    manager_.override_with(chosen_, {.fade_in = 0});
}

std::string_view Skies::kind() const {
    return manager_.overridden() ? std::string_view(chosen_)
                                 : manager_.forecast_preset(weather().hour + 0.5, {});
}

rr::ImageView<const rr::Rgba8> Skies::draw(rr::Renderer& renderer, rr::Console console,
                                           const rr::Scene& world, const rr::Scene& hud) {
    if (weather().parameters.rain == 0 && weather().parameters.lightning == 0) {
        renderer.begin_frame(world.background);
        renderer.draw(world);
        renderer.draw(hud);
        return renderer.end_frame();
    }

    rr::fx::Weather by_day = weather();
    by_day.hour = 15;  // The forecast's clock races, but the cove's sun stands still.
    layer_.update(by_day);
    layer_.atmosphere().set_film(
        {.colors = console == rr::Console::psx ? rr::fx::OutputColors::psx : rr::fx::OutputColors::full});
    return layer_.render(renderer, world, hud);
}

}  // namespace game
