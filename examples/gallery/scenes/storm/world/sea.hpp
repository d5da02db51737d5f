#pragma once

#include <memory>

#include <retroraster/weather/ocean.hpp>

#include "scenes/storm/art/stuff.hpp"

namespace gallery::storm {

/// The lagoon, the open sea and the creek.
std::shared_ptr<rr::fx::Ocean> fill_sea(const rr::Execution& execution);

/// The ground's `height` with the creek's bed dug out of it.
float with_creek(vec2 place, float height);

/// How a boat lies on the waves, if it lies at `mooring` on a flat sea.
rr::Transform afloat(const rr::fx::Ocean& ocean, const rr::Transform& mooring);

}  // namespace gallery::storm
