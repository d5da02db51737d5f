#pragma once

#include <retroraster/classic/grab.hpp>

namespace rr::fx {

struct DepthOfFieldDescription {
    /// The blur begins at the first depth and is full from the second. They are told apart by 16 bits of
    /// depth, so keep `start` under about 5000 times the camera's near depth.
    float start = 25;
    float end = 70;
    float strength = 1;  ///< From 0 to 1.
};

/// Softens the distance, by blending in the half-size grab as far as a copy of the depth says.
class DepthOfField {
public:
    explicit DepthOfField(const DepthOfFieldDescription& description = {});

    [[nodiscard]] const DepthOfFieldDescription& description() const { return description_; }
    void set(const DepthOfFieldDescription& description);

    /// Takes the grab's depth. Throws Error unless its colour has been taken.
    void draw(const Canvas& canvas, Grab& grab) const;

private:
    DepthOfFieldDescription description_;
    gx::Texture ramp_;
};

}  // namespace rr::fx
