#pragma once

#include <cstdlib>

#include "atmosphere/frame/stages.hpp"
#include "support/cloud_flight.hpp"

namespace rr::test {

/// An atmosphere with its defaults restored. The tests share one, since its tables take a while.
inline fx::Atmosphere& reset_atmosphere(const fx::Conditions& conditions = {}) {
    static fx::Atmosphere atmosphere;
    atmosphere.set_quality(fx::Quality::standard);
    atmosphere.set_techniques({});
    atmosphere.set_film({});
    atmosphere.set_lamps({});
    atmosphere.stages().set_step_scale(1);
    atmosphere.update(-10, conditions);
    atmosphere.update(0, conditions);
    return atmosphere;
}

inline constexpr fx::Conditions cloudless{.cirrus = {0, 0}, .clouds = {.cover = 0}};

inline View view_towards(glm::vec3 eye, glm::vec3 direction, Size size, float field_of_view = 50) {
    return {{.position = eye, .target = eye + direction * 1000.0F, .field_of_view = field_of_view},
            Rect::at({}, size)};
}

inline glm::vec3 mean_color(ImageView<const Rgba8> picture) {
    glm::vec3 sum{0, 0, 0};
    for (int y = 0; y < picture.height(); ++y) {
        for (const Rgba8 pixel : picture.row(y)) {
            sum += glm::vec3(pixel.r, pixel.g, pixel.b);
        }
    }
    return sum / static_cast<float>(picture.size().area());
}

inline int widest_gap(Rgba8 a, Rgba8 b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

}  // namespace rr::test
