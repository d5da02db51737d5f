#pragma once

#include <vector>

#include "atmosphere/frame/reconstruction.hpp"

namespace rr::fx::atmos {

/// The clouds over each pixel of a view, traced for a few and carried from frame to frame.
class VeilBuffer {
public:
    explicit VeilBuffer(const Workers& workers);

    /// `distances` must last until the end of the next frame. With `every_pixel`, each is traced that far
    /// from its centre, and no history is used or left.
    void trace(const Moment& moment, const Distances& distances, const VeilSources& sources,
               std::optional<glm::vec2> every_pixel);
    /// `travel` is how far the clouds have drifted since the last frame.
    void reconstruct(const Moment& moment, const Distances& distances, glm::vec3 travel, VeilDetail detail);

    [[nodiscard]] const VeilPicture& picture() const { return pictures_[current_]; }
    /// The frame's pixels across one of the picture's: 1 or 2.
    [[nodiscard]] int scale() const { return scale_; }
    /// Rows of the frame that share a trace, and so a depth.
    [[nodiscard]] int cell_rows() const { return pattern_.cell.height * scale_; }
    [[nodiscard]] TraceCounts counts() const { return counts_; }
    /// The mean steps of the rays near a pixel of the frame.
    [[nodiscard]] float steps_at(Point pixel) const;

private:
    void fit(Size size, Size finest);

    Workers workers_;
    TraceKernel trace_;
    HalvingKernel halve_;
    ReconstructionKernel reconstruct_;
    TraceBudget budget_;
    TracePattern pattern_;
    int scale_ = 1;
    Traces traces_;
    std::array<VeilPicture, 2> pictures_;
    std::array<PixelPlane<float>, 2> half_limits_;
    std::size_t current_ = 0;
    std::vector<TraceCounts> counts_by_thread_;
    TraceCounts counts_;
};

}  // namespace rr::fx::atmos
