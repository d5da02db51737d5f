#include <cmath>

#include <retroraster/kit/shapes.hpp>
#include <retroraster/weather/manager.hpp>
#include <retroraster/weather/ray_scene.hpp>
#include <retroraster/weather/weather_renderer.hpp>

#include "fuzz/formats/damage.hpp"
#include "weather/common/saved_numbers.hpp"

namespace rr::fuzz {
namespace {

constexpr std::size_t hash_size = sizeof(std::uint64_t);

/// Inputs come without their checksum, which would stop all damage at the door.
Bytes without_hash(Bytes saved) {
    saved.resize(saved.size() - hash_size);
    return saved;
}

Bytes with_hash(Input input) {
    Bytes saved(input.begin(), input.end());
    fx::weather::append_number(saved, fx::weather::fnv_hash(saved));
    return saved;
}

void run_weather(fx::WeatherManager& manager) {
    for (const double seconds : {0.0, 0.02, 7.0, 90.0}) {
        manager.advance(seconds, {15, 2, static_cast<float>(seconds)});
        for (const fx::WeatherParameterInfo& info : fx::weather_parameters()) {
            expect(std::isfinite(manager.weather().parameters.*info.member), "the weather is finite");
        }
    }
}

constexpr std::string_view own_climate = R"([presets.squall]
like = "heavy-rain"
wind_speed = 25
[regions.moor]
center = [0, -2000]
fade = 200
days = [
    { 0 = "fog", 9 = "few-clouds" },
    { 14 = "squall" },
]
[limits.summit]
along = "y"
least.wind_speed = [[200, 0], [900, 12]]
[zones.inn]
from = [10, 0, -5]
to = [20, 4, 5]
fade = 3
most.fog_density = 0
)";

std::vector<Bytes> climate_seeds() {
    return {test::file_bytes(own_climate), test::file_bytes(fx::Climate::built_in_text())};
}

void use_climate(Input input) {
    const std::array sources{fx::ClimateSource{"a.toml", std::string(text_of(input))}};
    fx::WeatherManager manager({}, fx::Climate(sources));
    run_weather(manager);
}

std::vector<Bytes> saved_weather_seeds() {
    fx::WeatherManager manager;
    const Bytes fresh = manager.save();
    manager.override_with("thunderstorm", {.hold = 20});
    manager.advance(5);
    manager.set_hour(40);
    return {without_hash(fresh), without_hash(manager.save())};
}

void use_saved_weather(Input input) {
    static const fx::Climate climate;
    fx::WeatherManager manager({}, climate);
    manager.restore(with_hash(input));
    run_weather(manager);
}

Scene shelter() {
    Scene scene;
    scene.camera = {.position = {0.5F, 1, 3}, .target = {0, 0.5F, 0}};
    scene.add(Mesh(shapes::box({6, 0.2F, 6})));
    scene.add(Mesh(shapes::box({1, 0.4F, 1})), {.color = {200, 40, 40}}, {.position = {0, 1, 0}});
    return scene;
}

std::vector<Bytes> bake_seeds() {
    const fx::RayScene world(shelter());
    fx::LightBakeDescription description{.bounds = {{-1, 0, -1}, {1, 1, 1}},
                                         .night_lamps = {{.position = {0, 0.5F, 1}}},
                                         .cube_side = 8,
                                         .suns = {{0, 1, 0}},
                                         .execution = {.threads = 1}};
    const Bytes probes = fx::LightBake(world, description).save();
    description.cube_maps = {{0, 0.5F, 0}};
    return {without_hash(probes), without_hash(fx::LightBake(world, description).save())};
}

void use_bake(Input input) {
    // Nor may a change of length be stopped there.
    constexpr std::size_t length_offset = 8;
    Bytes bytes(input.begin(), input.end());
    Bytes length;
    fx::weather::append_number(length, std::uint64_t{bytes.size() + hash_size});
    if (bytes.size() >= length_offset + length.size()) {
        std::ranges::copy(length, bytes.begin() + length_offset);
    }
    const Bytes saved = with_hash(bytes);
    const fx::LightBake bake = fx::LightBake::load(saved);
    expect(bake.save() == saved, "a bake is saved whole");

    static const Scene scene = shelter();
    static fx::WeatherRenderer renderer({.size = Size{16, 8}, .execution = {.threads = 1}},
                                        {.quality = fx::Quality::low});
    renderer.set_bake(bake);
    renderer.render(scene);
}

}  // namespace

const Format climate_format{"climate", climate_seeds, use_climate, damage_text};
const Format saved_weather_format{"saved-weather", saved_weather_seeds, use_saved_weather, damage_binary};
const Format bake_format{"bake", bake_seeds, use_bake, damage_binary};

}  // namespace rr::fuzz
