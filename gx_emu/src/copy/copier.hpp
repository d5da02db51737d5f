#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <retroraster/core/isa.hpp>
#include <retroraster/core/pixel_buffer.hpp>
#include <retroraster/gx/copy.hpp>
#include <retroraster/gx/texture.hpp>
#include <retroraster/raster/scheduler.hpp>

#include "copy/copy_kernels.hpp"
#include "copy/validate.hpp"
#include "pixel/efb.hpp"
#include "texture/texel_kernels.hpp"

namespace rr::gx {

/// The layout of the texture that a valid copy makes.
TextureLayout copied_layout(const TextureCopy& copy, Size efb_size);

/// Rows in the console's memory: of tiles for a texture, of pixels for an XFB. Tiles and pixels that would
/// fall past the end of `bytes` are dropped, and where rows overlap the later one wins.
struct CopyMemory {
    std::span<std::byte> bytes;
    std::size_t stride = 0;  ///< Bytes from one row to the next.
};

/// EFB rows per XFB row, in 256ths, as BP 0x4E holds it: 256 keeps the height and 128 doubles it.
struct XfbRowStep {
    int in_256ths = 256;  ///< From 1 to 511; anything else counts as the nearer of those.

    /// The rows that come of `source_rows`, at most 1024 unless the source has more.
    [[nodiscard]] int rows(int source_rows) const;
};

struct CopyJob;
class DepthSink;

/// Does a context's EFB copies. Each call validates its copy first, and none clears. Where a source
/// reaches beyond the EFB, as one in a command stream may, the edge repeats.
class Copier {
public:
    Copier(Isa isa, raster::Scheduler& scheduler);

    /// A handle to none gets a new texture. Draws that hold the old texels keep them.
    void to_texture(const Efb& efb, const TextureCopy& copy, Texture& target);
    /// Writes whole tiles, as the hardware does: they are filled up with the pixels beside the source.
    void to_memory(const Efb& efb, const TextureCopy& copy, const CopyMemory& target);
    /// Throws Error unless `target` can hold the source.
    void to_buffer(const Efb& efb, const DisplayCopy& copy, const PixelBuffer& target);
    /// Y, U, Y, V for each two pixels.
    void to_xfb(const Efb& efb, const DisplayCopy& copy, XfbRowStep step, const CopyMemory& target);
    /// `area` is within the EFB.
    void to_sink(const Efb& efb, const Rect& area, DepthSink& sink);

private:
    template <typename Band>
    void for_each_band(const CopyJob& job, int height, bool may_share, const Band& band);

    Isa isa_;
    raster::Scheduler& scheduler_;
    CopyKernels kernels_;
    TexelKernels texel_kernels_;
    std::vector<std::uint32_t> scratch_;  ///< A few rows for each thread.
};

}  // namespace rr::gx
