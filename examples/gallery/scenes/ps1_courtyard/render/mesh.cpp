#include "scenes/ps1_courtyard/render/mesh.hpp"

namespace gallery::courtyard {

std::uint16_t Mesh::add_vertex(vec3 position, vec3 color) {
    positions.push_back(to_units(position));
    colors.push_back(to_rgb8(color));
    return static_cast<std::uint16_t>(positions.size() - 1);
}

void Mesh::add_face(const std::array<std::uint16_t, 4>& corners, const std::array<vec2, 4>& texels,
                    const Finish& finish) {
    Face face{.corners = corners, .finish = finish};
    vec3 low = to_vec3(positions[corners[0]]);
    vec3 high = low;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        low = glm::min(low, to_vec3(positions[corners[i]]));
        high = glm::max(high, to_vec3(positions[corners[i]]));
        if (finish.texture != nullptr) {
            face.uvs[i] = finish.texture->uv(nearest(texels[i].x), nearest(texels[i].y));
        }
    }
    face.span = static_cast<int>(glm::distance(low, high)) + 1;
    faces.push_back(face);
}

void Mesh::add_glow(vec3 middle, const std::array<vec3, 2>& axes, vec3 color, Finish finish) {
    constexpr int spokes = 10;
    static const std::array ways = [] {
        std::array<vec3, spokes> all{};
        for (int spoke = 0; spoke < spokes; ++spoke) {
            all[spoke] = heading(ratio(spoke, spokes));
        }
        return all;
    }();
    const std::uint16_t hub = add_vertex(middle, color);
    for (const vec3 way : ways) {
        add_vertex(middle + axes[0] * way.x + axes[1] * way.z, vec3(0));
    }
    finish.two_sided = true;
    const auto rim = [hub](int spoke) { return static_cast<std::uint16_t>(hub + 1 + spoke % spokes); };
    for (int spoke = 0; spoke < spokes; spoke += 2) {
        add_face({rim(spoke), rim(spoke + 1), hub, rim(spoke + 2)}, {}, finish);
    }
}

void Mesh::update_bounds() {
    vec3 low(positions.empty() ? vec3(0) : to_vec3(positions.front()));
    vec3 high = low;
    for (const psx::ShortVector position : positions) {
        low = glm::min(low, to_vec3(position));
        high = glm::max(high, to_vec3(position));
    }
    center = (low + high) / (2 * units_per_metre);
    radius = glm::distance(low, high) / (2 * units_per_metre);
}

void Mesh::clear() {
    positions.clear();
    colors.clear();
    light.clear();
    faces.clear();
    dots.clear();
}

}  // namespace gallery::courtyard
