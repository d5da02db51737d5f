#pragma once

// An actor's own outline on the ground, in one flat tone. It needs destination alpha.
//
//     shadows.update(casters, ground);
//     renderer.begin_frame();
//     shadows.draw_silhouettes(renderer);
//     renderer.draw(terrain);
//     shadows.draw(canvas);
//     renderer.draw(actors);

#include <array>
#include <compare>
#include <span>
#include <vector>

#include <retroraster/classic/canvas.hpp>

namespace rr::fx {

inline constexpr int max_shadow_casters = 64;

/// In the world's space, and anticlockwise as seen from the open side.
using CollisionTriangle = std::array<glm::vec3, 3>;

/// The triangles of a mesh that stands at `transform`.
[[nodiscard]] std::vector<CollisionTriangle> collision_triangles(const Mesh& mesh,
                                                                 const Transform& transform = {});

struct ShadowCaster {
    /// The actor alone, with no sprites. It must last until draw_silhouettes(), which borrows its camera and
    /// viewport and puts them back.
    Scene* scene = nullptr;
    glm::vec3 center{0, 0, 0};  ///< Of a ball that holds all of the actor.
    float radius = 1;
    Light light{};          ///< Such as a LightCapture's.
    float height = 0;       ///< Of its feet above the ground. The shadow moves under it as this grows.
    bool climbing = false;  ///< The shadow falls straight down.
};

struct CastShadowsDescription {
    float darkness = 0.19F;  ///< From 0 to 0.5.
    /// The side of a silhouette in pixels, from 16 to 1024, or the frame's if that is less. Its map has half.
    int resolution = 256;
    float reach = 6;               ///< How far beyond the actor's ball the shadow goes.
    float least_elevation = 0.8F;  ///< Radians above the horizon to which a lower light is raised.
    float overhead_height = 0.5F;  ///< From this height on the shadow falls straight down.
    /// A triangle takes the shadow if the cosine between its normal and the way to the light is more.
    float least_facing = 0.2F;
    float lift = 0.02F;       ///< How far receivers are raised, so that they pass the depth test.
    int max_receivers = 256;  ///< For each caster. The nearest are kept.
};

class CastShadows {
public:
    explicit CastShadows(const CastShadowsDescription& description = {});

    /// The shadows' directions and receivers follow it at the next update.
    void set(const CastShadowsDescription& description);
    [[nodiscard]] const CastShadowsDescription& description() const { return description_; }

    /// Aims each shadow and picks its receivers from `ground`. Throws Error past max_shadow_casters.
    void update(std::span<const ShadowCaster> casters, std::span<const CollisionTriangle> ground);
    /// Call it after begin_frame(). It leaves the frame as it was.
    void draw_silhouettes(GxRenderer& renderer);
    /// Throws Error unless draw_silhouettes() has followed the last update.
    void draw(const Canvas& canvas) const;

    // About the caster at this place in the last update's list. Each throws Error if there is none.

    /// The way that its shadow falls, of length 1.
    [[nodiscard]] glm::vec3 direction(int caster) const;
    [[nodiscard]] int receiver_count(int caster) const;
    /// Its silhouette, once that has been drawn.
    [[nodiscard]] const gx::Texture& map(int caster) const;

private:
    struct Shadow {
        Scene* scene = nullptr;
        Camera camera;  ///< The light's.
        /// From the light's space, where the map is within 1 of the z axis and light runs down it.
        glm::mat4 to_world{1};
        std::vector<glm::vec3> receivers;  ///< In threes, in the light's space, cut to the map.
        int receiver_count = 0;            ///< Before they were cut.
        gx::Texture map;
    };
    struct Candidate {
        float distance;
        std::size_t triangle;

        auto operator<=>(const Candidate&) const = default;
    };

    [[nodiscard]] const Shadow& shadow_at(int caster) const;
    void pick_receivers(std::span<const CollisionTriangle> ground, Shadow& shadow);

    CastShadowsDescription description_;
    std::vector<Shadow> shadows_;  ///< The first `count_` are in use; the rest keep their memory.
    std::size_t count_ = 0;
    bool has_silhouettes_ = true;
    std::vector<Candidate> candidates_;
};

}  // namespace rr::fx
