#pragma once

// Hints that start moving memory to this core. A batch is written on one core and read on others, and between
// the core groups of a large processor one cache line takes as long as drawing a small triangle twice. Any
// address is safe.

#include <cstddef>

namespace rr {

inline constexpr std::size_t cache_line = 64;

inline void prefetch_to_read([[maybe_unused]] const void* address) {
#ifdef __GNUC__
    __builtin_prefetch(address, 0);
    // Without this g++ takes a function that only prefetches to do nothing, and drops the calls to it.
    asm volatile("");
#endif
}

/// Also takes the line from the other cores, which a store would otherwise wait for.
inline void prefetch_to_write([[maybe_unused]] const void* address) {
#if defined(__GNUC__) && defined(__x86_64__)
    // Compilers emit this only for named processors, though those that lack it ignore it.
    asm volatile("prefetchw (%0)" : : "r"(address));
#elif defined(__GNUC__)
    __builtin_prefetch(address, 1);
    asm volatile("");
#endif
}

/// The same for every line of `count` objects.
template <typename T>
void prefetch_to_write(const T* first, std::size_t count) {
    for (std::size_t offset = 0; offset < count * sizeof(T); offset += cache_line) {
        prefetch_to_write(reinterpret_cast<const std::byte*>(first) + offset);
    }
}

}  // namespace rr
