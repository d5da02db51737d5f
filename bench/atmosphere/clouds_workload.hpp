#pragma once

// The rays and the clouds that the march is timed on. The peer makes the same from the same seed.

#include <array>
#include <string_view>
#include <vector>

#include "atmosphere/clouds/cloudscape.hpp"

namespace rr::bench {

struct CloudView {
    std::string_view name;
    fx::CloudLayer layer;
    float height;  ///< Of the eye.
    float slope;   ///< Of the view.
    glm::vec3 to_sun;
};

inline constexpr std::array<CloudView, 3> cloud_views{{
    {"noon", {}, 20, 0.33F, {-0.6F, 0.8F, 0.2F}},
    {"dawn", {.cover = 0.95F, .kind = 0.2F}, 2500, -0.13F, {-0.43F, 0.11F, -0.9F}},
    {"overcast", {.cover = 1, .bottom = 900}, 20, 0.33F, {-0.6F, 0.8F, 0.2F}},
}};

/// Null if there is none.
const CloudView* cloud_view_named(std::string_view name);

/// The light and the opacity; and the distance and the scattering.
using CloudPictures = std::array<Image<Rgba8>, 2>;

void put_veil(CloudPictures& pictures, Point pixel, glm::vec3 light, float opacity, float distance,
              float scattering);

class CloudWorkload {
public:
    CloudWorkload(const CloudView& view, Size size, std::uint32_t seed, const Execution& execution);

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] const fx::atmos::CloudField& field() const { return clouds_.field(); }
    /// The direction and the jitter of each pixel's ray, row after row.
    [[nodiscard]] std::vector<glm::vec4> rays() const;

    void march();
    [[nodiscard]] CloudPictures pictures() const;

private:
    struct Batch {
        std::vector<Point> pixels;
        fx::atmos::Rays rays;
        fx::atmos::Veils veils;
    };

    Size size_;
    raster::Scheduler scheduler_;
    fx::atmos::Cloudscape clouds_;
    std::vector<Batch> batches_;
};

}  // namespace rr::bench
