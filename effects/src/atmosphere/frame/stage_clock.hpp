#pragma once

#include <array>
#include <chrono>
#include <span>

#include <retroraster/atmosphere/atmosphere.hpp>

namespace rr::fx::atmos {

enum class Stage : std::uint8_t {
    sky_tables,
    terrain_shadow,
    cloud_upkeep,
    shadow_maps,
    columns,
    froxels,
    far_air,
    cloud_march,
    reconstruction,
    composite,
    output,
};

/// Times the stages of a frame, for AtmosphereStats alone: nothing is decided by it.
class StageClock {
public:
    void start() { since_ = Clock::now(); }

    /// Gives `stage` the time since the last call.
    void finish(Stage stage) {
        const Clock::time_point now = Clock::now();
        times_[static_cast<std::size_t>(stage)].milliseconds =
            std::chrono::duration<double, std::milli>(now - since_).count();
        since_ = now;
    }

    [[nodiscard]] std::span<const StageTime> times() const { return times_; }

private:
    using Clock = std::chrono::steady_clock;

    Clock::time_point since_;
    std::array<StageTime, 11> times_{{{"sky tables"},
                                      {"terrain shadow"},
                                      {"cloud upkeep"},
                                      {"shadow maps"},
                                      {"columns"},
                                      {"froxels"},
                                      {"far air"},
                                      {"cloud march"},
                                      {"reconstruction"},
                                      {"composite"},
                                      {"output"}}};
};

}  // namespace rr::fx::atmos
