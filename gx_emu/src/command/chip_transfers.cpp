// What the chip moves between RAM, TMEM and the EFB.

#include "command/chip.hpp"

namespace rr::gx {

// Palettes count from the start of TMEM, as Dolphin's images of it have them. The console's count from its
// middle, which shows only if a preloaded texture lies at the same offset in the lower half.
std::size_t Chip::load_palette() {
    draw_waiting();
    const PaletteLoad load = read_palette_load(registers_);
    const auto [bank, offset] = memory_.ram(load.address);
    bank.read(offset, memory_.tmem().change(load.palette, load.size, Author::host));
    return load.size;
}

std::size_t Chip::preload() {
    draw_waiting();
    constexpr std::size_t line = Preload::line_bytes;
    const Preload load = read_preload(registers_);
    const Location source = memory_.ram(load.address);
    const auto move = [&](std::size_t from, std::size_t to, std::size_t size) {
        source.bank.read(source.offset + from, memory_.tmem().change(to, size, Author::host));
    };
    if (!load.split) {
        move(0, load.even_bank, load.tiles * line);
        return load.tiles * line;
    }
    for (std::size_t tile = 0; tile < load.tiles; ++tile) {
        move(2 * tile * line, load.even_bank + tile * line, line);
        move((2 * tile + 1) * line, load.odd_bank + tile * line, line);
    }
    return 2 * line * load.tiles;
}

std::size_t Chip::copy() {
    draw_waiting();
    const CopyCommand command = read_copy(registers_);
    if (command.to_display) {
        copy_to_display(command);
    } else {
        copy_to_texture(command);
    }
    return command.copy.source->size().area();
}

CopyMemory Chip::target_of(const CopyCommand& command, int rows, std::size_t row_bytes) {
    const auto [bank, offset] = memory_.ram(command.address);
    const std::size_t size = std::size_t{command.stride} * (std::max(rows, 1) - 1) + row_bytes;
    return {bank.change(offset, size, command.to_display ? Author::host : Author::efb_copy), command.stride};
}

void Chip::copy_to_texture(const CopyCommand& command) {
    const TextureLayout layout = copied_layout(command.copy, machine_.efb_size());
    const int tile_height = tile_size(layout.format).height;
    const int rows = (layout.size.height + tile_height - 1) / tile_height;
    machine_.copy_to_memory(command.copy,
                            target_of(command, rows, tile_row_bytes(layout.format, layout.size.width)));
}

void Chip::copy_to_display(const CopyCommand& command) {
    constexpr std::size_t bytes_per_pair = 4;
    const Rect source = *command.copy.source;
    const XfbRowStep step{command.row_step};
    const DisplayFrame frame{.copy = {.source = source, .filter = command.copy.filter},
                             .xfb_address = command.address,
                             .xfb_stride = command.stride,
                             .xfb_size = {source.width(), step.rows(source.height())}};
    const std::size_t row_bytes = (source.width() + 1) / 2 * bytes_per_pair;
    machine_.copy_to_xfb(frame.copy, step, target_of(command, frame.xfb_size.height, row_bytes));
    ++display_copies_;
    if (listener_) {
        pause();
        listener_(frame);
        resume();
    }
    if (command.copy.clear) {
        machine_.clear(source, *command.copy.clear);
    }
}

void Chip::clear_efb() {
    machine_.clear(machine_.efb_area(), read_clear(registers_));
}

}  // namespace rr::gx
