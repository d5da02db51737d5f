#pragma once

#include <cmath>
#include <span>
#include <vector>

#include <glm/geometric.hpp>

#include <retroraster/kit/random.hpp>

#include "atmosphere/clouds/cloudscape.hpp"
#include "atmosphere/clouds/kernels.hpp"

namespace rr::fx::atmos {

/// A cloudscape under a white sun and no other light.
struct CloudRig {
    raster::Scheduler scheduler;
    CloudKernels kernels;
    Cloudscape clouds;
    Moment moment{.view = View({}, Rect::at({}, {64, 36}))};
    CloudLayer& layer = moment.conditions.clouds;
    glm::vec3 eye{0, 10, 0};
    glm::vec3 to_key{0, 1, 0};
    Illumination light{.direct = {1, 1, 1}};
    std::size_t samples = 0;

    explicit CloudRig(const Execution& execution = {.threads = 1})
        : scheduler(execution),
          kernels(cloud_kernels(execution.isa)),
          clouds({scheduler, execution.isa}, 7) {}

    OutdoorLight update(const Occluder* terrain = nullptr) {
        moment.view = View({.position = eye, .target = eye + glm::vec3(0, 0, -1000)}, Rect::at({}, {64, 36}));
        return clouds.update(moment, {glm::normalize(to_key), light, light, light, light}, terrain);
    }

    /// Fills the layer evenly, and returns its extinction.
    float make_uniform(float density) {
        const Image<Rgba8> white({1, 1}, {255, 255, 255, 255});
        clouds.set_maps({.map = white, .height_table = white});
        layer = {
            .cover = 1, .bottom = 1000, .thickness = 1800, .density = density, .billows = 0, .detail = 0};
        return 0.075F * density;
    }

    /// At points of the world, on the round planet.
    [[nodiscard]] std::vector<float> extinctions(std::span<const glm::vec3> points) const {
        std::vector<float> result;
        for (std::size_t first = 0; first < points.size(); first += batch_capacity) {
            Points places{};
            places.count = std::min(batch_capacity, points.size() - first);
            for (std::size_t i = 0; i < places.count; ++i) {
                const glm::vec3 point = points[first + i];
                places.x[i] = point.x - eye.x;
                places.z[i] = point.z - eye.z;
                places.y[i] = point.y - layer.bottom +
                              (places.x[i] * places.x[i] + places.z[i] * places.z[i]) / (2 * planet_radius);
            }
            Values values{};
            kernels.extinction_at(clouds.field().shape, places, values);
            result.insert(result.end(), values.begin(),
                          values.begin() + static_cast<std::ptrdiff_t>(places.count));
        }
        return result;
    }

    /// By `count` equal steps from one point of the world.
    [[nodiscard]] float dense_transmittance(glm::vec3 from, glm::vec3 step, int count) const {
        std::vector<glm::vec3> points(count);
        for (int i = 0; i < count; ++i) {
            points[i] = from + step * (static_cast<float>(i) + 0.5F);
        }
        float depth = 0;
        for (const float extinction : extinctions(points)) {
            depth += extinction * glm::length(step);
        }
        return std::exp(-depth);
    }

    Veils march(std::span<const glm::vec3> directions, float limit = endless) {
        Rays rays{};
        Random random(3);
        for (const glm::vec3 direction : directions) {
            const glm::vec3 unit = glm::normalize(direction);
            rays.x[rays.count] = unit.x;
            rays.y[rays.count] = unit.y;
            rays.z[rays.count] = unit.z;
            rays.limit[rays.count] = limit;
            rays.jitter[rays.count++] = random.unit();
        }
        Veils veils{};
        samples = clouds.march(rays, veils);
        return veils;
    }

    [[nodiscard]] float visibility(glm::vec3 point) const {
        Points points{};
        points.x[0] = point.x - eye.x;
        points.y[0] = point.y - eye.y;
        points.z[0] = point.z - eye.z;
        points.count = 1;
        Values result{};
        Occluders{.clouds = clouds.shadow()}.visibility(points, result);
        return result[0];
    }
};

/// A batch of directions all round, whose heights rise evenly between two sines.
inline std::vector<glm::vec3> cloud_test_rays(float lowest, float highest) {
    std::vector<glm::vec3> directions;
    for (std::size_t i = 0; i < batch_capacity; ++i) {
        const float y = lowest + (highest - lowest) * (static_cast<float>(i) + 0.5F) / batch_capacity;
        const float turn = static_cast<float>(i) * 2.399963F;
        directions.emplace_back(std::sqrt(1 - y * y) * std::cos(turn), y,
                                std::sqrt(1 - y * y) * std::sin(turn));
    }
    return directions;
}

inline std::vector<glm::vec3> cloud_test_points(int count, float reach, float lowest, float highest) {
    Random random(11);
    std::vector<glm::vec3> points(count);
    for (glm::vec3& point : points) {
        point = glm::vec3{random.between(-reach, reach), random.between(lowest, highest),
                          random.between(-reach, reach)};
    }
    return points;
}

inline float mean_of_batch(const Values& values) {
    float sum = 0;
    for (std::size_t i = 0; i < batch_capacity; ++i) {
        sum += values[i];
    }
    return sum / batch_capacity;
}

}  // namespace rr::fx::atmos
