#include "atmosphere/clouds/shadow.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace rr::fx::atmos {
namespace {

/// Frames in which each level is cast anew.
constexpr std::array<int, CloudShadowMap::levels> shadow_periods{8, 8, 16, 16};

glm::vec3 raised_off_horizon(glm::vec3 to_key) {
    return glm::normalize(
        glm::vec3(to_key.x, std::max(to_key.y, 0.04F), to_key.z + (to_key.y < -0.9F ? 1.0F : 0.0F)));
}

/// Whether rows of different ages would show as stripes.
bool layer_jumped(const CloudLayer& from, const CloudLayer& to) {
    const float change = std::abs(to.cover - from.cover) + std::abs(to.kind - from.kind) +
                         std::abs(to.thickness / from.thickness - 1) +
                         (std::abs(to.density - from.density) + std::abs(to.billows - from.billows)) / 4;
    return change > 0.03F;
}

}  // namespace

void CloudShadowMap::store_row(int level, int row, const Values& opacities, const Values& moments) {
    Cell* const below = &cells[locate(level, row, 0)];
    Cell* const above = &cells[locate(level, row - 1, 0)];
    const auto spread = [&](const Values& values, int first) {
        for (int column = 0; column < side; ++column) {
            const auto byte = static_cast<std::uint8_t>(static_cast<int>(values[column] * 511) / 2);
            const int before = (column - 1) & (side - 1);
            below[column][first] = byte;
            below[before][first + 1] = byte;
            above[column][first + 2] = byte;
            above[before][first + 3] = byte;
        }
    };
    spread(opacities, 0);
    spread(moments, 4);
}

float CloudShadow::follow(const Moment& moment, const CloudShape& shape, glm::vec3 to_key) {
    map_.to_key = to_key;
    // The axes turn as little as they can, even as the light passes overhead.
    const glm::vec3 level = glm::vec3(-to_key.z, 0, to_key.x) + glm::vec3(1e-6F, 0, 0);
    const glm::vec3 wanted = known_ ? map_.across : level;
    map_.across = glm::normalize(wanted - to_key * glm::dot(wanted, to_key));
    map_.down = glm::cross(map_.across, to_key);

    // From far above, the shadows that matter are those below.
    map_.anchor = {0, std::min(shape.eye_height, shape.top + 2000), 0};
    const glm::vec3 middle = map_.anchor + to_key * ((shape.top / 2 - map_.anchor.y) / to_key.y);
    const glm::dvec3 eye = glm::dvec3(moment.view.eye()) - moment.cloud_drift;
    const glm::dvec3 pivot = glm::dvec3(middle) + glm::dvec3(eye.x, 0, eye.z);
    const glm::dvec3 travel = known_ ? pivot - pivot_ : pivot;
    const glm::dvec2 moved{glm::dot(travel, glm::dvec3(map_.across)),
                           glm::dot(travel, glm::dvec3(map_.down))};
    pivot_ = pivot;
    center_ = known_ ? center_ + moved : moved;
    for (int index = 0; index < CloudShadowMap::levels; ++index) {
        map_.centers[index] =
            glm::mod(center_ / double{CloudShadowMap::texel_size(index)}, double{CloudShadowMap::side});
    }
    return static_cast<float>(glm::length(moved));
}

void CloudShadow::update(const Moment& moment, const CloudShape& shape, glm::vec3 to_key,
                         float mean_opacity) {
    const glm::vec3 raised = raised_off_horizon(to_key);
    known_ = known_ && moment.previous && glm::distance(raised, map_.to_key) < 0.02F &&
             !layer_jumped(layer_, moment.conditions.clouds);
    const float moved = follow(moment, shape, raised);
    map_.eye_height = shape.eye_height;
    map_.top = shape.top;
    map_.thickness = shape.thickness;
    map_.falloff = std::max(shape.extinction / 3, 4 / shape.top);
    map_.mean_opacity = mean_opacity;

    constexpr int side = CloudShadowMap::side;
    std::array<std::uint16_t, std::size_t{CloudShadowMap::levels} * side> due{};
    int count = 0;
    turn_ = known_ ? turn_ + 1 : 0;
    for (int level = 0; level < CloudShadowMap::levels; ++level) {
        // The faster the window moves, the sooner the texels that wrap round must be cast.
        const float margin =
            (side / 2.0F - CloudShadowMap::trusted_reach - 1) * CloudShadowMap::texel_size(level);
        int period = known_ ? shadow_periods[level] : 1;
        while (period > 1 && moved * static_cast<float>(period) > margin) {
            period /= 2;
        }
        for (auto row = static_cast<int>(turn_ * 5 % period); row < side; row += period) {
            due[count++] = static_cast<std::uint16_t>(level * side + row);
        }
    }
    workers_.scheduler.for_each(count, true, [&](int task, int /*thread*/) {
        kernels_.cast_shadow(shape, due[task] / side, due[task] % side, map_);
    });
    known_ = true;
    layer_ = moment.conditions.clouds;
}

Image<Rgba8> CloudShadow::picture() const {
    constexpr int side = CloudShadowMap::side;
    Image<Rgba8> picture({side, side}, {255, 255, 255, 255});
    const glm::ivec2 corner = glm::ivec2(map_.centers[0]) + side / 2;
    for (int y = 0; y < side && known_; ++y) {
        for (int x = 0; x < side; ++x) {
            const auto light =
                static_cast<std::uint8_t>(255 - map_.cell_at(0, corner.y + y, corner.x + x)->front());
            picture(x, y) = {light, light, light, 255};
        }
    }
    return picture;
}

}  // namespace rr::fx::atmos
