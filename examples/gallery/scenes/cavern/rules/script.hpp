#pragma once

#include <vector>

#include "scenes/cavern/rules/walker.hpp"

namespace gallery::cavern {

inline constexpr double lap_seconds = 60;

/// The round that the robot makes when it is left alone. It is played once by the rules that a user plays by,
/// and kept, so that it is a function of time.
class Script {
public:
    explicit Script(const Level& level);

    [[nodiscard]] Stance at(double time) const;

private:
    std::vector<Stance> ticks_;
};

}  // namespace gallery::cavern
