#pragma once

// Times the frames of an outdoor scene by its own stages' clocks.

#include <map>
#include <string>

#include "gallery/tourist.hpp"
#include "harness/bench.hpp"
#include "harness/meter.hpp"

namespace rr::bench {

/// After a jump the atmosphere does at once what it otherwise spreads over frames, so these are not timed.
inline constexpr int frames_after_cut = 2;
/// One cycle of the pattern of rays.
inline constexpr int steady_frames = 4;

/// Of a mean steady frame.
struct FrameCost {
    std::map<std::string_view, double> stages{};
    double ms = 0;  ///< All the stages.
    double serial_ms = 0;
    double allocations = 0;
};

/// A scene, and the meter of the threads that draw it.
struct MeteredTourist {
    MeteredTourist(const gallery::SceneInfo& info, Size size, int threads, Isa isa)
        : meter(std::make_shared<Meter>(threads)), tourist(info, size, {.isa = isa, .executor = meter}) {}

    std::shared_ptr<Meter> meter;
    Tourist tourist;
};

/// With the most threads that the benchmark is to use.
Execution widest_execution(const Bench& bench);

/// The fastest round's.
FrameCost time_stop(const MeteredTourist& metered, int stop, int rounds);

/// A row for the mean frame of the tour. With the most threads, also for its slowest stop and each stage.
void add_tour_rows(Bench& bench, const std::string& name, const MeteredTourist& metered);

}  // namespace rr::bench
