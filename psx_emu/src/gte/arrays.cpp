// The array calls: each checks its lengths and hands over to the kernel of the chosen instruction set.

#include <retroraster/fail.hpp>
#include <retroraster/psx/gte.hpp>

#include "gte/array_kernels.hpp"

namespace rr::psx {
namespace {

template <typename Output, typename... Inputs>
void run(gte::ArrayKernel<Output, Inputs...> kernel, const gte::Registers& registers, std::span<Output> out,
         std::span<const Inputs>... inputs) {
    for (const std::size_t length : {inputs.size()...}) {
        if (length != out.size()) {
            fail("a GTE array call has an input of {} elements and an output of {}; make them one length",
                 length, out.size());
        }
    }
    kernel(registers, out, inputs.data()...);
}

}  // namespace

Gte::Gte() : Gte(Isa::best) {}

Gte::Gte(Isa isa) : kernels_(&gte::array_kernels(isa)) {}

void Gte::project(std::span<const ShortVector> vertices, std::span<Projected> out) const {
    run(kernels_->rtps, registers_, out, vertices);
}

void Gte::light(std::span<const Normal> normals, std::span<Rgb8> out) const {
    run(kernels_->ncs, registers_, out, normals);
}

void Gte::light(std::span<const Normal> normals, std::span<const Rgb8> colors, std::span<Rgb8> out) const {
    run(kernels_->nccs, registers_, out, normals, colors);
}

void Gte::light(std::span<const Normal> normals, std::span<const Rgb8> colors, std::span<const Fixed12> cues,
                std::span<Rgb8> out) const {
    run(kernels_->ncds, registers_, out, normals, colors, cues);
}

void Gte::light(std::span<const Normal> normals, std::span<const Rgb8> colors,
                std::span<const Projected> cues, std::span<Rgb8> out) const {
    run(kernels_->ncds_projected, registers_, out, normals, colors, cues);
}

void Gte::depth_cue(std::span<const Rgb8> colors, std::span<const Fixed12> cues, std::span<Rgb8> out) const {
    run(kernels_->dpcs, registers_, out, colors, cues);
}

void Gte::depth_cue(std::span<const Rgb8> colors, std::span<const Projected> cues,
                    std::span<Rgb8> out) const {
    run(kernels_->dpcs_projected, registers_, out, colors, cues);
}

}  // namespace rr::psx
