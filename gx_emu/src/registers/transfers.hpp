#pragma once

// The registers that name places in RAM and TMEM, which the State knows nothing of. Reading gives values
// within their ranges whatever the registers hold. Addresses in RAM are multiples of 32.

#include <cstdint>
#include <optional>

#include <retroraster/gx/copy.hpp>
#include <retroraster/gx/texture_format.hpp>

#include "registers/registers.hpp"

namespace rr::gx {

/// Where a texture unit finds its texels.
struct TextureSource {
    TextureLayout layout;  ///< Its format may be one that is_valid() refuses.
    std::uint32_t address = 0;
    bool preloaded = false;  ///< Read from the two banks of TMEM, and not from `address`.
    std::uint32_t even_bank = 0;
    std::uint32_t odd_bank = 0;
    std::uint32_t palette = 0;  ///< In TMEM: a multiple of 512, below 512 KiB.
    PaletteFormat palette_format = PaletteFormat::ia8;

    bool operator==(const TextureSource&) const = default;
};

/// The number of levels follows from the sampler's registers.
TextureSource read_texture(const Registers& registers, int unit);
/// Also writes the unit's sampler, limited to the levels that there are, so call it after encode().
/// Throws Error if the texture is too large for the hardware.
void write_texture(const TextureSource& source, const Sampler& sampler, int unit, Registers& registers);
/// The unit whose TextureSource depends on this BP register.
std::optional<int> texture_unit_of(int address);

/// What a write to bp::load_palette copies from RAM to TMEM.
struct PaletteLoad {
    std::uint32_t address = 0;
    std::uint32_t palette = 0;
    std::uint32_t size = 0;  ///< In bytes: a multiple of 32.

    bool operator==(const PaletteLoad&) const = default;
};

PaletteLoad read_palette_load(const Registers& registers);
void write_palette_load(const PaletteLoad& load, Registers& registers);

/// What a write to bp::preload copies from RAM to TMEM.
struct Preload {
    static constexpr std::uint32_t line_bytes = 32;

    std::uint32_t address = 0;
    std::uint32_t even_bank = 0;
    std::uint32_t odd_bank = 0;
    std::uint32_t tiles = 0;
    bool split = false;  ///< Tiles have two lines, as RGBA8's do, and the second goes to the odd bank.
};

Preload read_preload(const Registers& registers);

/// What a write to bp::copy does.
struct CopyCommand {
    /// Its source is always given. A depth format stands for the Z24 pixel format.
    TextureCopy copy;
    bool to_display = false;  ///< Then the format and half scale mean nothing.
    std::uint32_t address = 0;
    std::uint32_t stride = 0;  ///< Bytes from one row, of tiles or of the XFB, to the next: a multiple of 32.
    int row_step = 256;        ///< For the display: EFB rows per XFB row, in 256ths.

    bool operator==(const CopyCommand&) const = default;
};

/// What a copy would clear to.
Clear read_clear(const Registers& registers);

CopyCommand read_copy(const Registers& registers);
/// A depth copy sets the pixel format to Z24, until Change::pixels is next encoded. Throws Error if the
/// source is not within the hardware's EFB.
void write_copy(const CopyCommand& command, Registers& registers);

}  // namespace rr::gx
