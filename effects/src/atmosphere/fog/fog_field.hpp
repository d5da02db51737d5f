#pragma once

#include <vector>

#include "atmosphere/common/light.hpp"
#include "atmosphere/common/moment.hpp"
#include "atmosphere/fog/turbulence.hpp"

namespace rr::fx::atmos {

/// Throws Error that names the field.
void check(const FogLayer& layer);

/// How the ground fog takes light. fog_light-inl.hpp has the formula.
struct FogLight {
    glm::vec3 to_key{0, 1, 0};
    glm::vec3 albedo{1, 1, 1};
    glm::vec3 direct{0, 0, 0};   ///< The key light, above the fog.
    glm::vec3 ambient{0, 0, 0};  ///< The mean radiance from all other directions.
    float slant = 1;             ///< The key light's way through the fog, over the way straight up.
    /// The share of light that goes on after it has been scattered: 1, or 0 for single scattering.
    float multiple = 1;
    float bounce = 0;  ///< The share of the key light that a thick layer sends back evenly.
};

/// The ground fog of one frame, with places measured from the eye.
struct FogShape {
    explicit FogShape(std::uint32_t seed);

    Turbulence wisps;
    ByteMap banks;
    /// The map with its last row and column repeated.
    Image<Rgba8> map;
    float lift = 0;
    bool mapped = false;

    float density = 0;
    float top = 0;
    float falloff = 1;
    float patchiness = 0;
    /// Where the eye is among each table's cells, and the cells to a metre.
    glm::vec2 map_origin{0, 0};
    glm::vec2 map_scale{0, 0};
    glm::vec2 bank_origin{0, 0};
    glm::vec3 wisp_origin{0, 0, 0};
    static constexpr float bank_scale = 1.0F / 28;
    static constexpr glm::vec3 wisp_scale{1.0F / 6, 1.0F / 3, 1.0F / 6};
    /// Falloffs by which the banks raise and lower the top, at full patchiness.
    static constexpr float bank_swell = 1.2F;
};

/// Where the ground fog is and how it takes light, near and far alike. Any thread may ask at once.
class FogField {
public:
    FogField(const Workers& workers, std::uint32_t seed);

    /// Throws Error, and changes nothing, if the map is bad.
    void set_map(const FogMap& map);
    void update(const Moment& moment, const OutdoorLight& light);

    [[nodiscard]] bool empty() const { return shape_.density <= 0; }
    /// Metres above sea level, over which there is too little to see.
    [[nodiscard]] float ceiling() const { return ceiling_; }

    /// The mean extinction a metre over a stretch about each point, which rises or falls by `rises` metres.
    /// The height profile is integrated exactly, so long steps do not band. `burial`, if given, receives the
    /// optical depth of the fog above the stretch, for fog_shares(). `lengths`, if given, are the stretches'
    /// in
    /// metres: detail that a long one would average away is left out.
    void extinction(const Points& points, const Values& rises, Values& result, Values* burial = nullptr,
                    const Values* lengths = nullptr) const {
        extinction_(shape_, points, rises, result, burial, lengths);
    }

    [[nodiscard]] const FogLight& light() const { return light_; }

    [[nodiscard]] const Turbulence& turbulence() const { return shape_.wisps; }

private:
    FogShape shape_;
    FogLight light_;
    glm::vec2 map_center_{0, 0};
    float highest_lift_ = 0;
    float ceiling_ = 0;
    void (*extinction_)(const FogShape&, const Points&, const Values&, Values&, Values*, const Values*);
};

}  // namespace rr::fx::atmos
