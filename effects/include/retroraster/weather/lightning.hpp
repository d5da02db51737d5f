#pragma once

#include <cstdint>

namespace rr::fx {

/// Where lightning strikes and how it looks. How often is the weather's business.
struct LightningDescription {
    std::uint32_t seed = 0;

    bool operator==(const LightningDescription&) const = default;
};

}  // namespace rr::fx
