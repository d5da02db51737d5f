#include "command/interpreter.hpp"

#include <algorithm>

#include <retroraster/core/bits.hpp>
#include <retroraster/fail.hpp>

#include "registers/commands.hpp"

namespace rr::gx {
namespace {

constexpr std::size_t primitive_header = 3;
constexpr std::size_t xf_header = 5;
/// Reads out performance counters. Unlike the other opcodes, it is told from a call by its low bits.
constexpr std::byte metrics_opcode{0x44};

Opcode opcode_of(std::byte first) {
    return first == metrics_opcode ? Opcode::nothing : static_cast<Opcode>(first & std::byte{0xF8});
}

bool is_primitive(Opcode opcode) {
    return opcode >= Opcode::first_primitive && opcode <= Opcode::last_primitive;
}

int slot_of(std::byte first) {
    return std::to_integer<int>(first) % vertex_format_slots;
}

/// How many commands lie between two, which are 8 apart.
int commands_after(Opcode first, Opcode opcode) {
    return (static_cast<int>(opcode) - static_cast<int>(first)) / 8;
}

template <std::unsigned_integral T = std::uint32_t>
T operand(std::span<const std::byte> command, std::size_t at) {
    return read_big_endian<T>(&command[at]);
}

}  // namespace

Interpreter::Turn::Turn(Interpreter& interpreter) : interpreter_(interpreter) {
    interpreter.refuse_in_turn("run commands");
    interpreter.chip_.resume();
    interpreter.list_work_ = 0;
    interpreter.in_turn_ = true;
}

void Interpreter::refuse_in_turn(const char* what) const {
    if (in_turn_) {
        fail("the listener of a display copy cannot {}; do that once it has returned", what);
    }
}

void Interpreter::reset() {
    chip_.reset();
    unfinished_.clear();
    faults_ = {};
}

void Interpreter::fault(const auto& describe) {
    if (faults_.count++ == 0) {
        faults_.first = describe();
    }
}

void Interpreter::run(std::span<const std::byte> bytes) {
    bytes = finish_command(bytes);
    while (!bytes.empty()) {
        const std::size_t size = command_size(bytes);
        if (size > bytes.size()) {
            unfinished_.assign(bytes.begin(), bytes.end());
            return;
        }
        execute_from_fifo(bytes.first(size));
        bytes = bytes.subspan(size);
    }
}

std::span<const std::byte> Interpreter::finish_command(std::span<const std::byte> bytes) {
    while (in_command()) {
        const std::size_t missing = command_size(unfinished_) - unfinished_.size();
        if (missing == 0) {
            finished_.assign(unfinished_.begin(), unfinished_.end());
            unfinished_.clear();
            execute_from_fifo(finished_);
        } else if (bytes.empty()) {
            break;
        } else {
            const auto more = bytes.first(std::min(missing, bytes.size()));
            unfinished_.insert(unfinished_.end(), more.begin(), more.end());
            bytes = bytes.subspan(more.size());
        }
    }
    return bytes;
}

std::size_t Interpreter::command_size(std::span<const std::byte> bytes) {
    const Opcode opcode = opcode_of(bytes[0]);
    if (is_primitive(opcode)) {
        const std::size_t count = bytes.size() < primitive_header ? 0 : operand<std::uint16_t>(bytes, 1);
        return primitive_header + count * chip_.vertex_size(slot_of(bytes[0]));
    }
    switch (opcode) {
    case Opcode::load_xf:
        // Only four bits of the count matter (Dolphin's choice).
        return xf_header + (bytes.size() < xf_header ? 0 : 4 * (field<16, 4>(operand(bytes, 1)) + 1));
    case Opcode::load_cp:
        return 6;
    case Opcode::load_xf_from_a:
    case Opcode::load_xf_from_b:
    case Opcode::load_xf_from_c:
    case Opcode::load_xf_from_d:
    case Opcode::load_bp:
        return 5;
    case Opcode::call:
        return 9;
    default:
        return 1;
    }
}

void Interpreter::execute_from_fifo(std::span<const std::byte> command) {
    if (opcode_of(command[0]) == Opcode::call) {
        call_list(operand(command, 1), operand(command, 5));
        return;
    }
    const std::uint64_t frames = chip_.display_copies();
    execute(command);
    if (chip_.display_copies() != frames) {
        list_work_ = 0;
    }
}

std::size_t Interpreter::execute(std::span<const std::byte> command) {
    const Opcode opcode = opcode_of(command[0]);
    if (is_primitive(opcode)) {
        chip_.draw(primitives_by_opcode[commands_after(Opcode::first_primitive, opcode)], slot_of(command[0]),
                   command.subspan(primitive_header));
        return command.size();
    }
    switch (opcode) {
    case Opcode::nothing:
    case Opcode::flush_vertex_cache:
        break;
    case Opcode::load_cp:
        chip_.load_cp(operand<std::uint8_t>(command, 1), operand(command, 2));
        break;
    case Opcode::load_xf: {
        int address = operand<std::uint16_t>(command, 3);
        for (std::size_t at = xf_header; at < command.size(); at += 4) {
            chip_.load_xf(address++, operand(command, at));
        }
        break;
    }
    case Opcode::load_xf_from_a:
    case Opcode::load_xf_from_b:
    case Opcode::load_xf_from_c:
    case Opcode::load_xf_from_d: {
        const std::uint32_t word = operand(command, 1);
        chip_.load_xf_from(xf_arrays + commands_after(Opcode::load_xf_from_a, opcode), field<16, 16>(word),
                           field<0, 12, int>(word), field<12, 4, int>(word) + 1);
        break;
    }
    case Opcode::load_bp:
        return command.size() + chip_.load_bp(operand<std::uint8_t>(command, 1), operand(command, 1));
    case Opcode::call:
        fault([] { return "a display list calls another, which the console cannot do"; });
        break;
    default:
        fault([&] { return fmt::format("0x{:02x} is not a command", std::to_integer<int>(command[0])); });
    }
    return command.size();
}

// A list is read in whole lines of 32 bytes (documented).
void Interpreter::call_list(std::uint32_t address, std::uint32_t size) {
    constexpr std::uint32_t whole_lines = ~31U;
    constexpr std::size_t limit = CommandProcessor::max_display_list_work;
    const auto [bank, offset] = chip_.memory().ram(address & whole_lines);
    size &= whole_lines;
    std::span<const std::byte> list = bank.read(offset, list_work_ < limit ? size : 0);
    const bool all_there = list.size() == size;
    while (!list.empty() && list_work_ < limit) {
        const std::size_t next = command_size(list);
        if (next > list.size()) {
            // Charged in full, since all of it was fetched.
            list_work_ += list.size();
            break;
        }
        list_work_ += execute(list.first(next));
        list = list.subspan(next);
    }
    if (all_there && list.empty()) {
        return;
    }
    fault([&] {
        const char* cause = all_there ? "ends inside a command" : "passes the end of RAM";
        return fmt::format("the display list at 0x{:08x} {}", address,
                           list_work_ >= limit ? "takes a frame's lists past their limit of work" : cause);
    });
}

}  // namespace rr::gx
