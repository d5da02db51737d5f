#include "command/view/exhibit.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include <retroraster/assets/image_file.hpp>
#include <retroraster/assets/model_file.hpp>

#include "common/extension.hpp"

namespace rr::cli {
namespace {

bool names_picture(const std::filesystem::path& file) {
    return std::ranges::any_of(std::array{".png", ".jpg", ".jpeg", ".tim"},
                               [&](const char* extension) { return has_extension(file, extension); });
}

/// An upright, unlit card whose longer side is 2.
Model card_of(const Texture& texture, Size shape, Blending blending) {
    const glm::vec2 half =
        glm::vec2(shape.width, shape.height) / static_cast<float>(std::max(shape.width, shape.height));
    const Mesh mesh({.positions = {{-half.x, -half.y, 0},
                                   {half.x, -half.y, 0},
                                   {half.x, half.y, 0},
                                   {-half.x, half.y, 0}},
                     .uvs = {{0, 1}, {1, 1}, {1, 0}, {0, 0}},
                     .indices = {0, 1, 2, 0, 2, 3}});
    // A small picture shows its texels, and a large one is filtered down.
    constexpr int largest_unfiltered = 256;
    const Material material{
        .map = {.texture = texture,
                .wrap_u = Wrap::clamp,
                .wrap_v = Wrap::clamp,
                .smooth = std::max(texture.size().width, texture.size().height) > largest_unfiltered},
        .blending = blending,
        .two_sided = true,
        .lit = false,
        .depth_test = blending != Blending::opaque};
    return {.nodes = {{.parts = {{mesh, 0}}}}, .materials = {{.material = material}}};
}

Texture chequerboard(Size shape) {
    constexpr int squares_along = 16;
    const int longer = std::max(shape.width, shape.height);
    Image<Rgba8> image({std::max(shape.width * squares_along / longer, 1),
                        std::max(shape.height * squares_along / longer, 1)});
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            image(x, y) = Rgba8::from_hex((x + y) % 2 == 0 ? 0xA0A0A0 : 0x707070);
        }
    }
    return Texture(std::move(image));
}

}  // namespace

Exhibit Exhibit::load(const std::filesystem::path& file, const Execution& execution) {
    if (names_picture(file)) {
        const Texture texture = load_texture(file);
        const Size size = texture.size();
        return {card_of(texture, size, Blending::alpha), card_of(chequerboard(size), size, Blending::opaque),
                fmt::format("{}x{} pixels", size.width, size.height)};
    }
    Exhibit exhibit{load_model(file, {.physical_maps = false, .execution = execution})};
    const std::size_t triangles = exhibit.model.triangle_count();
    exhibit.summary = fmt::format("{} triangle{}", triangles, triangles == 1 ? "" : "s");
    return exhibit;
}

void light_from_camera(Scene& scene) {
    const rr::View view(scene.camera, {0, 0, 1, 1});
    const auto shining = [&view](float rightwards, float upwards, float onwards) {
        return view.right() * rightwards + view.up() * upwards + view.forward() * onwards;
    };
    scene.ambient = {104, 106, 116};
    scene.lights = {
        {.color = {255, 246, 228}, .intensity = 0.66F, .direction = shining(0.45F, -0.55F, 0.7F)},
        {.color = {200, 216, 255}, .intensity = 0.2F, .direction = shining(-0.8F, 0.1F, 0.55F)},
        {.color = {224, 232, 255}, .intensity = 0.35F, .direction = shining(-0.55F, -0.45F, -0.7F)},
    };
}

}  // namespace rr::cli
