// The 64 registers as MTC2, CTC2, MFC2 and CFC2 see them.

#include <algorithm>
#include <bit>
#include <initializer_list>

#include <retroraster/fail.hpp>
#include <retroraster/psx/gte.hpp>

#include "gte/packing.hpp"
#include "gte/pipeline-inl.hpp"

namespace rr::psx {
namespace {

namespace reg = gte_register;
using gte::Registers;

/// Some of the registers.
class RegisterSet {
public:
    constexpr RegisterSet(std::initializer_list<int> indices) {
        for (const int index : indices) {
            bits_ |= std::uint64_t{1} << index;
        }
    }

    [[nodiscard]] constexpr bool has(int index) const { return ((bits_ >> index) & 1) != 0; }

private:
    std::uint64_t bits_ = 0;
};

/// Documented bug: H is among these, though it is unsigned in use.
constexpr RegisterSet signed_halves{reg::vz0, reg::vz1, reg::vz2,    reg::ir0,     reg::ir1,
                                    reg::ir2, reg::ir3, reg::rt + 4, reg::llm + 4, reg::lcm + 4,
                                    reg::h,   reg::dqa, reg::zsf3,   reg::zsf4};
constexpr RegisterSet unsigned_halves{reg::otz, reg::sz0, reg::sz1, reg::sz2, reg::sz3};
/// Those that depend on other registers or, in FLAG, on their own other bits.
constexpr RegisterSet derived{reg::sxyp, reg::irgb, reg::orgb, reg::lzcr, reg::flag};

/// IRGB and ORGB hold IR as a 15-bit colour.
constexpr int ir_to_5_bits = 7;

/// ORGB and LZCR ignore writes.
void write_derived(Registers& registers, int index, std::uint32_t value) {
    if (index == reg::sxyp) {
        gte::push(registers, reg::sxy0, reg::sxy2, value);
    } else if (index == reg::irgb) {
        registers[reg::ir1] = field<0, 5>(value) << ir_to_5_bits;
        registers[reg::ir2] = field<5, 5>(value) << ir_to_5_bits;
        registers[reg::ir3] = field<10, 5>(value) << ir_to_5_bits;
    } else if (index == reg::flag) {
        const gte::SingleLane writable = value & place<12, 19>(~0U);
        gte::put(registers, reg::flag, gte::HWY_NAMESPACE::with_error_bit(writable));
    }
}

std::uint32_t read_derived(const Registers& registers, int index) {
    const auto channel = [&](int ir) {
        return std::clamp(gte::signed_at(registers, ir) >> ir_to_5_bits, 0, 31);
    };
    const std::uint32_t counted = registers[reg::lzcs];
    switch (index) {
    case reg::sxyp:
        return registers[reg::sxy2];
    case reg::irgb:
    case reg::orgb:
        return place<0, 5>(channel(reg::ir1)) | place<5, 5>(channel(reg::ir2)) |
               place<10, 5>(channel(reg::ir3));
    case reg::lzcr:
        return std::countl_zero(bit<31>(counted) ? ~counted : counted);
    default:
        return registers[index];
    }
}

/// Out of line, so that reads and writes need no stack frame.
[[noreturn]] HWY_NOINLINE void refuse(int index) {
    fail("the GTE has no register {}; use 0 to 31 for data and 32 to 63 for control", index);
}

void check(int index) {
    if (index < 0 || index >= reg::count) [[unlikely]] {
        refuse(index);
    }
}

}  // namespace

void Gte::write(int index, std::uint32_t value) {
    check(index);
    if (derived.has(index)) [[unlikely]] {
        write_derived(registers_, index, value);
    } else if (signed_halves.has(index)) {
        registers_[index] = signed_field<0, 16>(value);
    } else {
        registers_[index] = unsigned_halves.has(index) ? field<0, 16>(value) : value;
    }
}

std::uint32_t Gte::read(int index) const {
    check(index);
    return derived.has(index) ? read_derived(registers_, index) : registers_[index];
}

}  // namespace rr::psx
