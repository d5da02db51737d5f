#pragma once

#include "scenes/cavern/rules/level.hpp"

namespace gallery::cavern {

/// The rules always advance by this many seconds, so the same input plays the same on any machine.
inline constexpr float tick_seconds = 1.0F / 60;

/// All that is needed to draw the robot.
struct Stance {
    vec3 feet{};
    float yaw = 0;     ///< Radians about y, from +z.
    float stride = 0;  ///< Cycles of the legs so far.
    // These ease between 0 and 1.
    float pace = 0;
    float airborne = 0;
    float climbing = 0;
    float crouch = 0;  ///< After a landing.
};

Stance blend(const Stance& from, const Stance& to, float amount);

struct Intent {
    vec2 move{};  ///< On the map, and no longer than 1. Towards a ladder is up it, and away is down.
    bool jump = false;
};

/// How the robot walks, jumps and climbs.
class Walker {
public:
    enum class Footing : std::uint8_t { ground, air, ladder };

    /// It finds its footing in the first tick.
    explicit Walker(const Stance& stance) : stance_(stance), firm_ground_(stance.feet) {}

    void tick(const Level& level, const Intent& intent);

    [[nodiscard]] const Stance& stance() const { return stance_; }
    [[nodiscard]] Footing footing() const { return footing_; }
    /// How often it has fallen in the lava, and been put back.
    [[nodiscard]] int falls() const { return falls_; }

private:
    void climb(const Ladder& ladder, const Intent& intent);
    void accelerate(const Intent& intent);
    void slide(const Level& level);
    void drop(const Level& level);
    void animate(vec2 facing);

    Stance stance_;
    vec3 velocity_{};
    vec3 firm_ground_;
    Footing footing_ = Footing::air;
    int ticks_to_jump_in_ = 0;        ///< A jump still works just after walking off an edge,
    int ticks_to_remember_jump_ = 0;  ///< and one asked for just before landing is kept.
    int falls_ = 0;
};

}  // namespace gallery::cavern
