#include "weather/ocean/waters.hpp"

#include <algorithm>
#include <cmath>
#include <thread>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <retroraster/kit/math.hpp>

#include "weather/manager/parameters.hpp"

namespace rr::fx::weather::ocean {
namespace {

/// Seconds in which the sea goes half of the way to a new wind.
constexpr float wind_half_lag = 1.5F;
/// A longer step is a jump.
constexpr double longest_step = 1;

Execution at_most_a_thread_a_layer(Execution execution) {
    if (execution.threads >= 0 && execution.threads <= max_threads) {
        const std::size_t asked =
            execution.threads > 0 ? execution.threads : std::thread::hardware_concurrency();
        execution.threads = static_cast<int>(std::min(asked, layer_plans.size()));
    }
    return execution;
}

}  // namespace

Waters::Waters(const OceanDescription& checked)
    : description(checked),
      wave_kernels(wave_kernels_for(checked.execution.isa)),
      mesh_kernels(mesh_kernels_for(checked.execution.isa)),
      patterns(checked.seed, wave_kernels),
      scheduler_(at_most_a_thread_a_layer(checked.execution)) {
    for (std::size_t i = 0; i < layers.size(); ++i) {
        layers[i].emplace(layer_plans[i], checked.seed, checked.choppiness, wave_kernels);
    }
    update({});
    told_.reset();
}

void Waters::update(const Weather& weather) {
    const glm::vec3 way = downwind(weather.parameters.wind_from);
    const Wind wind{weather.parameters.wind_speed, {way.x, way.z}};
    const double step = weather.seconds - seconds;
    if (step == 0 && told_ == wind) {
        return;
    }
    // While the clock stands still, no lag would ever end.
    const bool follows = told_ && step > 0 && step <= longest_step;
    const float lag = follows ? math::exp2(static_cast<float>(-step) / wind_half_lag) : 0;
    felt_ = {math::lerp(wind.speed, felt_.speed, lag), glm::mix(wind.heading, felt_.heading, lag)};
    told_ = wind;
    seconds = weather.seconds;
    sea = SeaState::of(felt_.speed, felt_.heading, description.fetch);
    stir(follows ? std::optional(static_cast<float>(step)) : std::nullopt);
}

void Waters::stir(std::optional<float> step) {
    // Two threads get a cascade each.
    constexpr std::array<std::size_t, 4> order{0, 2, 1, 3};
    scheduler_.for_each(order.size(), true,
                        [&](int task, int /*thread*/) { layers[order[task]]->update(sea, seconds, step); });
}

bool Waters::shows(std::size_t layer) const {
    if (layer >= cascade_count) {
        return techniques.near_waves;
    }
    return description.sea && techniques.far_waves && (layer == 1 || techniques.second_cascade);
}

float Waters::amplitude_of(const ShoreWaves& waves) const {
    const float force = sea.beaufort / 4;
    return waves.amplitude * (0.3F + 0.7F * force * std::sqrt(force));
}

void Waters::find_points(std::span<const glm::vec2> places, std::span<WaterPoint> points) const {
    // Metres to the two neighbours that give the normal: about the finest texel that moves a vertex.
    constexpr float reach = 0.15F;
    constexpr std::size_t group = atmos::batch_capacity / 3;
    constexpr int rounds = 10;
    const Placement placement(*this, {0, 0, 0});
    for (std::size_t first = 0; first < places.size(); first += group) {
        const std::size_t count = std::min(places.size() - first, group);
        Sites sites{};
        atmos::Triples moved;
        sites.count = count;
        for (std::size_t i = 0; i < count; ++i) {
            sites.x[i] = places[first + i].x;
            sites.z[i] = places[first + i].y;
        }
        // The water that is here now has come from as far back as it has been carried.
        for (int round = 0; round < rounds; ++round) {
            mesh_kernels.displace(placement, placement.lakes(), sites, moved);
            for (std::size_t i = 0; i < count; ++i) {
                sites.x[i] += places[first + i].x - moved.x[i];
                sites.z[i] += places[first + i].y - moved.z[i];
            }
        }
        sites.count = 3 * count;
        for (std::size_t i = 0; i < count; ++i) {
            sites.x[count + i] = sites.x[i] + reach;
            sites.z[count + i] = sites.z[i];
            sites.x[2 * count + i] = sites.x[i];
            sites.z[2 * count + i] = sites.z[i] + reach;
        }
        mesh_kernels.displace(placement, placement.lakes(), sites, moved);
        const auto point = [&](std::size_t i) { return glm::vec3(moved.x[i], moved.y[i], moved.z[i]); };
        for (std::size_t i = 0; i < count; ++i) {
            glm::vec3 normal = glm::cross(point(2 * count + i) - point(i), point(count + i) - point(i));
            normal.y = std::max(normal.y, reach * reach / 10);
            points[first + i] = {
                moved.y[i], glm::normalize(normal), {moved.x[i] - sites.x[i], moved.z[i] - sites.z[i]}};
        }
    }
}

}  // namespace rr::fx::weather::ocean
