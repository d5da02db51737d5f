#pragma once

// Chooses among the per-target copies of a kernel. Highway's own dispatch keeps one choice for the whole
// process; here each context has its own.
//
// A kernel file includes <hwy/foreach_target.h>, defines its functions in HWY_NAMESPACE, and then, under
// HWY_ONCE, hands one out with RR_KERNEL_FOR(isa, function).

#include <hwy/highway.h>

#include <retroraster/core/isa.hpp>

namespace rr::simd {

/// The copies of one function; null where the build has none.
template <typename Function>
struct Kernels {
    Function portable;
    Function sse4;
    Function avx2;
    Function avx512;
    Function neon;

    [[nodiscard]] Function choose(Isa isa) const {
        switch (resolve_isa(isa)) {
        case Isa::sse4:
            return sse4;
        case Isa::avx2:
            return avx2;
        case Isa::avx512:
            return avx512;
        case Isa::neon:
            return neon;
        default:
            return portable;
        }
    }
};

}  // namespace rr::simd

/// A pointer to the copy of `function` for `isa`. Throws Error if this machine lacks `isa`. Call it when a
/// context is made, not per draw.
#define RR_KERNEL_FOR(isa, function)                                                         \
    (::rr::simd::Kernels<decltype(HWY_CHOOSE_FALLBACK(function))>{                           \
        HWY_CHOOSE_FALLBACK(function), HWY_CHOOSE_SSE4(function), HWY_CHOOSE_AVX2(function), \
        HWY_CHOOSE_AVX3(function), HWY_CHOOSE_NEON(function)}                                \
         .choose(isa))
