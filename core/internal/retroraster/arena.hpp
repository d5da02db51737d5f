#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <new>
#include <type_traits>
#include <vector>

#include <retroraster/unset_array.hpp>

namespace rr {

/// Memory for things that last until a batch or frame is drawn. It keeps what it has had, so once it has
/// grown a frame allocates nothing, and what it hands out never moves.
class Arena {
public:
    static constexpr std::size_t alignment = 16;

    struct alignas(alignment) Unit {
        std::array<std::byte, alignment> bytes;
    };

    /// Room for `count` objects, which are left unset.
    template <typename T>
    T* take(std::size_t count) {
        static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= alignment);
        const std::size_t bytes = (count * sizeof(T) + alignment - 1) & ~(alignment - 1);
        if (bytes > left_) {
            next_block(bytes);
        }
        std::byte* const place = next_;
        next_ += bytes;
        left_ -= bytes;
        used_ += bytes;
        return reinterpret_cast<T*>(place);
    }

    template <typename T>
    T* keep(const T& value) {
        return new (take<T>(1)) T(value);
    }

    [[nodiscard]] std::size_t bytes_used() const { return used_; }

    void reset() { blocks_used_ = left_ = used_ = 0; }

private:
    static constexpr std::size_t smallest_block = std::size_t{32} << 10;

    /// Blocks double in size, so there are few, and requests of any sizes waste a bounded share.
    void next_block(std::size_t bytes) {
        std::size_t size = 0;
        while (size < bytes) {
            size = smallest_block << blocks_used_++;
        }
        blocks_.resize(std::max(blocks_.size(), blocks_used_));
        auto& block = blocks_[blocks_used_ - 1];
        if (!block) {
            block = make_unset_array<Unit>(size / alignment);
        }
        next_ = block[0].bytes.data();
        left_ = size;
    }

    std::vector<UnsetArray<Unit>> blocks_;
    std::size_t blocks_used_ = 0;
    std::byte* next_ = nullptr;
    std::size_t left_ = 0;
    std::size_t used_ = 0;
};

}  // namespace rr
