#pragma once

#include <retroraster/classic/grab.hpp>

namespace rr::fx {

struct MotionTrailsDescription {
    /// The seconds in which a trail fades to half, though never more than five frames. 0 is none.
    float half_life = 0.03F;
};

/// Blends the last frame's grab over this frame. The next grab holds the result, so trails fade by degrees.
class MotionTrails {
public:
    explicit MotionTrails(const MotionTrailsDescription& description = {});

    [[nodiscard]] const MotionTrailsDescription& description() const { return description_; }
    void set(const MotionTrailsDescription& description);

    /// Once a frame. Until the second call, and when time runs backwards, a frame counts as 1/30 second; when
    /// it stands still, as long as the frame before.
    void update(double time);
    /// Call it before Grab::take(). It draws nothing if the grab is empty or is of another viewport.
    void draw(const Canvas& canvas, const Grab& grab) const;

private:
    MotionTrailsDescription description_;
    std::optional<double> time_;
    double step_;
};

}  // namespace rr::fx
