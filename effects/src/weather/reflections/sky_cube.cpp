#include "weather/reflections/sky_cube.hpp"

#include <numbers>

#include <retroraster/kit/math.hpp>

#include "weather/bake/baked_cube.hpp"
#include "weather/reflections/hit_light.hpp"

namespace rr::fx::weather {

SkyCube::SkyCube(Isa isa) : map_(isa, side), picture_({side, side}) {}

bool SkyCube::update(atmos::Stages& stages, const atmos::Moment& moment) {
    CubeFaces faces;
    if (!last_index_ || !moment.previous || moment.index - *last_index_ > 1) {
        faces.set();
    } else if (moment.index != *last_index_ && moment.index % frames_to_a_face == 0) {
        faces.set(moment.index / frames_to_a_face % cube_faces);
    }
    for (int face = 0; face < cube_faces; ++face) {
        if (faces[face]) {
            draw(stages, face);
        }
    }
    map_.blur(faces);
    last_index_ = moment.index;
    return faces.all();
}

void SkyCube::draw(atmos::Stages& stages, int face) {
    // A little over a right angle, which puts the outermost pixels' centres on the cube's edges.
    const float degrees = math::atan(float{side} / (side - 1)) * 360 / std::numbers::pi_v<float>;
    const glm::vec3 forward = cube_direction(face, 0, 0);
    const Camera camera{.position = {0, 0, 0},
                        .target = forward,
                        .up = forward - cube_direction(face, 0, 1),
                        .field_of_view = degrees};
    stages.draw_sky({camera, Rect::at({}, picture_.size())}, picture_.view());
    const std::span<const glm::vec3> pixels = picture_.pixels();
    static_assert(side * side % atmos::batch_capacity == 0);
    atmos::Colors light;
    for (std::size_t first = 0; first < pixels.size(); first += atmos::batch_capacity) {
        for (std::size_t i = 0; i < atmos::batch_capacity; ++i) {
            set_triple(light, i, pixels[first + i]);
        }
        map_.paint(face, first, atmos::batch_capacity, light, {});
    }
}

}  // namespace rr::fx::weather
