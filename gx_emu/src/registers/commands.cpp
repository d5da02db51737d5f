#include "registers/commands.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <span>

namespace rr::gx {
namespace {

struct AddressRange {
    int first;
    int end;
};

// The registers that hold settings, less those for timing and statistics and those with no known use.
constexpr auto bp_settings = std::to_array<AddressRange>({
    {0x00, 0x01},
    {0x06, 0x0F},
    {0x10, 0x23},
    {0x25, 0x44},
    {0x49, 0x4C},
    {0x4D, 0x52},
    {0x53, 0x55},
    {0x59, 0x5A},
    {0x60, 0x63},
    {0x64, 0x65},
    {0x80, 0x9C},
    {0xA0, 0xBC},
    {0xC0, 0xFE},
    {bp::konsts, bp::end},
});
constexpr auto cp_settings = std::to_array<AddressRange>({
    {0x30, 0x31},
    {0x40, 0x41},
    {0x50, 0x51},
    {0x60, 0x61},
    {0x70, 0x78},
    {0x80, 0x88},
    {0x90, 0x98},
    {0xA0, 0xC0},
});
constexpr auto xf_settings = std::to_array<AddressRange>({
    {xf::matrices, 0x100},
    {xf::normal_matrices, 0x460},
    {xf::post_matrices, xf::memory_end},
    {0x1005, 0x1006},
    {0x1008, 0x1013},
    {0x1018, 0x1027},
    {0x103F, 0x1048},
    {0x1050, xf::end},
});

void append_opcode(std::vector<std::byte>& commands, Opcode opcode, int low_bits = 0) {
    commands.push_back(static_cast<std::byte>(static_cast<int>(opcode) | low_bits));
}

void append_cp(std::vector<std::byte>& commands, int address, std::uint32_t value) {
    append_opcode(commands, Opcode::load_cp);
    commands.push_back(static_cast<std::byte>(address));
    append_big_endian(commands, value);
}

void append_xf(std::vector<std::byte>& commands, int address, std::span<const std::uint32_t> values) {
    append_opcode(commands, Opcode::load_xf);
    append_big_endian(commands, static_cast<std::uint16_t>(values.size() - 1));
    append_big_endian(commands, static_cast<std::uint16_t>(address));
    for (const std::uint32_t value : values) {
        append_big_endian(commands, value);
    }
}

/// Calls `append(first, count)` for each run of up to `longest` words that differ from `sent`, or for all of
/// them without it.
template <std::size_t Count>
void for_each_change(std::span<const AddressRange> ranges, const std::array<std::uint32_t, Count>& words,
                     std::array<std::uint32_t, Count>* sent, int longest, const auto& append) {
    constexpr int stretch =
        8;  // Few words change between draws, so they are first compared this many at a time.
    const auto changed = [&](int address) { return sent == nullptr || (*sent)[address] != words[address]; };
    for (const auto [first, end] : ranges) {
        for (int address = first; address < end;) {
            if (sent != nullptr && address + stretch <= end &&
                std::memcmp(&words[address], &(*sent)[address], stretch * sizeof(std::uint32_t)) == 0) {
                address += stretch;
                continue;
            }
            while (address < end && !changed(address)) {
                ++address;
            }
            int count = 0;
            while (count < longest && address + count < end && changed(address + count)) {
                ++count;
            }
            if (count > 0) {
                append(address, count);
            }
            if (sent != nullptr) {
                std::copy_n(words.begin() + address, count, sent->begin() + address);
            }
            address += count;
        }
    }
}

void append_loads(std::vector<std::byte>& commands, const Registers& registers, Registers* sent) {
    for_each_change(bp_settings, registers.bp, sent != nullptr ? &sent->bp : nullptr, 1,
                    [&](int address, int) { append_bp(commands, address, registers.bp[address]); });
    for_each_change(cp_settings, registers.cp, sent != nullptr ? &sent->cp : nullptr, 1,
                    [&](int address, int) { append_cp(commands, address, registers.cp[address]); });
    for_each_change(xf_settings, registers.xf, sent != nullptr ? &sent->xf : nullptr, max_xf_load,
                    [&](int address, int count) {
                        append_xf(commands, address, std::span(registers.xf).subspan(address, count));
                    });
}

}  // namespace

void append_bp(std::vector<std::byte>& commands, int address, std::uint32_t value) {
    if (address >= bp::konsts) {
        address += bp::tev_registers - bp::konsts;
        value |= bp::konst_bit;
    }
    // The SDK sets the opcode's lowest bit, and Dolphin needs it.
    append_opcode(commands, Opcode::load_bp, 1);
    append_big_endian(commands, static_cast<std::uint32_t>(address) << 24 | (value & bp::all_bits));
}

void append_primitive(std::vector<std::byte>& commands, Primitive primitive, int slot, std::uint16_t count) {
    const auto number = std::ranges::find(primitives_by_opcode, primitive) - primitives_by_opcode.begin();
    append_opcode(commands, Opcode::first_primitive, static_cast<int>(number) << 3 | slot);
    append_big_endian(commands, count);
}

void append_registers(std::vector<std::byte>& commands, const Registers& registers) {
    append_loads(commands, registers, nullptr);
}

void append_changes(std::vector<std::byte>& commands, const Registers& registers, Registers& sent) {
    append_loads(commands, registers, &sent);
}

bool is_bp_action(int address) {
    constexpr std::array actions{bp::draw_done, bp::token,        bp::token_with_interrupt, bp::copy,
                                 bp::preload,   bp::load_palette, bp::invalidate_textures,  bp::mask};
    return std::ranges::find(actions, address) != actions.end();
}

}  // namespace rr::gx
