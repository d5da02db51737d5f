#pragma once

#include <vector>

#include "atmosphere/frame/darkroom.hpp"

namespace rr::fx::atmos {

/// Throws Error unless `target` is well formed and holds `viewport`.
PixelWriter writer_for(const PixelBuffer& target, const Rect& viewport, Isa isa);

/// Collects a frame's tiles as colours, and writes them out. So a target may be the frame's own colours.
class Printer {
public:
    explicit Printer(const Workers& workers);

    /// `still_frame` counts the frames of a still, whose mean is kept.
    void begin(Size size, float exposure, const BlueNoise& noise, std::optional<int> still_frame);
    /// For the frame that is prepared, over those added before.
    void add_retouch(Retouch& retouch) { retouches_.push_back(&retouch); }
    void clear_retouches() { retouches_.clear(); }
    /// On any thread.
    void take(const LightTile& tile) const { kernels_.develop(*job_, tile); }
    /// It is antialiased unless `movers` is null.
    void print(const Moment& moment, const Distances& distances, const Movers* movers, OutputColors colors,
               const Rect& viewport, const PixelWriter& writer);

private:
    Workers workers_;
    DarkroomKernels kernels_;
    std::optional<DevelopJob> job_;
    PackedPlane picture_;
    std::array<PixelPlane<float>, 3> sums_;
    std::array<PackedPlane, 2> smoothed_;  ///< This frame's and the last's.
    bool has_history_ = false;
    float brightness_ = 0;
    std::vector<Retouch*> retouches_;
    std::vector<std::int32_t> bands_;  ///< One for each thread.
};

}  // namespace rr::fx::atmos
