#include <retroraster/weather/ocean.hpp>

#include <cmath>
#include <limits>
#include <numbers>

#include <doctest/doctest.h>

#include <glm/geometric.hpp>

#include <retroraster/kit/random.hpp>

#include "support/allocations.hpp"
#include "support/errors.hpp"
#include "weather/ocean/waters.hpp"

namespace rr::fx {
namespace {

using weather::ocean::layer_plans;
using weather::ocean::layer_side;
using weather::ocean::WaveLayer;

constexpr double whole_turn = 2 * std::numbers::pi;

Weather sea_wind(float speed, double seconds = 0, float from = 270) {
    return {.parameters = {.wind_speed = speed, .wind_from = from}, .seconds = seconds};
}

/// One for most of the tests.
Ocean& open_ocean(const Weather& weather, const OceanTechniques& techniques = {}) {
    static Ocean ocean;
    ocean.set_coast({});
    ocean.set_techniques(techniques);
    ocean.update(sea_wind(0, -1000));
    ocean.update(weather);
    return ocean;
}

std::vector<glm::vec2> places_at_sea(float spread, glm::vec2 middle = {0, 0}, int count = 1500) {
    Random random(1);
    std::vector<glm::vec2> places(count);
    for (glm::vec2& place : places) {
        place = middle + glm::vec2{random.between(-spread, spread), random.between(-spread, spread)};
    }
    return places;
}

std::vector<double> sea_heights(const Ocean& ocean, std::vector<glm::vec2> places, glm::vec2 shift = {0, 0}) {
    for (glm::vec2& place : places) {
        place += shift;
    }
    std::vector<WaterPoint> points(places.size());
    ocean.at(places, points);
    std::vector<double> heights(points.size());
    std::ranges::transform(points, heights.begin(), &WaterPoint::height);
    return heights;
}

double mean_product(const std::vector<double>& a, const std::vector<double>& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        sum += a[i] * b[i];
    }
    return sum / static_cast<double>(a.size());
}

double height_correlation(const std::vector<double>& a, const std::vector<double>& b) {
    return mean_product(a, b) / std::sqrt(mean_product(a, a) * mean_product(b, b));
}

double height_difference(const std::vector<double>& a, const std::vector<double>& b) {
    return std::sqrt(std::max(mean_product(a, a) + mean_product(b, b) - 2 * mean_product(a, b), 0.0));
}

/// Radians.
double phase_at_texel(const WaveLayer& layer, std::size_t wave, Point texel) {
    return whole_turn * (double{layer.waves.phase[wave]} + (double{layer.waves.across[wave]} * texel.x +
                                                            double{layer.waves.down[wave]} * texel.y) /
                                                               layer_side);
}

constexpr float islet_radius = 40;
constexpr OceanTechniques only_surf{.near_waves = false, .far_waves = false};

void raise_islet(Ocean& ocean, bool as_mask, float shelter = 0) {
    constexpr int side = 121;
    Image<float> heights({side, side});
    Image<std::uint8_t> land({side, side});
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            heights(x, y) = 0.06F * (islet_radius - 2 * glm::length(glm::vec2(x, y) - 60.0F));
            land(x, y) = heights(x, y) > 0 ? 1 : 0;
        }
    }
    ocean.set_coast(as_mask ? Coast{.land = land.view(), .extent = {240, 240}, .shelter = shelter}
                            : Coast{.heights = heights.view(), .extent = {240, 240}, .shelter = shelter});
}

std::vector<glm::vec2> places_offshore(glm::vec2 way, float from, float to) {
    std::vector<glm::vec2> places(120);
    for (std::size_t i = 0; i < places.size(); ++i) {
        places[i] = way * (islet_radius + from + (to - from) * static_cast<float>(i) / 120);
    }
    return places;
}

TEST_CASE("ocean: the Beaufort number rounds to the scale's own forces") {
    // The World Meteorological Organization's mean speeds for forces 1 to 11.
    constexpr std::array speeds{0.9F, 2.4F, 4.4F, 6.7F, 9.3F, 12.3F, 15.5F, 18.9F, 22.6F, 26.4F, 30.5F};
    for (std::size_t i = 0; i < speeds.size(); ++i) {
        CHECK(std::abs(beaufort_of(speeds[i]) - static_cast<float>(i + 1)) < 0.1F);
    }
    CHECK(beaufort_of(0) == 0);
}

TEST_CASE("ocean: the waves grow with the wind, as the JONSWAP law has it") {
    const std::vector<glm::vec2> places = places_at_sea(2000);
    double last = -1;
    for (const float speed : {0.0F, 1.0F, 2.5F, 4.4F, 6.7F, 12.0F, 18.0F, 30.0F}) {
        CAPTURE(speed);
        const Ocean& ocean = open_ocean(sea_wind(speed));
        const std::vector<double> heights = sea_heights(ocean, places);
        const double measured = 4 * std::sqrt(mean_product(heights, heights));
        CHECK(measured > last);
        CHECK((speed > 0 || measured == 0));
        if (speed > 6) {
            CHECK(measured / (0.0016 * double{speed} * std::sqrt(50'000 / 9.81)) ==
                  doctest::Approx(1).epsilon(0.1));
            CHECK(measured / double{ocean.wave_height()} == doctest::Approx(1).epsilon(0.1));
        }
        last = measured;
    }
}

TEST_CASE("ocean: the waves run downwind") {
    const std::vector<glm::vec2> places = places_at_sea(500);
    for (const auto& [from, way] :
         {std::pair(270.0F, glm::vec2(1, 0)), {0.0F, {0, 1}}, {135.0F, {-0.7F, -0.7F}}}) {
        const std::vector<double> before = sea_heights(open_ocean(sea_wind(5, 0, from)), places);
        const Ocean& later = open_ocean(sea_wind(5, 0.5, from));
        CHECK(height_correlation(before, sea_heights(later, places, way * 2.0F)) >
              0.5 + height_correlation(before, sea_heights(later, places, way * -2.0F)));
    }
}

TEST_CASE("ocean: each cascade's FFT matches a direct sum of its waves") {
    const weather::ocean::Waters& waters = open_ocean(sea_wind(15, 7.3)).waters();
    Random random(2);
    for (std::size_t index = 0; index < weather::ocean::cascade_count; ++index) {
        const WaveLayer& layer = *waters.layers[index];
        REQUIRE(layer.deviation > 0.05F);
        for (int trial = 0; trial < 20; ++trial) {
            const Point texel{random.below(layer_side), random.below(layer_side)};
            glm::dvec4 sum(0);
            for (std::size_t i = 0; i < layer.waves.count; ++i) {
                const double cosine = std::cos(phase_at_texel(layer, i, texel));
                const double sine = std::sin(phase_at_texel(layer, i, texel));
                sum += glm::dvec4(cosine, -sine * double{layer.waves.way_x[i]},
                                  -sine * double{layer.waves.way_z[i]},
                                  cosine * double{layer.waves.wavenumber[i]}) *
                       double{layer.waves.amplitude[i]};
            }
            const auto read = [&](const weather::ocean::Field& field) { return field.row(texel.y)[texel.x]; };
            CHECK(glm::distance(sum, {read(layer.relief.height), read(layer.relief.sway_x),
                                      read(layer.relief.sway_z), read(layer.relief.squeeze)}) < 1e-4);
        }
    }
}

TEST_CASE("ocean: each near map is the sum of its sharp-crested waves") {
    const weather::ocean::Waters& waters = open_ocean(sea_wind(6, 3.1, 200)).waters();
    for (std::size_t index = weather::ocean::cascade_count; index < layer_plans.size(); ++index) {
        const WaveLayer& layer = *waters.layers[index];
        REQUIRE(layer.deviation > 0.001F);
        for (int y = 0; y < layer_side; ++y) {
            const Point texel{y * 7 % layer_side, y};
            double sum = 0;
            for (std::size_t i = 0; i < layer.waves.count; ++i) {
                sum += double{layer.waves.amplitude[i]} * 1.94 *
                       (std::pow(std::cos(phase_at_texel(layer, i, texel) / 2), 4) - 0.375);
            }
            CHECK(std::abs(sum - double{layer.relief.height.row(y)[texel.x]}) <
                  1e-3 * double{layer.deviation});
        }
    }
}

TEST_CASE("ocean: the second cascade and the noise each cut the correlation at a tile's period") {
    const std::vector<glm::vec2> places = places_at_sea(1500);
    const auto at_period = [&](std::size_t layer, const OceanTechniques& techniques) {
        const Ocean& ocean = open_ocean(sea_wind(6), techniques);
        const glm::vec2 period = ocean.waters().layers[layer]->axis * layer_plans[layer].span;
        return height_correlation(sea_heights(ocean, places), sea_heights(ocean, places, period));
    };
    CHECK(at_period(1, {.near_waves = false, .second_cascade = false, .noise = false}) > 0.999);
    CHECK(at_period(1, {.near_waves = false, .noise = false}) < 0.5);
    CHECK(at_period(1, {.near_waves = false, .second_cascade = false}) < 0.5);
    CHECK(at_period(0, {.noise = false}) > 0.7);
    CHECK(at_period(0, {}) < 0.45);
}

TEST_CASE("ocean: foam comes from Beaufort 4, grows with the wind, and outlasts its crest") {
    const auto foam_of = [](const Ocean& ocean) {
        std::vector<double> foam;
        for (int y = 0; y < layer_side; ++y) {
            const float* const row = ocean.waters().layers[1]->relief.foam.row(y);
            foam.insert(foam.end(), row, row + layer_side);
        }
        return foam;
    };
    const auto strength = [&](float speed) {
        const std::vector<double> foam = foam_of(open_ocean(sea_wind(speed)));
        return mean_product(foam, foam);
    };
    CHECK(strength(5.4F) == 0);
    CHECK(strength(6.7F) > 0);
    CHECK(strength(18) > 4 * strength(6.7F));

    Ocean& ocean = open_ocean(sea_wind(12));
    const std::vector<double> before = foam_of(ocean);
    ocean.update(sea_wind(12, 0.7));
    const std::vector<double> after = foam_of(ocean);
    CHECK(std::ranges::equal(before, after, [](double old, double now) { return now > old / 2 - 0.01; }));
}

TEST_CASE("ocean: a sudden new wind makes no pop, and moves no phase") {
    const std::vector<glm::vec2> places = places_at_sea(300, {5000, 0}, 200);
    Ocean& ocean = open_ocean(sea_wind(4, 36'000));
    std::vector<double> last = sea_heights(ocean, places);
    for (int step = 1; step <= 60; ++step) {
        ocean.update(sea_wind(16, 36'000 + step / 30.0, 100));
        const std::vector<double> now = sea_heights(ocean, places);
        CHECK(height_difference(last, now) < 0.03);
        last = now;
    }
    CHECK(ocean.beaufort() > 5);
    const std::vector<float> phases = ocean.waters().layers[1]->waves.phase;
    CHECK(open_ocean(sea_wind(2, 36'002)).waters().layers[1]->waves.phase == phases);
}

TEST_CASE("ocean: it moves as smoothly after ten hours and 10 km out as at the start") {
    const auto jerkiness = [](double seconds, glm::vec2 middle) {
        const std::vector<glm::vec2> places = places_at_sea(400, middle, 600);
        Ocean& ocean = open_ocean(sea_wind(5, seconds));
        std::vector<double> midway = sea_heights(ocean, places);
        ocean.update(sea_wind(5, seconds + 1.0 / 60));
        const std::vector<double> second = sea_heights(ocean, places);
        ocean.update(sea_wind(5, seconds + 2.0 / 60));
        std::ranges::transform(midway, sea_heights(ocean, places), midway.begin(),
                               [](double a, double b) { return (a + b) / 2; });
        return height_difference(midway, second);
    };
    const double at_start = jerkiness(1, {0, 0});
    CHECK(at_start < 0.001);
    CHECK(jerkiness(36'123.4, {10'000, -10'000}) < 1.5 * at_start);
    CHECK(jerkiness(36'000 - 1.0 / 60, {0, 0}) < 1.5 * at_start);
}

TEST_CASE("ocean: the normal is that of the heights, and the water sways towards the crests") {
    const Ocean& ocean = open_ocean(sea_wind(18), {.near_waves = false});
    std::vector<double> slopes;
    std::vector<double> tilts;
    std::vector<double> sways;
    for (const glm::vec2 place : places_at_sea(300, {0, 0}, 300)) {
        const WaterPoint point = ocean.at(place);
        CHECK(glm::length(point.normal) == doctest::Approx(1));
        slopes.push_back(double{(ocean.at(place + glm::vec2(0.15F, 0)).height - point.height) / 0.15F});
        tilts.push_back(double{-point.normal.x / point.normal.y});
        sways.push_back(double{point.sway.x});
    }
    CHECK(height_difference(slopes, tilts) < 0.15 * std::sqrt(mean_product(slopes, slopes)));
    CHECK(height_correlation(slopes, sways) > 0.5);
}

TEST_CASE("ocean: crests run shoreward all round an island, from its heights or its mask") {
    for (const bool as_mask : {false, true}) {
        Ocean& ocean = open_ocean(sea_wind(5), only_surf);
        raise_islet(ocean, as_mask);
        for (int bearing = 0; bearing < 16; ++bearing) {
            CAPTURE(bearing);
            const glm::vec2 way(std::cos(whole_turn * bearing / 16), std::sin(whole_turn * bearing / 16));
            const std::vector<glm::vec2> places = places_offshore(way, 6, 36);
            ocean.update(sea_wind(5, 10));
            const std::vector<double> before = sea_heights(ocean, places);
            CHECK(mean_product(before, before) > 0.04 * 0.04);
            ocean.update(sea_wind(5, 11));
            CHECK(height_correlation(before, sea_heights(ocean, places, way * -2.2F)) > 0.9);
            CHECK(height_correlation(before, sea_heights(ocean, places, way * 2.2F)) < 0);
        }
        CHECK(ocean.at({0, 110}).height == 0);
        CHECK(ocean.at({900, 0}).height == 0);
        ocean.set_techniques({.near_waves = false, .far_waves = false, .shore_waves = false});
        CHECK(ocean.at({0, 55}).height == 0);
    }
}

TEST_CASE("ocean: shore waves add up, shoal, break down to the swash, and are roughened by noise") {
    const auto highest = [](Ocean& ocean, float offshore) {
        float most = 0;
        for (int step = 0; step < 24; ++step) {
            ocean.update(sea_wind(0, step / 4.0));
            most = std::max(most, ocean.at({islet_radius + offshore, 0}).height);
        }
        return most;
    };
    const auto unevenness = [](const Ocean& ocean) {
        return std::abs(ocean.at({55, 0}).height - ocean.at({0, 55}).height) +
               std::abs(ocean.at({-58, 0}).height - ocean.at({0, -58}).height);
    };
    constexpr ShoreWaves plain{.amplitude = 0.5F, .strength = 0.5F, .reach = 200, .roughness = 0};
    Ocean one({.shore_waves = {plain}});
    Ocean five({.shore_waves = std::vector(max_shore_waves, plain)});
    raise_islet(one, false);
    raise_islet(five, false);
    CHECK(highest(one, 12) > 1.08F * highest(one, 45));
    CHECK(highest(one, -1) > 0.04F);
    CHECK(highest(one, -1) < 0.4F * highest(one, 12));
    CHECK(highest(five, 45) > 4 * highest(one, 45));
    CHECK(unevenness(one) < 0.001F);
    Ocean& rough = open_ocean(sea_wind(5), only_surf);
    raise_islet(rough, false);
    CHECK(unevenness(rough) > 0.02F);
}

TEST_CASE("ocean: a trough of the surf never drains the bed") {
    Ocean& ocean = open_ocean(sea_wind(18), only_surf);
    raise_islet(ocean, false);
    const std::vector<glm::vec2> places = places_offshore({1, 0}, 2.5F, 12);
    for (int step = 0; step < 12; ++step) {
        ocean.update(sea_wind(18, step / 2.0));
        const std::vector<double> heights = sea_heights(ocean, places);
        CHECK(std::ranges::equal(heights, places, [](double height, glm::vec2 place) {
            return height > 0.06 * double{islet_radius - place.x};
        }));
    }
}

TEST_CASE("ocean: shelter calms the water near the shore, and no further") {
    Ocean& ocean = open_ocean(sea_wind(18), {.shore_waves = false});
    const auto variance = [&](float shelter, float offshore) {
        raise_islet(ocean, false, shelter);
        const std::vector<double> heights =
            sea_heights(ocean, places_at_sea(4, {islet_radius + offshore, 0}, 100));
        return mean_product(heights, heights);
    };
    CHECK(variance(60, 12) < 0.3 * variance(0, 12));
    CHECK(variance(60, 70) == variance(0, 70));
}

TEST_CASE("ocean: a lake has its own level and is calm, and one by the sea blends into it") {
    Ocean ocean({.lakes = {{.center = {0, 0.6F, 0}, .extent = {60, 20}, .turn = 1.5708F},
                           {.center = {200, 30, 0}, .extent = {40, 40}}}});
    ocean.update(sea_wind(12));
    CHECK(std::abs(ocean.at({0, 15}).height - 0.6F) < 0.03F);
    CHECK(std::abs(ocean.at({219, 0}).height - 30) < 0.03F);
    CHECK(std::abs(ocean.at({221, 0}).height) < 2);
    std::vector<glm::vec2> across(300);
    for (std::size_t i = 0; i < across.size(); ++i) {
        across[i] = {static_cast<float>(i) * 0.05F, 0};
    }
    const std::vector<double> heights = sea_heights(ocean, across);
    CHECK(std::ranges::adjacent_find(heights, [](double a, double b) { return std::abs(a - b) > 0.05; }) ==
          heights.end());
    ocean.set_techniques({.fresh_water = false});
    CHECK(ocean.at({15, 0}).height != ocean.at({0, 15}).height);
    CHECK(std::abs(ocean.at({200, 0}).height) < 2);
}

TEST_CASE("ocean: any number of threads give the same water, and a step allocates nothing") {
    const std::vector<glm::vec2> places = places_at_sea(100, {0, 0}, 100);
    Ocean shared({.execution = {.threads = 3}});
    shared.update(sea_wind(14, 5));
    CHECK(sea_heights(shared, places) == sea_heights(open_ocean(sea_wind(14, 5)), places));
    CHECK(test::allocations_in([&] {
              shared.update(sea_wind(15, 5.02));
              static_cast<void>(shared.at({1, 2}));
          }) == 0);
}

TEST_CASE("ocean: bad parameters are refused by name, and change nothing") {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    CHECK_REFUSED(Ocean({.level = nan}), "OceanDescription::level");
    CHECK_REFUSED(Ocean({.fetch = 0}), "fetch");
    CHECK_REFUSED(Ocean({.choppiness = 3}), "choppiness");
    CHECK_REFUSED(Ocean({.shore_waves = std::vector<ShoreWaves>(6)}), "at most 5");
    CHECK_REFUSED(Ocean({.shore_waves = {{.speed = 0}}}), "ShoreWaves::speed");
    CHECK_REFUSED(Ocean({.lakes = std::vector<Lake>(17)}), "at most 16");
    CHECK_REFUSED(Ocean({.lakes = {{.extent = {5, -1}}}}), "Lake::extent");
    CHECK_REFUSED(Ocean({.fresh = {.clarity = 0}}), "fresh.clarity");

    Ocean& ocean = open_ocean(sea_wind(5));
    raise_islet(ocean, true);
    const float before = ocean.at({50, 0}).height;
    const Image<float> holed({4, 4}, nan);
    const Image<std::uint8_t> thin({1, 9});
    CHECK_REFUSED(ocean.set_coast({.heights = holed.view()}), "Coast::heights");
    CHECK_REFUSED(ocean.set_coast({.land = thin.view()}), "1x9");
    CHECK_REFUSED(ocean.set_coast({.heights = holed.view(), .land = thin.view()}), "only one");
    CHECK_REFUSED(ocean.set_coast({.extent = {0, 1}}), "Coast::extent");
    CHECK_REFUSED(ocean.set_coast({.shelter = -1}), "Coast::shelter");
    const std::array<glm::vec3, 3> gunwale{};
    CHECK_REFUSED(ocean.set_hulls(std::array{Hull{}}), "Hull::gunwale has 0");
    CHECK_REFUSED(ocean.set_hulls(std::array{Hull{gunwale, {.position = {0, nan, 0}}}}), "Hull::transform");
    CHECK_REFUSED(ocean.set_hulls(std::vector(max_hulls + 1, Hull{gunwale})), "at most 64");
    CHECK_REFUSED(ocean.update(sea_wind(-1, 9)), "wind_speed");
    CHECK_REFUSED(ocean.at({nan, 0}), "Ocean::at()");
    CHECK_REFUSED(ocean.at(places_at_sea(1), {}), "as many");
    CHECK(ocean.at({50, 0}).height == before);
}

}  // namespace
}  // namespace rr::fx
