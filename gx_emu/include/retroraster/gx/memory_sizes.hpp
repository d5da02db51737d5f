#pragma once

#include <cstdint>

namespace rr::gx {

/// The texture memory inside the GPU, in bytes.
inline constexpr std::uint32_t tmem_size = 1U << 20;

/// The console's RAM, in bytes. The default is a GameCube's.
struct MemorySizes {
    static constexpr std::uint32_t mem2_address = 0x10000000;
    static constexpr std::uint32_t max_size = 256U << 20;

    std::uint32_t mem1 = 24U << 20;  ///< At address 0.
    std::uint32_t mem2 = 0;          ///< At mem2_address. Only a Wii has any.

    static constexpr MemorySizes wii() { return {.mem2 = 64U << 20}; }

    bool operator==(const MemorySizes&) const = default;
};

}  // namespace rr::gx
