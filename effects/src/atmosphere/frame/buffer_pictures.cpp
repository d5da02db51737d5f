// Pictures of the steps of a frame, for study.

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

#include <retroraster/fail.hpp>
#include <retroraster/kit/math.hpp>

#include "atmosphere/frame/stage_parts.hpp"

namespace rr::fx::atmos {
namespace {

/// `color_at(x, y)` is from 0 to 1.
template <typename ColorAt>
Image<Rgba8> buffer_picture(Size size, const ColorAt& color_at) {
    Image<Rgba8> picture(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const glm::vec3 color = glm::clamp(glm::vec3(color_at(x, y)), 0.0F, 1.0F) * 255.0F + 0.5F;
            picture(x, y) = {static_cast<std::uint8_t>(color.x), static_cast<std::uint8_t>(color.y),
                             static_cast<std::uint8_t>(color.z)};
        }
    }
    return picture;
}

/// The light that each column gathers up to its nearest surface.
Image<Rgba8> picture_of_air(const StageParts& parts, const AirVolume& volume) {
    const Columns& columns = parts.vista.columns();
    return buffer_picture(columns.count, [&](int column, int row) {
        if (volume.slices == 0) {
            return glm::vec3(0);
        }
        const float distance = std::max(columns.nearest[row * columns.stride + column] - volume.start, 0.0F);
        const float slice = math::log2(distance / volume.scale + 1) / math::log2(volume.growth);
        const AirCell& cell =
            volume.cells[volume.locate(column, row, std::min(static_cast<int>(slice), volume.slices - 1))];
        const glm::vec3 light = glm::vec3(cell.red, cell.green, cell.blue) * parts.exposure;
        return glm::sqrt(light / (light + 0.5F));
    });
}

}  // namespace

Image<Rgba8> picture_of(const StageParts& parts, AtmosphereBuffer buffer) {
    if (!parts.composed) {
        fail("the atmosphere has drawn no frame, so its buffers are empty; draw one first");
    }
    const Size size = parts.timeline.moment()->view.viewport().size();
    const VeilBuffer& veils = parts.vista.veils();
    const auto limit_at = [&](int x, int y) { return *parts.vista.distances().limits.at(x, y); };
    switch (buffer) {
    case AtmosphereBuffer::depth:
        // White at the eye, and black from 65 km on.
        return buffer_picture(
            size, [&](int x, int y) { return 1 - math::log2(std::abs(limit_at(x, y)) + 1) / 16; });
    case AtmosphereBuffer::sky_table:
        return parts.world.sky.picture_of_table();
    case AtmosphereBuffer::cloud_map:
        return parts.world.clouds.picture_of_map();
    case AtmosphereBuffer::height_table:
        return parts.world.clouds.picture_of_height_table();
    case AtmosphereBuffer::cloud_opacity:
        return buffer_picture(size, [&](int x, int y) {
            const std::int32_t pair =
                *veils.picture().veils[opacity_plane].at(x / veils.scale(), y / veils.scale());
            return limit_at(x, y) > 0 ? static_cast<float>(pair >> 16) / pair_unit : 0;
        });
    case AtmosphereBuffer::march_steps:
        // Through red and yellow to white at 96 steps.
        return buffer_picture(size, [&](int x, int y) {
            return (limit_at(x, y) > 0 ? veils.steps_at({x, y}) / 32 : 0) - glm::vec3(0, 1, 2);
        });
    case AtmosphereBuffer::cloud_shadow:
        return parts.world.clouds.picture_of_shadow();
    case AtmosphereBuffer::terrain_shadow:
        return parts.world.terrain.picture();
    case AtmosphereBuffer::cascades:
        return parts.world.objects.picture();
    case AtmosphereBuffer::froxel_light:
        return picture_of_air(parts, parts.vista.froxels().volume());
    case AtmosphereBuffer::far_air:
        return picture_of_air(parts, parts.vista.far_air().volume());
    }
    fail("the buffer is {}, which is not an AtmosphereBuffer", static_cast<int>(buffer));
}

}  // namespace rr::fx::atmos
