#pragma once

#include <cstddef>

namespace rr::test {

/// How often any thread has called operator new since the program started.
std::size_t allocation_count();

/// The allocations that `action` makes.
std::size_t allocations_in(const auto& action) {
    const std::size_t before = allocation_count();
    action();
    return allocation_count() - before;
}

}  // namespace rr::test
