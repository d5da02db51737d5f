#pragma once

#include <cstddef>

namespace rr::test {

/// How often any thread has called operator new since the program started.
std::size_t allocation_count();

}  // namespace rr::test
