#pragma once

#include <span>

#include <retroraster/psx/gte.hpp>

namespace rr::psx::gte {

/// Runs one command for each element of `out`. The inputs are as long as `out`.
template <typename Output, typename... Inputs>
using ArrayKernel = void (*)(const Registers& registers, std::span<Output> out, const Inputs*... inputs);

/// The array calls for one instruction set.
struct ArrayKernels {
    ArrayKernel<Projected, ShortVector> rtps;
    ArrayKernel<Rgb8, Normal> ncs;
    ArrayKernel<Rgb8, Normal, Rgb8> nccs;
    ArrayKernel<Rgb8, Normal, Rgb8, Fixed12> ncds;
    ArrayKernel<Rgb8, Normal, Rgb8, Projected> ncds_projected;
    ArrayKernel<Rgb8, Rgb8, Fixed12> dpcs;
    ArrayKernel<Rgb8, Rgb8, Projected> dpcs_projected;
};

/// Throws Error if this machine lacks `isa`.
const ArrayKernels& array_kernels(Isa isa);

}  // namespace rr::psx::gte
