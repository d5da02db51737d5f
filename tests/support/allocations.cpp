#include "support/allocations.hpp"

#include <atomic>
#include <new>

namespace {

std::atomic<std::size_t> allocations = 0;

/// The aligned forms are not replaced, so they can do the work.
constexpr std::align_val_t alignment{alignof(std::max_align_t)};

}  // namespace

std::size_t rr::test::allocation_count() {
    return allocations;
}

void* operator new(std::size_t size) {
    ++allocations;
    return operator new(size, alignment);
}
void* operator new(std::size_t size, const std::nothrow_t& tag) noexcept {
    ++allocations;
    return operator new(size, alignment, tag);
}
void* operator new[](std::size_t size) {
    return operator new(size);
}
void* operator new[](std::size_t size, const std::nothrow_t& tag) noexcept {
    return operator new(size, tag);
}

void operator delete(void* memory) noexcept {
    operator delete(memory, alignment);
}
void operator delete(void* memory, std::size_t) noexcept {
    operator delete(memory);
}
void operator delete[](void* memory) noexcept {
    operator delete(memory);
}
void operator delete[](void* memory, std::size_t) noexcept {
    operator delete(memory);
}
