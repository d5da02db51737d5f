#include "copy/copy_rows.hpp"

#include <algorithm>
#include <span>

namespace rr::gx {
namespace {

/// Squares are read whole, so a row of the EFB can start this much early.
constexpr int row_margin = Efb::square_side;

/// Measured: BT.601 at video levels, rounded to nearest.
constexpr ColorMix to_yuv{{
    {66, 129, 25, 16 * 256 + 128},
    {-38, -74, 112, 128 * 256 + 128},
    {112, -94, -18, 128 * 256 + 128},
}};

using GammaTable = std::array<std::uint8_t, 256>;

/// Measured: `255 * (v / 255)^(10 / tenths)`, rounded to nearest. Comparing whole powers needs no pow(),
/// whose last bit differs between libraries.
constexpr GammaTable gamma_table(int tenths) {
    const auto power = [](double level, int exponent) {
        double product = 1;
        for (int i = 0; i < exponent; ++i) {
            product *= level / 255;
        }
        return product;
    };
    GammaTable table{};
    std::uint8_t level = 0;
    for (int v = 0; v < 256; ++v) {
        while (power(level + 0.5, tenths) < power(v, 10)) {
            ++level;
        }
        table[v] = level;
    }
    return table;
}

/// Plain loads, since gathers from a table of bytes are slower.
void apply_gamma(Gamma gamma, const std::uint32_t* in, int width, std::uint32_t* out) {
    static constexpr std::array tables{gamma_table(17), gamma_table(22)};
    const GammaTable& table = tables[gamma == Gamma::gamma_1_7 ? 0 : 1];
    for (int x = 0; x < width; ++x) {
        const std::uint32_t color = in[x];
        const auto raised = [&](int shift) { return std::uint32_t{table[(color >> shift) & 0xFF]} << shift; };
        out[x] = raised(0) | raised(8) | raised(16) | (color & 0xFF000000);
    }
}

/// Without multisampling, all the samples of a row are the same pixel.
RowWeights row_weights(const CopyFilter& filter) {
    const auto& w = filter.weights;
    return {w[0] + w[1], w[2] + w[3] + w[4], w[5] + w[6]};
}

int source_width(const CopyJob& job) {
    return job.half_scale ? 2 * job.width : job.width;
}

EfbPlane plane_read_by(const CopyJob& job) {
    if (job.raw_depth) {
        return EfbPlane::depth;
    }
    return is_depth(job.format) ? EfbPlane::depth_as_color : EfbPlane::color;
}

std::size_t slot_words(int source_width) {
    return row_margin + padded_row(source_width);
}

}  // namespace

CopyRows::CopyRows(const CopyJob& job, const CopyKernels& kernels, const TexelKernels& texel_kernels,
                   std::uint32_t* scratch)
    : job_(job),
      kernels_(kernels),
      texel_kernels_(texel_kernels),
      scratch_(scratch),
      source_width_(source_width(job)),
      origin_{std::clamp(job.source.left, 1 - source_width_, job.efb.size().width - 1),
              std::clamp(job.source.top, -2 * max_texture_side, job.efb.size().height)},
      weights_(row_weights(job.filter)) {}

std::size_t CopyRows::scratch_words(const CopyJob& job) {
    return Slot::count * slot_words(source_width(job));
}

std::uint32_t* CopyRows::row_of(int slot) const {
    return scratch_ + slot * slot_words(source_width_) + row_margin;
}

/// `y` counts from the top of the source. Rows of the last two pairs asked for stay valid.
const std::uint32_t* CopyRows::efb_row(int y) {
    const int efb_y = std::clamp(origin_.y + y, 0, job_.efb.size().height - 1);
    const int top = efb_y & ~1;
    if (pair_tops_[last_pair_] != top) {
        last_pair_ ^= 1;
    }
    const std::array pair{row_of(Slot::pairs + 2 * last_pair_), row_of(Slot::pairs + 2 * last_pair_ + 1)};
    if (pair_tops_[last_pair_] != top) {
        pair_tops_[last_pair_] = top;
        const int left = std::max(origin_.x, 0);
        const int right = std::min(origin_.x + source_width_, job_.efb.size().width);
        const int start = (left & -Efb::square_side) - origin_.x;
        kernels_.read_pair(job_.efb, plane_read_by(job_), left, right, top, pair[0] + start, pair[1] + start);
        for (std::uint32_t* row : pair) {
            const std::span inside(row + (left - origin_.x), row + (right - origin_.x));
            std::fill(row, inside.data(), inside.front());
            std::fill(inside.data() + inside.size(), row + source_width_, inside.back());
        }
    }
    return pair[efb_y & 1];
}

/// The result is in `out` unless there is nothing to do.
const std::uint32_t* CopyRows::filtered_row(int y, std::uint32_t* out) {
    const CopyFilter& filter = job_.filter;
    const std::uint32_t* row = out;
    if (weights_ == RowWeights{0, 64, 0}) {
        row = efb_row(y);
    } else {
        const int above = filter.clamp_top && y == 0 ? y : y - 1;
        const int below = filter.clamp_bottom && y == job_.source.height() - 1 ? y : y + 1;
        kernels_.blend_rows(weights_, {efb_row(above), efb_row(y), efb_row(below)}, source_width_, out);
    }
    if (filter.gamma != Gamma::none) {
        apply_gamma(filter.gamma, row, source_width_, out);
        row = out;
    }
    return row;
}

const std::uint32_t* CopyRows::colors(int y) {
    turn_ ^= 1;
    const std::uint32_t* row = result();
    if (job_.half_scale) {
        // Guessed: the filter and gamma come before the halving.
        const std::uint32_t* upper = filtered_row(2 * y, row_of(Slot::filtered));
        const std::uint32_t* lower = filtered_row(2 * y + 1, row_of(Slot::filtered + 1));
        kernels_.halve(upper, lower, job_.width, result());
    } else {
        row = filtered_row(y, result());
    }
    if (is_intensity(job_.format)) {
        texel_kernels_.mix(to_yuv, row, job_.width, result());
        row = result();
    }
    return row;
}

const std::uint32_t* CopyRows::codes(int y) {
    const std::uint32_t* row = colors(y);
    const TextureFormat format = texture_format_of(job_.format);
    if (format == TextureFormat::rgba8) {
        return row;
    }
    if (packing_of(job_.format) >= packing_of(CopyFormat::a8)) {
        kernels_.select(gray_channels(), row, job_.width, result());
        row = result();
    }
    texel_kernels_.pack(format, Rounding::truncate, row, job_.width, result());
    return result();
}

const std::uint32_t* CopyRows::texels(int y) {
    using enum TextureFormat;
    const TextureFormat format = texture_format_of(job_.format);
    if (format == rgba8 || format == i8 || format == ia8) {
        return colors(y);
    }
    const std::uint32_t* row = codes(y);
    texel_kernels_.unpack(format, row, job_.width, result());
    return result();
}

GrayChannels CopyRows::gray_channels() const {
    if (const int beyond = packing_of(job_.format) - packing_of(CopyFormat::a8); beyond >= 0) {
        // For a8, r8, g8, b8, rg8 and gb8.
        static constexpr std::array<GrayChannels, 6> channels{
            {{3, 3}, {0, 0}, {1, 1}, {2, 2}, {0, 1}, {1, 2}}};
        return channels[beyond];
    }
    return {0, texture_format_of(job_.format) == TextureFormat::i8 ? 0 : 3};
}

}  // namespace rr::gx
