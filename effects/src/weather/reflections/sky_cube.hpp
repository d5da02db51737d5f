#pragma once

#include <optional>

#include "atmosphere/frame/stages.hpp"
#include "weather/reflections/cube_map.hpp"

namespace rr::fx::weather {

/// The sky all round the eye, with its clouds and fog, and without the discs of the sun and moon.
class SkyCube {
public:
    static constexpr int side = 64;
    static constexpr std::uint32_t frames_to_a_face = 6;

    explicit SkyCube(Isa isa);

    /// `stages` have prepared `moment`. It draws a face if one is due, or all six after a cut or
    /// a frame that it missed, and then returns true.
    bool update(atmos::Stages& stages, const atmos::Moment& moment);
    [[nodiscard]] const CubeMap& map() const { return map_; }

private:
    void draw(atmos::Stages& stages, int face);

    CubeMap map_;
    Image<glm::vec3> picture_;
    std::optional<std::uint32_t> last_index_;
};

}  // namespace rr::fx::weather
