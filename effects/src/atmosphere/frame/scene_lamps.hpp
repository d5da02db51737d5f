#pragma once

#include <span>
#include <vector>

#include <retroraster/atmosphere/atmosphere.hpp>
#include <retroraster/kit/light.hpp>

namespace rr::fx::atmos {

/// Adds a lamp for each point and spot light, as bright at its half_distance as on a console by day.
void add_scene_lamps(std::span<const Light> lights, std::vector<Lamp>& lamps);

/// A console's light is set by how it looks on the screen, so those lamps dim as the automatic exposure
/// opens.
void hold_against_exposure(std::span<Lamp> scene_lamps, float automatic_exposure);

}  // namespace rr::fx::atmos
