#include "weather/ocean/water_mesh.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "weather/ocean/waters.hpp"

namespace rr::fx::weather::ocean {
namespace {

/// Pixels along a cell of a lake's grid.
constexpr float lake_cell = 14;

Sight sight_of(const atmos::Viewpoint& from, glm::vec2 sea_middle) {
    const raster::Projection& lens = from.projection;
    const glm::vec2 half(static_cast<float>(lens.size.width + 2) / 2 / lens.focal[0],
                         static_cast<float>(lens.size.height + 2) / 2 / lens.focal[1]);
    const auto side = [&](glm::vec3 normal) { return from.axes * glm::normalize(normal); };
    return {{side({1, 0, half.x}), side({-1, 0, half.x}), side({0, 1, half.y}), side({0, -1, half.y})},
            sea_middle};
}

/// The pixels that a lake may cover, as the corners of a box. It is inside out if there are none.
std::array<glm::vec2, 2> pixels_of(const PlacedLake& lake, const atmos::Viewpoint& from) {
    const raster::Projection& lens = from.projection;
    const glm::vec3 along = glm::vec3(lake.axis.x, 0, lake.axis.y) * lake.radii.x;
    const glm::vec3 aside = glm::vec3(-lake.axis.y, 0, lake.axis.x) * lake.radii.y;
    const std::array corners{along + aside, along - aside, -along - aside, aside - along};
    glm::vec2 low(atmos::endless);
    glm::vec2 high(-atmos::endless);
    const auto include = [&](glm::vec3 point) {
        const glm::vec2 pixel(lens.center[0] + lens.focal[0] * point.x / point.z,
                              lens.center[1] + lens.focal[1] * point.y / point.z);
        low = glm::min(low, pixel);
        high = glm::max(high, pixel);
    };
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const glm::vec3 a = (lake.center + corners[i]) * from.axes;
        const glm::vec3 b = (lake.center + corners[(i + 1) % corners.size()]) * from.axes;
        if (a.z > lens.near_depth) {
            include(a);
        }
        if ((a.z > lens.near_depth) != (b.z > lens.near_depth)) {
            include({glm::vec2(glm::mix(a, b, (lens.near_depth - a.z) / (b.z - a.z))), lens.near_depth});
        }
    }
    // The ripples may bring in water from just off the screen.
    const glm::vec2 size(lens.size.width, lens.size.height);
    return {glm::max(low - 1.0F, size * -0.15F), glm::min(high + 1.0F, size * 1.15F)};
}

/// Finds most corners that recent triangles have had. One that it has forgotten is only moved twice.
class CornerCache {
public:
    CornerCache() { slots_.fill(none); }

    /// The number of the vertex, which is added if it is new.
    std::uint16_t number_of(glm::vec2 corner, std::span<glm::vec3> vertices, std::size_t& count) {
        const glm::vec3 vertex(corner.x, 0, corner.y);
        std::uint16_t& slot = slots_[std::bit_cast<std::uint64_t>(corner) * 0x9E3779B97F4A7C15 >> 54];
        if (slot == none || vertices[slot] != vertex) {
            slot = static_cast<std::uint16_t>(count++);
            vertices[slot] = vertex;
        }
        return slot;
    }

private:
    static constexpr std::uint16_t none = 0xFFFF;

    std::array<std::uint16_t, 1024> slots_;
};

}  // namespace

atmos::Lens lens_of(const atmos::Viewpoint& from) {
    const raster::Projection& lens = from.projection;
    const glm::vec3 across = from.axes[0] / lens.focal[0];
    const glm::vec3 down = from.axes[1] / lens.focal[1];
    return {from.axes[2] + across * (0.5F - lens.center[0]) + down * (0.5F - lens.center[1]), across, down};
}

WaterMesh::WaterMesh(const atmos::Workers& workers)
    : scheduler_(workers.scheduler), kernels_(mesh_kernels_for(workers.isa)), sea_(kernels_) {}

void WaterMesh::follow_eye(const Placement& place, const atmos::Viewpoint& from, Quality quality,
                           bool follows) {
    // Every triangle that is much smaller than this stays as it is when the sea moves by it.
    constexpr double stride = Tessellation::half_side / 4;
    const glm::dvec2 eye(from.origin.x, from.origin.z);
    // A triangle splits once a frame, so detail that would be passed in a few could only come too late.
    constexpr float frames_to_refine = 5;
    const bool flies = follows && sea_middle_;
    pace_ = flies ? pace_ + 0.3F * (static_cast<float>(glm::distance(last_eye_, eye)) - pace_) : 0;
    last_eye_ = eye;
    height_ = std::max(std::abs(place.level), frames_to_refine * pace_);
    if (!flies || glm::distance(*sea_middle_, eye) > stride) {
        sea_middle_ = glm::round(eye / stride) * stride;
        follows = false;
    }
    const float pixels_to_a_half_side = quality > Quality::standard ? 13 : 20;
    const float fineness = std::clamp(from.projection.focal[1] / pixels_to_a_half_side, 16.0F, 40.0F);
    const bool fine = place.waters.techniques.tessellation;
    const Focus focus{
        {eye.x - sea_middle_->x, height_, eye.y - sea_middle_->y}, fine ? fineness : 4, 12 * fineness};
    spacing_ = (fine ? 1.5F : 4) / focus.fineness;
    if (follows) {
        sea_.step(focus);
    } else {
        sea_.settle(focus);
    }
}

void WaterMesh::build(const Placement& place, const atmos::Viewpoint& from, Quality quality, bool follows) {
    follow_eye(place, from, quality, follows);
    const std::span<const Wedge> leaves =
        sea_.leaves().first(place.waters.description.sea ? sea_.leaves().size() : 0);
    const Sight sight = sight_of(from, *sea_middle_ - glm::dvec2(from.origin.x, from.origin.z));
    patch_count_ = place.lake_count + (leaves.size() + Patch::most_leaves - 1) / Patch::most_leaves;
    if (patch_count_ > patches_.size()) {
        patches_.resize(std::max(patch_count_, max_lakes + sea_.capacity() / Patch::most_leaves));
    }
    scheduler_.for_each(static_cast<int>(patch_count_), true, [&](int task, int /*thread*/) {
        const auto index = static_cast<std::size_t>(task);
        Patch& patch = patches_[index];
        patch.vertex_count = patch.index_count = 0;
        patch.of_sea = index >= place.lake_count;
        if (!patch.of_sea) {
            build_lake(place, place.lakes()[index], from, patch);
        } else {
            const std::span<const Wedge> rest =
                leaves.subspan((index - place.lake_count) * Patch::most_leaves);
            build_sea(place, sight, rest.first(std::min(rest.size(), Patch::most_leaves)), patch);
        }
    });
}

void WaterMesh::build_sea(const Placement& place, const Sight& sight, std::span<const Wedge> leaves,
                          Patch& patch) const {
    CornerCache cache;
    std::array<std::uint8_t, atmos::batch_capacity> shown{};
    for (std::size_t first = 0; first < leaves.size(); first += shown.size()) {
        const std::span<const Wedge> some =
            leaves.subspan(first, std::min(leaves.size() - first, shown.size()));
        for (const std::uint8_t number :
             std::span(shown).first(kernels_.cull(place, sight, some, shown.data()))) {
            const Wedge& leaf = some[number];
            for (const glm::vec2 corner : {leaf.apex, leaf.end(0), leaf.end(1)}) {
                patch.indices[patch.index_count++] =
                    cache.number_of(corner + sight.sea_middle, patch.vertices, patch.vertex_count);
            }
        }
    }
    displace(place, nullptr, {}, patch);
}

void WaterMesh::build_lake(const Placement& place, const PlacedLake& lake, const atmos::Viewpoint& from,
                           Patch& patch) const {
    const auto [low, high] = pixels_of(lake, from);
    if (!(low.x < high.x && low.y < high.y)) {
        return;
    }
    const glm::ivec2 cells = glm::clamp(glm::ivec2((high - low) / lake_cell), 16, Patch::most_cells);
    for (int y = 0; y <= cells.y; ++y) {
        for (int x = 0; x <= cells.x; ++x) {
            const glm::vec2 pixel = glm::mix(low, high, glm::vec2(x, y) / glm::vec2(cells)) - 0.5F;
            const auto corner = static_cast<int>(patch.vertex_count);
            patch.vertices[patch.vertex_count++] = {pixel.x, 0, pixel.y};
            if (x < cells.x && y < cells.y) {
                for (const int step : {0, 1, cells.x + 1, 1, cells.x + 2, cells.x + 1}) {
                    patch.indices[patch.index_count++] = static_cast<std::uint16_t>(corner + step);
                }
            }
        }
    }
    displace(place, &lake, lens_of(from), patch);
}

void WaterMesh::displace(const Placement& place, const PlacedLake* lake, const atmos::Lens& lens,
                         Patch& patch) const {
    Sites sites;
    atmos::Triples moved;
    for (std::size_t first = 0; first < patch.vertex_count; first += atmos::batch_capacity) {
        sites.count = std::min(patch.vertex_count - first, atmos::batch_capacity);
        for (std::size_t i = 0; i < sites.count + atmos::widest_vector; ++i) {
            const glm::vec3& vertex = patch.vertices[first + std::min(i, sites.count - 1)];
            sites.x[i] = vertex.x;
            sites.z[i] = vertex.z;
        }
        if (lake != nullptr) {
            kernels_.cast_on_lake(*lake, lens, sites);
        }
        kernels_.space_out(lake != nullptr ? lake->center.y : height_, spacing_, sites);
        kernels_.displace(place, {lake, lake != nullptr ? 1U : 0U}, sites, moved);
        for (std::size_t i = 0; i < sites.count; ++i) {
            patch.vertices[first + i] = {moved.x[i], moved.y[i], moved.z[i]};
        }
    }
}

void WaterMesh::add_to(raster::SurfaceRasterizer& rasterizer, const atmos::Viewpoint& from,
                       bool aloft) const {
    raster::SurfaceDraw draw;
    for (int row = 0; row < 3; ++row) {
        draw.to_eye[row] = {from.axes[row].x, from.axes[row].y, from.axes[row].z, 0};
    }
    for (const Patch& patch : std::span(patches_).first(patch_count_)) {
        if (patch.index_count > 0) {
            draw.positions = {reinterpret_cast<const float*>(patch.vertices.data()), 3 * patch.vertex_count};
            draw.indices = std::span(patch.indices).first(patch.index_count);
            draw.cull = aloft && patch.of_sea ? raster::Cull::clockwise : raster::Cull::none;
            rasterizer.add(draw);
        }
    }
}

}  // namespace rr::fx::weather::ocean
