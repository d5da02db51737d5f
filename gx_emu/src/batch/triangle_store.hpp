#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <vector>

#include <retroraster/arena.hpp>
#include <retroraster/prefetch.hpp>
#include <retroraster/unset_array.hpp>

namespace rr::gx {

/// The memory that setup's threads share for a batch's Triangles. How many each makes changes from frame to
/// frame, so with memory of its own each would go on growing for long.
class TriangleStore {
public:
    /// A batch is drawn once its shapes would take this much, if none were clipped.
    static constexpr std::size_t budget = std::size_t{8} << 20;

    explicit TriangleStore(int threads)
        : region_bytes_(capacity / threads / cache_line * cache_line), regions_(threads) {}

    /// `bytes` is a multiple of Arena::alignment. Each thread starts in a region of its own, which tends to
    /// stay in its core's cache. Once the store is used up, they come from `overflow`.
    std::byte* take(std::size_t bytes, int thread, Arena& overflow) {
        for (std::size_t turn = 0; turn < regions_.size(); ++turn) {
            const std::size_t region = (thread + turn) % regions_.size();
            const std::size_t first = regions_[region].used.fetch_add(bytes, std::memory_order_relaxed);
            if (first + bytes <= region_bytes_) {
                return reinterpret_cast<std::byte*>(units_.get()) + region * region_bytes_ + first;
            }
        }
        return overflow.take<std::byte>(bytes);
    }

    void reset() {
        for (Region& region : regions_) {
            region.used.store(0, std::memory_order_relaxed);
        }
    }

private:
    static constexpr std::size_t capacity = budget + budget / 2;

    struct alignas(cache_line) Region {
        std::atomic<std::size_t> used = 0;
    };

    UnsetArray<Arena::Unit> units_ = make_unset_array<Arena::Unit>(capacity / Arena::alignment);
    std::size_t region_bytes_;
    std::vector<Region> regions_;
};

/// One thread's place in a TriangleStore, which it takes a block at a time.
struct TriangleCursor {
    int thread = 0;
    std::byte* next = nullptr;
    std::byte* end = nullptr;
    Arena overflow;

    /// Sees to it that `bytes` more fit at `next`.
    void reserve(std::size_t bytes, TriangleStore& store) {
        constexpr std::size_t block = std::size_t{32} << 10;
        if (static_cast<std::size_t>(end - next) < bytes) {
            bytes = std::max(bytes, block);
            next = store.take(bytes, thread, overflow);
            end = next + bytes;
        }
    }

    void reset() {
        next = end = nullptr;
        overflow.reset();
    }
};

}  // namespace rr::gx
