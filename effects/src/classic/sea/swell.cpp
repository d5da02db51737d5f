#include "classic/sea/swell.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <retroraster/kit/math.hpp>

#include "common/cycles.hpp"

namespace rr::fx {
namespace {

/// The cosine and sine of so many whole turns.
glm::vec2 swell_turn(double turns) {
    const float angle = 2 * std::numbers::pi_v<float> * phase_of(turns, 1);
    return {math::cos(angle), math::sin(angle)};
}

}  // namespace

float roughness_near(const CalmArea& area, glm::vec2 place) {
    const float distance = glm::length(place - glm::clamp(place, area.low, area.high));
    return distance > area.margin ? 1 : math::smoothstep(0, std::max(area.margin, 1e-6F), distance);
}

void Swell::update(const SeaDescription& sea, double time, glm::vec3 eye) {
    cells_ = sea.cells;
    cell_size_ = sea.cell_size;
    const float half = static_cast<float>(cells_) / 2;
    const glm::vec2 corner = glm::floor(glm::vec2(eye.x, eye.z) / cell_size_ - half + 0.5F) * cell_size_;
    origin_ = {corner.x, sea.level, corner.y};

    vertices_.resize(side() * side());
    for (std::size_t row = 0; row < side(); ++row) {
        for (std::size_t column = 0; column < side(); ++column) {
            vertices_[row * side() + column] = glm::vec3(column, 0, row) * cell_size_;
        }
    }
    amplitude_ = 0;
    for (const SeaWave& wave : sea.waves) {
        add_wave(wave, sea.state, time);
    }
    for (const CalmArea& area : sea.calm) {
        flatten(area);
    }

    // The fade is measured from the eye and not from the border, so that nothing jumps as the grid steps.
    const glm::vec3 middle = eye - origin_;
    const float per_metre = 1 / (cell_size_ * static_cast<float>(sea.border_cells));
    const float flat_from = (half - 0.51F) * cell_size_;
    for (glm::vec3& vertex : vertices_) {
        const float out = std::max(std::abs(vertex.x - middle.x), std::abs(vertex.z - middle.z));
        vertex.y *= std::clamp((flat_from - out) * per_metre, 0.0F, 1.0F);
    }
}

void Swell::add_wave(const SeaWave& wave, float state, double time) {
    const float height = wave.height * state;
    amplitude_ += height;
    // The cosine of a sum takes only a cosine and a sine for each row and each column.
    const glm::vec2 heading = swell_turn(static_cast<double>(wave.heading) / 360);
    const auto turns_at = [&](float start, std::size_t step, float share) {
        const double place =
            static_cast<double>(start) + static_cast<double>(step) * static_cast<double>(cell_size_);
        return place * static_cast<double>(share) / static_cast<double>(wave.length);
    };
    column_turns_.resize(side());
    for (std::size_t column = 0; column < side(); ++column) {
        column_turns_[column] = swell_turn(turns_at(origin_.x, column, heading.x)) * height;
    }
    const double elapsed = time / static_cast<double>(wave.period);
    for (std::size_t row = 0; row < side(); ++row) {
        const glm::vec2 turn = swell_turn(turns_at(origin_.z, row, heading.y) - elapsed);
        for (std::size_t column = 0; column < side(); ++column) {
            vertices_[row * side() + column].y +=
                column_turns_[column].x * turn.x - column_turns_[column].y * turn.y;
        }
    }
}

void Swell::flatten(const CalmArea& area) {
    const glm::vec2 corner{origin_.x, origin_.z};
    const auto last = static_cast<float>(cells_);
    const glm::vec2 from = glm::clamp((area.low - area.margin - corner) / cell_size_, 0.0F, last);
    const glm::vec2 to = glm::clamp((area.high + area.margin - corner) / cell_size_, 0.0F, last);
    for (auto row = static_cast<std::size_t>(from.y); row <= static_cast<std::size_t>(to.y); ++row) {
        for (auto column = static_cast<std::size_t>(from.x); column <= static_cast<std::size_t>(to.x);
             ++column) {
            glm::vec3& vertex = vertices_[row * side() + column];
            vertex.y *= roughness_near(area, corner + glm::vec2(vertex.x, vertex.z));
        }
    }
}

float Swell::height_at(glm::vec2 place) const {
    const glm::vec2 at = (place - glm::vec2(origin_.x, origin_.z)) / cell_size_;
    const auto last = static_cast<float>(cells_);
    if (!(at.x >= 0 && at.y >= 0 && at.x < last && at.y < last)) {
        return origin_.y;
    }
    const std::size_t first = static_cast<std::size_t>(at.y) * side() + static_cast<std::size_t>(at.x);
    const glm::vec2 rest = at - glm::floor(at);
    const float start = vertices_[first].y;
    const float between = vertices_[first + (rest.x > rest.y ? 1 : side())].y;
    const float end = vertices_[first + side() + 1].y;
    return origin_.y + start + (between - start) * std::max(rest.x, rest.y) +
           (end - between) * std::min(rest.x, rest.y);
}

}  // namespace rr::fx
