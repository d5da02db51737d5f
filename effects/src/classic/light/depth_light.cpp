#include <retroraster/classic/depth_light.hpp>

#include <algorithm>
#include <array>
#include <cstring>

#include <retroraster/checks.hpp>

#include "classic/light/glow.hpp"
#include "classic/light/volume_mark.hpp"

namespace rr::fx {
namespace {

constexpr int light_patch_side = 32;
constexpr Size light_patch_size{light_patch_side, light_patch_side};
/// Enough to cover 1920x1080. A larger picture gets more as it needs them.
constexpr int most_patches_made_ahead = 2200;

constexpr std::size_t light_patch_bytes = light_patch_size.area();
constexpr std::array<std::byte, light_patch_bytes> dark_patch{};

gx::TextureData patch_data(std::span<const std::byte> texels) {
    return {.layout = {light_patch_size, gx::TextureFormat::i8}, .bytes = texels};
}

int patches_along(int pixels) {
    return (pixels + light_patch_side - 1) / light_patch_side;
}

}  // namespace

/// Turns rows of depth into the texels of a grid of patches, in reading order.
class DepthLight::Meter final : public gx::DepthSink {
public:
    Meter(const View& view, const gx::Projection& projection, std::span<const Lamp> lamps, Point origin,
          std::span<std::byte> texels)
        : view_(view), projection_(projection), lamps_(lamps), origin_(origin), texels_(texels) {}

    void take_row(int y, std::span<const std::uint32_t> depths) noexcept override {
        const int columns = patches_along(static_cast<int>(depths.size()));
        for (int column = 0; column < columns; ++column) {
            const Point start{column * light_patch_side, y};
            const Row light = light_along(origin_ + start, depths.subspan(start.x));
            std::array<std::byte, light_patch_side> levels;
            std::ranges::transform(light, levels.begin(), [](float share) {
                return static_cast<std::byte>(static_cast<int>(std::min(share * 255 + 0.5F, 255.0F)));
            });
            // An I8 texture has tiles of 8x4.
            const int row = y % light_patch_side;
            std::byte* const patch = &texels_[(y / light_patch_side * columns + column) * light_patch_bytes];
            for (int x = 0; x < light_patch_side; x += 8) {
                std::copy_n(&levels[x], 8, &patch[row / 4 * 4 * light_patch_side + x * 4 + row % 4 * 8]);
            }
        }
    }

private:
    using Row = std::array<float, light_patch_side>;

    [[nodiscard]] Row distances_of(std::span<const std::uint32_t> stored) const {
        std::array<std::int32_t, light_patch_side> values{};
        std::copy_n(stored.begin(), std::min(stored.size(), values.size()), values.begin());
        const float scale = projection_.scale.z;
        const float shift = projection_.shift.z;
        const bool perspective = !view_.orthographic();
        Row distances;
        std::ranges::transform(values, distances.begin(), [=](std::int32_t value) {
            const float clip =
                static_cast<float>(value - static_cast<int>(gx::max_depth)) * (1.0F / gx::max_depth);
            const float distance =
                (perspective ? shift : shift - clip) / (perspective ? clip + scale : scale);
            // Where nothing was drawn, it is out of every light's reach.
            return distance + (clip < 0 ? 0 : static_cast<float>(100 * largest_quantity));
        });
        return distances;
    }

    [[nodiscard]] Row light_along(Point start, std::span<const std::uint32_t> stored) const {
        const auto reaches = [&](const Lamp& lamp) {
            return overlap(lamp.area, Rect::at(start, {light_patch_side, 1}));
        };
        Row light{};
        if (std::ranges::none_of(lamps_, reaches)) {
            return light;
        }
        const Row depths = distances_of(stored);
        const glm::vec2 step = glm::vec2(1, -1) / view_.focal_length();
        const glm::vec2 first = (glm::vec2(start.x, start.y) + 0.5F - view_.center()) * step;
        const float spread = view_.orthographic() ? 0 : 1;
        for (const Lamp lamp : lamps_) {
            if (!reaches(lamp)) {
                continue;
            }
            const float per_square = 1 / (lamp.radius * lamp.radius);
            for (int x = 0; x < light_patch_side; ++x) {
                const float width = depths[x] * spread + (1 - spread);
                const float dx = (first.x + step.x * static_cast<float>(x)) * width - lamp.position.x;
                const float dy = first.y * width - lamp.position.y;
                const float dz = depths[x] + lamp.position.z;
                const float left = std::max(0.0F, 1 - (dx * dx + dy * dy + dz * dz) * per_square);
                light[x] += lamp.brightness * left * left;
            }
        }
        return light;
    }

    const View& view_;
    gx::Projection projection_;
    std::span<const Lamp> lamps_;
    Point origin_;
    std::span<std::byte> texels_;
};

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
        patches_.emplace_back(patch_data(dark_patch));
    }
    texels_.reserve(patches_.size() * light_patch_bytes);
    if (reached.empty()) {
        return;
    }

    const Brush brush(canvas);
    reached.left &= -light_patch_side;
    reached.top &= -light_patch_side;
    const int columns = patches_along(reached.width());
    const int count = columns * patches_along(reached.height());
    texels_.assign(count * light_patch_bytes, {});
    patches_.resize(std::max<std::size_t>(patches_.size(), count));
    Meter meter(canvas.view, brush->state().projection, lamps_, reached.origin(), texels_);
    brush->read_depths(reached, meter);

    gx::TevStage tinted = gx::TevStage::replace();
    tinted.color = {.b = gx::ColorInput::reg0, .c = gx::ColorInput::texture};
    brush->set_tev({tinted});
    brush->set_tev_color(gx::TevRegister::reg0, Rgba8::from_rgb(description_.color));
    brush->set_texgens({gx::TexGen{}});
    brush->set(gx::ZMode{.test = false});
    brush->set(adding_blend);
    for (int index = 0; index < count; ++index) {
        const std::span<const std::byte> texels =
            std::span(texels_).subspan(index * light_patch_bytes, light_patch_bytes);
        if (std::memcmp(texels.data(), dark_patch.data(), light_patch_bytes) == 0) {
            continue;
        }
        const Point place{index % columns * light_patch_side, index / columns * light_patch_side};
        patches_[index].update(patch_data(texels));
        brush->set_texture(0, patches_[index],
                           {.magnify = gx::Filter::nearest, .minify = gx::Filter::nearest});
        brush->set(gx::Viewport::over(Rect::at(reached.origin() + place, light_patch_size)));
        brush.fill_screen();
    }
}

}  // namespace rr::fx
