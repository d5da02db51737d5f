#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <retroraster/gx/copy.hpp>

#include "copy/copy_kernels.hpp"
#include "pixel/efb.hpp"
#include "texture/texel_kernels.hpp"

namespace rr::gx {

/// What a valid copy reads, and how wide the rows are that it makes.
struct CopyJob {
    const Efb& efb;
    Rect source;
    int width = 0;  ///< It may reach past the source, to the end of a tile.
    CopyFormat format = CopyFormat::rgba8;
    bool half_scale = false;
    CopyFilter filter;
    bool raw_depth = false;  ///< The "colours" are the depths as they are stored.
};

/// One thread's view of a copy's rows. Steps that would change nothing are skipped, so a plain copy touches
/// each pixel once here.
class CopyRows {
public:
    /// `scratch` has scratch_words(). It is quicker if aligned for vectors.
    CopyRows(const CopyJob& job, const CopyKernels& kernels, const TexelKernels& texel_kernels,
             std::uint32_t* scratch);

    static std::size_t scratch_words(const CopyJob& job);

    /// Row `y` in the forms that it goes through: as colours, or Y, U and V; as codes of the copy's texture
    /// format; and as the colours that those decode to. The last two rows asked for stay valid.
    const std::uint32_t* colors(int y);
    const std::uint32_t* codes(int y);
    const std::uint32_t* texels(int y);
    /// Where a gray texture's channels are in what texels() gives.
    [[nodiscard]] GrayChannels gray_channels() const;

    /// A row for the caller's own use.
    [[nodiscard]] std::uint32_t* spare_row() const { return row_of(Slot::spare); }

private:
    enum Slot : std::uint8_t { pairs = 0, filtered = 4, results = 6, spare = 8, count };

    [[nodiscard]] std::uint32_t* row_of(int slot) const;
    [[nodiscard]] std::uint32_t* result() const { return row_of(Slot::results + turn_); }
    const std::uint32_t* efb_row(int y);
    const std::uint32_t* filtered_row(int y, std::uint32_t* out);

    const CopyJob& job_;
    const CopyKernels& kernels_;
    const TexelKernels& texel_kernels_;
    std::uint32_t* scratch_;
    int source_width_;
    Point origin_;  ///< The source's, or a nearer one that reads the same pixels.
    RowWeights weights_;
    std::array<int, 2> pair_tops_{-1, -1};  ///< The EFB is read two rows at a time, and two pairs are kept.
    int last_pair_ = 0;
    int turn_ = 0;
};

}  // namespace rr::gx
