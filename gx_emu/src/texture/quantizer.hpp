#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "texture/texel_kernels.hpp"

namespace rr::gx {

/// Chooses a palette for texels that are already codes of its format: it splits the group of colours with the
/// most error until the palette is full, and then improves the groups by k-means. If the codes fit, none
/// changes. It keeps its working memory for the next image.
class Quantizer {
public:
    explicit Quantizer(const TexelKernels& kernels) : kernels_(kernels) {}

    /// Forgets the last image.
    void start(TextureFormat entry_format, bool alpha_is_opacity);
    /// `weight` is what an error in each of these texels costs.
    void add(std::span<const std::uint32_t> codes, double weight);
    /// The codes of at most `capacity` entries.
    std::span<const std::uint32_t> choose(int capacity);
    /// After choose(), the entry for a texel that was added as `code`. Its colour before rounding decides
    /// between entries that are about as near to the code.
    [[nodiscard]] std::uint32_t index_of(std::uint32_t code, std::uint32_t color) const;

private:
    using Channels = std::array<std::uint8_t, 4>;

    /// Indices of the entries nearest to a code, the nearest first. The same one can come more than once.
    using Candidates = std::array<std::uint16_t, 4>;

    struct Color {
        std::uint16_t code = 0;
        Channels channels{};
        double weight = 0;
    };

    /// A run of `colors_`, and where it is best cut.
    struct Group {
        std::span<Color> colors;
        double error = 0;
        int channel = 0;
        int last_of_lower_half = 0;
    };

    struct Mean {
        std::array<double, 4> sum{};
        double weight = 0;

        void add(const Color& color);
        [[nodiscard]] double operator[](int channel) const { return sum[channel] / weight; }
    };

    static Group group_of(std::span<Color> colors);
    [[nodiscard]] bool is_hidden(const Channels& channels) const;
    [[nodiscard]] int error_of(std::size_t index, const Channels& channels) const;
    [[nodiscard]] std::array<float, 5> describe_entry(const Channels& channels) const;
    void find_errors(const Channels& channels);
    Candidates candidates_for(const Color& color);
    void describe_colors();
    void split_groups(std::size_t capacity);
    void move_entries_to_means();
    bool assign_to_nearest();

    TexelKernels kernels_;
    TextureFormat format_ = TextureFormat::rgb5a3;
    bool alpha_is_opacity_ = true;
    std::vector<double> weights_;         ///< By code.
    std::vector<Candidates> candidates_;  ///< By code.
    std::vector<Color> colors_;
    std::vector<Group> groups_;
    std::vector<Mean> means_;
    /// The entries' channels and whether they are hidden, apart so that the compiler does several at once.
    std::array<std::vector<float>, 5> entry_planes_;
    std::vector<float> errors_;  ///< Of each entry, for one colour.
    std::vector<std::uint32_t> entry_codes_;
    std::vector<std::uint32_t> words_;  ///< The colours of `colors_` at first, then those of the entries.
};

}  // namespace rr::gx
