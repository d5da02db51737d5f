#include "texture/cmpr.hpp"

#include <algorithm>
#include <limits>
#include <span>
#include <utility>

#include <retroraster/core/bits.hpp>
#include <retroraster/gx/texture_format.hpp>

#include "texture/rows.hpp"

namespace rr::gx {
namespace {

constexpr int block_bytes = 8;
constexpr int block_texels = cmpr_block_side * cmpr_block_side;

/// Red, green and blue.
using Triple = std::array<int, 3>;
constexpr Triple end_bits{5, 6, 5};

/// Where the block at texel (x, y) is in its level.
std::size_t block_offset(int width, int x, int y) {
    return y / 8 * tile_row_bytes(TextureFormat::cmpr, width) +
           static_cast<std::size_t>(x / 8 * 4 + y / 4 % 2 * 2 + x / 4 % 2) * block_bytes;
}

/// A block's two colours, with channels of end_bits. Their order picks between four opaque colours, and three
/// with a transparent one.
struct Ends {
    Triple first;
    Triple second;

    [[nodiscard]] bool has_four_colors() const { return first > second; }
};

/// Unlike in S3TC the blends are by eighths, and the transparent colour is the mean, not black (Dolphin's
/// choice, which it gives as the hardware's).
std::array<Rgba8, 4> colors_of(const Ends& ends) {
    const auto blend = [&](int eighths, std::uint8_t alpha) {
        const auto channel = [&](int c) {
            const auto widened = [&](int v) { return v << (8 - end_bits[c]) | v >> (2 * end_bits[c] - 8); };
            return static_cast<std::uint8_t>(
                (widened(ends.first[c]) * (8 - eighths) + widened(ends.second[c]) * eighths) >> 3);
        };
        return Rgba8{channel(0), channel(1), channel(2), alpha};
    };
    if (ends.has_four_colors()) {
        return {blend(0, 255), blend(8, 255), blend(3, 255), blend(5, 255)};
    }
    return {blend(0, 255), blend(8, 255), blend(4, 255), blend(4, 0)};
}

Triple read_end(const std::byte* bytes) {
    const auto code =
        std::to_integer<std::uint32_t>(bytes[0]) << 8 | std::to_integer<std::uint32_t>(bytes[1]);
    return {field<11, 5, int>(code), field<5, 6, int>(code), field<0, 5, int>(code)};
}

void write_end(const Triple& end, std::byte* bytes) {
    const std::uint32_t code = place<11, 5>(end[0]) | place<5, 6>(end[1]) | place<0, 5>(end[2]);
    bytes[0] = static_cast<std::byte>(code >> 8);
    bytes[1] = static_cast<std::byte>(code);
}

bool is_transparent(Rgba8 texel) {
    return texel.a < 128;
}

Triple triple(Rgba8 color) {
    return {color.r, color.g, color.b};
}

/// Up to a block's texels, an array to a channel, so that the compiler does several at once. Floats hold
/// their squared errors exactly.
class BlockTexels {
public:
    using PerTexel = std::array<int, block_texels>;

    explicit BlockTexels(std::span<const Triple> texels) {
        for (std::size_t i = 0; i < texels.size(); ++i) {
            for (std::size_t c = 0; c < 3; ++c) {
                channels_[c][i] = static_cast<float>(texels[i][c]);
            }
            counted_[i] = -1;
        }
    }

    /// For each texel, its error times four plus its index, for the nearest of a block's opaque colours.
    [[nodiscard]] PerTexel choices(const std::array<Rgba8, 4>& colors) const {
        std::array<float, block_texels> best;
        best.fill(std::numeric_limits<float>::max());
        for (int index = 0; index < (colors[3].a == 0 ? 3 : 4); ++index) {
            const Rgba8 color = colors[index];
            for (std::size_t i = 0; i < block_texels; ++i) {
                const float red = channels_[0][i] - static_cast<float>(color.r);
                const float green = channels_[1][i] - static_cast<float>(color.g);
                const float blue = channels_[2][i] - static_cast<float>(color.b);
                const float choice =
                    4 * (red * red + green * green + blue * blue) + static_cast<float>(index);
                best[i] = choice < best[i] ? choice : best[i];
            }
        }
        PerTexel whole;
        for (std::size_t i = 0; i < block_texels; ++i) {
            whole[i] = static_cast<int>(best[i]) & counted_[i];
        }
        return whole;
    }

private:
    std::array<std::array<float, block_texels>, 3> channels_{};
    PerTexel counted_{};  ///< All ones for each texel that there is.
};

/// Finds the ends with the least squared error. It starts from the texels furthest apart along their
/// principal axis, fits by least squares, and then tries single steps, which finds blends that rounding hid.
class EndSearch {
public:
    EndSearch(std::span<const Triple> texels, bool four_colors)
        : texels_(texels), planes_(texels), four_colors_(four_colors) {
        try_extremes();
        while (try_least_squares()) {
        }
        for (int round = 0; round < 4 && error_ > 0 && try_steps(); ++round) {
        }
    }

    [[nodiscard]] const Ends& ends() const { return ends_; }
    [[nodiscard]] int error() const { return error_; }

private:
    /// Keeps `ends` if they are better.
    bool try_ends(Ends ends) {
        if (ends.has_four_colors() != four_colors_) {
            std::swap(ends.first, ends.second);
        }
        int error = 0;
        for (const int choice : planes_.choices(colors_of(ends))) {
            error += choice >> 2;
        }
        if (error >= error_) {
            return false;
        }
        ends_ = ends;
        error_ = error;
        return true;
    }

    /// The nearest end to `color / divisor`.
    static Triple narrowed(const Triple& color, int divisor) {
        Triple end;
        for (int c = 0; c < 3; ++c) {
            const int most = (1 << end_bits[c]) - 1;
            const std::int64_t whole = std::int64_t{255} * divisor;
            end[c] =
                std::clamp(static_cast<int>((std::int64_t{color[c]} * most + whole / 2) / whole), 0, most);
        }
        return end;
    }

    using Axis = std::array<double, 3>;

    static double dot(const Axis& axis, const auto& other) {
        return axis[0] * other[0] + axis[1] * other[1] + axis[2] * other[2];
    }

    /// By power iteration, from the channel that varies most. It is not normalised.
    [[nodiscard]] Axis principal_axis() const {
        Axis sum{};
        std::array<Axis, 3> covariance{};
        for (const Triple& texel : texels_) {
            for (int i = 0; i < 9; ++i) {
                covariance[i / 3][i % 3] += static_cast<double>(texels_.size()) * texel[i / 3] * texel[i % 3];
            }
            sum = {sum[0] + texel[0], sum[1] + texel[1], sum[2] + texel[2]};
        }
        int widest = 0;
        for (int row = 0; row < 3; ++row) {
            for (int column = 0; column < 3; ++column) {
                covariance[row][column] -= sum[row] * sum[column];
            }
            widest = covariance[row][row] > covariance[widest][widest] ? row : widest;
        }
        Axis axis = covariance[widest];
        for (int round = 0; round < 4; ++round) {
            axis = {dot(covariance[0], axis), dot(covariance[1], axis), dot(covariance[2], axis)};
        }
        return axis;
    }

    void try_extremes() {
        const Axis axis = principal_axis();
        const auto [low, high] =
            std::ranges::minmax(texels_, {}, [&](const Triple& texel) { return dot(axis, texel); });
        try_ends({narrowed(low, 1), narrowed(high, 1)});
    }

    /// The best ends if every texel keeps its blend.
    bool try_least_squares() {
        const BlockTexels::PerTexel choices = planes_.choices(colors_of(ends_));
        const std::array<int, 4> eighths{0, 8, ends_.has_four_colors() ? 3 : 4, 5};
        int aa = 0;
        int ab = 0;
        int bb = 0;
        Triple a_sum{};
        Triple b_sum{};
        for (std::size_t i = 0; i < texels_.size(); ++i) {
            const Triple& texel = texels_[i];
            const int b = eighths[choices[i] & 3];
            const int a = 8 - b;
            aa += a * a;
            ab += a * b;
            bb += b * b;
            for (int c = 0; c < 3; ++c) {
                a_sum[c] += 8 * a * texel[c];
                b_sum[c] += 8 * b * texel[c];
            }
        }
        const int determinant = aa * bb - ab * ab;
        Triple first;
        Triple second;
        for (int c = 0; c < 3; ++c) {
            first[c] = a_sum[c] * bb - b_sum[c] * ab;
            second[c] = b_sum[c] * aa - a_sum[c] * ab;
        }
        return determinant != 0 && try_ends({narrowed(first, determinant), narrowed(second, determinant)});
    }

    bool try_steps() {
        static constexpr std::array<std::pair<int, int>, 6> steps{
            {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, -1}, {-1, 1}}};
        bool better = false;
        for (int c = 0; c < 3; ++c) {
            for (const auto& [first_step, second_step] : steps) {
                Ends moved = ends_;
                moved.first[c] = std::clamp(moved.first[c] + first_step, 0, (1 << end_bits[c]) - 1);
                moved.second[c] = std::clamp(moved.second[c] + second_step, 0, (1 << end_bits[c]) - 1);
                better |= try_ends(moved);
            }
        }
        return better;
    }

    std::span<const Triple> texels_;
    BlockTexels planes_;
    bool four_colors_;
    Ends ends_{};
    int error_ = std::numeric_limits<int>::max();
};

using Block = std::array<Rgba8, block_texels>;

Ends best_ends(const Block& block) {
    std::array<Triple, block_texels> texels;
    std::size_t opaque = 0;
    for (const Rgba8 texel : block) {
        if (!is_transparent(texel)) {
            texels[opaque++] = triple(texel);
        }
    }
    if (opaque == 0) {
        // Filtering lets the colour of transparent texels show, so it is kept as well as it can be.
        std::ranges::transform(block, texels.begin(), triple);
        return EndSearch(texels, false).ends();
    }
    const EndSearch three({texels.data(), opaque}, false);
    if (opaque < block_texels || three.error() == 0) {
        return three.ends();
    }
    const EndSearch four(texels, true);
    return four.error() < three.error() ? four.ends() : three.ends();
}

void encode_block(const Block& block, std::byte* bytes) {
    const Ends ends = best_ends(block);
    std::array<Triple, block_texels> texels;
    std::ranges::transform(block, texels.begin(), triple);
    const BlockTexels::PerTexel choices = BlockTexels(texels).choices(colors_of(ends));
    write_end(ends.first, bytes);
    write_end(ends.second, bytes + 2);
    for (int y = 0; y < cmpr_block_side; ++y) {
        int indices = 0;
        for (int x = 0; x < cmpr_block_side; ++x) {
            const int i = y * cmpr_block_side + x;
            indices = indices << 2 | (is_transparent(block[i]) ? 3 : choices[i] & 3);
        }
        bytes[4 + y] = static_cast<std::byte>(indices);
    }
}

}  // namespace

void decode_cmpr_rows(const std::byte* level, int width, int y, std::uint32_t* colors, std::size_t pitch) {
    const std::byte* first_block = level + block_offset(width, 0, y);
    for (int x = 0; x < width; x += cmpr_block_side) {
        const std::byte* block = first_block + block_offset(width, x, 0);
        const std::array<Rgba8, 4> choices = colors_of({read_end(block), read_end(block + 2)});
        for (int row = 0; row < cmpr_block_side; ++row) {
            const auto indices = std::to_integer<unsigned>(block[4 + row]);
            for (int column = 0; column < cmpr_block_side; ++column) {
                colors[row * pitch + x + column] = to_word(choices[indices >> (6 - 2 * column) & 3]);
            }
        }
    }
}

void encode_cmpr(ImageView<const Rgba8> image, std::byte* level) {
    std::fill_n(level, encoded_size(TextureFormat::cmpr, image.size()), std::byte{});
    for (int y = 0; y < image.height(); y += cmpr_block_side) {
        for (int x = 0; x < image.width(); x += cmpr_block_side) {
            // A block that the image ends in repeats what it has, which weighs those texels about evenly.
            const auto part = image.crop(Rect::at({x, y}, {cmpr_block_side, cmpr_block_side}));
            Block block;
            for (int i = 0; i < block_texels; ++i) {
                block[i] = part(i % cmpr_block_side % part.width(), i / cmpr_block_side % part.height());
            }
            encode_block(block, level + block_offset(image.width(), x, y));
        }
    }
}

}  // namespace rr::gx
