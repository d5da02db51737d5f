#pragma once

#include <cstddef>
#include <cstdint>

namespace rr::fx {

/// How rain is drawn. How much of it falls, and which way, is the weather's business.
struct Rainfall {
    std::size_t drops = 20000;  ///< In a downpour.
    std::uint32_t seed = 0;

    bool operator==(const Rainfall&) const = default;
};

}  // namespace rr::fx
