#include "atmosphere/clouds/maps.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>

#include <retroraster/checks.hpp>
#include <retroraster/fail.hpp>

#include "atmosphere/clouds/noises.hpp"

namespace rr::fx::atmos {
namespace {

constexpr int largest_cloud_picture = 16384;

/// A pixel that has a say in a node, along one axis.
struct PixelShare {
    int pixel = 0;
    float weight = 0;
    bool touched = false;  ///< By the node's cells.
};
using NodeReach = std::vector<PixelShare>;

/// Nodes of a tiling axis start on the picture's edge; the others also end on one.
std::vector<NodeReach> reaches_of(int pixels, int nodes, bool tiles) {
    const double spacing = static_cast<double>(pixels) / (tiles ? nodes : nodes - 1);
    // Wide enough to smooth a picture that is enlarged.
    const double radius = std::max(spacing + 0.5, 1.0);
    std::vector<NodeReach> reaches(nodes);
    for (int node = 0; node < nodes; ++node) {
        const double center = node * spacing - 0.5;
        double total = 0;
        for (auto pixel = static_cast<int>(std::floor(center - radius)) + 1; pixel < center + radius;
             ++pixel) {
            const double apart = std::abs(pixel - center);
            reaches[node].push_back({tiles ? (pixel + 2 * pixels) % pixels : std::clamp(pixel, 0, pixels - 1),
                                     static_cast<float>(radius - apart), apart < spacing + 0.5});
            total += radius - apart;
        }
        for (PixelShare& share : reaches[node]) {
            share.weight /= static_cast<float>(total);
        }
    }
    return reaches;
}

/// The weighted mean of `value_of(pixel)`, or 0 if that of any that is touched is.
template <typename ValueOf>
float mean_unless_bare(const NodeReach& reach, const ValueOf& value_of) {
    float sum = 0;
    for (const PixelShare& share : reach) {
        const float value = value_of(share.pixel);
        if (value == 0 && share.touched) {
            return 0;
        }
        sum += value * share.weight;
    }
    return sum;
}

/// One channel at `side` by `side` nodes, from 0 to 1. Interpolating them gives 0 wherever the picture has
/// it.
std::vector<float> resample_channel(ImageView<const Rgba8> picture, std::uint8_t Rgba8::* channel, int side,
                                    bool tiles) {
    const std::vector<NodeReach> across = reaches_of(picture.width(), side, tiles);
    std::vector<float> narrowed;
    narrowed.reserve(static_cast<std::size_t>(side) * picture.height());
    for (int y = 0; y < picture.height(); ++y) {
        for (const NodeReach& reach : across) {
            narrowed.push_back(mean_unless_bare(
                reach, [&](int x) { return static_cast<float>(picture(x, y).*channel) / 255; }));
        }
    }
    std::vector<float> nodes;
    nodes.reserve(static_cast<std::size_t>(side) * side);
    for (const NodeReach& reach : reaches_of(picture.height(), side, tiles)) {
        for (int x = 0; x < side; ++x) {
            nodes.push_back(mean_unless_bare(reach, [&](int y) { return narrowed[y * side + x]; }));
        }
    }
    return nodes;
}

/// Lowers the values of a tiling square until none exceeds a neighbour by more than `slope` a cell.
void limit_slope(std::vector<float>& values, int side, float slope) {
    const auto at = [&](int x, int y) -> float& {
        return values[(y & (side - 1)) * side + (x & (side - 1))];
    };
    // Twice each way, to get round the edges.
    for (const int way : {1, -1, 1, -1}) {
        for (int row = 0; row < side; ++row) {
            for (int column = 0; column < side; ++column) {
                const int x = column * way;
                const int y = row * way;
                const float beside = std::min(at(x - way, y), at(x, y - way)) + slope;
                const float aslant =
                    std::min(at(x - 1, y - way), at(x + 1, y - way)) + slope * std::numbers::sqrt2_v<float>;
                at(x, y) = std::min({at(x, y), beside, aslant});
            }
        }
    }
}

CloudMap pack_cloud_map(int bits, std::span<const std::uint8_t> levels,
                        std::span<const std::uint8_t> second) {
    CloudMap map;
    map.channels.side_bits = bits;
    const std::size_t side = std::size_t{1} << bits;
    map.channels.words.reserve(side * (side + 1));
    for (std::size_t y = 0; y < side; ++y) {
        for (std::size_t x = 0; x <= side; ++x) {
            const std::size_t here = y * side + x % side;
            const std::size_t below = (here + side) % levels.size();
            map.channels.words.push_back({levels[here], levels[below], second[here], second[below]});
        }
    }
    std::array<int, ProfileTable::nodes> counts{};

    for (const std::uint8_t level : levels) {
        ++counts[(level * ProfileTable::side + 128) / 256];
    }
    std::ranges::transform(counts, map.shares.begin(), [&](int count) {
        return static_cast<float>(count) / static_cast<float>(levels.size());
    });

    return map;
}

void check_cloud_picture(std::string_view field, ImageView<const Rgba8> picture) {
    if (picture.size() == Size{}) {
        return;
    }
    if (std::min(picture.width(), picture.height()) < 1 ||
        std::max(picture.width(), picture.height()) > largest_cloud_picture) {
        fail("{} is {}x{}; give each side from 1 to {} pixels, or leave it empty", field, picture.width(),
             picture.height(), largest_cloud_picture);
    }
    if (picture.data() == nullptr) {
        fail("{} has a size but no pixels; point it at an image, or leave it empty", field);
    }
}

}  // namespace

void check(const CloudMaps& maps) {
    check_cloud_picture("CloudMaps::map", maps.map);
    check_cloud_picture("CloudMaps::height_table", maps.height_table);
    require_within("CloudMaps::map_side", maps.map_side, 100, 1e6);
}

CloudMap built_in_cloud_map(const Workers& workers, std::uint32_t seed) {
    CloudMap map =
        pack_cloud_map(built_in_map_bits, make_small_heaps(workers, seed), make_broad_heaps(workers, seed));
    map.side = 51200;
    return map;
}

CloudMap import_cloud_map(ImageView<const Rgba8> picture, float side) {
    const int bits = std::clamp(static_cast<int>(std::bit_width(
                                    static_cast<unsigned>(std::max(picture.width(), picture.height()) - 1))),
                                8, 10);
    const int nodes = 1 << bits;
    const float spacing = side / static_cast<float>(nodes);
    std::vector<float> coverage = resample_channel(picture, &Rgba8::r, nodes, true);
    const std::vector<float> density = resample_channel(picture, &Rgba8::g, nodes, true);
    std::vector<float> clearance(coverage.size());
    for (std::size_t i = 0; i < coverage.size(); ++i) {
        coverage[i] = density[i] > 0 ? coverage[i] : 0;
        clearance[i] = coverage[i] > 0 ? 0 : CloudMap::bare_level;
    }
    // A hard edge in the picture becomes a slope, which the noises have room to erode.
    constexpr float steepest_rise = 400;
    limit_slope(coverage, nodes, spacing / steepest_rise);
    limit_slope(clearance, nodes, spacing / CloudMap::metres_per_bare_level);

    std::vector<std::uint8_t> levels(coverage.size());
    std::vector<std::uint8_t> densities(coverage.size());
    for (std::size_t i = 0; i < coverage.size(); ++i) {
        // Next to cloud it is not lowered, or interpolation would eat into the cloud.
        const float lowered = std::max(clearance[i] - spacing / CloudMap::metres_per_bare_level, 0.0F);
        levels[i] = static_cast<std::uint8_t>(
            std::lround(CloudMap::bare_level + coverage[i] * (255 - CloudMap::bare_level) - lowered));
        densities[i] = static_cast<std::uint8_t>(std::lround(density[i] * 255));
    }
    CloudMap map = pack_cloud_map(bits, levels, densities);
    map.side = side;
    map.built_in = false;
    const auto dense = std::ranges::count_if(density, [](float value) { return value > 0; });
    map.mean_density = static_cast<float>(std::accumulate(density.begin(), density.end(), 0.0) /
                                          std::max(static_cast<double>(dense), 1.0));
    return map;
}

ProfileTable::Nodes import_height_table(ImageView<const Rgba8> picture) {
    constexpr int nodes = ProfileTable::nodes;
    const std::vector<float> amounts = resample_channel(picture, &Rgba8::r, nodes, false);
    ProfileTable::Nodes table{};
    for (int row = 0; row < nodes; ++row) {
        std::copy_n(&amounts[(nodes - 1 - row) * nodes], nodes, table[row].begin());
    }
    return table;
}

}  // namespace rr::fx::atmos
