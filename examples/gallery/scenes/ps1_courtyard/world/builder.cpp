#include "scenes/ps1_courtyard/world/builder.hpp"

#include <utility>

#include <retroraster/core/error.hpp>

#include "scenes/ps1_courtyard/art/textures.hpp"

namespace gallery::courtyard {
namespace {

template <typename Point>
std::array<Point, 4> piece_of(const std::array<Point, 4>& corners, rr::Size cells, int x, int y) {
    const auto at = [&](int column, int row) {
        return within(corners, {ratio(column, cells.width), ratio(row, cells.height)});
    };
    return {at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)};
}

}  // namespace

void Builder::place(const Placement& placement) {
    origin_ = placement.origin;
    z_axis_ = heading(placement.turns);
    x_axis_ = glm::cross(upwards, z_axis_) * (placement.mirrored ? -1.0F : 1.0F);
    mirrored_ = placement.mirrored;
}

vec3 Builder::turned(vec3 direction) const {
    return x_axis_ * direction.x + upwards * direction.y + z_axis_ * direction.z;
}

void Builder::quad(const Corners& corners, const Texels& texels, const Material& material,
                   const std::optional<Corners>& normals) {
    Patch patch{.positions = {}, .normals = {}, .texels = {}, .material = material};
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const std::size_t slot = mirrored_ ? i ^ 1 : i;  // A mirror swaps left and right.
        patch.positions[slot] = to_world(corners[i]);
        patch.normals[slot] = turned(normals ? (*normals)[i] : normal_of(corners));
        patch.texels[slot] = texels[i];
    }
    patches_.push_back(patch);
}

void Builder::tiled(const Corners& corners, const Material& material) {
    const vec3 normal = normal_of(corners);
    const bool level = std::abs(normal.y) > 0.99F;
    const vec3 across = level ? vec3(1, 0, 0) : glm::normalize(glm::cross(upwards, normal));
    const vec3 down = level ? vec3(0, 0, 1) : glm::cross(across, normal);

    Texels texels;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const vec2 metres{glm::dot(corners[i], mirrored_ ? -across : across), glm::dot(corners[i], down)};
        texels[i] = glm::floor(metres * texels_per_metre + 0.5F);
    }
    const vec2 least = glm::min(glm::min(texels[0], texels[1]), glm::min(texels[2], texels[3]));
    for (vec2& texel : texels) {
        texel -= glm::floor(least / float{tiling_period}) * float{tiling_period};
        if (std::max(texel.x, texel.y) > tiling_period + tiling_overlap) {
            throw rr::Error("a tiled face is larger than its texture's overlap; cut it into more cells");
        }
    }
    quad(corners, texels, material);
}

void Builder::grid(rr::Size cells, const std::function<vec3(int, int)>& point,
                   const std::function<void(const Corners&)>& emit) {
    for (int y = 0; y < cells.height; ++y) {
        for (int x = 0; x < cells.width; ++x) {
            emit({point(x, y), point(x + 1, y), point(x, y + 1), point(x + 1, y + 1)});
        }
    }
}

void Builder::panel(const Corners& corners, rr::Size cells, const Material& material) {
    for (int cell = 0; cell < cells.width * cells.height; ++cell) {
        tiled(piece_of(corners, cells, cell % cells.width, cell / cells.width), material);
    }
}

void Builder::card(const Corners& corners, rr::Size cells, const Material& material) {
    for (int cell = 0; cell < cells.width * cells.height; ++cell) {
        const auto [y, x] = std::pair(cell / cells.width, cell % cells.width);
        quad(piece_of(corners, cells, x, y), piece_of(whole(*material.finish.texture), cells, x, y),
             material);
    }
}

void Builder::lathe(std::span<const Ring> profile, const Lathe& shape, const Material& material) {
    const rr::Texture* texture = material.finish.texture;
    const float columns = ratio(texture != nullptr ? texture->size().width - 1 : 0, shape.sides_per_repeat);
    for (int side = 0; side < shape.drawn_sides; ++side) {
        const vec3 left = heading(shape.first_turn + ratio(side, shape.sides));
        const vec3 right = heading(shape.first_turn + ratio((side + 1) % shape.sides, shape.sides));
        const float column = static_cast<float>(side % shape.sides_per_repeat) * columns;
        for (std::size_t i = 1; i < profile.size(); ++i) {
            const Ring& low = profile[i - 1];
            const Ring& high = profile[i];
            const auto at = [](vec3 way, const Ring& ring) {
                return way * ring.radius + upwards * ring.height;
            };
            const auto normal = [&](vec3 way) {
                return glm::normalize(way * (high.height - low.height) +
                                      upwards * (low.radius - high.radius));
            };
            // Four sides make a box, and more make something round.
            const Corners round{normal(left), normal(right), normal(left), normal(right)};
            quad({at(left, high), at(right, high), at(left, low), at(right, low)},
                 texel_rect({column, high.row}, {column + columns, low.row}), material,
                 shape.sides > 4 ? std::optional(round) : std::nullopt);
        }
    }
}

}  // namespace gallery::courtyard
