#include "atmosphere/clouds/noises.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <retroraster/kit/noise.hpp>
#include <retroraster/kit/random.hpp>

namespace rr::fx::atmos {
namespace {

struct WorleyOctave {
    int cells = 1;  ///< Along a side, with a site in each.
    float weight = 1;
    float unevenness = 0;  ///< The most that is added to a site's squared distances.
};

constexpr int most_worley_cells = 128;

/// A square or a cube of values that tiles.
class WorleySum {
public:
    WorleySum(const Workers& workers, int side, int depth)
        : workers_(workers),
          kernels_(cloud_kernels(workers.isa)),
          side_(side),
          depth_(depth),
          values_(static_cast<std::size_t>(side) * side * depth) {}

    [[nodiscard]] std::span<float> row(int index) {
        return std::span(values_).subspan(static_cast<std::size_t>(index) * side_, side_);
    }

    void add(const WorleyOctave& octave, Random& random) {
        const int layers = depth_ == 1 ? 1 : octave.cells;
        std::vector<Site> sites(static_cast<std::size_t>(octave.cells) * octave.cells * layers);
        for (Site& site : sites) {
            site = {{random.unit(), random.unit(), depth_ == 1 ? 0 : random.unit()},
                    random.unit() * octave.unevenness};
        }
        workers_.scheduler.for_each(side_ * depth_, true,
                                    [&](int index, int /*thread*/) { add_row(octave, sites, index); });
    }

    /// As bytes whose mean and standard deviation are these shares of 255, before they are clamped.
    [[nodiscard]] std::vector<std::uint8_t> bytes(double mean, double deviation) const {
        const auto count = static_cast<double>(values_.size());
        const double own_mean = std::accumulate(values_.begin(), values_.end(), 0.0) / count;
        const double own_square =
            std::inner_product(values_.begin(), values_.end(), values_.begin(), 0.0) / count;
        const double gain = deviation / std::sqrt(own_square - own_mean * own_mean);
        std::vector<std::uint8_t> result(values_.size());
        std::ranges::transform(values_, result.begin(), [&](float value) {
            return static_cast<std::uint8_t>(
                std::clamp((mean + (value - own_mean) * gain) * 256, 0.0, 255.0));
        });
        return result;
    }

private:
    struct Site {
        glm::vec3 within;  ///< Its cell.
        float handicap;
    };

    void add_row(const WorleyOctave& octave, std::span<const Site> sites, int index) {
        const int cells = octave.cells;
        const int slice = index / side_;
        const float y = static_cast<float>(index % side_ * cells) / static_cast<float>(side_);
        const float z = static_cast<float>(slice * cells) / static_cast<float>(side_);
        const int reach = depth_ == 1 ? 0 : 1;
        std::array<RowSite, std::size_t{9} * most_worley_cells> near_sites;
        std::size_t count = 0;
        for (int k = static_cast<int>(z) - reach; k <= static_cast<int>(z) + reach; ++k) {
            for (int j = static_cast<int>(y) - 1; j <= static_cast<int>(y) + 1; ++j) {
                const Site* const line = &sites[((k + cells) % cells * cells + (j + cells) % cells) * cells];
                for (int i = 0; i < cells; ++i) {
                    const glm::vec3 offset = glm::vec3(i, j, k) + line[i].within - glm::vec3(0, y, z);
                    near_sites[count] = {offset.x,
                                         offset.y * offset.y + offset.z * offset.z + line[i].handicap};
                    count += near_sites[count].aside_squared < 1 ? 1 : 0;
                }
            }
        }
        kernels_.add_nearest({near_sites.data(), count}, static_cast<float>(cells), octave.weight,
                             row(index));
    }

    Workers workers_;
    CloudKernels kernels_;
    int side_;
    int depth_;
    std::vector<float> values_;
};

std::vector<float> gradient_plane(std::uint32_t seed, int side, int period, int octaves) {
    const Noise noise{seed, {period, period}};
    const float scale = static_cast<float>(period) / static_cast<float>(side);
    std::vector<float> plane;
    plane.reserve(static_cast<std::size_t>(side) * side);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            plane.push_back(
                noise.fractal(static_cast<float>(x) * scale, static_cast<float>(y) * scale, octaves));
        }
    }
    return plane;
}

ByteVolume make_erosion(const Workers& workers, Random random, std::initializer_list<WorleyOctave> octaves,
                        float gradient_weight) {
    constexpr int side = 1 << cloud_noise_bits;
    WorleySum sum(workers, side, side);
    for (const WorleyOctave& octave : octaves) {
        sum.add(octave, random);
    }
    // Three crossed planes stand for gradient noise in space.
    const std::array<std::vector<float>, 3> planes{gradient_plane(random.next(), side, 3, 2),
                                                   gradient_plane(random.next(), side, 3, 2),
                                                   gradient_plane(random.next(), side, 3, 2)};
    for (int index = 0; index < side * side; ++index) {
        const int y = index % side;
        const int z = index / side;
        for (int x = 0; float& value : sum.row(index)) {
            value += gradient_weight * (planes[0][y * side + x] + planes[1][z * side + x] + planes[2][index]);
            ++x;
        }
    }
    ByteVolume volume;
    volume.assign(cloud_noise_bits, cloud_noise_bits, cloud_noise_bits, sum.bytes(usual_erosion, 0.17));
    return volume;
}

std::vector<std::uint8_t> make_heaps(const Workers& workers, Random random,
                                     std::initializer_list<WorleyOctave> octaves) {
    WorleySum sum(workers, 1 << built_in_map_bits, 1);
    for (const WorleyOctave& octave : octaves) {
        sum.add(octave, random);
    }
    return sum.bytes(mean_heap, 0.15);
}

}  // namespace

ByteVolume make_billow_noise(const Workers& workers, std::uint32_t seed) {
    return make_erosion(workers, Random(seed, 1), {{4, 1}, {9, 0.5F}, {17, 0.22F}}, 0.2F);
}

ByteVolume make_detail_noise(const Workers& workers, std::uint32_t seed) {
    return make_erosion(workers, Random(seed, 2), {{4, 1}, {7, 0.7F}, {13, 0.45F}, {23, 0.22F}}, 0.15F);
}

std::vector<std::uint8_t> make_small_heaps(const Workers& workers, std::uint32_t seed) {
    return make_heaps(workers, Random(seed, 3),
                      {{11, -0.8F, 0.3F}, {21, -0.8F, 0.3F}, {47, -0.36F, 0.2F}, {107, -0.1F}});
}

std::vector<std::uint8_t> make_broad_heaps(const Workers& workers, std::uint32_t seed) {
    return make_heaps(workers, Random(seed, 4), {{4, -0.7F, 0.3F}, {7, -1, 0.3F}, {17, -0.22F, 0.2F}});
}

}  // namespace rr::fx::atmos
