#include "classic/sky/cloud_painter.hpp"

#include <algorithm>
#include <cmath>

namespace rr::fx::air {

bool CloudSheet::Extent::empty() const {
    return low >= high;
}

CloudSheet::Extent CloudSheet::left_edge(std::size_t column) const {
    const Extent before = columns[(column + columns.size() - 1) % columns.size()];
    const Extent after = columns[column % columns.size()];
    return {std::min(before.low, after.low), std::max(before.high, after.high)};
}

void use_cloud_colors(const Brush& brush, Rgb8 lit, Rgb8 shade) {
    using enum gx::ColorInput;
    brush->set_texgens({gx::TexGen{}});
    brush->set_tev_color(gx::TevRegister::reg0, Rgba8::from_rgb(shade));
    brush->set_tev_color(gx::TevRegister::reg1, Rgba8::from_rgb(lit));
    brush->set_tev({{.color = {.a = reg0, .b = reg1, .c = texture},
                     .alpha = {.b = gx::AlphaInput::texture, .c = gx::AlphaInput::raster},
                     .texture = 0}});
}

void use_cloud_sheet(const Brush& brush, const CloudSheet& sheet) {
    brush->set_texture(0, sheet.texture, {.wrap_s = gx::Wrap::repeat, .mip = gx::MipFilter::nearest});
}

CloudPainter::CloudPainter(Size size, Random random) : texels_(size), random_(random) {}

CloudPainter::Texel& CloudPainter::texel(int x, int y) {
    return texels_(x & (texels_.width() - 1), texels_.height() - 1 - y);
}

void CloudPainter::stamp(float Texel::* plane, glm::vec2 center, glm::vec2 radii, float level) {
    const Rect area{static_cast<int>(std::floor(center.x - radii.x - 1)),
                    std::max(static_cast<int>(center.y - radii.y - 1), 0),
                    static_cast<int>(center.x + radii.x + 2),
                    std::min(static_cast<int>(center.y + radii.y + 2), texels_.height())};
    const float least = std::min(radii.x, radii.y);
    for (int y = area.top; y < area.bottom; ++y) {
        for (int x = area.left; x < area.right; ++x) {
            const float inside = (1 - glm::length((glm::vec2(x, y) + 0.5F - center) / radii)) * least;
            float& value = texel(x, y).*plane;
            value = std::max(value, level * std::min(inside * 0.8F + 0.5F, 1.0F));
        }
    }
    touched_ = touched_.empty()
                   ? area
                   : Rect{std::min(touched_.left, area.left), std::min(touched_.top, area.top),
                          std::max(touched_.right, area.right), std::max(touched_.bottom, area.bottom)};
}

void CloudPainter::lay(float base, float height) {
    for (int y = touched_.top; y < touched_.bottom; ++y) {
        const float above = static_cast<float>(y) + 0.5F - base;
        const float shade = math::lerp(0, 0.15F, std::clamp(above / height, 0.0F, 1.0F));
        for (int x = touched_.left; x < touched_.right; ++x) {
            Texel& at = texel(x, y);
            const float body = at.body * std::clamp(above + 0.5F, 0.0F, 1.0F);
            const float cover = body + at.cover * (1 - body);
            const float tone = math::lerp(shade, 1, at.light * (1 - 0.7F * at.groove));
            at = {.tone = body > 0 ? math::lerp(at.tone, tone, body / cover) : at.tone, .cover = cover};
        }
    }
    touched_ = {};
}

void CloudPainter::spiral(glm::vec2 center, float radius, float hand) {
    constexpr int dabs = 160;
    for (int dab = 0; dab <= dabs; ++dab) {
        const float along = static_cast<float>(dab) / dabs;
        const glm::vec2 way = on_circle(full_turn * (-0.48F + 1.65F * along));
        const float width = radius * math::lerp(0.15F, 0.035F, along) * math::smoothstep(-0.04F, 0.2F, along);
        stamp(&Texel::groove, center + glm::vec2(way.x * hand, way.y) * radius * math::lerp(1, 0.14F, along),
              glm::vec2(width));
    }
}

void CloudPainter::billow(glm::vec2 foot, glm::vec2 extent, float lobe, bool curled) {
    const glm::vec2 core = glm::max(extent - lobe, lobe / 2);
    stamp(&Texel::body, foot, core);
    for (float angle = 0.03F; angle < full_turn / 2;) {
        const glm::vec2 way = on_circle(angle);
        const bool curl = curled && angle > 1.1F;
        const float radius = lobe * (curl ? 1.1F : random_.between(0.55F, 1.1F)) * (0.55F + 0.45F * way.y);
        const glm::vec2 center = foot + way * core;
        stamp(&Texel::body, center, {radius * 1.12F, radius});
        // Even on the shaded side, the top of each lobe catches the light.
        stamp(&Texel::light, center + glm::vec2(-0.2F, 0.5F) * radius, glm::vec2(1.1F, 0.9F) * radius, 0.55F);
        if (curl) {
            stamp(&Texel::light, center, glm::vec2(radius * 0.9F));
            spiral(center - glm::vec2(0, 0.12F * radius), radius * 0.9F, -1);
            curled = false;
        }
        angle += 1.3F * radius / glm::length(glm::vec2(way.y, way.x) * core);
    }
    light_above(foot, extent, lobe * 0.8F, 0.2F, 0.55F);
    light_above(foot, extent, lobe * 0.9F, 0.44F, 1);
    lay(foot.y, extent.y);
}

void CloudPainter::light_above(glm::vec2 foot, glm::vec2 extent, float lobe, float height, float level) {
    for (float x = -extent.x; x < extent.x;) {
        const float radius = lobe * random_.between(0.65F, 1.1F);
        // The light comes from the upper left, so its edge climbs to the right.
        const float across = x / extent.x;
        const float lowest = extent.y * height * (1 + 0.75F * across + 0.3F * across * across) + radius;
        for (float y = lowest; y < extent.y + radius;) {
            stamp(&Texel::light, foot + glm::vec2(x, y), {radius * 1.1F, radius}, level);
            y += radius / 2;
        }
        x += 1.25F * radius;
    }
}

void CloudPainter::wisp(glm::vec2 root, float length, float thickness, float curl) {
    const float straight = std::abs(length);
    const float coil = curl * 6.2F;
    const float hand = length < 0 ? -1.0F : 1.0F;
    const int dabs = static_cast<int>(2 * (straight + coil));
    for (int dab = 0; dab < dabs; ++dab) {
        const float run = static_cast<float>(dab) / 2;
        // It arches, and dips into its curl.
        const float arch = math::sin(full_turn / 2 * run / straight);
        glm::vec2 offset{run, 0.4F * curl * arch * arch};
        if (run > straight) {
            const float wound = (run - straight) / coil;
            offset = glm::vec2(straight, curl) +
                     on_circle(full_turn * (1.3F * wound - 0.25F)) * curl * math::lerp(1, 0.22F, wound);
        }
        const float left = 1 - run / (straight + coil);
        const float swell = math::smoothstep(-0.1F, 0.15F, 1 - left);
        const float radius = swell * (curl * 0.09F + thickness * left * (0.15F + 0.85F * left)) + 0.3F;
        const glm::vec2 center = root + glm::vec2(offset.x * hand, offset.y + radius * 0.6F);
        stamp(&Texel::body, center, glm::vec2(radius));
        stamp(&Texel::light, center + glm::vec2(0, radius * left * 1.2F), glm::vec2(radius + 0.5F));
    }
    lay(root.y - thickness, 3 * thickness);
}

CloudSheet CloudPainter::finish(int columns) const {
    // The margin keeps what filtering and the first mipmaps spread.
    constexpr int margin = 3;
    const int width = texels_.width();
    const auto height = static_cast<float>(texels_.height());
    CloudSheet sheet{.texture = {},
                     .columns = std::vector<CloudSheet::Extent>(static_cast<std::size_t>(columns))};
    Image<Rgba8> image(texels_.size());
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < width; ++x) {
            const Texel& at = texels_(x, y);
            image(x, y) = to_rgba8({at.tone, at.tone, at.tone, at.cover});
            if (image(x, y).a == 0) {
                continue;
            }
            for (const int beside : {x - margin, x + margin}) {
                auto& [low, high] =
                    sheet.columns[static_cast<std::size_t>((beside & (width - 1)) * columns / width)];
                low = std::clamp(1 - static_cast<float>(y + 1 + margin) / height, 0.0F, low);
                high = std::clamp(1 - static_cast<float>(y - margin) / height, high, 1.0F);
            }
        }
    }
    sheet.texture = gx::Texture(image, {.format = gx::TextureFormat::ia8, .mipmaps = true});
    return sheet;
}

}  // namespace rr::fx::air
