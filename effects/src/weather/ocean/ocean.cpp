#include <retroraster/weather/ocean.hpp>

#include <cmath>

#include <glm/ext/matrix_float4x4.hpp>

#include <retroraster/checks.hpp>
#include <retroraster/fail.hpp>

#include "weather/manager/parameters.hpp"
#include "weather/ocean/waters.hpp"

namespace rr::fx {
namespace {

void check_shore_waves(const ShoreWaves& waves) {
    require_within("ShoreWaves::amplitude", waves.amplitude, 0, 10);
    require_within("ShoreWaves::steepness", waves.steepness, 0, 1);
    require_within("ShoreWaves::speed", waves.speed, 0.01, 100);
    require_within("ShoreWaves::strength", waves.strength, 0, 1);
    require_within("ShoreWaves::wavelength", waves.wavelength, 1, 1000);
    require_within("ShoreWaves::reach", waves.reach, 1, 10'000);
    require_within("ShoreWaves::roughness", waves.roughness, 0, 1);
}

void check_lake(const Lake& lake) {
    require_finite("Lake::center", lake.center);
    require_within("Lake::extent", lake.extent.x, 0.1, 1e5);
    require_within("Lake::extent", lake.extent.y, 0.1, 1e5);
    require_finite("Lake::turn", lake.turn);
    require_within("Lake::blend", lake.blend, 0.01, 1e5);
}

void check_hull(const Hull& hull) {
    if (hull.gunwale.size() < 3 || hull.gunwale.size() > max_gunwale_points) {
        fail("Hull::gunwale has {} points, but must have from 3 to {}", hull.gunwale.size(),
             max_gunwale_points);
    }
    for (const glm::vec3 point : hull.gunwale) {
        require_finite("Hull::gunwale", point);
    }
    const glm::mat4 matrix = hull.transform.matrix();
    for (int column = 0; column < 4; ++column) {
        require_finite("Hull::transform", glm::vec3(matrix[column]));
    }
}

void check_ocean(const OceanDescription& description) {
    require_within("OceanDescription::level", description.level, -1e5, 1e5);
    require_within("OceanDescription::fetch", description.fetch, 10, 1e7);
    require_within("OceanDescription::choppiness", description.choppiness, 0, 1.5);
    require_within("OceanDescription::fair.clarity", description.fair.clarity, 0.01, 100);
    require_within("OceanDescription::stormy.clarity", description.stormy.clarity, 0.01, 100);
    require_within("OceanDescription::fresh.clarity", description.fresh.clarity, 0.01, 100);
    if (description.shore_waves.size() > max_shore_waves) {
        fail("OceanDescription::shore_waves has {}, but may have at most {}", description.shore_waves.size(),
             max_shore_waves);
    }
    if (description.lakes.size() > max_lakes) {
        fail("OceanDescription::lakes has {}, but may have at most {}", description.lakes.size(), max_lakes);
    }
    for (const ShoreWaves& waves : description.shore_waves) {
        check_shore_waves(waves);
    }
    for (const Lake& lake : description.lakes) {
        check_lake(lake);
    }
}

}  // namespace

Ocean::Ocean(const OceanDescription& description) {
    check_ocean(description);
    waters_ = std::make_unique<weather::ocean::Waters>(description);
}

Ocean::~Ocean() = default;

void Ocean::set_coast(const Coast& coast) {
    waters_->shore = weather::ocean::ShoreMap(coast, waters_->description.level);
}

void Ocean::set_hulls(std::span<const Hull> hulls) {
    if (hulls.size() > max_hulls) {
        fail("Ocean::set_hulls() got {} hulls, but takes at most {}; give the nearest", hulls.size(),
             max_hulls);
    }
    for (const Hull& hull : hulls) {
        check_hull(hull);
    }
    waters_->hulls.clear();
    for (const Hull& hull : hulls) {
        waters_->hulls.emplace_back(hull);
    }
}

void Ocean::set_techniques(const OceanTechniques& techniques) {
    waters_->techniques = techniques;
}

void Ocean::update(const Weather& weather) {
    weather::check(weather);
    waters_->update(weather);
}

float Ocean::beaufort() const {
    return waters_->sea.beaufort;
}

float Ocean::wave_height() const {
    float variance = 0;
    for (std::size_t i = 0; i < waters_->layers.size(); ++i) {
        const float deviation = waters_->shows(i) ? waters_->layers[i]->deviation : 0;
        variance += deviation * deviation;
    }
    return 4 * std::sqrt(variance);
}

WaterPoint Ocean::at(glm::vec2 place) const {
    WaterPoint point;
    at({&place, 1}, {&point, 1});
    return point;
}

void Ocean::at(std::span<const glm::vec2> places, std::span<WaterPoint> points) const {
    if (places.size() != points.size()) {
        fail("Ocean::at() got {} places but room for {} points; give as many of each", places.size(),
             points.size());
    }
    for (const glm::vec2 place : places) {
        require_finite("the place given to Ocean::at()", place);
    }
    waters_->find_points(places, points);
}

}  // namespace rr::fx
