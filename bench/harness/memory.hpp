#pragma once

#include <functional>
#include <string_view>

#include "harness/bench.hpp"

namespace rr::bench {

/// All that the process has allocated, whether or not it has touched it. Only glibc tells.
std::optional<double> heap_mb();

/// Makes a context and works it hard, calling `sample` whenever it may be at its largest.
using Exercise = std::function<void(const Execution&, const std::function<void()>& sample)>;

/// Notes under `name` how far the heap grows during `exercise`, at each thread count. Throws Error if that
/// reaches `limit_mb`.
void measure_heap(Bench& bench, std::string_view name, double limit_mb, const Exercise& exercise);

}  // namespace rr::bench
