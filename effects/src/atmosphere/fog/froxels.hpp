#pragma once

#include <memory>
#include <span>

#include <retroraster/atmosphere/lamp.hpp>

#include "atmosphere/common/columns.hpp"
#include "atmosphere/common/light.hpp"
#include "atmosphere/common/moment.hpp"
#include "atmosphere/fog/placed_lamp.hpp"

namespace rr::fx::atmos {

class FogField;
struct NearCloud;

/// What lights the froxels.
struct FroxelLighting {
    const OutdoorLight& outdoors;
    Occluders occluders{};
    std::span<const Lamp> lamps{};
    /// Empty, or one for each lamp; null where it casts no shadow.
    std::span<const Occluder* const> lamp_shadows{};
    const AmbientSource* probes = nullptr;
};

/// Fog, cloud and media up to froxel_reach, and the glow of lamps in them.
class Froxels {
public:
    Froxels(const Workers& workers, std::uint32_t seed);
    ~Froxels();

    /// Throws Error, and changes nothing, if one is bad.
    void set_media(std::span<const Medium> media);
    void update(const Moment& moment, const Columns& columns, const FogField& fog, const NearCloud& cloud,
                const FroxelLighting& lighting);

    /// From the eye to froxel_reach. It is empty if there is nothing in that range.
    [[nodiscard]] const AirVolume& volume() const;
    /// The glow of the preintegrated lamps; null if none shows.
    [[nodiscard]] const Overlay* beams() const;
    [[nodiscard]] std::size_t lamp_evaluations() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace rr::fx::atmos
