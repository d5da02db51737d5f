#pragma once

// Sparks, smoke, rain and the like. Lengths are in metres, times in seconds and angles in radians.

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <retroraster/core/isa.hpp>
#include <retroraster/kit/sprites.hpp>

namespace rr {

/// A lifetime or a duration with no end.
inline constexpr float forever = std::numeric_limits<float>::infinity();

/// What each particle draws its own value from: `{1, 2}`, or just `1`.
struct Between {
    float low = 0;
    float high = 0;

    constexpr Between() = default;
    constexpr Between(float only) : low(only), high(only) {}
    constexpr Between(float from, float to) : low(from), high(to) {}
};

struct ParticleBurst {
    int count = 0;
    float time = 0;         ///< On the system's clock.
    float every = forever;  ///< It comes again this often.
};

/// Where, when and how particles are born.
struct Emitter {
    /// A disc lies level and a cylinder stands upright, until `rotation` turns them.
    enum class Shape : std::uint8_t { point, box, sphere, disc, cylinder };

    Shape shape = Shape::point;
    glm::vec3 size{1, 1, 1};  ///< The shape's whole width, height and depth.
    bool hollow = false;      ///< Only on its surface: a disc's rim, a cylinder's wall.
    /// Births during an update are spread along the way from where it last was. See also jump_to().
    glm::vec3 position{0, 0, 0};
    glm::quat rotation{1, 0, 0, 0};  ///< Turns the shape and `direction`.

    float rate = 20;  ///< Particles a second.
    std::vector<ParticleBurst> bursts{};
    float duration = forever;  ///< The rate and bursts stop at this time on the system's clock.

    glm::vec3 direction{0, 1, 0};
    float spread = 0.3F;  ///< How far from `direction` a particle may head; pi is every way.
    Between speed{1, 2};
    Between outward_speed{};  ///< Added, away from the shape's middle.
    float inherit = 0;        ///< The part of the emitter's own velocity that is added.

    Between lifetime{1, 2};
    Between width{0.2F};
    Between angle{};  ///< Clockwise on the screen.
    Between spin{};   ///< Radians a second.
    Rgba8 color = white;
    std::optional<Rgba8> other_color{};  ///< With it, each particle takes a mix of the two.
};

struct ParticleGround {
    Plane plane{};
    bool kills = false;
    float bounce = 0.4F;  ///< The part of its speed into the ground that a particle leaves with.
    float friction =
        0.5F;  ///< The speed along the ground that it loses, over the speed that the ground gives.
};

/// A space round the emitter, along the world's axes. A particle that leaves it comes back in on the far
/// side, so weather can follow a camera at any speed and stay evenly spread.
struct ParticleVolume {
    glm::vec3 size{20, 20, 20};
    bool round = false;  ///< An upright cylinder, `size.x` across, and not a box.
    float fade = 0;      ///< Particles fade out within this distance of its walls, floor and ceiling.
};

/// What moves particles once they are born. Away from the ground, their paths do not depend on the length of
/// the steps.
struct ParticleForces {
    glm::vec3 gravity{0, 0, 0};  ///< The Earth's is {0, -9.8, 0}.
    glm::vec3 wind{0, 0, 0};     ///< The air's velocity, which adds to each particle's own.
    float drag = 0;  ///< A particle's own velocity falls by a factor of e this many times a second.
    std::optional<ParticleGround> ground{};
    std::optional<ParticleVolume> wrap{};
};

/// A value at a part of a particle's life, from 0 at birth to 1 at death. Keys go in order, and values run
/// straight from one to the next.
template <typename Value>
struct LifeKey {
    float at = 0;
    Value value{};
};

/// Frames side by side in the material's texture, row by row from the top left.
struct FlipBook {
    enum class Play : std::uint8_t {
        over_life,  ///< Once through.
        looping,    ///< At `per_second`, from a random frame.
        random,     ///< One frame for life.
    };

    Size grid{1, 1};
    std::optional<int> frames{};  ///< The whole grid by default.
    Play play = Play::over_life;
    float per_second = 12;
};

/// How particles become billboards.
struct ParticleLook {
    /// Each multiplies the particle's own. By default it fades out over the second half of its life.
    std::vector<LifeKey<Rgba8>> colors{{0.5F, white}, {1, {255, 255, 255, 0}}};
    std::vector<LifeKey<float>> sizes{};
    float aspect = 1;  ///< Height over width.
    /// Above 0, a particle points the way it moves, and is longer by its travel in this many seconds.
    float stretch = 0;
    FlipBook flip_book{};
    /// As a Billboard's. Stretching overrides the last two.
    glm::vec2 anchor{0.5F, 0.5F};
    Billboard::Facing facing = Billboard::Facing::camera;
    glm::vec3 axis{0, 1, 0};
};

/// A white disc whose alpha falls smoothly from the middle to nothing at the edge.
Texture soft_dot(int side = 32);
/// Unlit soft dots: added for sparks and fire, or Blending::alpha for smoke.
Material particle_material(Blending blending = Blending::add);

struct ParticleSystemDesc {
    std::size_t capacity = 1000;  ///< While this many are alive, no more are born.
    std::uint64_t seed = 0;
    Material material = particle_material();
    Emitter emitter{};
    ParticleForces forces{};
    ParticleLook look{};
    Isa isa = Isa::best;
};

struct Particle {
    glm::vec3 position{0, 0, 0};
    glm::vec3 velocity{0, 0, 0};
    float lifetime = 1;
    float width = 0.2F;
    float angle = 0;
    float spin = 0;
    Rgba8 color = white;
};

/// The living particles, in the order they came, with an array to each property. They last until the system
/// next changes.
template <typename Float, typename Color>
struct ParticleArrays {
    std::span<Float> x, y, z;
    std::span<Float> velocity_x, velocity_y, velocity_z;  ///< Without the wind.
    std::span<Float> age;
    std::span<Float> lifetime;  ///< Set it to 0, and the next update removes the particle.
    std::span<Float> width, angle, spin;
    std::span<Color> color;
    std::span<const std::uint32_t>
        id;  ///< How many were born before it: a key or a seed for data of your own.
};

/// It takes all its memory when it is made. The same calls give the same particles on every machine.
class ParticleSystem {
public:
    static constexpr std::size_t max_capacity = std::size_t{1} << 24;

    /// These may change at any time. A call that uses a senseless value throws Error, naming it.
    Emitter emitter;
    ParticleForces forces;
    ParticleLook look;

    /// Throws Error if the capacity is over max_capacity.
    explicit ParticleSystem(const ParticleSystemDesc& desc = {});
    ParticleSystem(ParticleSystem&& other) noexcept;
    ParticleSystem& operator=(ParticleSystem&& other) noexcept;
    ~ParticleSystem();

    /// Moves, ages, removes and emits over a step of `seconds`. One long step fills a new system as if it had
    /// been running.
    void update(double seconds);

    /// Emits now, and returns how many there was room for.
    std::size_t burst(std::size_t count);
    /// Adds one, without the emitter. False if there is no room.
    bool spawn(const Particle& particle);
    /// Moves the emitter, leaving no trail of births on the way.
    void jump_to(glm::vec3 position);
    /// Removes every particle, and starts the clock and the random numbers again.
    void reset();

    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] std::size_t capacity() const;
    /// The seconds of all updates so far.
    [[nodiscard]] double time() const;
    /// None is alive, and the emitter will make no more by itself.
    [[nodiscard]] bool finished() const;

    [[nodiscard]] ParticleArrays<float, Rgba8> arrays();
    [[nodiscard]] ParticleArrays<const float, const Rgba8> arrays() const;
    /// Where particles came down on the ground in the last update, for splashes; at most capacity() places.
    [[nodiscard]] std::span<const glm::vec3> landings() const;

    [[nodiscard]] const Material& material() const;
    void set_material(const Material& material);
    /// One for each particle, in the order of arrays(). Throws Error if `out` is shorter than size().
    void write_billboards(std::span<Billboard> out) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace rr
