#include "weather/lighting/lobe_tables.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <glm/geometric.hpp>
#include <glm/mat2x2.hpp>

#include <retroraster/kit/math.hpp>
#include <retroraster/kit/space.hpp>

namespace rr::fx::weather {
namespace {

constexpr std::size_t lobe_sample_count = 256;
constexpr int last_node = lobe_table_side - 1;

/// A cosine and a sine round half a circle, since the lobe is the same on both sides, and a share from 0
/// to 1.
using SamplePattern = std::array<glm::vec3, lobe_sample_count>;

SamplePattern golden_pattern() {
    SamplePattern pattern{};
    for (std::size_t i = 0; i < pattern.size(); ++i) {
        const float middle = static_cast<float>(i) + 0.5F;
        const float angle = std::numbers::pi_v<float> * math::fract(middle * std::numbers::phi_v<float>);
        pattern[i] = {math::cos(angle), math::sin(angle), middle / lobe_sample_count};
    }
    return pattern;
}

/// The width or the cosine at a column or a row.
float squared_node(int node) {
    const float root = static_cast<float>(node) / last_node;
    return std::max(root * root, 5e-4F);
}

struct SampledLobe {
    /// The ways that light leaves, with z along the mirror direction, and how much goes each way as w.
    std::array<glm::vec4, lobe_sample_count> ways{};
    glm::vec2 albedo{0, 0};  ///< As AlbedoCell has it.
};

/// Draws the facets that the eye sees, as Dupuy and Benyoub do in "Sampling Visible GGX Normals with
/// Spherical Caps", so that each sample's weight is just the chance that its light is not masked.
SampledLobe sample_lobe(const SamplePattern& pattern, float width, float cosine) {
    const float sine = std::sqrt(1 - cosine * cosine);
    const glm::vec3 to_eye{sine, 0, cosine};
    const glm::vec3 stretched = glm::normalize(glm::vec3(width * sine, 0, cosine));
    const auto masking = [&](float rise) {
        return std::sqrt(math::lerp(rise * rise, 1, width * width)) / rise;
    };
    const float from_eye = masking(cosine);
    SampledLobe lobe;
    for (std::size_t i = 0; i < pattern.size(); ++i) {
        const float height = (1 - pattern[i].z) * (1 + stretched.z);
        const float on_cap = height - stretched.z;
        const float ring = std::sqrt(std::max(1 - on_cap * on_cap, 0.0F));
        const glm::vec3 facet = glm::normalize(
            glm::vec3(width * (ring * pattern[i].x + stretched.x), width * ring * pattern[i].y, height));
        const float facing = glm::dot(facet, to_eye);
        const glm::vec3 way = facet * (2 * facing) - to_eye;
        const float weight = way.z > 0 ? (1 + from_eye) / (from_eye + masking(way.z)) / lobe_sample_count : 0;
        const float slant = std::max(1 - facing, 0.0F);
        const float fresnel = slant * slant * slant * slant * slant;
        lobe.albedo += weight * glm::vec2(1 - fresnel, fresnel);
        lobe.ways[i] = {way.x * cosine + way.z * sine, way.y, way.z * cosine - way.x * sine, weight};
    }
    return lobe;
}

/// One step towards the matrix under which the samples have a clamped cosine's moments: means of 0 for x and
/// xz, and of a quarter for xx and yy. It is Newton's, with the slopes that those have at the cosine itself.
/// `plane` acts on x and z.
glm::mat2 nearer_to_cosine(const SampledLobe& lobe, const glm::mat2& plane) {
    glm::vec4 moments{0, 0, 0, 0};
    for (const glm::vec4& way : lobe.ways) {
        const glm::vec2 turned = plane * glm::vec2(way.x, way.z);
        const float squared = glm::dot(turned, turned) + way.y * way.y + 1e-30F;
        moments += glm::vec4(turned.x * std::sqrt(squared), turned.x * turned.y, turned.x * turned.x,
                             way.y * way.y) *
                   (way.w / squared);
    }
    const glm::vec4 lack = glm::vec4(0, 0, 0.25F, 0.25F) - moments / (lobe.albedo.x + lobe.albedo.y);
    const auto held = [](float change) { return std::clamp(change, -0.4F, 0.4F); };
    const float x_by_z = held(lack.x * (15.0F / 16) + lack.y * 1.5F);
    const float z_by_x = held(lack.y * 6 - lack.x * 3.75F);
    const float x_gain = 1 + held(4.5F * lack.z + 1.5F * lack.w);
    const float y_gain = 1 + held(4.5F * lack.w + 1.5F * lack.z);
    return glm::mat2(x_gain, z_by_x, x_by_z, 1) * plane / y_gain;
}

CosineFit refined(const CosineFit& from, const SampledLobe& lobe, float width, float cosine, int steps) {
    const float scale = cosine + width;
    glm::mat2 plane = glm::mat2(from.xx, width * from.zx, width * from.xz, width * from.zz) * scale;
    for (int step = 0; step < steps; ++step) {
        plane = nearer_to_cosine(lobe, plane);
    }
    plane /= scale;
    return {plane[0][0], plane[1][0] / width, plane[0][1] / width, plane[1][1] / width};
}

using AlbedoRow = std::array<glm::vec2, lobe_table_side>;

/// Each row counts by the light that a surface sends at its angle.
AlbedoRow mean_of_rows(const std::vector<AlbedoRow>& rows) {
    AlbedoRow mean{};
    float total = 0;
    for (int row = 0; row <= last_node; ++row) {
        const float weight = static_cast<float>(row * row * row) * (row == last_node ? 0.5F : 1);
        total += weight;
        for (int column = 0; column <= last_node; ++column) {
            mean[column] += rows[row][column] * weight;
        }
    }
    for (glm::vec2& albedo : mean) {
        albedo /= total;
    }
    return mean;
}

void add_cells(const AlbedoRow& upper, const AlbedoRow& lower, std::vector<AlbedoCell>& cells) {
    for (int left = 0; left <= last_node; ++left) {
        const int right = std::min(left + 1, last_node);
        const auto corners = [&](int part) {
            const auto level = [part](glm::vec2 albedo) {
                return static_cast<std::int16_t>(std::floor(std::min(albedo[part], 1.0F) * AlbedoCell::unit));
            };
            return std::array{level(upper[left]), level(upper[right]), level(lower[left]),
                              level(lower[right])};
        };
        cells.push_back({corners(0), corners(1)});
    }
}

}  // namespace

LobeTables::LobeTables(raster::Scheduler& scheduler) : fits(lobe_table_side * lobe_table_side) {
    const SamplePattern pattern = golden_pattern();
    std::vector<AlbedoRow> rows(lobe_table_side);
    scheduler.for_each(lobe_table_side, true, [&](int row, int /*thread*/) {
        const float cosine = squared_node(row);
        CosineFit fit;
        for (int column = 0; column <= last_node; ++column) {
            const float width = squared_node(column);
            const SampledLobe lobe = sample_lobe(pattern, width, cosine);
            rows[row][column] = lobe.albedo;
            // Each starts from its smoother neighbour, and the first from a mirror.
            fit = refined(fit, lobe, width, cosine, column == 0 ? 12 : 4);
            fits[row * lobe_table_side + column] = fit;
        }
    });
    for (int row = 0; row <= last_node; ++row) {
        add_cells(rows[row], rows[std::min(row + 1, last_node)], albedos);
    }
    const AlbedoRow mean = mean_of_rows(rows);
    add_cells(mean, mean, albedos);
}

}  // namespace rr::fx::weather
