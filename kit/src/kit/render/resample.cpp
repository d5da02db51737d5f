#include "kit/render/resample.hpp"

#include <array>
#include <cstdint>
#include <vector>

namespace rr {
namespace {

/// Calls `visit(old, weight)` for the old texels under new texel `index`. The weights add up to `old_count`.
void for_each_covered(int index, int old_count, int new_count, const auto& visit) {
    const int begin = index * old_count;
    const int end = begin + old_count;
    for (int old = begin / new_count; old * new_count < end; ++old) {
        visit(old, static_cast<std::uint32_t>(std::min(end, (old + 1) * new_count) -
                                              std::max(begin, old * new_count)));
    }
}

}  // namespace

Image<Rgba8> resampled(ImageView<const Rgba8> source, Size size, bool alpha_counts) {
    Image<Rgba8> result(size);
    const auto area = static_cast<std::int64_t>(source.size().area());
    const double per_alpha = 1 / static_cast<double>(4 * area);
    // Red, green and blue times their weight, then that weight: the alpha, and a little so that it is never
    // 0.
    std::vector<std::array<std::uint32_t, 4>> columns(source.width());
    for (int y = 0; y < size.height; ++y) {
        std::ranges::fill(columns, std::array<std::uint32_t, 4>{});
        for_each_covered(y, source.height(), size.height, [&](int row, std::uint32_t share) {
            for (int x = 0; x < source.width(); ++x) {
                const Rgba8 texel = source(x, row);
                const std::uint32_t weight = share * (alpha_counts ? 4U * texel.a + 1 : 1021U);
                columns[x] = {columns[x][0] + weight * texel.r, columns[x][1] + weight * texel.g,
                              columns[x][2] + weight * texel.b, columns[x][3] + weight};
            }
        });
        for (int x = 0; x < size.width; ++x) {
            std::array<std::int64_t, 4> sum{};
            for_each_covered(x, source.width(), size.width, [&](int column, std::int64_t share) {
                for (std::size_t channel = 0; channel < sum.size(); ++channel) {
                    sum[channel] += share * columns[column][channel];
                }
            });
            const double per_weight = 1 / static_cast<double>(sum[3]);
            const auto level = [](std::int64_t total, double share) {
                return static_cast<std::uint8_t>(
                    static_cast<int>(2 * static_cast<double>(total) * share + 1) / 2);
            };
            result(x, y) = {level(sum[0], per_weight), level(sum[1], per_weight), level(sum[2], per_weight),
                            level(sum[3] - area, per_alpha)};
        }
    }
    return result;
}

}  // namespace rr
