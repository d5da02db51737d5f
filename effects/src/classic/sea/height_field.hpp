#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <retroraster/classic/wave_particles.hpp>

#include "classic/sea/patterns.hpp"

namespace rr::fx {

/// Adds bumps up in an EFB of its own, and copies them to a texture. Reading that back stalls no frame.
class HeightField {
public:
    /// With `side` texels along each side.
    explicit HeightField(int side);

    /// The first texel's centre is at `low` and the last one's at `high`. Heights are held within `range`.
    void draw(std::span<const WaveParticle> bumps, glm::vec2 low, glm::vec2 high, float range);

    [[nodiscard]] int side() const { return side_; }
    [[nodiscard]] const gx::Texture& texture() const { return texture_; }
    [[nodiscard]] float height(int x, int y) const;

private:
    int side_;
    float step_ = 0;  ///< The height of one level.
    gx::Context context_;
    gx::Texture texture_;
    std::span<const std::byte> texels_;
    std::vector<gx::Vec3> corners_;
    std::vector<gx::Vec2> uvs_;
    std::vector<Rgba8> colors_;
};

}  // namespace rr::fx
