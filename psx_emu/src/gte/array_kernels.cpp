// Runs the pipeline over arrays, one vertex to a lane.

#include "gte/array_kernels.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gte/array_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

#include "gte/command.hpp"
#include "gte/pipeline-inl.hpp"
#include "gte/vector_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::psx::gte::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using lanes::Half;
using lanes::Tag;
using lanes::VectorLanes;
using Steps = Pipeline<VectorLanes>;
using Vector = Steps::Vector;

constexpr std::size_t half_count = hn::MaxLanes(Tag{});
constexpr std::size_t lane_count = 2 * half_count;

// Arrays of structs are read and written as interleaved numbers.
static_assert(std::endian::native == std::endian::little);
static_assert(sizeof(ShortVector) == 6 && sizeof(Normal) == 6 && sizeof(Rgb8) == 3 && sizeof(Fixed12) == 2);
static_assert(sizeof(Projected) == 16 && offsetof(Projected, depth) == 8 &&
              offsetof(Projected, depth_cue) == 10);

/// A Projected in each lane.
struct ProjectedLanes {
    VectorLanes x;
    VectorLanes y;
    VectorLanes depth_and_cue;
    VectorLanes flags;
};

template <typename Element>
HWY_INLINE Triple<Half> load_half(const void* source) {
    const hn::Rebind<Element, Tag> narrow;
    auto x = hn::Zero(narrow);
    auto y = x;
    auto z = x;
    hn::LoadInterleaved3(narrow, static_cast<const Element*>(source), x, y, z);
    return {hn::PromoteTo(Tag{}, x), hn::PromoteTo(Tag{}, y), hn::PromoteTo(Tag{}, z)};
}

template <typename Element, typename T>
HWY_INLINE Vector load_triples(const T* source) {
    const Triple<Half> low = load_half<Element>(source);
    const Triple<Half> high = load_half<Element>(source + half_count);
    return {{{low[0], high[0]}, {low[1], high[1]}, {low[2], high[2]}}};
}

template <typename T>
HWY_INLINE Vector load(const Vector3<T>* source) {
    return load_triples<std::int16_t>(source);
}

HWY_INLINE Vector load(const Rgb8* source) {
    return load_triples<std::uint8_t>(source);
}

HWY_INLINE Half load_cues(const Fixed12* source) {
    const auto* raw = reinterpret_cast<const std::int16_t*>(source);
    return hn::PromoteTo(Tag{}, hn::LoadU(hn::Rebind<std::int16_t, Tag>{}, raw));
}

HWY_INLINE Half load_cues(const Projected* source) {
    Half x = hn::Zero(Tag{});
    Half y = x;
    Half depth_and_cue = x;
    Half flags = x;
    hn::LoadInterleaved4(Tag{}, reinterpret_cast<const std::int32_t*>(source), x, y, depth_and_cue, flags);
    return hn::ShiftRight<16>(depth_and_cue);
}

/// Depth-cue factors, on their own or out of projected vertices.
template <typename T>
HWY_INLINE VectorLanes load(const T* source) {
    return {load_cues(source), load_cues(source + half_count)};
}

/// Which half of the lanes to store.
using Side = Half VectorLanes::*;

HWY_INLINE void store(const ProjectedLanes& all, Side side, Projected* target) {
    hn::StoreInterleaved4(all.x.*side, all.y.*side, all.depth_and_cue.*side, all.flags.*side, Tag{},
                          reinterpret_cast<std::int32_t*>(target));
}

HWY_INLINE void store(const Vector& color, Side side, Rgb8* target) {
    const hn::Rebind<std::uint8_t, Tag> bytes;
    hn::StoreInterleaved3(hn::DemoteTo(bytes, color[0].*side), hn::DemoteTo(bytes, color[1].*side),
                          hn::DemoteTo(bytes, color[2].*side), bytes,
                          reinterpret_cast<std::uint8_t*>(target));
}

HWY_INLINE ProjectedLanes rtps(const Registers& registers, const Vector& vertex) {
    Steps steps(registers, {});
    const Steps::Projection projection = steps.project(vertex);
    const VectorLanes cue = steps.depth_cue_factor(projection.scale);
    return {projection.x, projection.y, projection.depth | (cue << 16), steps.flags()};
}

HWY_INLINE Vector ncs(const Registers& registers, const Vector& normal) {
    Steps steps(registers, lighting_mode);
    return steps.to_color(steps.light(normal));
}

HWY_INLINE Vector nccs(const Registers& registers, const Vector& normal, const Vector& color) {
    Steps steps(registers, lighting_mode);
    return steps.to_color(steps.tint(steps.light(normal).ir, color));
}

HWY_INLINE Vector ncds(const Registers& registers, const Vector& normal, const Vector& color,
                       VectorLanes cue) {
    Steps steps(registers, lighting_mode);
    return steps.to_color(steps.tint(steps.light(normal).ir, color, cue));
}

HWY_INLINE Vector dpcs(const Registers& registers, const Vector& color, VectorLanes cue) {
    Steps steps(registers, {});
    return steps.to_color(steps.depth_cue(color, cue));
}

/// Runs `Step` over `count` elements, a multiple of lane_count.
template <auto Step, typename Output, typename... Inputs>
HWY_NOINLINE HWY_FLATTEN void run_vectors(const Registers& shared, std::size_t count, Output* out,
                                          const Inputs*... inputs) {
    // The compiler can see that no store to `out` changes a copy, and reloads less.
    const Registers registers = shared;
    for (std::size_t i = 0; i < count; i += lane_count) {
        const auto results = Step(registers, load(inputs + i)...);
        store(results, &VectorLanes::low, out + i);
        store(results, &VectorLanes::high, out + i + half_count);
    }
}

/// Fewer elements than there are lanes, then zeros.
template <typename T>
std::array<T, lane_count> padded(const T* source, std::size_t count) {
    std::array<T, lane_count> copy{};
    std::copy_n(source, count, copy.begin());
    return copy;
}

template <auto Step, typename Output, typename... Inputs>
void run(const Registers& registers, std::span<Output> out, const Inputs*... inputs) {
    const std::size_t rest = out.size() % lane_count;
    const std::size_t whole = out.size() - rest;
    run_vectors<Step>(registers, whole, out.data(), inputs...);
    if (rest != 0) {
        std::array<Output, lane_count> last{};
        run_vectors<Step>(registers, lane_count, last.data(), padded(inputs + whole, rest).data()...);
        std::copy_n(last.begin(), rest, out.data() + whole);
    }
}

const ArrayKernels& kernels() {
    static constexpr ArrayKernels table{
        .rtps = run<rtps>,
        .ncs = run<ncs>,
        .nccs = run<nccs>,
        .ncds = run<ncds>,
        .ncds_projected = run<ncds>,
        .dpcs = run<dpcs>,
        .dpcs_projected = run<dpcs>,
    };
    return table;
}

}  // namespace
}  // namespace rr::psx::gte::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::psx::gte {

const ArrayKernels& array_kernels(Isa isa) {
    return RR_KERNEL_FOR(isa, kernels)();
}

}  // namespace rr::psx::gte
#endif
