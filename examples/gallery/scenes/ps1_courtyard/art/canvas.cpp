#include "scenes/ps1_courtyard/art/canvas.hpp"

#include <span>

namespace gallery::courtyard {
namespace {

template <typename Pixel, typename Brush>
rr::Image<Pixel> fill(rr::Size size, const Brush& brush) {
    rr::Image<Pixel> image(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            image(x, y) = brush(x, y);
        }
    }
    return image;
}

vec2 middle_of(int x, int y) {
    return vec2(x, y) + 0.5F;
}

struct Sample {
    glm::ivec3 color;
    std::size_t texel;
};

/// Texels that will share a palette entry. Its sums are whole numbers, so their order does not matter.
struct Cluster {
    explicit Cluster(std::span<Sample> members) : samples(members) {
        glm::ivec3 sum(0);
        for (const Sample& sample : samples) {
            sum += sample.color;
        }
        mean = sum / static_cast<int>(samples.size());
        for (int channel = 0; channel < 3; ++channel) {
            std::int64_t error = 0;
            for (const Sample& sample : samples) {
                const int difference = sample.color[channel] - mean[channel];
                error += difference * difference;
            }
            if (error > spread) {
                spread = error;
                widest = channel;
            }
        }
    }

    std::span<Sample> samples;
    glm::ivec3 mean{};
    int widest = 0;           ///< The channel that varies most.
    std::int64_t spread = 0;  ///< Its squared error.
};

}  // namespace

Canvas paint(rr::Size size, const std::function<Paint(vec2)>& brush) {
    return fill<Paint>(size, [&](int x, int y) { return brush(middle_of(x, y)); });
}

Canvas carve(rr::Size size, const std::function<Relief(vec2)>& chisel) {
    const auto relief = fill<Relief>(size, [&](int x, int y) { return chisel(middle_of(x, y)); });
    return fill<Paint>(size, [&](int x, int y) {
        const auto height = [&](int dx, int dy) {
            return relief((x + dx + size.width) % size.width, (y + dy + size.height) % size.height).height;
        };
        const float facing_light = 0.7F * (height(0, 0) - height(0, -1)) +
                                   0.4F * (height(0, 0) - height(-1, 0)) +
                                   0.3F * (height(0, 1) - height(0, 0));
        const float light = std::clamp(facing_light * 0.22F, -0.45F, 0.3F);
        // Lit edges lean warm and shaded ones cool.
        return solid(relief(x, y).color * (1.0F + light * vec3(1.05F, 1, 0.85F)));
    });
}

Canvas repeat(const Canvas& tile, rr::Size size) {
    return fill<Paint>(size, [&](int x, int y) { return tile(x % tile.width(), y % tile.height()); });
}

// Splits the cluster with the most error at its mean, until the palette is full.
Indexed quantize(const Canvas& canvas, int colors) {
    std::vector<Sample> samples;
    for (std::size_t texel = 0; texel < canvas.pixels().size(); ++texel) {
        if (const Paint color = canvas.pixels()[texel]; color.w > 0) {
            const auto [red, green, blue] = to_rgb8(color);
            samples.push_back({{red, green, blue}, texel});
        }
    }
    std::vector clusters{Cluster(samples)};
    while (std::ssize(clusters) + 1 < colors) {
        Cluster& worst = *std::ranges::max_element(clusters, {}, &Cluster::spread);
        if (worst.spread == 0) {
            break;
        }
        const std::span<Sample> all = worst.samples;
        const std::span<Sample> upper(std::ranges::partition(all, [&](const Sample& sample) {
            return sample.color[worst.widest] <= worst.mean[worst.widest];
        }));
        worst = Cluster(all.first(all.size() - upper.size()));
        clusters.emplace_back(upper);
    }

    Indexed result{rr::Image<std::uint8_t>(canvas.size()), {0}};
    for (const Cluster& cluster : clusters) {
        for (const Sample& sample : cluster.samples) {
            result.indices.pixels()[sample.texel] = static_cast<std::uint8_t>(result.palette.size());
        }
        // Rounded to 5 bits, and never quite black, which would be transparent.
        const psx::Pixel entry = psx::to_pixel(to_rgb8(vec3(cluster.mean + 3) / 255.0F));
        result.palette.push_back(std::max<psx::Pixel>(entry, 1));
    }
    return result;
}

}  // namespace gallery::courtyard
