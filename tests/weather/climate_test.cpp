#include <algorithm>
#include <chrono>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include <retroraster/core/file.hpp>
#include <retroraster/weather/manager.hpp>

#include "support/errors.hpp"
#include "support/scratch_folder.hpp"

namespace rr::test {
namespace {

fx::Climate parse_climate(std::string text) {
    const fx::ClimateSource source{"sky.toml", std::move(text)};
    return fx::Climate({&source, 1});
}

/// Five days of forecasts at three places.
std::vector<fx::WeatherParameters> forecasts_of(const fx::Climate& climate) {
    const fx::WeatherManager manager({}, climate);
    std::vector<fx::WeatherParameters> result;
    for (int half_hour = 0; half_hour < 240; ++half_hour) {
        for (const float x : {-3000.0F, 1800.0F, 4000.0F}) {
            result.push_back(manager.forecast(half_hour / 2.0, {x, 0, 0}));
        }
    }
    return result;
}

std::string replace_every(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

}  // namespace

TEST_CASE("a weather file changes presets, adds some, and may replace the regions") {
    const fx::Climate built_in;
    const fx::Climate changed = parse_climate(R"(
        presets.fog.fog_top = 80
        [presets.squall]
        wind_speed = 30
        like = "heavy-rain"
        [presets.after]
        like = "squall"
    )");
    CHECK(changed.preset("fog").fog_top == 80);
    CHECK(changed.preset("fog").fog_density == built_in.preset("fog").fog_density);
    CHECK(changed.preset("after").wind_speed == 30);
    CHECK(changed.preset("after").rain == built_in.preset("heavy-rain").rain);
    CHECK(changed.preset_names().back() == "after");
    CHECK(fx::WeatherManager({}, changed).region_at({}) == "center");

    // The forecast comes first, and uses the other file's preset.
    const std::vector<fx::ClimateSource> files{
        {"forecast.toml", R"(regions.isle.days = [{ 20 = "fog", 06 = "gale" }, {}])"},
        {"presets.toml", "presets.gale = { wind_speed = 25, rain = 1 }"}};
    const fx::WeatherManager manager({}, fx::Climate(files));
    CHECK(manager.forecast_preset(5.9, {}) == "fog");
    CHECK(manager.forecast_preset(6, {}) == "gale");
    CHECK(manager.forecast_preset(30, {}) == "fog");
    CHECK(manager.forecast(54, {-4000, 0, 0}).rain == 1);
}

TEST_CASE("a weather file reads the same however an editor saves it") {
    const std::string clean =
        replace_every(std::string(fx::Climate::built_in_text()), "rain = 0.25", "rain = 0.3");
    const std::vector<fx::WeatherParameters> expected = forecasts_of(parse_climate(clean));
    REQUIRE(expected != forecasts_of(fx::Climate()));

    std::string capitals = clean;
    std::ranges::transform(clean, capitals.begin(), [](char letter) {
        return letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
    });
    for (const std::string& text :
         {replace_every(clean, "\n", "\r\n"), "\xEF\xBB\xBF" + clean, replace_every(clean, "\n", " \t\n\n  "),
          capitals, clean.substr(0, clean.size() - 1), replace_every(clean, "cloud_cover", "cloud-cover"),
          replace_every(clean, "\"few-clouds\"", "\" Few Clouds \""),
          replace_every(replace_every(clean, "presets.light-rain", "presets.\"小雨\""), "light-rain", "小雨"),
          replace_every(clean, "regions.west", "regions.\"Запад\"")}) {
        CHECK(forecasts_of(parse_climate(text)) == expected);
    }
}

TEST_CASE("a mistake in a weather file gets its file, its line and the valid names") {
    CHECK_REFUSED(parse_climate("\n[presets.fog]\nfog_densty = 1"),
                  "sky.toml:3: there is no key \"fog_densty\" here; the keys are cloud_cover, cloud_kind,");
    CHECK_REFUSED(
        parse_climate("[regions.a]\r\ndays = [\r\n{ 0 = \"fgo\" }]"),
        "sky.toml:3: there is no preset \"fgo\"; the presets are few-clouds, broken-clouds, mist, fog,");
    CHECK_REFUSED(parse_climate("\n\n[preset.fog]"),
                  "sky.toml:3: there is no key \"preset\" here; the keys are pre");
    CHECK_REFUSED(parse_climate("presets.a.like = \"{}%s\""), "no preset \"{}%s\"");
    CHECK_REFUSED(parse_climate("presets.a.like = \"two\\nlines\""), "no preset");
    CHECK_REFUSED(parse_climate("presets.a.rain = 1.5"),
                  "sky.toml:1: \"rain\" is 1.5, but must be from 0 to 1");
    CHECK_REFUSED(parse_climate("presets.a.rain = nan"), "from 0 to 1");
    CHECK_REFUSED(parse_climate("presets.a.rain = \"0.5\""), "without quotes");
    CHECK_REFUSED(parse_climate("presets.a.rain = true"), "must be a number");
    CHECK_REFUSED(parse_climate("\npresets.a.rain = 0,5"), "sky.toml:2:");
    CHECK_REFUSED(parse_climate("presets.a = { rain = 1, RAIN = 0 }"), "twice");
    CHECK_REFUSED(parse_climate(""), "sky.toml: it is empty");
    CHECK_REFUSED(parse_climate("presets = 3"), "must be a table");
    CHECK_REFUSED(parse_climate("[presets.Дождь]"), "quotes");
    CHECK_REFUSED(parse_climate("[presets.雨]"), "quotes");
    CHECK_REFUSED(parse_climate(std::string("\xFF\xFE[\0a\0]\0", 8)), "UTF-8");
    CHECK_REFUSED(parse_climate("[regions.a]"), "needs the key \"days\"");
    CHECK_REFUSED(parse_climate("regions.a.days = []"), "names no preset");
    CHECK_REFUSED(parse_climate("regions.a.days = [{ 24 = \"fog\" }]"), "0 to 23");
    CHECK_REFUSED(parse_climate("regions.a.days = [{ 7 = \"fog\", 07 = \"mist\" }]"),
                  "hour 7 is given twice");
    CHECK_REFUSED(parse_climate("regions.a.days = [{ 0 = \"fog\" }]\nregions.b.days = [{ 0 = \"fog\" }]"),
                  "sky.toml:2: \"b\" has the center of another");
    CHECK_REFUSED(parse_climate("limits.a = { along = \"w\" }"), "x, y or z");
    CHECK_REFUSED(parse_climate("limits.a = { along = \"x\", most.rain = [[1, 0], [0, 1]] }"), "must rise");
    CHECK_REFUSED(parse_climate("zones.a = { from = [0, 0], to = [1, 1, 1] }"), "needs 3 numbers");
    CHECK_REFUSED(parse_climate("#" + std::string(fx::Climate::max_line_bytes, 'x')),
                  "sky.toml:1: the line has");
    CHECK_REFUSED(parse_climate(std::string(fx::Climate::max_file_bytes + 1, '\n')), "may have");

    const std::vector<fx::ClimateSource> twice{{"a.toml", "[presets.fog]"}, {"b.toml", "[presets.Fog]"}};
    CHECK_REFUSED(fx::Climate(twice), "b.toml:1: an earlier file has the preset");
}

TEST_CASE("a watched weather file is reloaded when saved, and a bad save keeps the last good weather") {
    const ScratchFolder folder;
    const std::filesystem::path file = folder / std::filesystem::path(u8"погода 1.toml");
    int saves = 0;
    const auto save = [&](std::string_view text) {
        write_file(file, std::as_bytes(std::span(text)));
        // A file system may not tell two quick saves apart.
        std::filesystem::last_write_time(
            file, std::filesystem::last_write_time(file) + std::chrono::seconds(++saves));
    };
    fx::ClimateWatcher watcher({file});
    fx::WeatherManager manager({.hours_per_second = 0});
    const auto reload = [&] {
        if (const std::optional<fx::Climate> climate = watcher.poll()) {
            manager.set_climate(*climate);
        }
        manager.advance(3);
        return manager.weather().parameters.haze;
    };

    CHECK_REFUSED(reload(), "погода 1.toml: cannot read it");
    save("presets.few-clouds.haze = 2");
    CHECK(reload() == 2);
    CHECK_FALSE(watcher.poll());
    save("presets.few-clouds.hase = 3");
    CHECK_REFUSED(reload(), "погода 1.toml:1:");
    CHECK(reload() == 2);
    save("presets.few-clouds.haze = 4");
    CHECK(reload() == 4);
}

}  // namespace rr::test
