#pragma once

#include <optional>
#include <utility>

#include "atmosphere/common/moment.hpp"

namespace rr::fx::atmos {

/// Throws Error that names the field.
void check(const Conditions& conditions);

/// The same view with its viewport at the origin, from `eye`. Throws Error if it has no perspective.
View view_at_origin(const View& view, glm::vec3 eye);

/// Keeps the time and the wind's drift, and decides whether a frame follows on from the last.
class Timeline {
public:
    /// A longer step, or one backwards, is a seek.
    static constexpr double longest_step = 1;

    /// Each throws Error, and changes nothing, on a bad value.
    void update(double time, const Conditions& conditions);
    void set_quality(Quality quality);
    void set_techniques(const Techniques& techniques);
    void set_step_scale(float scale);

    /// Bare frames keep their own sky, and get no air, fog, cloud or shadow: only overlays.
    void set_bare(bool bare) {
        if (std::exchange(bare_, bare) != bare) {
            cut();
        }
    }
    [[nodiscard]] bool bare() const { return bare_; }

    void cut() { last_.reset(); }

    /// A frame that is begun and never ended is followed by a cut.
    const Moment& begin_frame(const View& view);
    void end_frame() { last_ = moment_; }

    /// Null before the first frame.
    [[nodiscard]] const Moment* moment() const { return moment_ ? &*moment_ : nullptr; }
    /// Metres that the clouds have drifted since the last frame.
    [[nodiscard]] glm::vec3 cloud_travel() const { return cloud_travel_; }

private:
    std::optional<double> time_;
    Conditions conditions_;
    Techniques techniques_;
    Quality quality_ = Quality::standard;
    float step_scale_ = 1;
    bool bare_ = false;
    glm::dvec3 fog_drift_{0, 0, 0};
    glm::dvec3 cloud_drift_{0, 0, 0};
    std::optional<Moment> moment_;
    std::optional<Moment> last_;
    glm::vec3 cloud_travel_{0, 0, 0};
};

}  // namespace rr::fx::atmos
