#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <vector>

namespace rr {

/// The same for values that compare equal, as 0 and -0 do.
inline std::uint32_t hash_floats(std::initializer_list<float> values, std::uint64_t start = 0) {
    constexpr std::uint64_t odd = 0x9E3779B97F4A7C15;
    for (const float value : values) {
        start = (std::rotl(start, 23) ^ std::bit_cast<std::uint32_t>(value + 0.0F)) * odd;
    }
    return static_cast<std::uint32_t>(((start ^ (start >> 32)) * odd) >> 32);
}

/// Finds duplicates among numbered items that the caller keeps.
class FirstSeen {
public:
    explicit FirstSeen(std::size_t most_items) : slots_(std::bit_ceil(2 * most_items + 1), vacant) {}

    /// The earlier item with this hash that `equals` accepts. If there is none, notes and returns `item`.
    template <typename Equals>
    std::uint32_t find_or_add(std::uint32_t hash, std::uint32_t item, const Equals& equals) {
        for (std::size_t probe = hash;; ++probe) {
            std::uint32_t& slot = slots_[probe & (slots_.size() - 1)];
            if (slot == vacant) {
                slot = item;
                return item;
            }
            if (equals(slot)) {
                return slot;
            }
        }
    }

private:
    static constexpr std::uint32_t vacant = 0xFFFFFFFF;
    std::vector<std::uint32_t> slots_;
};

}  // namespace rr
