#pragma once

#include <span>
#include <vector>

#include <retroraster/arena.hpp>
#include <retroraster/kit/surface.hpp>

#include "kit/scene/contents.hpp"

namespace rr {

/// Turns sprites into surfaces, joining neighbours that look alike.
class SpriteBatcher {
public:
    explicit SpriteBatcher(const SpriteNeeds& needs) : needs_(needs) {}

    /// A pixel to a unit, with the world's origin at the top left corner.
    static View view_of(const Rect& viewport);

    /// They last until the next call. `keep_ids` stops sprites of different ids from being joined.
    std::span<const Surface> surfaces_of(std::span<const SceneSprite> sprites, Size viewport, Size canvas,
                                         bool keep_ids);

private:
    /// The part of a sprite that lies in one tile of its texture.
    struct Piece {
        const SceneSprite* of;
        Rect tile;
        int zoom;
        glm::vec2 corner;
        glm::vec2 across;
        glm::vec2 down;
        glm::vec2 uv_low;
        glm::vec2 uv_high;
    };

    void cut(const SceneSprite& entry, Size viewport, glm::vec2 stretch);
    [[nodiscard]] int zoom_of(const Sprite& sprite, glm::vec2 pixels_per_texel) const;
    void join(std::span<const Piece> run);

    SpriteNeeds needs_;
    std::vector<Piece> pieces_;
    std::vector<Material> materials_;  ///< By surface.
    std::vector<Surface> surfaces_;
    Arena arena_;
};

}  // namespace rr
