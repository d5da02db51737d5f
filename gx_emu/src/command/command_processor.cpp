#include <retroraster/gx/command_processor.hpp>

#include <retroraster/fail.hpp>

#include "command/interpreter.hpp"

namespace rr::gx {
namespace {

void check_inside(const char* memory, std::uint32_t address, const Location& start, std::size_t size) {
    if (start.offset > start.bank.size() || size > start.bank.size() - start.offset) {
        fail("{} bytes at 0x{:08x} are not all inside {}, which has {} there", size, address, memory,
             start.bank.size());
    }
}

/// Unlike the GPU, this lets no address wrap around.
Location checked_ram(Memory& memory, std::uint32_t address, std::size_t size) {
    constexpr std::uint32_t physical_bits = 0x1FFFFFFF;
    const std::uint32_t physical = address & physical_bits;
    Bank& bank = memory.ram(physical).bank;
    const bool in_mem2 = &bank != &memory.ram(0).bank;
    const Location start{bank, physical - (in_mem2 ? MemorySizes::mem2_address : 0)};
    check_inside("RAM", address, start, size);
    return start;
}

Bank& checked_tmem(Memory& memory, std::uint32_t address, std::size_t size) {
    check_inside("TMEM", address, {memory.tmem(), address}, size);
    return memory.tmem();
}

}  // namespace

CommandProcessor::CommandProcessor(Context& context, const MemorySizes& memory)
    : interpreter_(std::make_unique<Interpreter>(machine_of(context), memory)) {}

CommandProcessor::CommandProcessor(CommandProcessor&& other) noexcept = default;
CommandProcessor& CommandProcessor::operator=(CommandProcessor&& other) noexcept = default;
CommandProcessor::~CommandProcessor() = default;

void CommandProcessor::write(std::span<const std::byte> commands) {
    Interpreter::Turn turn(*interpreter_);
    turn.run(commands);
    turn.finish();
}

bool CommandProcessor::in_command() const {
    return interpreter_->in_command();
}

const CommandFaults& CommandProcessor::faults() const {
    return interpreter_->faults();
}

void CommandProcessor::on_display_copy(std::function<void(const DisplayFrame&)> listener) {
    interpreter_->refuse_in_turn("replace itself");
    interpreter_->chip().set_listener(std::move(listener));
}

void CommandProcessor::bind_textures() {
    Chip& chip = interpreter_->chip();
    chip.resume();
    chip.bind_textures();
    chip.pause();
}

void CommandProcessor::write_ram(std::uint32_t address, std::span<const std::byte> bytes) {
    const auto [bank, offset] = checked_ram(interpreter_->chip().memory(), address, bytes.size());
    bank.write(offset, bytes);
}

void CommandProcessor::read_ram(std::uint32_t address, std::span<std::byte> bytes) {
    const auto [bank, offset] = checked_ram(interpreter_->chip().memory(), address, bytes.size());
    bank.read(offset, bytes);
}

void CommandProcessor::write_tmem(std::uint32_t address, std::span<const std::byte> bytes) {
    checked_tmem(interpreter_->chip().memory(), address, bytes.size()).write(address, bytes);
}

void CommandProcessor::read_tmem(std::uint32_t address, std::span<std::byte> bytes) {
    checked_tmem(interpreter_->chip().memory(), address, bytes.size()).read(address, bytes);
}

}  // namespace rr::gx
