#pragma once

#include <cstdint>

#include "harness/bench.hpp"

namespace rr::bench {

/// A table has ratios and their geometric means. Tab-separated values have only rows on standard output;
/// their notes go to standard error.
enum class Format : std::uint8_t { table, tsv };

void print_header(Format format, const Settings& settings);
void print_results(Format format, const Results& results);

}  // namespace rr::bench
