#pragma once

#include <memory>

#include <retroraster/weather/ocean.hpp>

#include "scenes/storm/world/village.hpp"

namespace gallery::storm {

/// The lagoon, the open sea and the creek.
std::shared_ptr<rr::fx::Ocean> fill_sea(const rr::Execution& execution);

/// The ground's `height` with the creek's bed dug out of it.
float with_creek(vec2 place, float height);

/// Lays each boat on the waves, as one of `hulls`, and keeps the water out of it.
void launch(std::span<const Boat> boats, rr::fx::Ocean& ocean, std::vector<rr::fx::Hull>& hulls);

}  // namespace gallery::storm
