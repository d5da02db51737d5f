#include <retroraster/classic/drift.hpp>

#include <retroraster/checks.hpp>

namespace rr::fx {

void Drift::update(double time, glm::vec3 velocity) {
    require_finite("the time", time);
    require_finite("the velocity", velocity);
    origin_ = time < time_ ? glm::dvec3(0) : origin_ + (velocity_ - glm::dvec3(velocity)) * time_;
    velocity_ = velocity;
    time_ = time;
}

glm::dvec3 Drift::travel() const {
    return origin_ + velocity_ * time_;
}

}  // namespace rr::fx
