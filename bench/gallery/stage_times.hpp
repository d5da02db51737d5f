#pragma once

// Times the frames of an outdoor scene by its own stages' clocks.

#include <map>
#include <string>

#include "gallery/tourist.hpp"
#include "harness/bench.hpp"

namespace rr::bench {

/// After a jump the atmosphere does at once what it otherwise spreads over frames, so these are not timed.
inline constexpr int frames_after_cut = 2;
/// One cycle of the pattern of rays.
inline constexpr int steady_frames = 4;

using StageTimes = std::map<std::string_view, double>;

double total_of(const StageTimes& stages);

/// With the most threads that the benchmark is to use.
Execution widest_execution(const Bench& bench);

/// The mean steady frame of the fastest round.
StageTimes time_stop(const Tourist& tourist, int stop, int rounds);

/// Rows for the mean frame of the tour, its slowest stop, and each stage.
void add_stage_rows(Bench& bench, const std::string& name, const Tourist& tourist);

}  // namespace rr::bench
