#include "weather/ocean/hulls.hpp"

#include <glm/common.hpp>
#include <glm/ext/matrix_float4x4.hpp>
#include <glm/geometric.hpp>

namespace rr::fx::weather::ocean {
namespace {

constexpr auto lid_indices = [] {
    std::array<std::uint16_t, 3 * (max_gunwale_points - 2)> indices{};
    for (std::size_t i = 0; i < indices.size(); ++i) {
        indices[i] = static_cast<std::uint16_t>(i / 3 + i % 3);
    }
    return indices;
}();

class Bailer final : public raster::FragmentSink {
public:
    Bailer(ImageView<const float> solids, ImageView<float> water) : solids_(solids), water_(water) {}

    void take(raster::Fragments& fragments) override {
        for (const std::int32_t place : std::span(fragments.places).first(fragments.count)) {
            const int x = place % raster::SurfaceTarget::tile_side;
            const int y = place / raster::SurfaceTarget::tile_side;
            // Where no boat has been drawn, the sky must not show through the sea.
            if (solids_(x, y) < raster::no_depth) {
                water_(x, y) = raster::no_depth;
            }
        }
    }

private:
    ImageView<const float> solids_;
    ImageView<float> water_;
};

}  // namespace

LaunchedHull::LaunchedHull(const Hull& hull) : position(hull.transform.position), count(hull.gunwale.size()) {
    const glm::mat3 turning(hull.transform.matrix());
    Bounds box;
    for (std::size_t i = 0; i < count; ++i) {
        const glm::vec3 point = hull.gunwale[i % 2 == 1 ? (i + 1) / 2 : (count - i / 2) % count];
        lid[i] = turning * point;
        box = {glm::min(box.low, point), glm::max(box.high, point)};
    }
    center = turning * ((box.low + box.high) / 2.0F);
    const glm::vec3 half = glm::abs((box.high - box.low) * hull.transform.scale) / 2.0F;
    radii = {half.x, half.z};
    if (const glm::vec2 level(turning[0].x, turning[0].z); glm::length(level) > 0) {
        abeam = glm::normalize(level);
    }
}

void Lids::set_up(std::span<const LaunchedHull> hulls, const atmos::Viewpoint& from) {
    shows_ = false;
    if (hulls.empty()) {
        return;
    }
    rasterizer_.begin(from.projection);
    for (const LaunchedHull& hull : hulls) {
        raster::SurfaceDraw draw{{reinterpret_cast<const float*>(hull.lid.data()), 3 * hull.count},
                                 std::span(lid_indices).first(3 * (hull.count - 2))};
        const glm::vec3 offset(glm::dvec3(hull.position) - from.origin);
        for (int row = 0; row < 3; ++row) {
            const glm::vec3 axis = from.axes[row];
            draw.to_eye[row] = {axis.x, axis.y, axis.z, glm::dot(axis, offset)};
        }
        rasterizer_.add(draw);
    }
    shows_ = rasterizer_.set_up() > 0;
}

void Lids::bail(const Rect& area, ImageView<const float> solids, raster::SurfaceTarget& water) const {
    if (shows_ && rasterizer_.may_touch(area)) {
        Bailer bailer(solids.crop(area), water.depths().crop(area));
        rasterizer_.gather(area, &water, bailer);
    }
}

}  // namespace rr::fx::weather::ocean
