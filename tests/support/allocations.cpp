// Replaces the global operator new with one that counts. The array forms call these.

#include "support/allocations.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>

namespace {

std::atomic<std::size_t> count = 0;

void* allocate(std::size_t size, std::size_t alignment) noexcept {
    count.fetch_add(1, std::memory_order_relaxed);
    // Not rounding the size up lets the address sanitizer see a read just past the end.
    void* memory = nullptr;
    return posix_memalign(&memory, std::max(alignment, alignof(std::max_align_t)), size) == 0 ? memory
                                                                                              : nullptr;
}

void* or_throw(void* memory) {
    return memory != nullptr ? memory : throw std::bad_alloc();
}

void release(void* memory) noexcept {
    std::free(memory);  // NOLINT(cppcoreguidelines-no-malloc): this is what delete is made of.
}

}  // namespace

std::size_t rr::test::allocation_count() {
    return count;
}

void* operator new(std::size_t size) {
    return or_throw(allocate(size, 1));
}
void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
    return allocate(size, 1);
}
void* operator new(std::size_t size, std::align_val_t alignment) {
    return or_throw(allocate(size, static_cast<std::size_t>(alignment)));
}
void operator delete(void* memory) noexcept {
    release(memory);
}
void operator delete(void* memory, std::size_t) noexcept {
    release(memory);
}
void operator delete(void* memory, std::align_val_t) noexcept {
    release(memory);
}
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept {
    release(memory);
}
