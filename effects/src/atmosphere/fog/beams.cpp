#include "atmosphere/fog/beams.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

#include <retroraster/kit/math.hpp>

namespace rr::fx::atmos {
namespace {

constexpr float widest_sheathed_cone = 14;

bool fits_table(const Lamp& lamp, const BeamTable& table) {
    return lamp.cone == table.cone && lamp.softness == table.softness;
}

/// Light that is scattered forwards out of a narrow beam goes on in a wider, fainter sheath.
Lamp sheath_of(const Lamp& lamp) {
    constexpr float share = 0.5F;
    Lamp sheath = lamp;
    sheath.cone = 2 * lamp.cone + 6;
    sheath.softness = 1;
    const float narrowness = lamp.cone / sheath.cone;
    sheath.color *= share * narrowness * narrowness * math::smoothstep(widest_sheathed_cone, 6, lamp.cone);
    return sheath;
}

/// Stretches of fog whose mean extinctions are found together.
struct FogStretches {
    Points points{};
    Values rises{};
    Values extinction{};

    void add(glm::vec3 from, glm::vec3 to) {
        const glm::vec3 middle = (from + to) / 2.0F;
        points.x[points.count] = middle.x;
        points.y[points.count] = middle.y;
        points.z[points.count] = middle.z;
        rises[points.count++] = to.y - from.y;
    }
};

void measure_fog_round_beam(const FogField& fog, float dimming_share, Beam& beam) {
    constexpr int parts = batch_capacity / Beam::stations - 1;
    const PlacedLamp& lamp = beam.lamp;
    // Most of the light that a point lamp is seen by has set out towards the eye.
    const glm::vec3 way =
        lamp.spot ? lamp.axis : -lamp.position / std::max(glm::length(lamp.position), 1e-6F);
    const auto distance_of = [&](int station) {
        const float share = static_cast<float>(std::max(station, 0)) / (Beam::stations - 1);
        return lamp.range * share * share;
    };
    FogStretches stretches;
    for (int station = 0; station < Beam::stations; ++station) {
        const glm::vec3 place = lamp.position + way * distance_of(station);
        stretches.add(lamp.position + way * distance_of(station - 1), place);
        const glm::vec3 start = place * (froxel_reach / std::max(glm::length(place), froxel_reach));
        const glm::vec3 pace = (place - start) / float{parts};
        for (int part = 0; part < parts; ++part) {
            stretches.add(start + pace * static_cast<float>(part),
                          start + pace * static_cast<float>(part + 1));
        }
    }
    fog.extinction(stretches.points, stretches.rises, stretches.extinction);
    const float* extinction = stretches.extinction.data();
    float depth = 0;
    for (int station = 0; station < Beam::stations; ++station) {
        depth += *extinction++ * dimming_share * (distance_of(station) - distance_of(station - 1));
        beam.lamp_depths[station] = depth;
        for (int part = 0; part < parts; ++part) {
            beam.far_extinctions[station] += *extinction++ / parts;
        }
    }
}

/// The pixels between samples that a beam needs in a tile, or 0 if it cannot show there. `spread` is the
/// angle from the tile's middle `ray` to its corners.
int beam_pitch(const PlacedLamp& lamp, glm::vec3 ray, float spread, float farthest, float pixel_angle) {
    const float reach = lamp.radius + spread * glm::length(lamp.center);
    const float along = std::clamp(glm::dot(lamp.center, ray), 0.0F, farthest);
    if (glm::distance(lamp.center, ray * along) > reach) {
        return 0;
    }
    const glm::vec3 to_lamp = lamp.position / std::max(glm::length(lamp.position), 1e-6F);
    const glm::vec3 normal = glm::cross(ray, to_lamp);
    if (lamp.spot &&
        std::abs(glm::dot(normal, lamp.axis)) > lamp.edge_sine * glm::length(normal) + 2 * spread) {
        return 0;
    }
    // On the screen a beam widens with the way from its lamp, and the faster the more it is seen end on.
    float width = (glm::distance(ray, to_lamp) - spread) / pixel_angle;
    if (lamp.spot) {
        const float side_on = glm::length(glm::cross(to_lamp, lamp.axis));
        const float softness = 1 / (lamp.edge_sharpness * (1 - lamp.edge_cosine));
        width *= std::min(2 * lamp.edge_sine / std::max(side_on, 1e-3F), 1.0F) * std::min(2 * softness, 1.0F);
    }
    constexpr std::array<float, 3> widths_by_pitch{6, 24, 128};
    return 1 << std::ranges::count_if(widths_by_pitch, [&](float least) { return width >= least; });
}

}  // namespace

Beams::Beams(Isa isa) : fill_table_(beam_table_kernel(isa)), draw_beam_(beam_tile_kernel(isa)) {}

void Beams::choose_lamps(const Techniques& techniques, std::span<const Lamp> lamps) {
    lamps_.clear();
    for (const Lamp& lamp : lamps) {
        if (lamp.preintegrated && techniques.preintegrated_lamps) {
            lamps_.push_back(lamp);
            if (techniques.multiple_scattering && lamp.cone < widest_sheathed_cone) {
                lamps_.push_back(sheath_of(lamp));
            }
        }
    }
    for (BeamTable& table : tables_) {
        table.wanted = std::ranges::any_of(lamps_, [&](const Lamp& lamp) { return fits_table(lamp, table); });
    }
}

std::size_t Beams::table_for(const Lamp& lamp) {
    auto table = std::ranges::find_if(tables_, [&](const BeamTable& made) { return fits_table(lamp, made); });
    if (table == tables_.end()) {
        table = std::ranges::find(tables_, false, &BeamTable::wanted);
        if (table == tables_.end()) {
            table = tables_.emplace(table);
        }
        table->cone = lamp.cone;
        table->softness = lamp.softness;
        table->wanted = true;
        fill_table_(PlacedLamp(lamp, lamp.position), table->sums);
    }
    return table - tables_.begin();
}

void Beams::place(const Moment& moment, const FogField& fog, std::span<const Lamp> lamps) {
    const Techniques& techniques = moment.techniques;
    medium_.fog = fog.empty() ? nullptr : &fog;
    medium_.pixel_angle = moment.view.pixel_size(1);
    medium_.fog_start = techniques.froxel_fog ? 0 : froxel_reach;
    medium_.fog_end = techniques.far_fog ? endless : froxel_reach;
    choose_lamps(techniques, lamps);
    beams_.clear();
    beams_.reserve(lamps_.size());
    for (const Lamp& lamp : lamps_) {
        Beam beam{.lamp = PlacedLamp(lamp, moment.view.eye()), .table = table_for(lamp)};
        if (lamp.color == glm::vec3(0) ||
            !moment.view.sees(beam.lamp.center + moment.view.eye(), beam.lamp.radius)) {
            continue;
        }
        if (!fog.empty()) {
            beam.lamp.color *= fog.light().albedo;
            measure_fog_round_beam(fog, lamp_dimming_share(techniques), beam);
        }
        beams_.push_back(beam);
    }
}

void Beams::look_through(const NearHaze& haze, const FroxelGrid& grid, int column_spacing) {
    medium_.haze = haze;
    medium_.slices_per_octave = grid.slices_per_octave;
    medium_.columns_per_pixel = 1 / static_cast<float>(column_spacing);
}

void Beams::draw(LightTile& tile) const {
    constexpr std::size_t middle = LightTile::width * (LightTile::height + 1) / 2;
    const glm::vec3 ray{tile.rays.x[middle], tile.rays.y[middle], tile.rays.z[middle]};
    const float spread = medium_.pixel_angle * (LightTile::width + LightTile::height) / 2;
    for (const Beam& beam : beams_) {
        if (const int pitch = beam_pitch(beam.lamp, ray, spread, tile.farthest, medium_.pixel_angle);
            pitch > 0) {
            draw_beam_(medium_, beam, tables_[beam.table].sums, pitch, tile);
        }
    }
}

}  // namespace rr::fx::atmos
