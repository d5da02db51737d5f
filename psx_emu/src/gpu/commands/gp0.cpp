// Framing, registers and transfers.

#include "gpu/commands/gp0.hpp"

#include <utility>

#include "gpu/commands/framing.hpp"

namespace rr::psx {
namespace {

/// Documented: only these bits count, and only in the first word of a third or later vertex.
constexpr bool ends_polyline(std::uint32_t word) {
    return (word & 0xF000F000) == 0x50005000;
}

}  // namespace

Gp0::Gp0(const Execution& execution) : queue_(execution) {
    reset();
}

void Gp0::write(std::span<const std::uint32_t> words) {
    while (!words.empty()) {
        std::size_t used = length_of(words.front());
        if (upload_.active()) {
            used = continue_upload(words);
        } else if (pending_size_ == 0 && used <= words.size()) {
            used = execute(words);
        } else {
            collect(words.front());
            used = 1;
        }
        words = words.subspan(used);
    }
}

void Gp0::collect(std::uint32_t word) {
    if (std::exchange(polyline_may_end_, false) && ends_polyline(word)) {
        pending_size_ = 0;
        return;
    }
    pending_[pending_size_++] = word;
    if (pending_size_ == length_of(pending_[0])) {
        pending_size_ = 0;
        execute(std::span(pending_).first(length_of(pending_[0])));
    }
}

inline std::size_t Gp0::execute(std::span<const std::uint32_t> commands) {
    const std::uint32_t* const words = commands.data();
    const std::size_t length = length_of(words[0]);
    switch (family_of(words[0])) {
    case Family::polygon:
        return draw_polygons(commands);
    case Family::line:
        draw_line(words);
        break;
    case Family::rectangle:
        return draw_rectangles(commands);
    case Family::copy:
        copy(words);
        break;
    case Family::upload:
        upload_ = Transfer(transfer_area(words[1], words[2]));
        break;
    case Family::download:
        download_ = Transfer(transfer_area(words[1], words[2]));
        break;
    case Family::setting:
        set_register(words[0]);
        break;
    case Family::misc:
        execute_misc(words);
        break;
    }
    return length;
}

void Gp0::execute_misc(const std::uint32_t* words) {
    switch (opcode_of(words[0])) {
    case Gp0Op::clear_cache:
        queue_.invalidate_palette();
        break;
    case Gp0Op::fill:
        fill(words);
        break;
    case Gp0Op::interrupt:
        interrupt_ = true;
        break;
    default:
        break;
    }
}

void Gp0::set_register(std::uint32_t word) {
    switch (opcode_of(word)) {
    case Gp0Op::draw_mode:
        registers_.mode = {field<0, 14>(word)};
        apply_interlace();
        break;
    case Gp0Op::texture_window:
        registers_.texture_window = field<0, 20>(word);
        queue_.set_window(texel_window(word));
        break;
    case Gp0Op::area_top_left:
        registers_.area_top_left = field<0, 20>(word);
        queue_.set_drawing_area(registers_.area());
        break;
    case Gp0Op::area_bottom_right:
        registers_.area_bottom_right = field<0, 20>(word);
        queue_.set_drawing_area(registers_.area());
        break;
    case Gp0Op::drawing_offset:
        registers_.drawing_offset = field<0, 22>(word);
        queue_.set_offset(registers_.offset());
        break;
    case Gp0Op::mask_setting:
        registers_.mask_setting = field<0, 2>(word);
        break;
    default:
        break;
    }
}

template <typename Write>
void Gp0::write_watching(const Transfer& transfer, const Write& write) {
    const ImageView<Pixel> vram = queue_.vram_to_write(transfer.area());
    const std::optional<Point>& pixel = queue_.watch().pixel();
    const bool in_reach = pixel && !queue_.targets().separate() && transfer.has_yet_to_reach(*pixel);
    const Pixel before = in_reach ? vram(pixel->x, pixel->y) : 0;
    write(vram);
    if (in_reach && !transfer.has_yet_to_reach(*pixel)) {
        const bool is_protected = registers_.mask().check && (before & mask_bit) != 0;
        queue_.watch().note({is_protected ? PixelFate::mask_bit : PixelFate::written}, before,
                            vram(pixel->x, pixel->y));
    }
}

void Gp0::copy(const std::uint32_t* words) {
    const Rect source = transfer_area(words[1], words[3]);
    Transfer destination(transfer_area(words[2], words[3]));
    queue_.vram_to_read(source);
    write_watching(destination, [&](ImageView<Pixel> vram) {
        copy_within(vram, source, destination.area().origin(), registers_.mask());
        destination = {};
    });
}

std::size_t Gp0::continue_upload(std::span<const std::uint32_t> words) {
    std::size_t used = 0;
    write_watching(upload_,
                   [&](ImageView<Pixel> vram) { used = upload_.write(vram, words, registers_.mask()); });
    return used;
}

void Gp0::set_target(std::optional<Size> size) {
    queue_.set_target(size);
    apply_interlace();
    if (size) {
        queue_.set_offset({});
    } else {
        set_area_and_offset(registers_.area(), registers_.offset());
    }
}

void Gp0::set_area_and_offset(const Rect& area, Point offset) {
    queue_.set_drawing_area(area);
    queue_.set_offset(offset);
}

std::optional<std::uint32_t> Gp0::read() {
    if (!download_.active()) {
        return std::nullopt;
    }
    return download_.read(queue_.vram_to_read(download_.area()));
}

void Gp0::reset_buffer() {
    pending_size_ = 0;
    polyline_may_end_ = false;
    upload_ = {};
    download_ = {};
    queue_.invalidate_palette();
}

void Gp0::reset() {
    reset_buffer();
    interrupt_ = false;
    for (const Gp0Op setting : {Gp0Op::draw_mode, Gp0Op::texture_window, Gp0Op::area_top_left,
                                Gp0Op::area_bottom_right, Gp0Op::drawing_offset, Gp0Op::mask_setting}) {
        set_register(command_word(setting));
    }
}

void Gp0::set_displayed_rows(SkippedRows rows) {
    displayed_rows_ = rows;
    apply_interlace();
}

void Gp0::apply_interlace() {
    const bool draws_every_row = registers_.mode.draws_to_display() || queue_.targets().separate();
    queue_.set_skipped_rows(draws_every_row ? SkippedRows::none : displayed_rows_);
}

bool Gp0::awaits_vertices() const {
    const Family family = family_of(pending_[0]);
    return pending_size_ > 0 && (family == Family::polygon || family == Family::line);
}

}  // namespace rr::psx
