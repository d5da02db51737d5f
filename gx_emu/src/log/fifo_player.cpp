#include <retroraster/gx/fifo_player.hpp>

#include <algorithm>

#include <retroraster/fail.hpp>

#include "command/interpreter.hpp"
#include "registers/commands.hpp"

namespace rr::gx {
namespace {

void load_registers(const StartingRegisters& registers, Chip& chip) {
    for (int address = 0; address < std::ssize(registers.bp); ++address) {
        if (!is_bp_action(address)) {
            chip.load_bp(address, registers.bp[address]);
        }
    }
    for (int address = 0; address < std::ssize(registers.cp); ++address) {
        if (cp_index(address) == address) {
            chip.load_cp(address, registers.cp[address]);
        }
    }
    for (int address = 0; address < std::ssize(registers.xf_memory); ++address) {
        chip.load_xf(address, registers.xf_memory[address]);
    }
    for (int index = 0; index < std::ssize(registers.xf); ++index) {
        chip.load_xf(xf::registers + index, registers.xf[index]);
    }
}

}  // namespace

FifoPlayer::FifoPlayer(const FifoLog& log, Context& context)
    : log_(&log), context_(&context), processor_(context, log.memory) {
    rewind();
}

void FifoPlayer::rewind() {
    Interpreter& interpreter = *processor_.interpreter_;
    interpreter.refuse_in_turn("rewind");
    // What a log's registers may leave open: they hold each TEV register or the konst that shares its
    // address, and the Z24 pixel format is none of the EFB's.
    constexpr Rgba8 zero{0, 0, 0, 0};
    context_->set(TevConstants{.konsts = {zero, zero, zero, zero}});
    context_->set(EfbFormat::rgb8);

    Interpreter::Turn turn(interpreter);
    interpreter.reset();
    next_frame_ = 0;
    late_textures_ = false;
    Chip& chip = interpreter.chip();
    load_registers(log_->registers, chip);
    chip.memory().tmem().write(0, log_->tmem);
    context_->clear({.color = zero, .depth = 0});
    chip.clear_efb();
    turn.finish();
}

bool FifoPlayer::play_frame() {
    if (next_frame_ == log_->frames.size()) {
        return false;
    }
    Interpreter::Turn turn(*processor_.interpreter_);
    const FifoFrame& frame = log_->frames[next_frame_++];
    const std::span commands = frame.commands;
    std::size_t sent = 0;
    for (const MemoryUpdate& update : frame.updates) {
        const std::size_t position = std::clamp<std::size_t>(update.position, sent, commands.size());
        turn.run(commands.subspan(sent, position - sent));
        sent = position;
        apply(update);
    }
    turn.run(commands.subspan(sent));
    turn.finish();

    if (next_frame_ == log_->frames.size() && processor_.in_command()) {
        fail("the FIFO log is truncated: its last frame ends inside a command");
    }
    return true;
}

void FifoPlayer::play_rest() {
    while (play_frame()) {
    }
    context_->flush();
}

void FifoPlayer::apply(const MemoryUpdate& update) {
    Chip& chip = processor_.interpreter_->chip();
    const Location start = chip.memory().ram(update.address);
    const bool texture = update.kind == MemoryUpdate::Kind::texture;
    const Author author = start.bank.author(start.offset);

    // Version 1 also recorded what EFB copies left in RAM, which in Dolphin was not the picture.
    if (log_->version == 1 && texture && author == Author::efb_copy) {
        return;
    }
    // Dolphin notes a texture when it gets round to drawing: after the primitives, at the next change of
    // state. Such a log gives itself away at its first texture, which is drawn before anything is there.
    if (chip.waiting_to_read(start, update.bytes.size())) {
        late_textures_ = late_textures_ || (texture && author == Author::nobody);
        if (!texture || !late_textures_) {
            chip.draw_waiting();
        }
    }
    start.bank.write(start.offset, update.bytes);
}

}  // namespace rr::gx
