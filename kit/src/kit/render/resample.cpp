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
            std::array<std::uint64_t, 4> sum{};
            for_each_covered(x, source.width(), size.width, [&](int column, std::uint64_t share) {
                for (std::size_t channel = 0; channel < sum.size(); ++channel) {
                    sum[channel] += share * columns[column][channel];
                }
            });
            const auto mean = [](std::uint64_t total, std::uint64_t weight) {
                return static_cast<std::uint8_t>((total + weight / 2) / weight);
            };
            const std::uint64_t area = source.size().area();
            result(x, y) = {mean(sum[0], sum[3]), mean(sum[1], sum[3]), mean(sum[2], sum[3]),
                            mean(sum[3] - area, 4 * area)};
        }
    }
    return result;
}

}  // namespace rr
