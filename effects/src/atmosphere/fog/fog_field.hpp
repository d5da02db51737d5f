#pragma once

#include <memory>

#include "atmosphere/common/light.hpp"
#include "atmosphere/common/moment.hpp"

namespace rr::fx::atmos {

/// Throws Error that names the field.
void check(const FogLayer& layer);

/// Where the ground fog is and how it takes light, near and far alike. Any thread may ask at once.
class FogField {
public:
    FogField(const Workers& workers, std::uint32_t seed);
    ~FogField();

    /// Throws Error, and changes nothing, if the map is bad.
    void set_map(const FogMap& map);
    void update(const Moment& moment, const OutdoorLight& light);

    [[nodiscard]] bool empty() const;
    /// Metres above sea level, over which there is too little to see.
    [[nodiscard]] float ceiling() const;

    /// The mean extinction a metre over a stretch about each point, which rises or falls by `rises` metres.
    /// The height profile is integrated exactly, so long steps do not band.
    void extinction(const Points& points, const Values& rises, Values& result) const;

    /// The radiance that opaque fog has along each ray: `direct` times the key light's visibility, plus
    /// `ambient`.
    void radiance(const Rays& rays, Colors& direct, Colors& ambient) const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace rr::fx::atmos
