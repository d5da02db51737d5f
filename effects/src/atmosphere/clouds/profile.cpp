#include "atmosphere/clouds/profile.hpp"

#include <algorithm>
#include <cmath>

#include <retroraster/kit/math.hpp>

namespace rr::fx::atmos {
namespace {

constexpr int profile_nodes = ProfileTable::nodes;
constexpr float standard_billow_depth = 480;
constexpr float standard_detail_depth = 170;

/// The coverage at each of the map's levels. It is negative where there is none.
struct Coverages {
    std::array<float, profile_nodes> values{};
    float metres = 1;                           ///< Across the ground, for it to rise by 1.
    float shore_level = CloudMap::bare_level;   ///< Where it would reach 0,
    float levels = 255 - CloudMap::bare_level;  ///< and how many more bring it to 1.
};

/// The level, from 0 to 1, below which that share of the map lies.
float level_above_share(const CloudMap& map, float share) {
    for (int node = 0; node < profile_nodes; ++node) {
        if (share < map.shares[node]) {
            return (static_cast<float>(node) - 0.5F + share / map.shares[node]) / ProfileTable::side;
        }
        share -= map.shares[node];
    }
    return 1;
}

Coverages coverages_of(const CloudLayer& layer, const CloudMap& map, float broadness) {
    Coverages coverages;
    if (map.built_in) {
        // The heaps are flooded to a shore line, low enough to leave `cover` after erosion.
        const float closing = math::smoothstep(0.68F, 1, layer.cover);
        const float fading = 1 - std::min(layer.cover / 0.06F, 1.0F);
        const float shore = level_above_share(map, 0.99F - 0.97F * layer.cover) - 0.075F - 0.15F * closing +
                            0.2F * fading * fading;
        const float range = std::max(0.95F - shore, 0.55F);
        coverages.metres = 3500 * range / std::sqrt(1 - 0.84F * broadness * broadness);
        coverages.shore_level = 256 * (shore - 0.15F * closing);
        coverages.levels = 256 * range;
        for (int node = 0; node < profile_nodes; ++node) {
            const float coverage = (static_cast<float>(node) / ProfileTable::side - shore) / range;
            // The last gaps close with thin cloud, which leaves the heaps their relief.
            coverages.values[node] =
                std::max(coverage, math::lerp(coverage, 0.41F + 0.31F * coverage, closing));
        }
        return coverages;
    }
    coverages.metres = 1500;
    for (int node = 0; node < profile_nodes; ++node) {
        const float level = static_cast<float>(node) * ProfileTable::levels_per_cell - CloudMap::bare_level;
        coverages.values[node] = level > 0 ? level / (255 - CloudMap::bare_level) * std::sqrt(layer.cover)
                                           : level * CloudMap::metres_per_bare_level / coverages.metres;
    }
    return coverages;
}

/// Of a quantity that is given for a sheet, for cumulus and for towers.
float for_kind(float kind, float sheet, float cumulus, float towers) {
    return kind < 0.5F ? math::lerp(sheet, cumulus, kind * 2) : math::lerp(cumulus, towers, kind * 2 - 1);
}

float summit_of(const CloudLayer& layer) {
    return layer.thickness * for_kind(layer.kind, 0.45F, 0.8F, 1);
}

float height_of_row(const CloudLayer& layer, int row) {
    return layer.thickness * static_cast<float>(row) / ProfileTable::side;
}

/// Each height needs some coverage, and the field is the distance to the curve of that need.
void fill_built_in(const CloudLayer& layer, const Coverages& coverages, float scale,
                   ProfileTable::Nodes& field) {
    const float summit = summit_of(layer);
    // A sheet is a flat dome, and towers rise steeply from narrow feet.
    const float lean = for_kind(layer.kind, 0.25F, 0.35F, 0.25F);
    const float dome = for_kind(layer.kind, 1, 0.8F, 0.75F);
    const float waist = 70 * scale / summit;
    for (int row = 0; row < profile_nodes; ++row) {
        const float height = height_of_row(layer, row);
        const float up = height / summit - waist;
        const float need = lean * std::abs(up) + dome * up * up;
        const float slope = (lean + 2 * dome * std::abs(up)) * coverages.metres / summit;
        const float metres = coverages.metres / std::sqrt(1 + slope * slope);
        const float ceiling = (std::min(summit * 1.15F, layer.thickness) - height) * 1.5F;
        for (int node = 0; node < profile_nodes; ++node) {
            field[row][node] = std::min((coverages.values[node] - need) * metres, ceiling);
        }
    }
}

/// Full brightness is just more than the standard noises can erode.
void fill_from_table(const CloudLayer& layer, const Coverages& coverages, float scale,
                     const ProfileTable::Nodes& table, ProfileTable::Nodes& field) {
    const float full = (standard_billow_depth + standard_detail_depth) * 1.25F * scale;
    const auto column_of = [&](int node) {
        return std::clamp(coverages.values[std::clamp(node, 0, profile_nodes - 1)], 0.0F, 1.0F) *
               (ProfileTable::side - 0.001F);
    };
    for (int node = 0; node < profile_nodes; ++node) {
        const float column = column_of(node);
        const auto left = static_cast<int>(column);
        const auto first = static_cast<int>(std::ceil(column_of(node - 1)));
        const auto last = static_cast<int>(column_of(node + 1));
        const bool uncovered =
            coverages.values[node] <= 0 || (node > 0 && coverages.values[node - 1] < 0 && column < 1);
        for (int row = 0; row < profile_nodes; ++row) {
            const auto& amounts = table[row];
            // A zero anywhere in the cells on either side must stay one.
            const bool bare =
                uncovered || std::any_of(amounts.data() + first, amounts.data() + std::max(first, last + 1),
                                         [](float amount) { return amount == 0; });
            const float amount = math::lerp(amounts[left], amounts[left + 1], math::fract(column));
            field[row][node] =
                bare ? std::min(coverages.values[node], 0.0F) * coverages.metres : amount * full;
        }
    }
    // Rays may stride through empty rows.
    const float spacing = height_of_row(layer, 1);
    std::array<float, profile_nodes> clearance{};
    for (int row = 0; row < profile_nodes; ++row) {
        clearance[row] = std::ranges::max(field[row]) > 0 ? 0 : layer.thickness;
    }
    for (int row = 0; row < profile_nodes; ++row) {
        for (int other = 0; other < profile_nodes; ++other) {
            clearance[row] = std::min(clearance[row],
                                      clearance[other] + spacing * static_cast<float>(std::abs(row - other)));
        }
        for (float& value : field[row]) {
            value -= std::max(clearance[row] - spacing, 0.0F);
        }
    }
}

/// In rows.
float top_of(const ProfileTable::Nodes& field) {
    for (int row = profile_nodes - 1; row >= 0; --row) {
        const float highest = std::ranges::max(field[row]);
        if (highest > 0) {
            const float part =
                row + 1 < profile_nodes ? highest / (highest - std::ranges::max(field[row + 1])) : 0;
            return static_cast<float>(row) + part;
        }
    }
    return 0;
}

}  // namespace

void ProfileTable::assign(const Nodes& metres) {
    const auto units = [&](int row, int node) {
        return static_cast<std::int16_t>(
            std::clamp(metres[row][node] * units_per_metre, -32000.0F, 32000.0F));
    };
    for (int row = 0; row < side; ++row) {
        for (int node = 0; node < side; ++node) {
            cells[row * side + node] = {units(row, node), units(row, node + 1), units(row + 1, node),
                                        units(row + 1, node + 1)};
        }
    }
}

void CloudProfile::build(const CloudLayer& layer, const CloudMap& map,
                         const std::optional<ProfileTable::Nodes>& height_table) {
    scale = std::min(layer.thickness * for_kind(layer.kind, 0.6F, 1, 1) / 1800, layer.scale);
    const float tallness = height_table ? 1 : 1 + 0.5F * math::smoothstep(2000, 5000, summit_of(layer));
    billow_depth = standard_billow_depth * scale * layer.billows * tallness;
    detail_depth = standard_detail_depth * std::sqrt(scale * layer.scale) * layer.detail;

    broadness = math::lerp(0.35F, 0.95F, math::smoothstep(1500, 4500, summit_of(layer)));
    const Coverages coverages = coverages_of(layer, map, broadness);
    shore_level = coverages.shore_level + 0.05F * coverages.levels;
    firm_levels = 0.27F * coverages.levels;
    ProfileTable::Nodes field;
    if (height_table) {
        fill_from_table(layer, coverages, scale, *height_table, field);
    } else {
        fill_built_in(layer, coverages, scale, field);
    }
    envelope.assign(field);
    // A closed deck hangs in lumps, while lone clouds are cut off flat where the vapour condenses. A user's
    // table draws its own base.
    const float closed = math::smoothstep(0.55F, 0.95F, layer.cover);
    base_slope = height_table ? 1000 : math::lerp(6, 2, closed) * tallness;
    base_lift = height_table ? 0 : closed * for_kind(layer.kind, 0.4F, 0.9F, 0.9F) * scale;

    // The noises spread the surface over a range of the envelope, so on average cloud fades in across that.
    const float eroded = usual_erosion * (billow_depth + detail_depth);
    const float spread = eroded + 20 * scale;
    const float spacing = height_of_row(layer, 1);
    top = top_of(field) * spacing;
    columns.fill(0);
    for (int row = profile_nodes - 1; row >= 0; --row) {
        for (int node = 0; node < profile_nodes; ++node) {
            const float lift =
                base_lift * ProfileTable::levels_per_cell * static_cast<float>(ProfileTable::side - node);
            const float base = (height_of_row(layer, row) - lift) * base_slope;
            const float half =
                std::clamp((std::min(field[row][node], base) - eroded / 2) / spread, 0.0F, 1.0F) * spacing /
                2;
            columns[node] += row + 1 < profile_nodes ? half : 0;
            field[row][node] = columns[node];
            columns[node] += row > 0 ? half : 0;
        }
    }
    overhead.assign(field);
}

}  // namespace rr::fx::atmos
