#include <retroraster/core/isa.hpp>

#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <hwy/targets.h>

#include <retroraster/fail.hpp>
#include <retroraster/simd/dispatch.hpp>

namespace rr {
namespace {

struct IsaInfo {
    Isa isa;
    std::string_view name;
    std::int64_t highway_target;
};

/// In the order of the enumeration, which is also slowest first.
constexpr std::array<IsaInfo, 6> isas{{
    {Isa::best, "best", 0},
    {Isa::portable, "portable", HWY_EMU128},
    {Isa::sse4, "sse4", HWY_SSE4},
    {Isa::avx2, "avx2", HWY_AVX2},
    {Isa::avx512, "avx512", HWY_AVX3},
    {Isa::neon, "neon", RR_NEON_TARGET},
}};

/// The targets of this build that the processor can run.
std::int64_t runnable_targets() {
    // The compiler assumes these of every processor. On 64-bit Arm they are all that there is, and Highway,
    // if asked, would deny NEON to a processor without AES and print a warning.
    constexpr std::int64_t baseline = HWY_STATIC_TARGET;
    constexpr std::int64_t assumed = baseline | HWY_EMU128;
    constexpr std::int64_t optional = HWY_TARGETS & ~assumed;
    return optional == 0 ? assumed : assumed | (hwy::SupportedTargets() & optional);
}

/// Asking the processor costs microseconds, more in a virtual machine, and the answer never changes.
bool is_available(const IsaInfo& info) {
    static const std::int64_t targets = runnable_targets();
    return (targets & info.highway_target) != 0;
}

const IsaInfo& info_of(Isa isa) {
    const auto index = static_cast<std::size_t>(isa);
    if (index >= isas.size()) {
        fail("isa is {}, which is not an Isa", index);
    }
    return isas[index];
}

std::string available_names() {
    std::vector<std::string_view> names;
    for (const Isa isa : available_isas()) {
        names.push_back(isa_name(isa));
    }
    return fmt::format("{}", fmt::join(names, ", "));
}

}  // namespace

std::vector<Isa> available_isas() {
    std::vector<Isa> result;
    for (const IsaInfo& info : isas) {
        if (is_available(info)) {
            result.push_back(info.isa);
        }
    }
    return result;
}

Isa resolve_isa(Isa isa) {
    if (isa == Isa::best) {
        static const Isa fastest = available_isas().back();
        return fastest;
    }
    if (!is_available(info_of(isa))) {
        fail("this machine cannot run {}; choose one of {}", isa_name(isa), available_names());
    }
    return isa;
}

std::string_view isa_name(Isa isa) {
    return info_of(isa).name;
}

Isa parse_isa(std::string_view name) {
    for (const IsaInfo& info : isas) {
        if (info.name == name) {
            return info.isa;
        }
    }
    fail("\"{}\" is not an instruction set; choose one of {}", name, available_names());
}

}  // namespace rr
