#pragma once

#include <glm/ext/vector_double3.hpp>

#include <retroraster/kit/space.hpp>

namespace rr::fx {

/// How far a changing velocity, such as the wind, has carried something. While the velocity stays the same
/// that is a function of the time alone, and a change of velocity moves nothing.
class Drift {
public:
    /// `velocity` has held since the last call, or for ever if this is the first or the time has gone back.
    void update(double time, glm::vec3 velocity);
    /// Metres, as of the last update.
    [[nodiscard]] glm::dvec3 travel() const;

private:
    glm::dvec3 origin_{0, 0, 0};
    glm::dvec3 velocity_{0, 0, 0};
    double time_ = 0;
};

}  // namespace rr::fx
