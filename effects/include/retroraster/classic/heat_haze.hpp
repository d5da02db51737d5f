#pragma once

#include <cstdint>

#include <retroraster/classic/grab.hpp>

namespace rr::fx {

struct HeatHazeDescription {
    glm::vec3 position{0, 0, 0};  ///< The middle of the hot ground.
    glm::vec2 size{1, 1};         ///< Of that ground, in x and z.
    int count = 6;                ///< Discs, up to 4096. Each costs its area on the screen.
    float radius = 0.8F;          ///< Of a disc.
    float rise_speed = 1.2F;      ///< Metres a second.
    float lifetime = 1.6F;
    /// The most that the picture moves, as a share of the viewport's height: up to 0.25.
    float strength = 0.012F;
    std::uint32_t seed = 0;
};

/// Air that shimmers over a fire: soft discs rise, and show the grab through an indirect texture of noise.
class HeatHaze {
public:
    explicit HeatHaze(const HeatHazeDescription& description = {});

    [[nodiscard]] const HeatHazeDescription& description() const { return description_; }
    void set(const HeatHazeDescription& description);

    void update(double time, glm::vec3 wind = {0, 0, 0});
    /// Throws Error unless `grab` has been taken. What is nearer than a disc hides it.
    void draw(const Canvas& canvas, const Grab& grab) const;

private:
    HeatHazeDescription description_;
    double time_ = 0;
    glm::vec3 wind_{0, 0, 0};
    gx::Texture noise_;
    gx::Texture mask_;
};

}  // namespace rr::fx
