#pragma once

#include <vector>

#include "classic/common/brush.hpp"
#include "classic/sea/patterns.hpp"
#include "classic/sea/swell.hpp"

namespace rr::fx {

/// The sea's billboards. Each stays where it rose until it has sunk.
class Crests {
public:
    void update(const SeaDescription& sea, const Swell& swell, double time, glm::vec3 eye);
    /// The brush is in the space of the swell's origin.
    void draw(const Brush& brush, const View& view, glm::vec3 origin, Rgb8 color);

private:
    struct Crest {
        glm::vec3 foot;  ///< From the swell's origin.
        float half_width;
        float height;
    };

    gx::Texture texture_ = make_crest();
    std::vector<Crest> crests_;
    std::vector<gx::Vec3> corners_;
    std::vector<gx::Vec2> uvs_;
};

}  // namespace rr::fx
