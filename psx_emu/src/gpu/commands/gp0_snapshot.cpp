// The port's state as commands, so that a recording can start at any moment.

#include "gpu/commands/gp0.hpp"

namespace rr::psx {
namespace {

using Words = std::vector<std::uint32_t>;

void append_transfer_header(Words& words, Gp0Op opcode, const Rect& area) {
    const auto header = transfer_header(opcode, area);
    words.insert(words.end(), header.begin(), header.end());
}

/// An upload of what `area` holds now, cut short after `count` words.
void append_upload(Words& words, ImageView<const Pixel> vram, const Rect& area, std::size_t count) {
    append_transfer_header(words, Gp0Op::upload, area);
    Transfer reader(area);
    for (std::size_t i = 0; i < count; ++i) {
        words.push_back(reader.read(vram));
    }
}

/// The cached palette may no longer be anywhere in VRAM. This puts it back, and loads it with an empty
/// sprite.
void append_palette_load(Words& words, const PaletteCache& palettes) {
    const PaletteName name = palettes.name();
    if (name.size == 0) {
        return;
    }
    append_transfer_header(words, Gp0Op::upload, name.area());
    for (std::size_t i = 0; i < name.size; i += 2) {
        words.push_back(pack_pair(palettes.colors()[i], palettes.colors()[i + 1]));
    }
    const TextureDepth depth = name.size == 16 ? TextureDepth::bits4 : TextureDepth::bits8;
    words.insert(words.end(), {command_word(Gp0Op::draw_mode, place<7, 2>(depth)),
                               command_word(Gp0Op::textured_rectangle), 0, pack_pair(0, name.clut), 0});
}

}  // namespace

Words Gp0::words_for_state() {
    constexpr Rect all = Rect::at({}, vram_size);
    Words words;
    words.reserve(vram_size.area() / 2);
    append_palette_load(words, queue_.palettes());
    append_upload(words, queue_.vram_to_read(all), all, vram_size.area() / 2);
    const auto settings = registers_.words();
    words.insert(words.end(), settings.begin(), settings.end());
    if (interrupt_) {
        words.push_back(command_word(Gp0Op::interrupt));
    }
    if (download_.active()) {
        append_transfer_header(words, Gp0Op::download, download_.area());
    }
    return words;
}

Words Gp0::words_for_unfinished_command() {
    Words words;
    if (upload_.active()) {
        // Writing the same pixels again changes nothing, whatever the mask settings.
        append_upload(words, queue_.vram_to_read(upload_.area()), upload_.area(), upload_.words_done());
    } else if (polyline_may_end_) {
        // Only a polyline that has had a segment can end, so it is given one that is too long to be drawn.
        words = {pending_[0], pending_[1] ^ pack_pair(1024, 0)};
        if (DrawCommand{pending_[0]}.shaded()) {
            words.push_back(pending_[0]);
        }
        words.push_back(pending_[1]);
    } else {
        words.assign(pending_.begin(), pending_.begin() + static_cast<std::ptrdiff_t>(pending_size_));
    }
    return words;
}

}  // namespace rr::psx
