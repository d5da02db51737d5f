#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace rr {

/// Sorts numbered things by depth in linear time. It keeps its memory from call to call.
class DepthOrder {
public:
    void clear() { keys_.clear(); }
    /// So that it allocates nothing for up to `count`.
    void reserve(std::size_t count) {
        keys_.reserve(count);
        spare_.reserve(count);
        numbers_.reserve(count);
    }
    void add(std::uint32_t number, float depth);

    /// The numbers from far to near. Those at one depth stay in the order that they were added.
    std::span<const std::uint32_t> far_to_near();

private:
    std::vector<std::uint64_t> keys_;  ///< Rank above number.
    std::vector<std::uint64_t> spare_;
    std::vector<std::uint32_t> numbers_;
};

}  // namespace rr
