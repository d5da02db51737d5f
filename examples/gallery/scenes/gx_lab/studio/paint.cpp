#include "scenes/gx_lab/studio/paint.hpp"

namespace gallery::lab {

rr::Image<rr::Rgba8> paint(rr::Size size, const Brush& brush) {
    rr::Image<rr::Rgba8> image(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const vec4 color = brush({ratio(2 * x + 1, size.width) - 1, 1 - ratio(2 * y + 1, size.height)});
            image(x, y) = to_rgba8(color, color.w);
        }
    }
    return image;
}

gx::Texture paint_intensity(int side, const std::function<float(vec2)>& brush) {
    return gx::Texture(paint({side, side}, [&](vec2 at) { return vec4(vec3(brush(at)), 1); }),
                       {.format = gx::TextureFormat::i8, .mipmaps = true});
}

gx::Texture paint_offsets(int side, const std::function<vec2(vec2)>& brush) {
    const auto texel = [&](vec2 at) {
        const vec2 offset = brush(at) / 2.0F + 0.5F;
        return vec4(vec3(offset.y), offset.x);
    };
    return gx::Texture(paint({side, side}, texel),
                       {.format = gx::TextureFormat::ia8, .alpha_is_opacity = false});
}

}  // namespace gallery::lab
