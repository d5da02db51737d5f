#pragma once

// How the command and the benchmark take a time, so that their figures compare.

#include <algorithm>
#include <chrono>
#include <cmath>
#include <concepts>
#include <string>

#include <fmt/format.h>

#include <retroraster/core/executor.hpp>

namespace rr::cli {

/// The wall time that `work` takes, in milliseconds.
double time_ms(std::invocable auto&& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

/// Rouses the threads that fell asleep during untimed set-up, as the frame before would have in a game.
inline void wake(Executor& executor) {
    struct Nothing final : Job {
        void work(int /*thread*/) noexcept override {}
    } nothing;
    executor.run(nothing);
}

/// Three decimals, or as many more as three significant digits take; never an exponent.
inline std::string format_ms(double ms) {
    const int decimals = ms > 0 ? 2 - static_cast<int>(std::floor(std::log10(ms))) : 0;
    return fmt::format("{:.{}f}", ms, std::max(decimals, 3));
}

}  // namespace rr::cli
