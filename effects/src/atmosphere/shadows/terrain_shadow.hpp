#pragma once

#include <memory>

#include <retroraster/atmosphere/height_field.hpp>
#include <retroraster/core/color.hpp>

#include "atmosphere/common/light.hpp"
#include "atmosphere/common/moment.hpp"

namespace rr::fx::atmos {

/// The land's shadow, baked from its heights as the height below which each place is dark.
class TerrainShadow {
public:
    explicit TerrainShadow(const Workers& workers);
    ~TerrainShadow();

    /// Throws Error, and changes nothing, if the field is bad. An empty one casts nothing.
    void set_terrain(const HeightField& terrain);
    /// Null if there is nothing to cast. It lasts until the next call.
    const Occluder* update(const Moment& moment, glm::vec3 to_key);

    [[nodiscard]] Image<Rgba8> picture() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace rr::fx::atmos
