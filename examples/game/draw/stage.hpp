#pragma once

#include <retroraster/kit/animator.hpp>
#include <retroraster/kit/renderer.hpp>

#include "art/scenery.hpp"
#include "draw/effects.hpp"
#include "draw/skies.hpp"
#include "rules/game.hpp"

namespace game {

/// Turns a game into pictures, for either console. It never changes the game.
class Stage {
public:
    explicit Stage(const Level& level, const rr::Execution& execution = {});
    // The animator points into it.
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;

    /// Call it after each step of the game.
    void step(const Game& game);
    /// Draws a frame on `renderer`, which is a `console` that keeps its depths.
    rr::ImageView<const rr::Rgba8> draw(const Game& game, rr::Renderer& renderer, rr::Console console);

    Skies skies;

private:
    /// The colour `fair`, as dusk and rain clouds change it.
    [[nodiscard]] rr::Rgba8 in_this_light(std::uint32_t fair, std::uint32_t dusk, std::uint32_t stormy) const;
    void light(glm::vec3 flame);
    void add_sky_and_sea();
    void add_land();
    void add_plants();
    void add_stars(const Game& game);
    void add_hero(const Game& game, const rr::Transform& place, glm::vec3 flame);
    /// Adds `thing` twice: as it is, and upside down beneath the sea.
    void add_reflected(const rr::Transform& place, rr::Style style, const auto&... thing);

    Textures textures_;
    Scenery scenery_;
    rr::Model fox_;
    rr::Animator animator_;
    Effects effects_;
    rr::Scene scene_;
    rr::Scene hud_;
    float time_ = 0;
    float mill_ = 0;    ///< Radians that its sails have turned.
    float dusk_ = 0;    ///< From 0 to 1, as the evening follows a win.
    float squash_ = 0;  ///< The part of the hero's height that a landing took, or if negative, a jump added.
};

}  // namespace game
