#include "atmosphere/fog/media.hpp"

#include <algorithm>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <retroraster/checks.hpp>
#include <retroraster/fail.hpp>

#include "atmosphere/fog/turbulence.hpp"

namespace rr::fx::atmos {
namespace {

constexpr std::size_t most_media_cells = std::size_t{1} << 23;

void check_one_medium(const Medium& medium) {
    require_finite("bounds", medium.bounds.low);
    require_finite("bounds", medium.bounds.high);
    for (int axis = 0; axis < 3; ++axis) {
        require_within("bounds' size", medium.bounds.high[axis] - medium.bounds.low[axis], 1e-3, 1e5);
        require_within("cells", medium.cells[axis], 1, max_medium_side);
        require_within("albedo", medium.albedo[axis], 0, 1);
        require_not_negative("glow", medium.glow[axis]);
        require_within("flow", medium.flow[axis], -1000, 1000);
    }
    require_within("extinction", medium.extinction, 0, 100);
    require_within("turbulence", medium.turbulence, 0, 1000);
    const glm::ivec3 cells = medium.cells;
    if (const int count = cells.x * cells.y * cells.z; medium.densities.size() != std::size_t(count)) {
        fail("densities has {} values, but {}x{}x{} cells need {}", medium.densities.size(), cells.x, cells.y,
             cells.z, count);
    }
    for (const float density : medium.densities) {
        require_within("densities has one that", density, 0, 1);
    }
}

void pack_corners(const Medium& medium, PackedMedium& packed) {
    const glm::ivec3 size = packed.cells = medium.cells + 2;
    packed.corners.assign(static_cast<std::size_t>(size.x) * size.y * (size.z + 1), 0);
    const float* density = medium.densities.data();
    for (int line = 0; line < medium.cells.y * medium.cells.z; ++line) {
        const int y = line % medium.cells.y + 1;
        const int z = line / medium.cells.y + 1;
        std::int32_t* word = &packed.corners[(static_cast<std::size_t>(z) * size.y + y) * size.x + 1];
        for (int x = 0; x < medium.cells.x; ++x, ++word) {
            const auto level = static_cast<std::int32_t>(*density++ * 510 + 1) / 2;
            word[0] |= level;
            word[-1] |= level << 8;
            word[-size.x] |= level << 16;
            word[-size.x - 1] |= level << 24;
        }
    }
}

void pack_medium(const Medium& medium, PackedMedium& packed) {
    pack_corners(medium, packed);
    const glm::vec3 size = medium.bounds.high - medium.bounds.low;
    const glm::vec3 cell = size / glm::vec3(medium.cells);
    packed.bounds = medium.bounds;
    packed.cells_per_metre = 1.0F / cell;
    packed.extinction = medium.extinction;
    packed.albedo = medium.albedo;
    packed.glow = medium.glow;
    packed.flow = medium.flow;
    packed.turbulence = medium.turbulence;
    packed.girth = std::min({size.x, size.y, size.z});
    packed.eddy_scale = 12 / packed.girth;
    packed.step = std::max(std::min({cell.x, cell.y, cell.z}), packed.girth / 16);
    // The two offset fields must stay close enough together to read as one shape.
    const float speed = glm::length(medium.flow) + medium.turbulence;
    packed.period = 0.45F * packed.girth / std::max(speed, 0.05F * packed.girth);
    const glm::vec3 margin =
        (glm::abs(medium.flow) + 2 * medium.turbulence) * (packed.period / 2) + cell / 2.0F;
    packed.swept = {medium.bounds.low - margin, medium.bounds.high + margin};
}

}  // namespace

void Media::set(std::span<const Medium> media) {
    require_within("the number of media", static_cast<double>(media.size()), 0, max_media);
    std::size_t cells = 0;
    for (std::size_t i = 0; i < media.size(); ++i) {
        try {
            check_one_medium(media[i]);
        } catch (const Error& error) {
            fail("media[{}].{}", i, error.what());
        }
        cells += media[i].densities.size();
        if (cells > most_media_cells) {
            fail("the media have more than {} cells in all; make them coarser", most_media_cells);
        }
    }
    packed_.resize(media.size());
    placed_.reserve(media.size());
    for (std::size_t i = 0; i < media.size(); ++i) {
        pack_medium(media[i], packed_[i]);
    }
}

std::span<const PlacedMedium> Media::place(const Moment& moment) {
    placed_.clear();
    const glm::vec3 eye = moment.view.eye();
    for (const PackedMedium& medium : packed_) {
        const float distance = glm::distance(glm::clamp(eye, medium.swept.low, medium.swept.high), eye);
        if (!moment.techniques.media || distance >= froxel_reach || !moment.view.sees(medium.swept)) {
            continue;
        }
        // The eddies travel with the flow, and drift a little across it so that they turn even in still air.
        const glm::dvec3 travel = glm::dvec3(medium.flow + 0.2F * medium.turbulence) * moment.time;
        const glm::dvec3 eddies = (glm::dvec3(eye) - travel) * double{medium.eddy_scale};
        placed_.push_back({.medium = &medium,
                           .swept = {medium.swept.low - eye, medium.swept.high - eye},
                           .origin = (eye - medium.bounds.low) * medium.cells_per_metre + 0.5F,
                           .eddy_origin = glm::mod(eddies, double{Turbulence::side}),
                           .cycle = static_cast<float>(glm::fract(moment.time / medium.period))});
    }
    return placed_;
}

}  // namespace rr::fx::atmos
