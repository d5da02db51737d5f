#pragma once

#include <array>
#include <optional>

#include "atmosphere/common/light.hpp"
#include "atmosphere/sky/air_model.hpp"

namespace rr::fx::atmos {

/// The sun or the moon, as the air takes it.
struct Luminary {
    glm::vec3 direction{0, 1, 0};
    glm::vec3 color{0, 0, 0};  ///< Outside the air. Blue is 0 only if it is dark.
    float key = 0;             ///< From 0 to 1: how much of it is the key light.
};

/// Makes the tables of air_model.hpp and keeps them up to date.
class AirTables {
public:
    explicit AirTables(const Workers& workers);

    /// Blends the four corners. Unless they are to be `exact`, tables that are near enough are kept.
    void set_air(float turbidity, float humidity, bool exact);
    /// The sun comes first, and is never dark.
    void set_eye(float altitude, const std::array<Luminary, 2>& lights, bool exact);
    void set_grade(const SkyGrade& grade) { skies_.grade = grade; }

    [[nodiscard]] const Skies& skies() const { return skies_; }
    void look(const Rays& rays, SkyLight& light) const { kernels_.look(skies_, rays, light); }

    struct Shine {
        glm::vec3 direct;
        glm::vec3 scattered;  ///< The mean over all directions.
    };
    /// From a light of strength 1, the sine of whose elevation is `rise`.
    [[nodiscard]] Shine shine(float altitude, float rise) const;
    /// From one light alone, as if it were the key, at a height within the air.
    [[nodiscard]] Illumination illumination(const Luminary& light, float altitude) const;

    struct Direction {
        float rise;
        float bearing;  ///< The cosine of the angle about the vertical from the light.
        float weight;
    };
    /// Directions that stand for all, by symmetry about the light. Their weights add up to 1.
    using Sphere = std::array<Direction, 32>;

private:
    void fill_direct(const AirMix& mix, int row, LightTable& table) const;
    void fill_scattered(const AirMix& mix, const LightTable& direct, int row, LightTable& table) const;
    void fill_sky(SkyTable& table, float light_rise, int first_row) const;
    void soften_horizon(SkyTable& table) const;

    Workers workers_;
    AirKernels kernels_;
    Sphere sphere_;
    /// Clear, turbid, humid, and both.
    std::array<LightTable, 4> corners_;
    LightTable light_;
    std::optional<glm::vec2> blend_{};
    Skies skies_;
    /// The altitude and the light's elevation that each sky was made for.
    std::array<std::optional<glm::vec2>, 2> made_for_{};
};

}  // namespace rr::fx::atmos
