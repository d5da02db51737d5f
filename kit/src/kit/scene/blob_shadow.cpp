#include "kit/scene/blob_shadow.hpp"

#include <array>

#include <retroraster/kit/math.hpp>

#include "kit/vectors.hpp"

namespace rr {
namespace {

Mesh make_blob_disc() {
    struct Ring {
        float radius;
        std::uint8_t alpha;
    };
    constexpr std::array<Ring, 3> rings{{{0.35F, 255}, {0.7F, 215}, {1, 0}}};
    constexpr std::uint32_t sides = 12;

    MeshData disc{.positions = {{0, 0, 0}}, .colors = {white}};
    for (std::uint32_t ring = 0; ring < rings.size(); ++ring) {
        const std::uint32_t first = 1 + ring * sides;
        for (std::uint32_t side = 0; side < sides; ++side) {
            const float angle = static_cast<float>(side) * 360 / sides * radians_per_degree;
            disc.positions.push_back(glm::vec3(math::cos(angle), math::sin(angle), 0) * rings[ring].radius);
            disc.colors.push_back({255, 255, 255, rings[ring].alpha});
            const std::uint32_t here = first + side;
            const std::uint32_t next = first + (side + 1) % sides;
            if (ring == 0) {
                disc.indices.insert(disc.indices.end(), {0, here, next});
            } else {
                disc.indices.insert(disc.indices.end(),
                                    {here - sides, here, next, here - sides, next, next - sides});
            }
        }
    }
    disc.normals.assign(disc.positions.size(), {0, 0, 1});
    return Mesh(std::move(disc));
}

}  // namespace

const Mesh& blob_shadow_mesh() {
    static const Mesh disc = make_blob_disc();
    return disc;
}

Transform blob_shadow_transform(const BlobShadow& shadow) {
    return {shadow.position, facing(shadow.normal), glm::vec3(shadow.radius)};
}

Material shadow_material(float darkness) {
    return {
        .color = {0, 0, 0, to_level(darkness)}, .blending = Blending::shadow, .lit = false, .decal = true};
}

}  // namespace rr
