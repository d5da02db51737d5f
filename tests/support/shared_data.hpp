#pragma once

#include <doctest/doctest.h>

#include "support/shared_folder.hpp"

namespace rr::test {

/// Marks a case that reads outside data:
///
///     TEST_CASE("the GTE matches every vector" * needs_shared("conformance/psx/gte")) {
///         std::ifstream vectors(shared_path("conformance/psx/gte/vectors.jsonl"));
///
/// If `part` is missing the case is skipped and the run's summary names it. With --no-skip it runs and fails.
inline doctest::skip needs_shared(const char* part) {
    return {!has_shared(part)};
}

}  // namespace rr::test
