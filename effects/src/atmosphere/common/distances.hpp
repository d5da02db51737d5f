#pragma once

#include <vector>

#include <retroraster/core/image.hpp>

#include "atmosphere/common/columns.hpp"
#include "atmosphere/common/moment.hpp"
#include "atmosphere/common/pixel_plane.hpp"

namespace rr::fx::atmos {

/// What a ray must reach for a cloud to show on it.
struct CloudBounds {
    bool layer = false;
    float bottom = 0;  ///< Metres above the eye.
    float top = 0;
    bool sky = false;  ///< Whether any endless ray may meet one.
};

/// The limits of the rays of some pixels.
struct LimitRange {
    float nearest = endless;
    float farthest = 0;
    bool open = false;  ///< Whether any of them can meet a cloud.

    void include(const LimitRange& other) {
        nearest = std::min(nearest, other.nearest);
        farthest = std::max(farthest, other.farthest);
        open = open || other.open;
    }
};

/// A frame's depths, as metres along each pixel's ray.
struct Distances {
    /// Negative where the ray is closed: it ends before it can meet a cloud. The frame's last row and column
    /// go on to the ends of their tiles.
    PixelPlane<float> limits;
    Image<LimitRange> tiles;
    Image<LimitRange> blocks;  ///< Of 8x8 pixels.
};

/// `depths` is the size of the viewport, or empty for nothing but sky. A depth that is not above 0, NaN
/// included, is a surface at the eye.
void measure_distances(const Workers& workers, const View& view, ImageView<const float> depths,
                       const CloudBounds& clouds, Distances& distances);

/// At the same size it allocates nothing.
void place_columns(const View& view, const Distances& distances, Columns& columns, int least_spacing = 8);

/// Both steps at once.
Columns columns_of(const Workers& workers, const View& view, ImageView<const float> depths = {});

}  // namespace rr::fx::atmos
