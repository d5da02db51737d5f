#include <retroraster/kit/colors.hpp>

#include "kit/vectors.hpp"

namespace rr {

glm::vec3 to_vector(Rgb8 color) {
    return glm::vec3(color.r, color.g, color.b) / 255.0F;
}

glm::vec4 to_vector(Rgba8 color) {
    return glm::vec4(color.r, color.g, color.b, color.a) / 255.0F;
}

Rgb8 to_rgb8(glm::vec3 color) {
    return {to_level(color.x), to_level(color.y), to_level(color.z)};
}

Rgba8 to_rgba8(glm::vec4 color) {
    return Rgba8::from_rgb(to_rgb8(color), to_level(color.w));
}

Rgb8 blend(Rgb8 from, Rgb8 to, float amount) {
    return blend(Rgba8::from_rgb(from), Rgba8::from_rgb(to), amount).rgb();
}

Rgba8 blend(Rgba8 from, Rgba8 to, float amount) {
    return to_rgba8(glm::mix(to_vector(from), to_vector(to), std::clamp(amount, 0.0F, 1.0F)));
}

}  // namespace rr
