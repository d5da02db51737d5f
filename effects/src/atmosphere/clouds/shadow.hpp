#pragma once

// The clouds' shadow: orthographic maps along the key light, centred on the eye. Each level is three times as
// coarse and as wide as the last. A texel holds how much light its ray loses, and the mean height at which it
// loses it; below that height the light falls off exponentially to what gets through.
//
// Texels belong to the moving cloud and wrap round as the window moves, so wind and travel make none stale,
// and a few rows a frame keep up with the sun and the weather.

#include <array>
#include <cstdint>
#include <vector>

#include <retroraster/core/color.hpp>
#include <retroraster/core/image.hpp>

#include "atmosphere/clouds/kernels.hpp"

namespace rr::fx::atmos {

struct CloudShadowMap {
    static constexpr int levels = 4;
    static constexpr int side_bits = 7;
    static constexpr int side = 1 << side_bits;
    /// In texels from the centre. Those farther out may have wrapped round since they were cast.
    static constexpr float trusted_reach = 58;
    static constexpr float blended_texels = 12;

    static constexpr float texel_size(int level) {
        constexpr std::array<float, levels> metres{44, 132, 396, 1188};
        return metres[level];
    }

    /// The opacities at a cell's four corners, and then those times the height over the layer's thickness.
    using Cell = std::array<std::uint8_t, 8>;

    std::vector<Cell> cells = std::vector<Cell>(std::size_t{levels} * side * side);
    /// The light is never quite level here, or a ray would never leave the layer.
    glm::vec3 to_key{0, 1, 0};
    glm::vec3 across{1, 0, 0}, down{0, 0, 1};
    glm::vec3 anchor{0, 0, 0};                ///< A place at the windows' centre,
    std::array<glm::vec2, levels> centers{};  ///< and its texel in each.
    float eye_height = 0, top = 0, thickness = 1;
    float falloff = 0;       ///< Optical depth for a metre of height.
    float mean_opacity = 0;  ///< For what lies beyond the last level.

    [[nodiscard]] const Cell* cell_at(int level, int row, int column) const {
        return &cells[locate(level, row, column)];
    }
    /// From values between 0 and 1. Threads may store different rows at once.
    void store_row(int level, int row, const Values& opacities, const Values& moments);

private:
    static std::size_t locate(int level, int row, int column) {
        return (static_cast<std::size_t>(level) * side + (row & (side - 1))) * side + (column & (side - 1));
    }
};

class CloudShadow final : public Occluder {
public:
    CloudShadow(const Workers& workers, const CloudKernels& kernels) : workers_(workers), kernels_(kernels) {}

    /// Makes the next update cast every texel.
    void forget() { known_ = false; }
    void update(const Moment& moment, const CloudShape& shape, glm::vec3 to_key, float mean_opacity);

    void shade(const Points& points, Values& visibility) const override {
        kernels_.read_shadow(map_, points, visibility);
    }

    /// The finest level.
    [[nodiscard]] Image<Rgba8> picture() const;

private:
    /// Returns the metres by which the windows moved.
    float follow(const Moment& moment, const CloudShape& shape, glm::vec3 to_key);

    Workers workers_;
    CloudKernels kernels_;
    CloudShadowMap map_;
    bool known_ = false;
    CloudLayer layer_{};
    /// Where the windows' centre meets the middle of the layer, in the moving cloud. They turn about it.
    glm::dvec3 pivot_{0, 0, 0};
    glm::dvec2 center_{0, 0};  ///< Metres.
    std::uint32_t turn_ = 0;
};

}  // namespace rr::fx::atmos
