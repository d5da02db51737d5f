#pragma once

// A patch of water for a lagoon, a spring or a wake. Round bumps are added up in a height texture, on a small
// GX context of the effect's own, and the texture displaces a mesh.

#include <cstdint>
#include <memory>
#include <span>

#include <retroraster/classic/canvas.hpp>

namespace rr::fx {

class Sea;

/// A bump, or with a negative height a hollow.
struct WaveParticle {
    glm::vec2 position{0, 0};  ///< As (x, z) in the world.
    float radius = 1;
    float height = 0.1F;
};

struct WaveParticlesDescription {
    glm::vec3 center{0, 0, 0};  ///< Its y is the level of still water.
    glm::vec2 size{12, 12};     ///< Along x and z.
    /// The waves and the colour fade out towards the ellipse that fits the patch. If not, it is a rectangle.
    bool round = true;
    int cells = 48;  ///< Along each side of the mesh, from 2 to 127.

    /// Bumps of its own, up to 4,096. Each rises, travels and sinks, and then starts again elsewhere.
    int count = 48;
    float radius = 1.3F;
    float height = 0.14F;  ///< Of one bump. Together they reach at most four times this, up or down.
    float speed = 0.7F;
    float lifetime = 3.5F;
    bool spring = false;  ///< They all spread from the middle, in rings.

    Rgb8 color = Rgb8::from_hex(0x1FA8E0);
    float opacity = 1;                        ///< Of `color`. At 0 only the waves show: a wake on the sea.
    Rgb8 lit = Rgb8::from_hex(0x6FDCF5);      ///< Slopes that face the light.
    Rgb8 shade = Rgb8::from_hex(0x1283CF);    ///< Those that face away.
    Rgb8 foam{255, 255, 255};                 ///< The highest tops.
    glm::vec3 light{-0.35F, -0.75F, -0.55F};  ///< The way that it shines.
    std::uint32_t seed = 0;
};

/// It is blended and writes no depth. Draw it after whatever lies under or round it.
class WaveParticles {
public:
    explicit WaveParticles(const WaveParticlesDescription& description = {});
    WaveParticles(WaveParticles&& other) noexcept;
    WaveParticles& operator=(WaveParticles&& other) noexcept;
    ~WaveParticles();

    [[nodiscard]] const WaveParticlesDescription& description() const;
    /// Cheap enough for every frame, unless `cells` changes. The shape follows at the next update().
    void set(const WaveParticlesDescription& description);

    /// `extra` are up to 4,096 bumps of the caller's for this frame, such as a trail behind a boat. With a
    /// sea, the patch lies on its swell, and is never hidden by it.
    void update(double time, std::span<const WaveParticle> extra = {}, const Sea* sea = nullptr);
    void draw(const Canvas& canvas) const;

    /// The y of the surface at (x, z). Beyond the patch it is level.
    [[nodiscard]] float height_at(glm::vec2 place) const;
    [[nodiscard]] glm::vec3 normal_at(glm::vec2 place) const;
    /// In I8, with 128 for still water, and a texel for each vertex from the top left.
    [[nodiscard]] const gx::Texture& height_texture() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace rr::fx
