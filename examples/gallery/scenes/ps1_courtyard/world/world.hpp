#pragma once

// The parts of the courtyard that stand still. The fountain is at the origin, and the gate and the sunset
// lie towards -z.

#include <vector>

#include "scenes/ps1_courtyard/art/textures.hpp"
#include "scenes/ps1_courtyard/world/builder.hpp"

namespace gallery::courtyard {

inline constexpr vec3 fog_color = hex(0x2B2440);
/// Where the sun has just set, in turns as heading() takes them.
inline constexpr float sunset_turns = 0.52F;

inline constexpr vec3 orb_center{0, 2.8F, 0};
inline constexpr float pool_level = 0.4F;
inline constexpr float pool_radius = 1.78F;

struct Flame {
    vec3 position;  ///< Of its foot.
    float size;     ///< 1 for a torch.
    int group;      ///< 0 or 1: which of the GTE's two flickering lights it belongs to.
};

/// How brightly a group of flames burns: about 1.
float flicker(int group, float time);

/// A column, for its shadows.
struct Post {
    vec3 foot;
    float radius;
};

/// Where a banner hangs from, and the way that it faces.
struct BannerPole {
    vec3 position;
    vec3 facing;
};

/// What moves, or depends on what moves, and so is drawn afresh each frame.
struct Fixtures {
    std::vector<Flame> flames;
    std::vector<Post> posts;
    std::vector<BannerPole> banners;
};

/// What the building functions share.
struct Site {
    explicit Site(const Textures& all_textures);

    const Textures& textures;
    Builder builder;
    Fixtures fixtures;
    Material roof;

    /// A panel of masonry, mossy where it meets the ground.
    void wall(const Corners& corners, rr::Size cells = {1, 1});
    /// A torch in a bracket on a surface that faces +z.
    void torch(vec3 mount);
    /// A fire bowl on a stand.
    void brazier(vec3 foot);
    /// Ivy that hangs `size` from `top` on a surface that faces +z.
    void ivy(vec3 top, vec2 size);
    /// A lit window likewise.
    void window(const rr::Texture& glass, vec3 center, vec2 size);
    /// A plant of crossed cards.
    void plant(const rr::Texture& foliage, vec3 foot, vec2 size);

private:
    void kindle(vec3 position, float size);
};

void build_cloister(Site& site);
void build_garden(Site& site);
/// With both of them.
Site build_site(const Textures& textures);

}  // namespace gallery::courtyard
