#include "classic/sea/patterns.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <vector>

#include <glm/geometric.hpp>

#include <retroraster/kit/colors.hpp>
#include <retroraster/kit/math.hpp>
#include <retroraster/kit/noise.hpp>
#include <retroraster/kit/random.hpp>

namespace rr::fx {
namespace {

/// What cut_color turns into 0, and how much more it takes to give 255.
constexpr float cut_floor = 128.F / 255;
constexpr float cut_span = 64.F / 255;

/// The texel for a point so far inside an outline, in widths of the cut edge.
float distance_texel(float inside) {
    return cut_floor + cut_span * (0.5F + inside);
}

Rgba8 grey_texel(float intensity, float alpha = 1) {
    return to_rgba8({intensity, intensity, intensity, alpha});
}

/// Calls `texel(s, t)` at each texel's centre.
Image<Rgba8> paint_pattern(Size size, const auto& texel) {
    Image<Rgba8> image(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            image(x, y) = texel((static_cast<float>(x) + 0.5F) / static_cast<float>(size.width),
                                (static_cast<float>(y) + 0.5F) / static_cast<float>(size.height));
        }
    }
    return image;
}

gx::Texture pattern_texture(Size size, const auto& texel, gx::TextureFormat format = gx::TextureFormat::i8) {
    return gx::Texture(paint_pattern(size, texel),
                       {.format = format, .mipmaps = true, .alpha_is_opacity = false});
}

/// Noise that has `features` to the unit square, and tiles.
float tiling_noise(std::uint32_t seed, int features, float s, float t = 0.37F) {
    const auto scale = static_cast<float>(features);
    return Noise{seed, {features, features}}.smooth(s * scale + 0.31F, t * scale + 0.17F);
}

/// A row of uneven arches: 0 at the cusps between them, and up to 1.
float arches(std::uint32_t seed, int count, float s) {
    const float across =
        2 * math::fract(s * static_cast<float>(count) + 0.8F * tiling_noise(seed, count, s)) - 1;
    return 1 - across * across;
}

/// Cells round scattered sites, which repeat. Their corners are rounded, as bubbles' are.
class Bubbles {
public:
    Bubbles(std::uint32_t seed, Size count) : count_(count), sites_(count.area()) {
        Random random(seed);
        for (std::size_t index = 0; index < sites_.size(); ++index) {
            // Shifting every other row keeps four cells from meeting, which would look like a grid.
            const float shift = index / static_cast<std::size_t>(count.width) % 2 == 0 ? 0.0F : 0.4F;
            sites_[index] = {shift + random.between(0, 0.6F), random.between(0.1F, 0.9F)};
        }
    }

    /// How far a point of the unit square is inside its cell. Like the corners' radius, it is in cells.
    [[nodiscard]] float inside(float s, float t, float rounding) const {
        const glm::vec2 point{math::fract(s) * static_cast<float>(count_.width),
                              math::fract(t) * static_cast<float>(count_.height)};
        std::array<glm::vec2, 9> around{};
        std::size_t nearest = 0;
        for (std::size_t index = 0; index < around.size(); ++index) {
            const int x = static_cast<int>(point.x) + static_cast<int>(index % 3) - 1;
            const int y = static_cast<int>(point.y) + static_cast<int>(index / 3) - 1;
            const int site =
                (y + count_.height) % count_.height * count_.width + (x + count_.width) % count_.width;
            around[index] = glm::vec2(x, y) + sites_[static_cast<std::size_t>(site)] - point;
            if (glm::dot(around[index], around[index]) < glm::dot(around[nearest], around[nearest])) {
                nearest = index;
            }
        }
        float crowding = 0;
        for (std::size_t index = 0; index < around.size(); ++index) {
            if (index != nearest) {
                const glm::vec2 apart = around[index] - around[nearest];
                const float to_wall =
                    glm::dot(around[index] + around[nearest], apart) / (2 * glm::length(apart));
                const float within = std::max(rounding - to_wall, 0.0F);
                crowding += within * within;
            }
        }
        return rounding - std::sqrt(crowding);
    }

private:
    Size count_;
    std::vector<glm::vec2> sites_;
};

/// How far the wave's front stands out at `s`, from 0 to 1.
float wash_bulge(std::uint32_t seed, float s) {
    return std::clamp(0.3F + 0.4F * arches(seed, 7, s) + 0.55F * tiling_noise(seed + 1, 3, s), 0.0F, 1.0F);
}

}  // namespace

gx::Texture make_foam_cells(std::uint32_t seed) {
    const Bubbles bubbles(seed, {foam_cells, foam_cells});
    Image<Rgba8> level = paint_pattern({foam_side, foam_side}, [&](float s, float t) {
        constexpr float edges_per_cell = 1.25F * foam_side / foam_cells;
        const float bent_s = s + 0.026F * tiling_noise(seed + 1, 9, s, t);
        const float bent_t = t + 0.026F * tiling_noise(seed + 2, 9, s, t);
        const float inside = bubbles.inside(bent_s, bent_t, 0.37F);
        // Each cell has a rim of its own. Two run as one along a wall, and part round a bubble where cells
        // meet.
        const float swelling = tiling_noise(seed + 3, 7, s, t);
        const float half_width = std::clamp(0.017F + 0.026F * swelling, 0.011F, 0.028F);
        const float depth = std::min(half_width - inside, inside + 0.028F + half_width);
        return grey_texel(distance_texel(depth * edges_per_cell));
    });

    // Averaged distances would lose the thin lines, so the mipmaps hold how much of a texel is covered. The
    // small ones give less and less of it: far water stays blue instead of turning grey.
    constexpr std::array<float, 7> kept{1, 1, 0.95F, 0.7F, 0.35F, 0};
    gx::EncodedTexture chain{
        .layout = {level.size(), gx::TextureFormat::i8, gx::full_level_count(level.size())}};
    float keep = 1;
    for (std::size_t index = 0; level.width() > 0; ++index) {
        const gx::EncodedTexture encoded = gx::encode_texture(level, {.format = gx::TextureFormat::i8});
        chain.bytes.insert(chain.bytes.end(), encoded.bytes.begin(), encoded.bytes.end());
        const float next_keep = kept[std::min(index, kept.size() - 1)];
        const float fade = keep > 0 ? next_keep / keep : 0;
        Image<Rgba8> half({level.width() / 2, level.height() / 2});
        for (int y = 0; y < half.height(); ++y) {
            for (int x = 0; x < half.width(); ++x) {
                float covered = 0;
                for (int corner = 0; corner < 4; ++corner) {
                    const float texel =
                        static_cast<float>(level(2 * x + corner % 2, 2 * y + (corner >> 1)).r) / 255;
                    covered += std::clamp(texel - cut_floor, 0.0F, cut_span) / 4;
                }
                half(x, y) = grey_texel(cut_floor + covered * fade);
            }
        }
        level = std::move(half);
        keep = next_keep;
    }
    return gx::Texture(chain.data());
}

gx::Texture make_foam_warp(std::uint32_t seed) {
    const auto offsets = [&](float s, float t) {
        return grey_texel(0.5F + 0.5F * tiling_noise(seed + 4, 4, s, t),
                          0.5F + 0.5F * tiling_noise(seed + 5, 4, s, t));
    };
    return gx::Texture(paint_pattern({64, 64}, offsets),
                       {.format = gx::TextureFormat::ia8, .alpha_is_opacity = false});
}

gx::Texture make_crest() {
    return pattern_texture({128, 32}, [](float s, float t) {
        // A cap with one long flank and one short, over a shallow arch.
        const float flank = std::max(std::min((s - 0.01F) / 0.62F, (0.99F - s) / 0.36F), 0.0F);
        const float top = 0.92F * math::smoothstep(-0.1F, 1.15F, flank);
        const float underside = 0.04F + 0.26F * math::smoothstep(0.2F, 1, flank);
        const float height = 1 - t;
        return grey_texel(distance_texel(9 * std::min(top - height, height - underside)));
    });
}

gx::Texture make_edge_foam(std::uint32_t seed) {
    return pattern_texture({256, 128}, [&](float s, float t) {
        const float collar = 0.09F + 0.15F * arches(seed, 6, s) + 0.12F * tiling_noise(seed + 1, 3, s) - t;
        const float ring_at = 0.55F + 0.09F * tiling_noise(seed + 3, 3, s);
        const float ring =
            std::min(0.3F * tiling_noise(seed + 4, 5, s) - 0.03F, 0.04F) - std::abs(t - ring_at);
        return grey_texel(0.5F + 80 * std::max(collar, ring));
    });
}

gx::Texture make_edge_reflection(std::uint32_t seed) {
    return pattern_texture({256, 64}, [&](float s, float t) {
        const float reach =
            0.68F + 0.2F * tiling_noise(seed + 5, 5, s) + 0.08F * tiling_noise(seed + 6, 11, s);
        return grey_texel(0.62F * math::smoothstep(reach + 0.015F, reach - 0.015F, t));
    });
}

gx::Texture make_wash(std::uint32_t seed) {
    const Bubbles bubbles(seed, {16, 4});
    const auto texel = [&](float s, float t) {
        constexpr float edges_per_length = 150;
        const float behind = t - 0.01F - (wash_front - 0.02F) * (1 - wash_bulge(seed, s));
        const float lip = 0.12F + 0.07F * tiling_noise(seed + 2, 9, s) - behind;
        // The lace behind the lip thins out, and then breaks up.
        const float half_width = 0.13F - 0.36F * behind + 0.1F * tiling_noise(seed + 3, 6, s, t / 3);
        const float bent_t = t + 0.04F * tiling_noise(seed + 4, 20, s, t / 3);
        const float lace = (half_width - bubbles.inside(s, bent_t, 0.28F)) / 4;
        return grey_texel(distance_texel(std::min(std::max(lip, lace), 0.95F - t) * edges_per_length),
                          distance_texel(behind * edges_per_length));
    };
    return pattern_texture({512, 128}, texel, gx::TextureFormat::ia8);
}

gx::Texture make_wet_sand(std::uint32_t seed) {
    return pattern_texture({128, 32}, [&](float s, float t) {
        const float reach = 1 + wash_length * (wash_front - 0.02F) * wash_bulge(seed, s);
        return grey_texel(math::smoothstep(reach, reach - 0.08F, t * wet_length));
    });
}

gx::Texture make_ripples(std::uint32_t seed) {
    const Bubbles bubbles(seed + 5, {4, 4});
    return pattern_texture({64, 64}, [&](float s, float t) {
        return grey_texel(0.38F + 0.16F * math::smoothstep(0.08F, 0.02F, bubbles.inside(s, t, 0.25F)));
    });
}

gx::Texture make_breaker(std::uint32_t seed) {
    const Bubbles bubbles(seed + 6, {17, 8});
    return pattern_texture({512, 256}, [&](float s, float t) {
        if (t > breaker_length) {
            return grey_texel(0);
        }
        const float front = 0.085F - 0.035F * arches(seed + 7, 6, s) + 0.06F * tiling_noise(seed + 8, 2, s);
        const float behind = t - front;
        const float body = 0.07F + 0.07F * tiling_noise(seed + 9, 5, s) - behind;
        const float lace = (0.2F - 1.3F * behind - bubbles.inside(s, t, 0.3F)) / 8;
        const float inside = std::min({behind, std::max(body, lace), breaker_length - 0.01F - t});
        return grey_texel(distance_texel(inside * 170));
    });
}

gx::Texture make_bump() {
    const auto hill = [](float s, float t) {
        const float distance = std::min(2 * glm::length(glm::vec2(s, t) - 0.5F), 1.0F);
        return grey_texel(0.5F + 0.5F * math::cos(distance * std::numbers::pi_v<float>));
    };
    return gx::Texture(paint_pattern({64, 64}, hill), {.format = gx::TextureFormat::i8});
}

}  // namespace rr::fx
