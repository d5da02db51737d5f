#include "registers/registers.hpp"

#include "registers/fields.hpp"

namespace rr::gx {
namespace {

/// The run that each address belongs to, or null.
template <std::size_t Count>
class AddressMap {
public:
    AddressMap(std::initializer_list<std::span<const RegisterRun>> units) {
        for (const auto& unit : units) {
            for (const RegisterRun& run : unit) {
                std::fill_n(&runs_[run.first], run.count, &run);
            }
        }
    }

    [[nodiscard]] Change parts(int address, std::uint32_t bits) const {
        const RegisterRun* run = runs_[address];
        if (run == nullptr || bits == 0) {
            return no_change;
        }
        return (bits & ~run->busy.mask) == 0 ? run->busy.parts : run->parts;
    }

    void decode(const Registers& registers, int address, State& state) const {
        if (const RegisterRun* run = runs_[address]) {
            run->decode(registers, state, address - run->first);
        }
    }

private:
    std::array<const RegisterRun*, Count> runs_{};
};

const AddressMap<bp::end>& bp_map() {
    static const AddressMap<bp::end> map{rasterizer_registers(), texture_registers(), tev_registers(),
                                         pixel_engine_registers()};
    return map;
}

const AddressMap<xf::end>& xf_map() {
    static const AddressMap<xf::end> map{transform_registers()};
    return map;
}

}  // namespace

Change bp_parts(int address, std::uint32_t bits) {
    return bp_map().parts(address, bits);
}

Change xf_parts(int address, std::uint32_t bits) {
    return xf_map().parts(address, bits);
}

void decode_bp(const Registers& registers, int address, State& state) {
    bp_map().decode(registers, address, state);
}

void decode_xf(const Registers& registers, int address, State& state) {
    xf_map().decode(registers, address, state);
}

void encode(const State& state, Change parts, Registers& registers) {
    for (const auto& unit : {transform_registers(), rasterizer_registers(), texture_registers(),
                             tev_registers(), pixel_engine_registers()}) {
        for (const RegisterRun& run : unit) {
            if ((static_cast<int>(run.parts) & static_cast<int>(parts)) != 0) {
                run.encode(registers, state, run.count);
            }
        }
    }
}

}  // namespace rr::gx
