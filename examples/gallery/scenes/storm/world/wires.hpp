#pragma once

#include <vector>

#include "scenes/storm/art/stuff.hpp"

namespace gallery::storm {

struct Wire {
    vec3 from;
    vec3 to;
    float sag;
};

/// Draws wires as ribbons that face the eye. None is narrower than a pixel, or it would break into dashes.
class Wires {
public:
    void add_to(rr::Scene& scene, std::span<const Wire> wires, const rr::View& view,
                const rr::Material& material, const rr::Style& style);

private:
    std::vector<vec3> positions_;
    std::vector<vec3> normals_;
    std::vector<rr::Rgba8> colors_;
    std::vector<std::uint16_t> indices_;
};

}  // namespace gallery::storm
