#include <algorithm>
#include <cmath>
#include <limits>
#include <string>
#include <vector>

#include <doctest/doctest.h>
#include <glm/geometric.hpp>

#include <retroraster/core/file.hpp>
#include <retroraster/weather/classic_weather.hpp>
#include <retroraster/weather/manager.hpp>

#include "support/allocations.hpp"
#include "support/errors.hpp"
#include "support/random.hpp"

namespace rr::test {
namespace {

using fx::Weather;
using fx::WeatherManager;
using fx::WeatherParameters;

constexpr double sixtieth = 1.0 / 60;

fx::Climate climate_with(std::string text) {
    const fx::ClimateSource source{"own.toml", std::move(text)};
    return fx::Climate({&source, 1});
}

/// The largest change of any parameter, as a share of what the built-in presets span.
float weather_change(const WeatherParameters& before, const WeatherParameters& after) {
    static const fx::Climate climate;
    static const std::vector<float> spans = [] {
        std::vector<float> result;
        for (const fx::WeatherParameterInfo& info : fx::weather_parameters()) {
            std::vector<float> values;
            for (const std::string& name : climate.preset_names()) {
                values.push_back(climate.preset(name).*info.member);
            }
            result.push_back(std::max(std::ranges::max(values) - std::ranges::min(values), 1e-3F));
        }
        return result;
    }();
    float largest = 0;
    for (std::size_t i = 0; i < spans.size(); ++i) {
        const auto member = fx::weather_parameters()[i].member;
        largest = std::max(largest, std::abs(after.*member - before.*member) / spans[i]);
    }
    return largest;
}

bool same_weather(const Weather& a, const Weather& b) {
    return a.parameters == b.parameters && a.seconds == b.seconds && a.hour == b.hour && a.wind == b.wind &&
           a.wetness == b.wetness && a.puddles == b.puddles && a.strikes == b.strikes;
}

/// A manager in the middle of everything that it can be doing.
WeatherManager busy_manager() {
    WeatherManager manager({.hour = 43.5, .position = {1900, 2, 40}, .seed = 7});
    manager.advance(33.3);
    manager.override_with("thunderstorm", {.fade_in = 10, .hold = 20, .fade_out = 15});
    manager.advance(6.1);
    manager.set_hour(75.6);
    manager.advance(0.7);
    return manager;
}

}  // namespace

TEST_CASE("no weather parameter jumps, whatever a game asks for") {
    WeatherManager manager;
    const fx::Climate climate = manager.climate();
    const std::span<const std::string> presets = climate.preset_names();
    REQUIRE(presets.size() == 8);
    Random random(11);
    glm::vec3 position{-3000, 0, 0};
    float largest = 0;
    float wettest = 0;
    for (int frame = 0; frame < 30000; ++frame) {
        const Weather before = manager.weather();
        switch (random.between(0, 1200)) {
        case 0:
        case 1:
            manager.override_with(presets[random.between(0, 7)], {.fade_in = 4, .hold = 3, .fade_out = 4});
            break;
        case 2:
            manager.release(4);
            break;
        case 3:
            manager.set_hour(random.between(-500, 500));
            break;
        case 4:
            manager.set_climate(climate);
            break;
        default:
            break;
        }
        position.x += 0.25F;
        manager.advance(sixtieth, position);
        const Weather& after = manager.weather();
        largest =
            std::max({largest, weather_change(before.parameters, after.parameters),
                      std::abs(after.wetness - before.wetness), glm::distance(before.wind, after.wind) / 18});
        wettest = std::max(wettest, after.wetness);
    }
    // The quickest change, of two seconds, moves a cubed and eased parameter by 2.4% in a frame.
    CHECK(largest < 0.03F);
    CHECK(largest > 0.003F);
    CHECK(wettest > 0.8F);
}

TEST_CASE("wetness lags the rain, and puddles lag the wetness") {
    WeatherManager manager({.hours_per_second = 0});
    CHECK(manager.weather().wetness == 0);
    manager.override_with("thunderstorm", {.fade_in = 0});
    manager.advance(5);
    CHECK(manager.weather().parameters.rain == 1);
    CHECK(manager.weather().wetness == doctest::Approx(1.0 / 3).epsilon(0.03));
    CHECK(manager.weather().puddles == doctest::Approx(1.0 / 9).epsilon(0.03));
    manager.advance(55);
    CHECK(manager.weather().wetness == 1);
    CHECK(manager.weather().strikes == doctest::Approx(12).epsilon(0.01));

    manager.release(0);
    manager.advance(30);
    CHECK(manager.weather().parameters.rain == 0);
    CHECK(manager.weather().wetness > 0.5F);
    manager.advance(70);
    CHECK(manager.weather().wetness == 0);
    CHECK(manager.weather().puddles > 0.5F);
    manager.advance(200);
    CHECK(manager.weather().puddles == 0);
}

TEST_CASE("settled weather has its hour, and the ground that its preset leaves") {
    const fx::Weather rainy = fx::settled_weather("heavy-rain", 23);
    CHECK(rainy.hour == 23);
    CHECK(rainy.wetness > 0.99F);
    CHECK(fx::settled_weather("few-clouds", 23).puddles < 0.01F);
    CHECK_REFUSED((void)fx::settled_weather("frogs", 12), "frogs");
}

TEST_CASE("the forecast for an hour is what arrives, and comes round after five days") {
    const glm::vec3 place{-1700, 0, 300};
    WeatherManager manager({.hour = 0, .position = place});
    const WeatherManager oracle({.hour = 0});
    int changes = 0;
    for (int hour = 1; hour <= 130; ++hour) {
        const WeatherParameters expected = oracle.forecast(hour, place);
        changes += expected == manager.weather().parameters ? 0 : 1;
        manager.advance(60);
        CHECK(weather_change(manager.weather().parameters, expected) < 1e-5F);
        CHECK(oracle.forecast(hour + 120, place) == expected);
        CHECK(oracle.forecast(hour - 240, place) == expected);
        CHECK(oracle.forecast(hour, {}) == oracle.climate().preset(oracle.forecast_preset(hour, {})));
    }
    CHECK(changes > 20);
    CHECK(oracle.forecast_preset(48.5, {}) == "thunderstorm");
    CHECK(oracle.forecast_preset(48.5, {-4000, 0, 0}) == "few-clouds");
}

TEST_CASE("the west is dry, the center wet and the east wetter") {
    const WeatherManager manager;
    const auto rainfall = [&](float x) {
        float total = 0;
        for (int hour = 0; hour < 120; ++hour) {
            total += manager.forecast(hour, {x, 0, 0}).rain;
        }
        return total;
    };
    CHECK(manager.region_at({-2500, 0, 0}) == "west");
    CHECK(manager.region_at({2500, 0, 0}) == "east");
    CHECK(4 * rainfall(-4000) < rainfall(0));
    CHECK(rainfall(0) < rainfall(4000));
    // The west's one thunderstorm meets the limit on its rain.
    CHECK(manager.forecast(95, {-4000, 0, 0}).rain == 0.5F);
    CHECK(manager.forecast(95, {-2750, 0, 0}).rain == 0.75F);
    CHECK(manager.forecast(57, {4000, 0, 0}).humidity == 0.6F);
}

TEST_CASE("fog eases to nothing on the way into a zone that allows none") {
    WeatherManager manager({}, climate_with(R"(
        regions.moor.days = [{ 0 = "fog" }]
        [zones.inn]
        from = [10, 0, 5]
        to = [20, 4, -5]
        fade = 4
        most.fog_density = 0
    )"));
    const float outside = manager.weather().parameters.fog_density;
    REQUIRE(outside > 0.01F);
    float last = outside;
    for (int step = 0; step <= 150; ++step) {
        manager.advance(sixtieth, {static_cast<float>(step) / 10, 1, 0});
        const float fog = manager.weather().parameters.fog_density;
        CHECK(fog <= last);
        CHECK(last - fog < 0.04F * outside);
        CHECK((fog == outside) == (step <= 60));
        CHECK((fog == 0) == (step >= 100));
        last = fog;
    }
    CHECK(manager.weather().parameters.humidity == 1);
}

TEST_CASE("an override holds for its time, and blends back to the forecast") {
    WeatherManager manager;
    WeatherManager untouched;
    const auto advance_both = [&](double seconds) {
        manager.advance(seconds);
        untouched.advance(seconds);
    };
    const WeatherParameters storm = manager.climate().preset("thunderstorm");
    SUBCASE("by itself") {
        manager.override_with("Thunderstorm", {.fade_in = 5, .hold = 10, .fade_out = 6});
        advance_both(15);
    }
    SUBCASE("when it is released") {
        manager.override_with(storm);
        advance_both(5000);
        manager.release(6);
    }
    CHECK(manager.weather().parameters == storm);
    advance_both(3);
    CHECK(manager.overridden());
    CHECK(manager.weather().parameters.cloud_gloom ==
          doctest::Approx((storm.cloud_gloom + untouched.weather().parameters.cloud_gloom) / 2));
    advance_both(3);
    CHECK_FALSE(manager.overridden());
    CHECK(manager.weather().parameters == untouched.weather().parameters);
}

TEST_CASE("five days end alike at 30 steps a second, at 144 and in one") {
    const auto run = [](int steps) {
        // The days end in the middle of a shower.
        WeatherManager manager({.hour = 16.9, .hours_per_second = 0.125});
        for (int step = 0; step < steps; ++step) {
            manager.advance(960.0 / steps);
        }
        return manager.weather();
    };
    const Weather slow = run(960 * 30);
    CHECK(slow.wetness > 0.05F);
    CHECK(slow.wetness < 0.95F);
    CHECK(slow.strikes > 5);
    for (const Weather& other : {run(960 * 144), run(1)}) {
        CHECK(weather_change(slow.parameters, other.parameters) < 1e-5F);
        CHECK(std::abs(slow.wetness - other.wetness) < 1e-5F);
        CHECK(std::abs(slow.puddles - other.puddles) < 1e-5F);
        CHECK(std::abs(slow.strikes - other.strikes) < 1e-5);
        CHECK(glm::distance(slow.wind, other.wind) < 1e-3F);
    }
}

TEST_CASE("a manager restored from saved weather matches from then on") {
    WeatherManager host = busy_manager();
    const std::vector<std::byte> saved = host.save();
    CHECK(saved.size() < 512);
    WeatherManager guest({.hour = 3, .hours_per_second = 1});
    guest.restore(saved);
    CHECK(guest.save() == saved);
    for (int step = 0; step < 400; ++step) {
        REQUIRE(same_weather(guest.weather(), host.weather()));
        host.advance(0.37);
        guest.advance(0.37);
    }
}

TEST_CASE("weather saved in version 1 still opens") {
    WeatherManager manager;
    manager.restore(read_file(std::filesystem::path(__FILE__).parent_path() / "saved/version-1.weather"));
    CHECK(manager.weather().seconds == doctest::Approx(40.1));
    CHECK(manager.weather().hour == doctest::Approx(75.6 + 0.7 / 60));
    CHECK(manager.overridden());
    manager.advance(10);
    CHECK(manager.weather().parameters.lightning == 12);
    manager.advance(30);
    CHECK_FALSE(manager.overridden());
}

TEST_CASE("damaged saved weather is refused and changes nothing") {
    const std::vector<std::byte> saved = busy_manager().save();
    WeatherManager manager;
    const std::vector<std::byte> before = manager.save();
    for (std::size_t i = 0; i < saved.size(); ++i) {
        std::vector<std::byte> flipped = saved;
        flipped[i] ^= static_cast<std::byte>(1U << (i % 8));
        CHECK_REFUSED(manager.restore(flipped), "saved weather");
        CHECK_REFUSED(manager.restore(std::span(saved).first(i)), "cut short");
    }
    std::vector<std::byte> longer = saved;
    longer.push_back({});
    CHECK_REFUSED(manager.restore(longer), "length");
    CHECK(manager.save() == before);
}

TEST_CASE("the weather manager names bad arguments and changes nothing") {
    constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
    CHECK_REFUSED(WeatherManager({.change_hours = 0}), "change_hours");
    CHECK_REFUSED(WeatherManager({.dry_seconds = not_a_number}), "dry_seconds");
    WeatherManager manager = busy_manager();
    const std::vector<std::byte> before = manager.save();
    CHECK_REFUSED(manager.advance(-1), "step");
    CHECK_REFUSED(manager.advance(not_a_number), "step");
    CHECK_REFUSED(manager.advance(1, {0, not_a_number, 0}), "position");
    CHECK_REFUSED(manager.override_with("sleet"), "few-clouds, broken-clouds, mist");
    CHECK_REFUSED(manager.override_with(WeatherParameters{.rain = 2}), "rain");
    CHECK_REFUSED(manager.override_with("fog", {.hold = -1}), "hold");
    CHECK_REFUSED(manager.release(not_a_number), "fade_out");
    CHECK_REFUSED(manager.set_hour(1e300), "hour");
    CHECK_REFUSED(manager.set_hours_per_second(-1), "hours_per_second");
    CHECK_REFUSED(manager.forecast(not_a_number, {}), "hour");
    CHECK(manager.save() == before);

    manager.advance(9e8);
    WeatherManager later;
    later.restore(manager.save());
    CHECK(same_weather(later.weather(), manager.weather()));
}

TEST_CASE("one weather drives the atmosphere and the classic rain, clouds and wind, allocating nothing") {
    WeatherManager manager({.hour = 12, .hours_per_second = 0});
    const View view({.position = {0, 2, 0}, .target = {0, 2, -1}}, Rect::at({}, {160, 120}));
    fx::Rain rain({.shelters = {Bounds{{50, 0, 50}, {51, 3, 51}}}});
    fx::Clouds clouds;
    fx::WindLines lines;
    const auto step = [&] {
        manager.advance(0.1, {static_cast<float>(manager.weather().seconds), 0, 0});
        update(rain, manager.weather(), view);
        update(clouds, manager.weather(), view, daylight_of(manager.weather()));
        update(lines, manager.weather(), view);
    };
    const auto shown = [](const auto& things) {
        return std::ranges::count_if(things, [](const auto& thing) { return thing.opacity > 0; });
    };

    step();
    const auto fair_clouds = shown(clouds.clouds());
    const fx::Daylight fair_day = daylight_of(manager.weather());
    CHECK(shown(rain.streaks()) == 0);

    manager.override_with("thunderstorm");
    std::size_t line_points = 0;
    const std::size_t allocations = allocations_in([&] {
        for (int frame = 0; frame < 150; ++frame) {
            step();
            line_points += lines.line(0).size();
        }
    });
    CHECK(allocations == 0);
    CHECK(shown(rain.streaks()) > 500);
    CHECK(shown(clouds.clouds()) > 2 * fair_clouds);
    CHECK(line_points > 0);
    CHECK(daylight_of(manager.weather()).fog.end < fair_day.fog.end / 2);

    const fx::Conditions conditions = conditions_of(manager.weather());
    CHECK(conditions.clouds.cover == 1);
    CHECK(conditions.heavens.sun.y > 0.5F);
    // From the south-west, so towards +x and -z.
    CHECK(glm::distance(conditions.wind, glm::vec3(12.728F, 0, -12.728F)) < 0.01F);
}

}  // namespace rr::test
