#pragma once

// Chooses among the per-target copies of a kernel. Highway's own dispatch keeps one choice for the whole
// process; here each context has its own.
//
// A kernel file includes <hwy/foreach_target.h>, defines its functions in HWY_NAMESPACE, and then, under
// HWY_ONCE, hands one out with RR_KERNEL_FOR(isa, function).

#include <hwy/highway.h>

#include <retroraster/core/isa.hpp>

// Each operation of the portable target is a loop over its lanes. Where inlining is forced, g++ takes five
// times as long over those loops as over all the other targets together. So for that target alone it decides
// for itself.
#if defined(__GNUC__) && !defined(__clang__) && defined(__OPTIMIZE__)
#define RR_SECOND_OF(first, second, ...) second
#define RR_SECOND(...) RR_SECOND_OF(__VA_ARGS__, )
#define RR_PORTABLE_N_EMU128 ,
#define RR_UNLESS_PORTABLE(attribute) RR_SECOND(HWY_CONCAT(RR_PORTABLE_, HWY_NAMESPACE), attribute)
#undef HWY_INLINE
#undef HWY_FLATTEN
#define HWY_INLINE inline RR_UNLESS_PORTABLE(__attribute__((always_inline)))
#define HWY_FLATTEN RR_UNLESS_PORTABLE(__attribute__((flatten)))
#endif

// Highway has several targets for NEON. On 64-bit Arm, one of them is what the compiler assumes.
#if HWY_ARCH_ARM_A64
#define RR_NEON_TARGET HWY_STATIC_TARGET
#define RR_CHOOSE_NEON(function) &HWY_STATIC_DISPATCH(function)
#else
#define RR_NEON_TARGET 0
#define RR_CHOOSE_NEON(function) nullptr
#endif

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
        HWY_CHOOSE_AVX3(function), RR_CHOOSE_NEON(function)}                                 \
         .choose(isa))
