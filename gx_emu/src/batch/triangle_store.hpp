#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>

#include <retroraster/arena.hpp>
#include <retroraster/unset_array.hpp>

namespace rr::gx {

/// The memory that setup's threads share for a batch's Triangles. How many each makes changes from frame to
/// frame, so with memory of its own each would go on growing for long.
class TriangleStore {
public:
    /// A batch is drawn once its shapes would take this much, if none were clipped.
    static constexpr std::size_t budget = std::size_t{8} << 20;

    /// `bytes` is a multiple of Arena::alignment. Once the store is used up, they come from `overflow`.
    std::byte* take(std::size_t bytes, Arena& overflow) {
        const std::size_t first = used_.fetch_add(bytes, std::memory_order_relaxed);
        return first + bytes <= capacity ? units_[0].bytes.data() + first : overflow.take<std::byte>(bytes);
    }

    void reset() { used_.store(0, std::memory_order_relaxed); }

private:
    static constexpr std::size_t capacity = budget + budget / 2;

    UnsetArray<Arena::Unit> units_ = make_unset_array<Arena::Unit>(capacity / Arena::alignment);
    alignas(64) std::atomic<std::size_t> used_ = 0;
};

/// One thread's place in a TriangleStore, which it takes a block at a time.
struct TriangleCursor {
    std::byte* next = nullptr;
    std::byte* end = nullptr;
    Arena overflow;

    /// Sees to it that `bytes` more fit at `next`.
    void reserve(std::size_t bytes, TriangleStore& store) {
        constexpr std::size_t block = std::size_t{32} << 10;
        if (static_cast<std::size_t>(end - next) < bytes) {
            bytes = std::max(bytes, block);
            next = store.take(bytes, overflow);
            end = next + bytes;
        }
    }

    void reset() {
        next = end = nullptr;
        overflow.reset();
    }
};

}  // namespace rr::gx
