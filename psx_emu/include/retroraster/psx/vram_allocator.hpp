#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <retroraster/core/image.hpp>
#include <retroraster/psx/vram.hpp>
#include <retroraster/psx/vram_texture.hpp>

namespace rr::psx {

class Gpu;

/// A texture to find room for.
struct TextureRequest {
    Size size{};  ///< In texels, from 1x1 to 256x256.
    TextureDepth depth = TextureDepth::bits15;
    /// How many palettes come with it: 0 to share another's by setting `page.clut`. Unused at 15 bits.
    int palettes = 1;
    /// Place it so that VramTexture::window() can repeat it. Each side must be a power of two, at least 8.
    bool repeatable = false;
};

/// Choices for VramAllocator::upload().
struct UploadOptions {
    bool repeatable = false;  ///< As in TextureRequest.
};

/// Finds room in VRAM for frame buffers, textures and palettes. It fills VRAM from the left, which keeps
/// whole pages free on the right; for the tightest fit, ask for the largest things first. The same calls
/// always give the same places. A call that throws Error, as when there is no room, changes nothing.
class VramAllocator {
public:
    VramAllocator();

    /// Takes an area of your own choosing. It must be in VRAM and free.
    void reserve(const Rect& area);
    /// The left edge is a multiple of 16, as Fill needs. Up to 256 rows stay within one row of pages, so two
    /// buffers of 320x240 in empty VRAM lie at (0, 0) and (0, 256), and can be read as textures.
    Rect allocate_frame_buffer(Size size);
    /// Room for the texels, all within one page's reach, and for the palettes. Nothing is written.
    VramTexture allocate_texture(const TextureRequest& request);
    /// `count` palettes for 4- or 8-bit texels, one to a row. The origin is a value for TexturePage::clut.
    Rect allocate_palettes(TextureDepth depth, int count = 1);

    /// Gives back an area, exactly as it was reserved or allocated.
    void free(const Rect& area);
    /// Gives back a texture and the palettes that came with it.
    void free(const VramTexture& texture);

    /// How many words nothing has taken.
    [[nodiscard]] std::size_t free_words() const;

    // Each of these allocates a texture and fills it through Gpu::upload(), which obeys the mask settings.

    /// One index a texel. The depth is 4 bits for a `palette` of up to 16 entries, else 8.
    VramTexture upload(Gpu& gpu, ImageView<const std::uint8_t> indices, std::span<const Pixel> palette,
                       UploadOptions options = {});
    /// The same with several palettes, one to a row; VramTexture::with_palette() chooses among them.
    VramTexture upload(Gpu& gpu, ImageView<const std::uint8_t> indices, ImageView<const Pixel> palettes,
                       UploadOptions options = {});
    /// 15-bit texels.
    VramTexture upload(Gpu& gpu, ImageView<const Pixel> texels, UploadOptions options = {});
    /// Colours, reduced to 15 bits by to_texel().
    VramTexture upload(Gpu& gpu, ImageView<const Rgba8> colors, UploadOptions options = {});
    /// Texels that are packed already. `words` must be of size_in_words(), and `palettes` have a row for each
    /// one requested; short rows are padded with transparent entries.
    VramTexture upload(Gpu& gpu, const TextureRequest& request, ImageView<const Pixel> words,
                       ImageView<const Pixel> palettes);

private:
    /// One bit for each word of a row of VRAM.
    using Columns = std::bitset<vram_size.width>;
    struct Placement;

    [[nodiscard]] std::optional<Point> find(const Placement& placement) const;
    Rect allocate(const Placement& placement);
    void take(const Rect& area);
    void flip(const Rect& area);
    void require_taken(const Rect& area) const;

    std::vector<Columns> free_rows_;
    std::vector<Rect> taken_;
};

}  // namespace rr::psx
