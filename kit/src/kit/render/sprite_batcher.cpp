#include "kit/render/sprite_batcher.hpp"

#include <retroraster/kit/math.hpp>

#include "kit/render/quads.hpp"
#include "kit/vectors.hpp"

namespace rr {
namespace {

glm::vec2 top_left_of(const Rect& area) {
    return {area.left, area.top};
}

glm::vec2 bottom_right_of(const Rect& area) {
    return {area.right, area.bottom};
}

/// Where a sprite's texels land: texel t is at `origin + axes * (t - first)`.
struct SpritePlacement {
    glm::vec2 origin;
    glm::mat2 axes;
    glm::vec2 first;

    SpritePlacement(const Sprite& sprite, const Rect& source, glm::vec2 size, glm::vec2 stretch)
        : first(top_left_of(source)) {
        const float cosine = sprite.rotation == 0 ? 1 : math::cos(sprite.rotation);
        const float sine = sprite.rotation == 0 ? 0 : math::sin(sprite.rotation);
        const glm::mat2 turning{{cosine, sine}, {-sine, cosine}};
        const glm::vec2 flips{sprite.flip_x, sprite.flip_y};
        const glm::vec2 step = size / (bottom_right_of(source) - first) * (1.0F - 2.0F * flips);
        origin = (sprite.position + turning * (size * (flips - sprite.anchor))) * stretch;
        axes = {turning[0] * step.x * stretch, turning[1] * step.y * stretch};
    }

    [[nodiscard]] glm::vec2 at(glm::vec2 texel) const { return origin + axes * (texel - first); }

    /// The whole texels of `source` that may lie in the viewport. Leaving out the rest spares a console the
    /// clipping, which would put the sprite off its grid.
    [[nodiscard]] Rect visible_part(const Rect& source, Size viewport) const {
        const glm::vec2 extent = bottom_right_of(source) - first;
        const glm::vec2 reach = (glm::abs(axes[0]) * extent.x + glm::abs(axes[1]) * extent.y) / 2.0F;
        const glm::vec2 half = glm::vec2(viewport.width, viewport.height) / 2.0F;
        const glm::vec2 farthest = glm::abs(at(first + extent / 2.0F) - half) + reach;
        if (farthest.x <= half.x && farthest.y <= half.y) {
            return source;
        }
        const glm::mat2 back = glm::inverse(axes);
        glm::vec2 low = bottom_right_of(source);
        glm::vec2 high = first;
        for (const Point corner :
             {Point{}, {viewport.width, 0}, {0, viewport.height}, {viewport.width, viewport.height}}) {
            const glm::vec2 texel = first + back * (glm::vec2(corner.x, corner.y) - origin);
            if (!is_finite({texel, 0})) {
                return {};
            }
            low = glm::min(low, glm::max(glm::floor(texel), first));
            high = glm::max(high, glm::min(glm::ceil(texel), bottom_right_of(source)));
        }
        return {static_cast<int>(low.x), static_cast<int>(low.y), static_cast<int>(high.x),
                static_cast<int>(high.y)};
    }
};

}  // namespace

View SpriteBatcher::view_of(const Rect& viewport) {
    const glm::vec2 middle = glm::vec2(viewport.width(), -viewport.height()) / 2.0F;
    return View({.position = {middle, 1},
                 .target = {middle, 0},
                 .orthographic_height = static_cast<float>(viewport.height()),
                 .near_depth = 0.5F,
                 .far_depth = 1.5F},
                viewport);
}

std::span<const Surface> SpriteBatcher::surfaces_of(std::span<const SceneSprite> sprites, Size viewport,
                                                    Size canvas, bool keep_ids) {
    pieces_.clear();
    materials_.clear();
    surfaces_.clear();
    arena_.reset();
    const glm::vec2 stretch =
        glm::vec2(viewport.width, viewport.height) / glm::vec2(canvas.width, canvas.height);
    for (const SceneSprite& entry : sprites) {
        cut(entry, viewport, stretch);
    }
    const auto alike = [keep_ids](const Piece& a, const Piece& b) {
        const Sprite& first = a.of->sprite;
        const Sprite& second = b.of->sprite;
        return first.texture == second.texture && a.tile == b.tile && a.zoom == b.zoom &&
               first.blending == second.blending && first.smooth == second.smooth &&
               (!keep_ids || a.of->id == b.of->id);
    };
    for (std::size_t first = 0; first < pieces_.size();) {
        std::size_t count = 1;
        while (first + count < pieces_.size() && count < QuadWriter::max_quads &&
               alike(pieces_[first], pieces_[first + count])) {
            ++count;
        }
        join(std::span(pieces_).subspan(first, count));
        first += count;
    }
    for (std::size_t index = 0; index < surfaces_.size(); ++index) {
        surfaces_[index].material = &materials_[index];
    }
    return surfaces_;
}

void SpriteBatcher::cut(const SceneSprite& entry, Size viewport, glm::vec2 stretch) {
    const Sprite& sprite = entry.sprite;
    const Rect whole = sprite.texture ? sprite.texture.image().bounds() : Rect{0, 0, 1, 1};
    const Rect source = sprite.texture ? sprite.source.value_or(whole) : whole;
    if (source.empty()) {
        return;
    }
    const glm::vec2 texels = bottom_right_of(source) - top_left_of(source);
    const glm::vec2 size = sprite.size.value_or(texels);
    const SpritePlacement placement(sprite, source, size, stretch);
    const Rect visible = placement.visible_part(source, viewport);
    if (visible.empty()) {
        return;
    }
    const int zoom = size * stretch == texels ? 1 : zoom_of(sprite, size * stretch / texels);
    const int side = needs_.largest_texture / zoom;
    for (int top = visible.top / side * side; top < visible.bottom; top += side) {
        for (int left = visible.left / side * side; left < visible.right; left += side) {
            const Rect tile = intersection(Rect::at({left, top}, {side, side}), whole);
            const Rect part = intersection(tile, visible);
            const glm::vec2 low = top_left_of(part);
            const glm::vec2 high = bottom_right_of(part);
            const glm::vec2 extent = bottom_right_of(tile) - top_left_of(tile);
            // Field by field: a whole Piece is built on the stack, and reading that back stalls.
            Piece& piece = pieces_.emplace_back();
            piece.of = &entry;
            piece.tile = tile;
            piece.zoom = zoom;
            piece.corner = placement.at(low);
            piece.across = placement.axes[0] * (high.x - low.x);
            piece.down = placement.axes[1] * (high.y - low.y);
            piece.uv_low = (low - top_left_of(tile)) / extent;
            piece.uv_high = (high - top_left_of(tile)) / extent;
        }
    }
}

int SpriteBatcher::zoom_of(const Sprite& sprite, glm::vec2 pixels_per_texel) const {
    constexpr float largest_zoom = 8;
    constexpr float most_zoomed_texels = 640 * 480;
    const float zoom = pixels_per_texel.x;
    const bool whole =
        zoom == pixels_per_texel.y && zoom == std::floor(zoom) && zoom >= 1 && zoom <= largest_zoom;
    const bool fits = static_cast<float>(sprite.texture.size().area()) * zoom * zoom <= most_zoomed_texels;
    return needs_.zoom_beforehand && sprite.texture && whole && fits ? static_cast<int>(zoom) : 1;
}

void SpriteBatcher::join(std::span<const Piece> run) {
    const auto in_world = [](glm::vec2 pixels) { return glm::vec3(pixels.x, -pixels.y, 0); };
    const QuadWriter quads(arena_, run.size());
    for (std::size_t quad = 0; quad < run.size(); ++quad) {
        const Piece& piece = run[quad];
        quads.set(quad, in_world(piece.corner), in_world(piece.across), in_world(piece.down), piece.uv_low,
                  piece.uv_high, piece.of->sprite.color);
    }
    const Piece& first = run.front();
    const Sprite& sprite = first.of->sprite;
    materials_.push_back({.map = {sprite.texture, Wrap::clamp, Wrap::clamp, sprite.smooth},
                          .blending = sprite.blending,
                          .lit = false,
                          .depth_test = false});
    surfaces_.push_back({.geometry = quads.geometry(),
                         .blending = sprite.blending,
                         .culled = Winding::none,
                         .crop = first.tile,
                         .zoom = first.zoom,
                         .id = first.of->id});
}

}  // namespace rr
