#include "atmosphere/clouds_workload.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

#include <retroraster/kit/math.hpp>

namespace rr::bench {

const CloudView* cloud_view_named(std::string_view name) {
    for (const CloudView& view : cloud_views) {
        if (view.name == name) {
            return &view;
        }
    }
    return nullptr;
}

void put_veil(CloudPictures& pictures, Point pixel, glm::vec3 light, float opacity, float distance,
              float scattering) {
    const auto byte = [](float share) {
        return static_cast<std::uint8_t>(std::lround(std::clamp(share, 0.0F, 1.0F) * 255));
    };
    const auto shown = [&](float value) { return byte(std::sqrt(std::max(value, 0.0F) / (1 + value))); };
    pictures[0](pixel.x, pixel.y) = {shown(light.x), shown(light.y), shown(light.z), byte(opacity)};
    pictures[1](pixel.x, pixel.y) = {byte(opacity * distance / (distance + 5000)), byte(scattering), 0, 255};
}

CloudWorkload::CloudWorkload(const CloudView& view, Size size, std::uint32_t seed, const Execution& execution)
    : size_(size), scheduler_(execution), clouds_({scheduler_, execution.isa}, seed) {
    const glm::vec3 eye{0, view.height, 0};
    const fx::atmos::Moment moment{
        .view = View({.position = eye, .target = eye + glm::vec3(0, view.slope, -1) * 1000.0F},
                     Rect::at({}, size)),
        .conditions = {.clouds = view.layer},
        .techniques = {.cloud_shadows = false}};
    const glm::vec3 sky{0.06F, 0.1F, 0.19F};
    const fx::atmos::Illumination light{{0.92F, 0.85F, 0.75F}, sky, {0.06F, 0.07F, 0.05F}, sky, sky};
    clouds_.update(moment, {glm::normalize(view.to_sun), light, light, light, light}, nullptr);

    constexpr int side = 16;
    const int across = (size.width + side - 1) / side;
    batches_.resize(static_cast<std::size_t>(across) * ((size.height + side - 1) / side));
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            Batch& batch = batches_[y / side * across + x / side];
            const glm::vec2 center = glm::vec2(x, y) + 0.5F;
            const glm::vec3 direction = glm::normalize(moment.view.ray_through(center).direction);
            const std::size_t at = batch.rays.count++;
            batch.pixels.push_back({x, y});
            batch.rays.x[at] = direction.x;
            batch.rays.y[at] = direction.y;
            batch.rays.z[at] = direction.z;
            batch.rays.limit[at] = fx::atmos::endless;
            batch.rays.jitter[at] = math::fract(glm::dot(center, glm::vec2(0.7548777F, 0.5698403F)));
        }
    }
}

std::vector<glm::vec4> CloudWorkload::rays() const {
    std::vector<glm::vec4> all(size_.area());
    for (const auto& [pixels, rays, veils] : batches_) {
        for (std::size_t i = 0; i < pixels.size(); ++i) {
            all[pixels[i].y * size_.width + pixels[i].x] = {rays.x[i], rays.y[i], rays.z[i], rays.jitter[i]};
        }
    }
    return all;
}

void CloudWorkload::march() {
    scheduler_.for_each(static_cast<int>(batches_.size()), true, [this](int index, int /*thread*/) {
        clouds_.march(batches_[index].rays, batches_[index].veils);
    });
}

CloudPictures CloudWorkload::pictures() const {
    CloudPictures pictures{Image<Rgba8>(size_), Image<Rgba8>(size_)};
    for (const auto& [pixels, rays, veils] : batches_) {
        for (std::size_t i = 0; i < pixels.size(); ++i) {
            put_veil(pictures, pixels[i], {veils.light.x[i], veils.light.y[i], veils.light.z[i]},
                     veils.opacity[i], veils.distance[i], veils.scattering[i]);
        }
    }
    return pictures;
}

}  // namespace rr::bench
