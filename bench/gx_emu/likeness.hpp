#pragma once

#include <string_view>

#include "gx_emu/scenes/scene.hpp"

namespace rr::bench {

/// GX tests coverage a little past a pixel's centre, but interpolates at the centre. OpenGL has one point for
/// both, so it takes two pictures to show what GX may draw.
struct PeerPictures {
    Image<Rgba8> at_centres;  ///< The frame that was timed.
    Image<Rgba8> at_coverage_points;
};

/// Throws Error unless our pixels are as near to the nearer of theirs as GX's arithmetic is to OpenGL's.
void check_likeness(std::string_view name, const Scene& scene, const Image<Rgba8>& ours,
                    const PeerPictures& theirs);

}  // namespace rr::bench
