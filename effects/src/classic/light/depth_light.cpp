#include <retroraster/classic/depth_light.hpp>

#include <algorithm>
#include <array>

#include <retroraster/checks.hpp>

#include "classic/light/glow.hpp"
#include "classic/light/volume_mark.hpp"

namespace rr::fx {
namespace {

constexpr int light_patch_side = 32;
constexpr Size light_patch_size{light_patch_side, light_patch_side};
/// Enough to cover 1920x1080. A larger picture gets more as it needs them.
constexpr int most_patches_made_ahead = 2200;

template <typename T>
using PatchOf = std::array<T, light_patch_size.area()>;

/// Distances along the view, in reading order, from a z24x8 copy of a patch or of its top left.
PatchOf<float> patch_depths(const gx::TextureData& copy, const gx::Projection& projection) {
    // A tile of 4x4 texels is 16 pairs of alpha and red, and then 16 of green and blue.
    PatchOf<float> depths{};
    const std::byte* tile = copy.bytes.data();
    for (int top = 0; top < copy.layout.size.height; top += 4) {
        for (int left = 0; left < copy.layout.size.width; left += 4, tile += 64) {
            for (int texel = 0; texel < 16; ++texel) {
                const int stored = std::to_integer<int>(tile[2 * texel + 1]) << 16 |
                                   std::to_integer<int>(tile[2 * texel + 32]) << 8 |
                                   std::to_integer<int>(tile[2 * texel + 33]);
                depths[(top + texel / 4) * light_patch_side + left + texel % 4] =
                    static_cast<float>(stored - static_cast<int>(gx::max_depth));
            }
        }
    }
    const float scale = projection.scale.z;
    const float shift = projection.shift.z;
    const bool perspective = projection.type == gx::Projection::Type::perspective;
    for (float& depth : depths) {
        const float clip = depth * (1.0F / gx::max_depth);
        const float distance = (perspective ? shift : shift - clip) / (perspective ? clip + scale : scale);
        // Where nothing was drawn, it is out of every light's reach.
        depth = distance + (clip < 0 ? 0 : static_cast<float>(100 * largest_quantity));
    }
    return depths;
}

/// As the 8x4 tiles of an I8 texture.
PatchOf<std::byte> patch_texels(const PatchOf<float>& light) {
    PatchOf<std::byte> levels;
    std::ranges::transform(light, levels.begin(), [](float share) {
        return static_cast<std::byte>(static_cast<int>(std::min(share * 255 + 0.5F, 255.0F)));
    });
    PatchOf<std::byte> texels;
    for (int y = 0; y < light_patch_side; ++y) {
        for (int x = 0; x < light_patch_side; x += 8) {
            std::copy_n(&levels[y * light_patch_side + x], 8,
                        &texels[y / 4 * 4 * light_patch_side + x * 4 + y % 4 * 8]);
        }
    }
    return texels;
}

}  // namespace

DepthLight::DepthLight(const DepthLightDescription& description) {
    set(description);
}

void DepthLight::set(const DepthLightDescription& description) {
    require_within("DepthLightDescription::brightness", description.brightness, 0, 4);
    require_within("DepthLightDescription::flicker", description.flicker, 0, 1);
    description_ = description;
}

void DepthLight::update(double time, std::span<const LightVolume> lights) {
    require_finite("the time", time);
    check_light_volumes(lights);
    time_ = time;
    lights_.assign(lights.begin(), lights.end());
}

bool DepthLight::measure(const Canvas& canvas, Patch& patch) {
    const Rect square = Rect::at(patch.origin, light_patch_size);
    const auto reaches = [&](const Lamp& lamp) { return overlap(lamp.area, square); };
    if (std::ranges::none_of(lamps_, reaches)) {
        return false;
    }
    gx::Context& context = canvas.renderer.context();
    context.copy_to_texture(depth_copy_, {.source = intersection(square, Rect::at({}, context.efb_size())),
                                          .format = gx::CopyFormat::z24x8});
    const PatchOf<float> depths = patch_depths(depth_copy_.data(), context.state().projection);

    const View& view = canvas.view;
    const glm::vec2 step = glm::vec2(1, -1) / view.focal_length();
    const glm::vec2 first = (glm::vec2(square.left, square.top) + 0.5F - view.center()) * step;
    const float spread = view.orthographic() ? 0 : 1;
    PatchOf<float> light{};
    for (const Lamp lamp : lamps_) {
        if (!reaches(lamp)) {
            continue;
        }
        const float per_square = 1 / (lamp.radius * lamp.radius);
        for (int y = 0; y < light_patch_side; ++y) {
            const float up = first.y + step.y * static_cast<float>(y);
            for (int x = 0; x < light_patch_side; ++x) {
                const float depth = depths[y * light_patch_side + x];
                const float width = depth * spread + (1 - spread);
                const float dx = (first.x + step.x * static_cast<float>(x)) * width - lamp.position.x;
                const float dy = up * width - lamp.position.y;
                const float dz = depth + lamp.position.z;
                const float left = std::max(0.0F, 1 - (dx * dx + dy * dy + dz * dz) * per_square);
                light[y * light_patch_side + x] += lamp.brightness * left * left;
            }
        }
    }

    const PatchOf<std::byte> texels = patch_texels(light);
    if (texels == PatchOf<std::byte>{}) {
        return false;
    }
    patch.texture.update({.layout = {light_patch_size, gx::TextureFormat::i8}, .bytes = texels});
    return true;
}

void DepthLight::draw(const Canvas& canvas) {
    lamps_.clear();
    Rect reached;
    for (std::size_t index = 0; index < lights_.size(); ++index) {
        const LightVolume& light = lights_[index];
        const float brightness = description_.brightness * light.strength *
                                 (1 + description_.flicker * flame_waver(time_, description_.seed, index)) *
                                 share_through_fog(canvas, light.position);
        const Rect area = area_of_ball(canvas, light.position, light.radius);
        if (!area.empty() && brightness > 0) {
            const glm::mat4 to_eye = canvas.view.to_eye(Transform{.position = light.position}.matrix());
            lamps_.push_back({area, to_eye[3], light.radius, brightness});
            reached = bounding(reached, area);
        }
    }

    // A pool grows as the camera nears it, so the patches that it may come to need are made at the start.
    const Rect& viewport = canvas.view.viewport();
    const int most_needed =
        (viewport.width() / light_patch_side + 2) * (viewport.height() / light_patch_side + 2);
    while (std::ssize(patches_) < std::min(most_needed, most_patches_made_ahead)) {
        static constexpr PatchOf<std::byte> dark{};
        patches_.emplace_back().texture.update(
            {.layout = {light_patch_size, gx::TextureFormat::i8}, .bytes = dark});
    }

    // Every patch is measured before any is drawn, so that the drawing is waited for only once.
    const Brush brush(canvas);
    std::size_t count = 0;
    for (int top = reached.top & -light_patch_side; top < reached.bottom; top += light_patch_side) {
        for (int left = reached.left & -light_patch_side; left < reached.right; left += light_patch_side) {
            patches_.resize(std::max(patches_.size(), count + 1));
            patches_[count].origin = {left, top};
            count += measure(canvas, patches_[count]) ? 1 : 0;
        }
    }

    gx::TevStage tinted = gx::TevStage::replace();
    tinted.color = {.b = gx::ColorInput::reg0, .c = gx::ColorInput::texture};
    brush->set_tev({tinted});
    brush->set_tev_color(gx::TevRegister::reg0, Rgba8::from_rgb(description_.color));
    brush->set_texgens({gx::TexGen{}});
    brush->set(gx::ZMode{.test = false});
    brush->set(adding_blend);
    for (const Patch& patch : std::span(patches_).first(count)) {
        brush->set_texture(0, patch.texture, {.magnify = gx::Filter::nearest, .minify = gx::Filter::nearest});
        brush->set(gx::Viewport::over(Rect::at(patch.origin, light_patch_size)));
        brush.fill_screen();
    }
}

}  // namespace rr::fx
