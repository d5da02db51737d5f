#pragma once

#include <vector>

#include <retroraster/kit/model.hpp>
#include <retroraster/kit/sprites.hpp>
#include <retroraster/weather/tree.hpp>

#include "art/textures.hpp"
#include "rules/level.hpp"

namespace game {

/// The way to the sun, of length 1. Shadows that are baked into the land fall away from it.
inline constexpr glm::vec3 to_sun{-0.72F, 0.6F, 0.35F};

/// Where sky, sea and fog meet.
inline constexpr std::uint32_t horizon_color = 0xffd8b0;

/// What the land is made of, in the order of its model's materials. Those before `leaves` take baked light.
enum class Stuff : std::uint8_t {
    plain,
    trim,
    door,
    grass,
    fringe,
    cliff,
    sand,
    cobbles,
    planks,
    masonry,
    leaves,
    frond,
    lamplight,
    window,
    beacon,
    distance
};

/// A level's looks, apart from what the rules move.
struct Scenery {
    Scenery(const Level& level, const Textures& textures);

    /// Adds to the land.
    void add(Stuff stuff, const rr::MeshData& mesh);
    /// Adds a tree that the wind can bend. Its meshes are about its foot.
    void plant(const Level& level, glm::vec3 foot, const rr::MeshData& trunk, Stuff foliage,
               const rr::MeshData& crown);

    struct Tree {
        glm::vec3 foot;
        rr::fx::Tree tree;
    };

    rr::Model land;
    std::vector<Tree> trees;
    std::vector<rr::Billboard> plants;
    std::vector<rr::Billboard> clouds;
    std::vector<rr::Billboard> halos;  ///< Round the lamps.
    rr::Mesh sky, sea, surf, waterfall, sails, boat, gull, star, beam;
    glm::vec3 mill_hub{};
    glm::vec3 beacon{};
    glm::vec3 waterfall_foot{};

private:
    std::vector<rr::MeshData> unbaked_;  ///< One for each Stuff.
};

// The constructor's steps, each in the file of its name.
void build_islands(Scenery& scenery, const Level& level);
void build_props(Scenery& scenery, const Level& level);
void build_backdrop(Scenery& scenery, const Level& level);

/// The height of the highest land at `place` that is lower than `ceiling`; 0 for the sea.
float land_height(const Level& level, glm::vec2 place, float ceiling = 100);
/// The colour of the light that the rest of the level lets through to a point on a surface.
glm::vec4 baked_light(const Level& level, glm::vec3 point, glm::vec3 normal);

}  // namespace game
