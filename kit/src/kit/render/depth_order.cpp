#include "kit/render/depth_order.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

namespace rr {

void DepthOrder::add(std::uint32_t number, float depth) {
    // A float's bits rise with it if it is positive, and fall if it is negative.
    const auto bits = std::bit_cast<std::uint32_t>(depth);
    const std::uint32_t rank = (bits >> 31) != 0 ? bits : bits ^ 0x7FFFFFFFU;
    keys_.push_back((std::uint64_t{rank} << 32) | number);
}

std::span<const std::uint32_t> DepthOrder::far_to_near() {
    constexpr std::size_t worth_counting = 96;
    const auto rank = [](std::uint64_t key) { return key >> 32; };
    if (keys_.size() < worth_counting) {
        for (auto key = keys_.begin(); key != keys_.end(); ++key) {
            std::rotate(std::ranges::upper_bound(keys_.begin(), key, rank(*key), {}, rank), key, key + 1);
        }
    } else {
        spare_.resize(keys_.size());
        std::uint64_t varying = 0;
        for (const std::uint64_t key : keys_) {
            varying |= key ^ keys_.front();
        }
        for (int shift = 32; shift < 64; shift += 8) {
            const auto digit = [shift](std::uint64_t key) { return (key >> shift) & 0xFF; };
            if (digit(varying) == 0) {
                continue;
            }
            std::array<std::uint32_t, 256> starts{};
            for (const std::uint64_t key : keys_) {
                ++starts[digit(key)];
            }
            std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
            for (const std::uint64_t key : keys_) {
                spare_[starts[digit(key)]++] = key;
            }
            keys_.swap(spare_);
        }
    }
    numbers_.resize(keys_.size());
    std::ranges::transform(keys_, numbers_.begin(),
                           [](std::uint64_t key) { return static_cast<std::uint32_t>(key); });
    return numbers_;
}

}  // namespace rr
