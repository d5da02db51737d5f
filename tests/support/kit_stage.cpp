#include "support/kit_stage.hpp"

#include <algorithm>
#include <vector>

#include <retroraster/kit/random.hpp>
#include <retroraster/psx/vram.hpp>

namespace rr::test {

Stage::Stage(Console console, Size size, Look look)
    : Stage(make_renderer(console, {.size = size, .look = look, .execution = {.threads = 1}})) {}

Stage::Stage(std::unique_ptr<Renderer> made) : renderer(std::move(made)) {
    const glm::vec2 middle = glm::vec2(renderer->size().width, -renderer->size().height) / 2.0F;
    scene.camera = {.position = {middle, 1}, .target = {middle, 0}};
    scene.camera.position.z = renderer->view(scene).focal_length().y;
    scene.background = paint::magenta.rgb();
    scene.ambient = {};
    scene.lights.clear();
}

std::uint32_t Stage::add_card(const Rect& pixels, const Material& material, glm::vec2 uv_low,
                              glm::vec2 uv_high, float behind, const Style& style) {
    const auto corner = [&](int x, int y) {
        const glm::vec3 ray = glm::vec3(x, -y, 0) - scene.camera.position;
        return glm::vec3(x, -y, 0) + ray * (behind / distance());
    };
    const std::array positions{corner(pixels.left, pixels.top), corner(pixels.right, pixels.top),
                               corner(pixels.left, pixels.bottom), corner(pixels.right, pixels.bottom)};
    const std::vector<glm::vec3> normals(4, {0, 0, 1});
    const std::array<glm::vec2, 4> uvs{uv_low, {uv_high.x, uv_low.y}, {uv_low.x, uv_high.y}, uv_high};
    const std::array<std::uint16_t, 6> indices{0, 2, 1, 1, 2, 3};
    return scene.add(Geometry{positions, normals, uvs, {}, indices}, material, {}, style);
}

Material unlit(Rgba8 color, Blending blending) {
    return {.color = color, .blending = blending, .lit = false};
}

Material unlit(const Texture& texture, Wrap wrap, Blending blending) {
    return {.map = {texture, wrap, wrap, false}, .blending = blending, .lit = false};
}

Image<Rgba8> speckled(Size size, std::uint32_t seed, int colors) {
    rr::Random random(seed);
    std::vector<Rgba8> palette(colors);
    for (Rgba8& color : palette) {
        constexpr psx::Pixel some_green = 0x20;
        color = Rgba8::from_rgb(psx::to_rgb(static_cast<psx::Pixel>(random.below(0x8000) | some_green)));
    }
    Image<Rgba8> image(size);
    for (Rgba8& texel : image.pixels()) {
        texel = palette[random.below(colors)];
    }
    return image;
}

std::size_t count_of(ImageView<const Rgba8> picture, Rgba8 color) {
    std::size_t count = 0;
    for (int y = 0; y < picture.height(); ++y) {
        count += std::ranges::count(picture.row(y), color);
    }
    return count;
}

int distance_between(Rgba8 a, Rgba8 b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

}  // namespace rr::test
