// The 64 registers as MTC2, CTC2, MFC2 and CFC2 see them.

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

#include <retroraster/fail.hpp>
#include <retroraster/psx/gte.hpp>

#include "gte/packing.hpp"
#include "gte/pipeline-inl.hpp"

namespace rr::psx::gte {
namespace {

namespace reg = gte_register;

/// Two signed 16-bit values in one register.
template <typename T>
struct Halves {
    T& low;
    T& high;
};

template <typename T>
Halves(T&, T&) -> Halves<T>;

/// Where register `Index` is stored. Not for those that are worked out from others.
template <int Index>
decltype(auto) storage(auto& r) {
    if constexpr (Index < reg::rgbc) {
        auto& v = r.v[Index / 2];
        if constexpr (Index % 2 == 0) {
            return Halves{v[0], v[1]};
        } else {
            return v[2];
        }
    } else if constexpr (Index >= reg::rt && Index < reg::ofx) {
        // Three banks of eight: nine matrix elements in five registers, then a vector.
        constexpr int bank = (Index - reg::rt) / 8;
        constexpr int slot = Index % 8;
        constexpr int first = slot * 2;
        auto& rows = std::get<bank>(std::tie(r.rt, r.llm, r.lcm)).rows;
        if constexpr (slot < 4) {
            return Halves{rows[first / 3][first % 3], rows[(first + 1) / 3][(first + 1) % 3]};
        } else if constexpr (slot == 4) {
            return rows[2][2];
        } else {
            return std::get<bank>(std::tie(r.tr, r.bk, r.fc))[slot - 5];
        }
    } else if constexpr (Index >= reg::ofx) {
        return std::get<Index - reg::ofx>(std::tie(r.ofx, r.ofy, r.h, r.dqa, r.dqb, r.zsf3, r.zsf4, r.flag));
    } else {
        // SXYP reads as SXY2. IRGB and ORGB only keep their places here.
        return std::get<Index - reg::rgbc>(std::tie(r.rgbc, r.otz, r.ir0, r.ir[0], r.ir[1], r.ir[2], r.sxy[0],
                                                    r.sxy[1], r.sxy[2], r.sxy[2], r.sz[0], r.sz[1], r.sz[2],
                                                    r.sz[3], r.rgb[0], r.rgb[1], r.rgb[2], r.res1, r.mac0,
                                                    r.mac[0], r.mac[1], r.mac[2], r.ir, r.ir, r.lzcs));
    }
}

// A register keeps as many bits as its storage has, and extends them by that storage's sign.

template <std::integral T>
void store(T& target, std::uint32_t value) {
    target = static_cast<T>(value);
}

void store(Fixed12& target, std::uint32_t value) {
    target = Fixed12::from_raw(value);
}

template <typename T>
void store(Halves<T> target, std::uint32_t value) {
    store(target.low, value);
    store(target.high, value >> 16);
}

std::uint32_t load(std::integral auto source) {
    return static_cast<std::uint32_t>(source);
}

std::uint32_t load(Fixed12 source) {
    return load(source.raw());
}

template <typename T>
std::uint32_t load(Halves<T> source) {
    return pack_halves(load(source.low), load(source.high));
}

/// IRGB and ORGB hold IR as a 15-bit colour.
constexpr int ir_to_5_bits = 7;

template <int Index>
void write_register(Registers& r, std::uint32_t value) {
    if constexpr (Index == reg::sxyp) {
        push(r.sxy, value);
    } else if constexpr (Index == reg::irgb) {
        store(r.ir[0], field<0, 5>(value) << ir_to_5_bits);
        store(r.ir[1], field<5, 5>(value) << ir_to_5_bits);
        store(r.ir[2], field<10, 5>(value) << ir_to_5_bits);
    } else if constexpr (Index == reg::flag) {
        const SingleLane writable = value & place<12, 19>(~0U);
        r.flag = static_cast<std::uint32_t>(HWY_NAMESPACE::with_error_bit(writable));
    } else if constexpr (Index != reg::orgb && Index != reg::lzcr) {
        store(storage<Index>(r), value);
    }
}

template <int Index>
std::uint32_t read_register(const Registers& r) {
    if constexpr (Index == reg::irgb || Index == reg::orgb) {
        const auto channel = [](std::int16_t ir) { return std::clamp(ir >> ir_to_5_bits, 0, 31); };
        return place<0, 5>(channel(r.ir[0])) | place<5, 5>(channel(r.ir[1])) | place<10, 5>(channel(r.ir[2]));
    } else if constexpr (Index == reg::lzcr) {
        return load(std::countl_zero(bit<31>(r.lzcs) ? ~r.lzcs : r.lzcs));
    } else if constexpr (Index == reg::h) {
        // Documented bug: H is unsigned in use, but reads as if signed.
        return load(static_cast<std::int16_t>(r.h));
    } else {
        return load(storage<Index>(r));
    }
}

struct Access {
    void (*write)(Registers&, std::uint32_t);
    std::uint32_t (*read)(const Registers&);
};

constexpr auto accesses = []<int... Index>(std::integer_sequence<int, Index...>) {
    return std::array{Access{write_register<Index>, read_register<Index>}...};
}(std::make_integer_sequence<int, reg::count>{});

[[noreturn]] void refuse_index(int index) {
    fail("the GTE has no register {}; use 0 to 31 for data and 32 to 63 for control", index);
}

const Access& access(int index) {
    if (index < 0 || index >= reg::count) [[unlikely]] {
        refuse_index(index);
    }
    return accesses[index];
}

}  // namespace
}  // namespace rr::psx::gte

namespace rr::psx {

void Gte::write(int index, std::uint32_t value) {
    gte::access(index).write(registers_, value);
}

std::uint32_t Gte::read(int index) const {
    return gte::access(index).read(registers_);
}

}  // namespace rr::psx
