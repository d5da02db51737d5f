#pragma once

#include <algorithm>
#include <array>

namespace rr::fx::weather {

/// Counts the flashes of the last second, on a clock that runs no faster than the player's.
class FlashLimit {
public:
    static constexpr int largest = 30;

    void advance(float seconds) {
        for (float& wait : waits_) {
            wait = std::max(wait - seconds, 0.0F);
        }
    }

    /// Whether there is room for another flash, which then counts.
    bool admit(int most) {
        if (std::ranges::count_if(waits_, [](float wait) { return wait > 0; }) >= most) {
            return false;
        }
        *std::ranges::min_element(waits_) = window;
        return true;
    }

private:
    /// A first stroke is admitted with its leader, up to a tenth of a second before it shows.
    static constexpr float window = 1.15F;

    std::array<float, largest> waits_{};  ///< Seconds until each stops counting.
};

}  // namespace rr::fx::weather
