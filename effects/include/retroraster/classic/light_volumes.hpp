#pragma once

// Faceted pools of light round torches. Draw them after the terrain, and before whatever should stay unlit.

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <retroraster/classic/canvas.hpp>

namespace rr::fx {

/// The most lights in one update.
inline constexpr int max_light_volumes = 4096;

/// The ball that one light fills.
struct LightVolume {
    glm::vec3 position{0, 0, 0};
    float radius = 2.5F;
    float strength = 1;  ///< Multiplies the description's brightness. From 0 to 16.
};

struct LightVolumesDescription {
    enum class Form : std::uint8_t {
        game,     ///< Lights only what is inside a sphere. It needs destination alpha.
        article,  ///< Lights all that hides a sphere's far side, so also what stands in front of it.
    };

    Form form = Form::game;
    Rgb8 color{235, 125, 0};
    float brightness = 0.15F;  ///< The share of `color` that each sphere adds, up to 0.5.
    int shells = 3;            ///< Nested spheres, from 1 to 4, each smaller by a fifth of the radius.
    float flicker = 0.2F;      ///< How far brightness strays, as a share of it. The radius strays less.
    float spin = 0.6F;         ///< Radians a second.
    /// If given, the whole picture is dimmed to this level, from 0 to 1. The game's form then brings it back
    /// towards full inside the lights, in place of adding `color`.
    std::optional<float> dark_room{};
    std::uint32_t seed = 0;
};

class LightVolumes {
public:
    explicit LightVolumes(const LightVolumesDescription& description = {});

    void set(const LightVolumesDescription& description);
    [[nodiscard]] const LightVolumesDescription& description() const { return description_; }

    /// A light's place in the list picks its flicker and spin.
    void update(double time, std::span<const LightVolume> lights);
    void draw(const Canvas& canvas) const;

private:
    LightVolumesDescription description_;
    Mesh sphere_;
    double time_ = 0;
    std::vector<LightVolume> lights_;
};

}  // namespace rr::fx
