#include <retroraster/classic/rain.hpp>

#include <algorithm>
#include <cmath>

#include <retroraster/checks.hpp>
#include <retroraster/classic/drift.hpp>
#include <retroraster/kit/random.hpp>

#include "classic/sky/open_air.hpp"

namespace rr::fx {
namespace {

void check_rain(const RainDescription& description) {
    require_within("RainDescription::amount", description.amount, 0, 1);
    require_within("RainDescription::clusters", description.clusters, 0, 4000);
    require_within("RainDescription::streaks", description.streaks, 1, 32);
    require_within("RainDescription::cluster_radius", description.cluster_radius, 0, 1000);
    require_within("RainDescription::speed", description.speed, 0, 1000);
    require_within("RainDescription::length", description.length, 0, 100);
    require_within("RainDescription::width", description.width, 0, 1);
    require_within("RainDescription::reach", description.reach, 0.125, 10'000);
    air::require_shelters("RainDescription::shelters", description.shelters);
}

}  // namespace

struct Rain::Parts {
    RainDescription description;
    std::vector<RainStreak> streaks;
    Drift fall;
    glm::vec3 axis{0, -1, 0};

    /// Clusters keep their place in the world, and the box wraps round them as the camera moves.
    void place_cluster(int index, glm::vec3 box_middle, std::span<RainStreak> cluster) const;
};

void Rain::Parts::place_cluster(int index, glm::vec3 box_middle, std::span<RainStreak> cluster) const {
    const float reach = description.reach;
    const glm::dvec3 travel = fall.travel() - glm::dvec3(box_middle);
    Random shape(description.seed, index, -1);
    const double height = travel.y + shape.between(-reach, reach);
    // Each time that it starts from the top, it does so somewhere else.
    Random lap(description.seed + 1, index, air::cycle_key((height + reach) / (2.0 * reach)));
    const glm::vec3 place{air::wrapped(travel.x + lap.between(-reach, reach), reach),
                          air::wrapped(height, reach),
                          air::wrapped(travel.z + lap.between(-reach, reach), reach)};
    const float outermost = std::max({std::abs(place.x), std::abs(place.y), std::abs(place.z)});
    const float opacity = air::presence(description.amount, index, description.clusters) *
                          math::smoothstep(reach, 0.85F * reach, outermost);
    for (RainStreak& streak : cluster) {
        const glm::vec3 offset{shape.between(-1, 1), shape.between(-1, 1), shape.between(-1, 1)};
        streak.position = box_middle + place + offset * description.cluster_radius;
        streak.opacity =
            opacity * shape.between(0.55F, 1) * air::exposure(streak.position, description.shelters);
    }
}

Rain::Rain(const RainDescription& description) : parts_(std::make_unique<Parts>()) {
    set(description);
}

Rain::Rain(Rain&& other) noexcept = default;
Rain& Rain::operator=(Rain&& other) noexcept = default;
Rain::~Rain() = default;

const RainDescription& Rain::description() const {
    return parts_->description;
}

void Rain::set(const RainDescription& description) {
    check_rain(description);
    parts_->streaks.resize(static_cast<std::size_t>(description.clusters) *
                           static_cast<std::size_t>(description.streaks));
    parts_->description = description;
}

void Rain::set_amount(float amount) {
    require_within("RainDescription::amount", amount, 0, 1);
    parts_->description.amount = amount;
}

void Rain::update(double time, const View& view, glm::vec3 wind) {
    require_finite("the wind", wind);
    const RainDescription& description = parts_->description;
    const glm::vec3 velocity = wind - air::zenith * description.speed;
    parts_->fall.update(time, velocity);
    parts_->axis = air::direction_of(velocity, -air::zenith);
    const glm::vec3 box_middle = view.eye() + view.forward() * (0.85F * description.reach);
    const auto size = static_cast<std::size_t>(description.streaks);
    for (int index = 0; index < description.clusters; ++index) {
        parts_->place_cluster(
            index, box_middle,
            std::span(parts_->streaks).subspan(static_cast<std::size_t>(index) * size, size));
    }
}

void Rain::draw(const Canvas& canvas) const {
    const RainDescription& description = parts_->description;
    const View& view = canvas.view;
    const glm::vec3 half = parts_->axis * (description.length / 2);
    const Brush brush(canvas);
    brush->set(gx::ZMode{.write = false});
    brush->set(gx::BlendMode{.op = gx::BlendOp::blend});
    brush->begin(gx::Primitive::quads);
    for (const auto& [position, opacity] : parts_->streaks) {
        if (!(opacity > 0) || !view.sees(position, description.length / 2)) {
            continue;
        }
        const float depth = std::max(view.depth_of(position), view.near_depth());
        const float width = std::max(description.width, view.pixel_size(depth));
        // One that brushes the lens would be a bar across the picture.
        const Rgba8 color = air::faded(description.color, opacity * std::sqrt(description.width / width) *
                                                              math::smoothstep(1, 3.5F, depth));
        const glm::vec3 side =
            air::direction_of(glm::cross(half, position - view.eye()), view.right()) * (width / 2);
        brush->position(to_gx(position - half - side)).color(air::faded(color, 0));
        brush->position(to_gx(position - half + side));
        brush->position(to_gx(position + half + side)).color(color);
        brush->position(to_gx(position + half - side));
    }
    brush->end();
}

std::span<const RainStreak> Rain::streaks() const {
    return parts_->streaks;
}

}  // namespace rr::fx
