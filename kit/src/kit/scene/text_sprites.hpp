#pragma once

#include <string_view>
#include <vector>

#include "kit/scene/contents.hpp"

namespace rr {

/// Appends a sprite for each glyph, after those of the shadow and the outline. Throws Error if the scale is
/// out of range.
void add_text_sprites(std::string_view text, Point position, const TextStyle& style, std::uint32_t id,
                      std::vector<SceneSprite>& sprites);

}  // namespace rr
