// GP1, GPUSTAT and GPUREAD: all as documented in psx-spx, and none of it measured.

#include "gpu/chip.hpp"

namespace rr::psx {
namespace {

constexpr std::uint32_t chip_version = 2;

}  // namespace

void Gpu::Chip::write_gp1(std::uint32_t word) {
    record(Recording::Type::gp1, {&word, 1});
    const bool is_register_read = field<28, 2>(word) == 1;
    switch (is_register_read ? Gp1Op::read_register : field<24, 6, Gp1Op>(word)) {
    case Gp1Op::reset:
        display_ = {};
        gp0_.reset();
        break;
    case Gp1Op::reset_buffer:
        gp0_.reset_buffer();
        break;
    case Gp1Op::acknowledge_interrupt:
        gp0_.acknowledge_interrupt();
        break;
    case Gp1Op::display_off:
        display_.off = field<0, 1>(word);
        break;
    case Gp1Op::dma_direction:
        display_.dma_direction = field<0, 2>(word);
        break;
    case Gp1Op::display_start:
        display_.start = field<0, 19>(word);
        break;
    case Gp1Op::horizontal_range:
        display_.horizontal_range = field<0, 24>(word);
        break;
    case Gp1Op::vertical_range:
        display_.vertical_range = field<0, 20>(word);
        break;
    case Gp1Op::display_mode:
        display_.mode = field<0, 8>(word);
        display_.odd_field = display_.odd_field && display_.interlaced();
        break;
    case Gp1Op::read_register:
        latch_register(field<0, 4>(word));
        break;
    default:
        break;
    }
    gp0_.set_displayed_rows(display_.displayed_rows());
}

void Gpu::Chip::latch_register(std::uint32_t index) {
    const DrawRegisters& registers = gp0_.registers();
    const auto latch_20_bits = [&](std::uint32_t value) { latch_ = (latch_ & 0xFFF00000) | value; };
    switch (index) {
    case 2:
        latch_20_bits(registers.texture_window);
        break;
    case 3:
        latch_20_bits(registers.area_top_left);
        break;
    case 4:
        latch_20_bits(registers.area_bottom_right);
        break;
    case 5:
        latch_ = registers.drawing_offset;
        break;
    case 7:
        latch_ = chip_version;
        break;
    case 8:
        latch_ = 0;
        break;
    default:
        break;
    }
}

std::uint32_t Gpu::Chip::read() {
    record(Recording::Type::discard_read, std::array{std::uint32_t{1}});
    latch_ = gp0_.read().value_or(latch_);
    return latch_;
}

std::uint32_t Gpu::Chip::status() const {
    const DrawRegisters& draw = gp0_.registers();
    const std::uint32_t mode = display_.mode;
    const bool has_pixels = gp0_.download().active();
    const bool takes_block = !gp0_.awaits_vertices();
    const std::array<bool, 4> data_request{false, true, takes_block, has_pixels};
    return place<0, 11>(draw.mode.raw) | place<11, 2>(draw.mask_setting) |
           place<13, 1>(!display_.interlaced() || display_.odd_field) | place<14, 1>(bit<7>(mode)) |
           place<15, 1>(bit<11>(draw.mode.raw)) | place<16, 1>(bit<6>(mode)) | place<17, 6>(mode) |
           place<23, 1>(display_.off) | place<24, 1>(gp0_.interrupt()) |
           place<25, 1>(data_request[display_.dma_direction]) |
           place<26, 1>(gp0_.between_commands() && !has_pixels) | place<27, 1>(has_pixels) |
           place<28, 1>(takes_block) | place<29, 2>(display_.dma_direction) |
           place<31, 1>(display_.displayed_rows() == SkippedRows::odd);
}

void Gpu::Chip::vsync() {
    record(Recording::Type::vsync);
    gp0_.queue().flush();
    display_.odd_field = display_.interlaced() && !display_.odd_field;
    gp0_.set_displayed_rows(display_.displayed_rows());
}

void Gpu::Chip::start_recording() {
    recording_.emplace();
    record(Recording::Type::gpu_version, std::array{chip_version});
    for (const std::uint32_t word :
         {command_word(Gp1Op::reset), command_word(Gp1Op::display_off, display_.off),
          command_word(Gp1Op::dma_direction, display_.dma_direction),
          command_word(Gp1Op::display_start, display_.start),
          command_word(Gp1Op::horizontal_range, display_.horizontal_range),
          command_word(Gp1Op::vertical_range, display_.vertical_range),
          command_word(Gp1Op::display_mode, display_.mode)}) {
        record(Recording::Type::gp1, {&word, 1});
    }
    if (display_.odd_field) {
        record(Recording::Type::vsync);
    }
    record(Recording::Type::gp0, gp0_.words_for_state());
    if (const Transfer& download = gp0_.download(); download.active()) {
        record(Recording::Type::discard_read, std::array{static_cast<std::uint32_t>(download.words_done())});
    }
    record(Recording::Type::gp0, gp0_.words_for_unfinished_command());
    record(Recording::Type::trace_begin);
}

}  // namespace rr::psx
