#pragma once

#include <cstdint>
#include <vector>

#include <retroraster/psx/recording.hpp>

namespace rr::bench {

/// GP0 words with no GP1 reset between them.
struct Burst {
    bool after_reset = false;
    std::vector<std::uint32_t> words{};
};

/// The part of a recording that draws, on either side of its trace-begin packet. Neither list is empty.
struct Traffic {
    std::vector<Burst> setup;
    std::vector<Burst> trace;
};

Traffic traffic_of(const psx::Recording& recording);

}  // namespace rr::bench
