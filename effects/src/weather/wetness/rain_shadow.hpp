#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <retroraster/weather/weather.hpp>

#include "atmosphere/common/light.hpp"
#include "atmosphere/shadows/depth_mapper.hpp"
#include "atmosphere/shadows/shadow_maps.hpp"
#include "weather/wetness/shelters.hpp"

namespace rr::fx::weather {

/// Metres that rain near the ground moves sideways in a metre's fall, in a gust of `wind` metres a second.
glm::vec3 rain_slant(const WeatherParameters& parameters, glm::vec3 wind);

/// The way that rain falls near the ground, of length 1. It follows the steady wind, and not its gusts.
glm::vec3 rain_direction(const WeatherParameters& parameters);

/// Where the rain does not reach: three depth maps round the eye that look along it.
class RainShadow final : public atmos::Occluder {
public:
    static constexpr float fringe = 0.12F;

    RainShadow(const atmos::Workers& workers, const Execution& execution);

    /// Draws at most one map, unless the moment has no past or the maps were forgotten. `left_out` is as
    /// for Shelters.
    void update(const atmos::Moment& moment, const Scene& casters, glm::vec3 fall,
                std::span<const std::uint32_t> left_out);
    /// Until the next update there is no shadow.
    void forget() { drawn_ = false; }
    [[nodiscard]] bool casts() const;

    /// A point on a surface should be moved off it by a texel or two. Results within `fringe` of 0 or 1 are
    /// the filter's doing, and mean those.
    void shade(const atmos::Points& points, atmos::Values& visibility) const override;

private:
    [[nodiscard]] std::uint64_t fingerprint_of(std::size_t level) const;
    [[nodiscard]] bool is_stale(std::size_t level, glm::vec3 eye, glm::vec3 fall) const;

    atmos::ShadowKernels kernels_;
    atmos::DepthMapper mapper_;
    std::array<atmos::Cascade, 3> levels_;
    Shelters shelters_;
    std::array<std::uint64_t, 3> fingerprints_{};  ///< When each was drawn.
    std::array<int, 3> ages_{};                    ///< Frames.
    bool drawn_ = false;
};

}  // namespace rr::fx::weather
