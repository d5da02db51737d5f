#include "draw/hud.hpp"

#include <algorithm>
#include <array>
#include <cstdio>

#include <retroraster/kit/text.hpp>

#include "art/sculpt.hpp"

namespace game {
namespace {

using glm::vec2;

constexpr rr::Rgba8 gold{255, 224, 104};

/// Lays things out from a point of the frame, (0, 0) to (1, 1), in the pixels of a 320x240 one.
struct Layout {
    rr::Scene& scene;
    rr::Size size;
    float zoom = std::min(float(size.width) / 320, float(size.height) / 240);

    /// The font grows only by whole pixels.
    [[nodiscard]] int font_scale(int scale) const { return std::max(int(float(scale) * zoom), 1); }

    [[nodiscard]] vec2 at(vec2 from, vec2 offset) const {
        return floor(from * vec2(size.width, size.height) + offset * zoom);
    }

    void text(std::string_view words, vec2 from, vec2 offset, int scale = 1,
              rr::Rgba8 color = rr::white) const {
        const glm::ivec2 place(at(from, offset));
        scene.add_text(
            words, {place.x, place.y},
            {.color = color, .scale = font_scale(scale), .anchor = from, .outline = rr::Rgba8{56, 24, 64}});
    }

    void picture(const rr::Texture& texture, vec2 from, vec2 offset, vec2 extent) const {
        scene.add(rr::Sprite{.texture = texture,
                             .position = at(from, offset),
                             .size = extent * zoom,
                             .anchor = from,
                             .smooth = true});
    }

    /// A band that darkens the foot of the picture, behind `words`.
    void banner(std::string_view words) const {
        const float height = float(rr::text_size(words).height * font_scale(1)) + 8 * zoom;
        scene.add(rr::Sprite{.position = at({0, 1}, {}),
                             .size = vec2(size.width, height),
                             .anchor = {0, 1},
                             .color = {40, 16, 64, 128}});
        text(words, {0.5F, 1}, {0, -3});
    }
};

/// Text that is made without allocating.
using Line = std::array<char, 32>;

Line clock_of(const Game& game) {
    const int tenths = game.steps_played / 6;
    Line line{};
    std::snprintf(line.data(), line.size(), "%d:%02d.%d", tenths / 600, tenths / 10 % 60, tenths % 10);
    return line;
}

}  // namespace

void add_hud(rr::Scene& scene, const Game& game, const Textures& textures, rr::Size size,
             std::string_view console, std::string_view weather) {
    const Layout layout{scene, size};
    if (game.phase == Phase::title) {
        layout.picture(textures.logo, {0, 0}, {6, 2 + 2 * wave(float(game.steps_in_phase) / 180)}, {192, 96});
        layout.banner("Press Enter or Start\nWASD run  Space jump  Q/E look  R weather  Tab swap");
    } else if (game.phase == Phase::won) {
        layout.text("The light\nis lit!", {0, 0}, {12, 12}, 2, gold);
        layout.text(clock_of(game).data(), {0, 0}, {12, 58}, 2);
        layout.banner("Press Enter or Start to play again");
    } else {
        Line score{};
        std::snprintf(score.data(), score.size(), "%d/%zu", game.stars_found(), game.level->stars.size());
        layout.picture(textures.star, {0, 0}, {4, 2}, {32, 32});
        layout.text(score.data(), {0, 0}, {39, 11}, 2, gold);
        layout.text(clock_of(game).data(), {1, 0}, {-8, 6});
        if (game.stars.empty()) {
            layout.banner("Bring the stars to the lighthouse!");
        } else if (game.steps_in_phase < 180) {
            layout.banner("Find the fallen stars");
        }
    }
    const float corner = game.phase == Phase::playing ? 22 : 6;
    layout.text(console, {1, 0}, {-8, corner});
    layout.text(weather, {1, 0}, {-8, corner + 16});
}

}  // namespace game
