#include "atmosphere/sky/air_tables.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <glm/common.hpp>

#include <retroraster/kit/math.hpp>

namespace rr::fx::atmos {
namespace {

constexpr int sky_rows_a_batch = batch_capacity / SkyTable::width;

float cosine_for_sine(float sine) {
    return std::sqrt(std::max(1 - sine * sine, 0.0F));
}

glm::vec3 color_found(const Colors& colors, std::size_t at) {
    return {colors.x[at], colors.y[at], colors.z[at]};
}

glm::vec3 air_passed(glm::vec3 depth) {
    return {math::exp(-depth.x), math::exp(-depth.y), math::exp(-depth.z)};
}

std::array<float, 4> table_record(glm::vec3 color, float fourth = 0) {
    return {color.x, color.y, color.z, fourth};
}

/// `bearing` is the cosine of the angle about the vertical between the ray and the light.
void add_probe(AirProbes& probes, float altitude, float rise, float light_rise, float bearing) {
    const std::size_t at = probes.count++;
    probes.altitude[at] = altitude;
    probes.rise[at] = rise;
    probes.light_rise[at] = light_rise;
    probes.cosine[at] = rise * light_rise + cosine_for_sine(rise) * cosine_for_sine(light_rise) * bearing;
}

float light_row_altitude(int row) {
    const float root = static_cast<float>(row) / (LightTable::height - 1);
    // From the ground itself, a ray downwards would have no length and meet nothing.
    return std::max(air_top * root * root, 1.0F);
}

float light_column_rise(float altitude, int column) {
    const float root = (static_cast<float>(column) - LightTable::horizon_column) / LightTable::columns_a_root;
    return std::min(horizon_from(altitude) + root * std::abs(root), 1.0F);
}

float sky_row_rise(const Skies& skies, int row) {
    // The two rows at the horizon must be sure to meet the planet and to miss it.
    constexpr float margin = 2e-6F;
    const float share = static_cast<float>(row % SkyTable::half) / (SkyTable::half - 1);
    if (row >= SkyTable::half) {
        return math::lerp(skies.horizon + margin, skies.highest, share * share);
    }
    const float root = 1 - share * share;
    return math::lerp(skies.horizon - margin, -1, root * root);
}

// They crowd towards the horizon, where the sky changes fastest.
AirTables::Sphere sample_sphere() {
    // The Gauss-Legendre rule of four points in the square root of the rise, on each side of the horizon.
    constexpr std::array rises{-0.866F, -0.4489F, -0.1089F, -0.0048F, 0.0048F, 0.1089F, 0.4489F, 0.866F};
    constexpr std::array weights{0.3237F, 0.437F, 0.2152F, 0.0241F, 0.0241F, 0.2152F, 0.437F, 0.3237F};
    AirTables::Sphere sphere{};
    const float share = static_cast<float>(rises.size()) / static_cast<float>(sphere.size());
    for (std::size_t index = 0; index < sphere.size(); ++index) {
        const std::size_t ring = index % rises.size();
        const std::size_t around = index / rises.size();
        const float angle = (static_cast<float>(around) + 0.5F) * share * std::numbers::pi_v<float>;
        sphere[index] = {rises[ring], math::cos(angle), weights[ring] * share / 2};
    }
    return sphere;
}

bool within_slack(const std::optional<glm::vec2>& made_for, glm::vec2 wanted, glm::vec2 slack) {
    return made_for && std::abs(made_for->x - wanted.x) <= slack.x &&
           std::abs(made_for->y - wanted.y) <= slack.y;
}

template <typename Cell>
float* floats_of(Cell& cell) {
    return reinterpret_cast<float*>(&cell);
}

}  // namespace

AirMix AirMix::of(float turbidity, float humidity) {
    return {.dust = glm::vec3(0.86F, 1, 1.2F) * (1e-6F + 8e-5F * turbidity),
            .vapour = glm::vec3(1.2e-4F * humidity),
            .forwardness = math::lerp(0.86F, 0.68F, turbidity)};
}

float horizon_from(float altitude) {
    return -std::sqrt(altitude * (altitude + 2 * planet_radius)) / (altitude + planet_radius);
}

glm::vec3 radiance_of(const SkyLight& sky, std::size_t at) {
    return glm::mix(color_found(sky.ambient, at) + color_found(sky.direct, at), color_found(sky.ground, at),
                    air_passed(color_found(sky.depth, at)));
}

AirTables::AirTables(const Workers& workers)
    : workers_(workers), kernels_(AirKernels::of(workers.isa)), sphere_(sample_sphere()) {
    const auto for_each_row = [&](const auto& fill) {
        workers.scheduler.for_each(4 * LightTable::height, true, [&](int task, int) {
            const int corner = task / LightTable::height;
            fill(AirMix::of(static_cast<float>(corner & 1), static_cast<float>(corner >> 1)), corner,
                 task % LightTable::height);
        });
    };
    for_each_row([&](const AirMix& mix, int corner, int row) { fill_direct(mix, row, corners_[corner]); });
    const std::array<LightTable, 4> direct = corners_;
    for_each_row([&](const AirMix& mix, int corner, int row) {
        fill_scattered(mix, direct[corner], row, corners_[corner]);
    });
}

void AirTables::fill_direct(const AirMix& mix, int row, LightTable& table) const {
    constexpr float dark = 30;
    const float altitude = light_row_altitude(row);
    AirProbes probes;
    for (int column = 0; column < LightTable::width; ++column) {
        add_probe(probes, altitude,
                  std::max(light_column_rise(altitude, column), horizon_from(altitude) + 1e-5F), 1, 1);
    }
    AirFindings findings;
    kernels_.trace(mix, light_, probes, 64, findings);
    for (int column = 0; column < LightTable::width; ++column) {
        table.cells[row * LightTable::width + column] = {
            .direct = table_record(color_found(findings.depth, column) + mix.ozone * findings.ozone[column]),
            .scattered = table_record(glm::vec3(dark))};
    }
}

// Light that has bounced twice or more is taken to come evenly from all round, and to be the same nearby.
// Then each bounce returns one share of the last, and all of them add up as a geometric series.
void AirTables::fill_scattered(const AirMix& mix, const LightTable& direct, int row,
                               LightTable& table) const {
    constexpr int directions = std::tuple_size_v<Sphere>;
    constexpr int columns_a_batch = batch_capacity / directions;
    const float altitude = light_row_altitude(row);
    std::array<glm::vec3, directions> passed{};
    for (int first = 0; first < LightTable::width; first += columns_a_batch) {
        AirProbes probes;
        for (int column = first; column < first + columns_a_batch; ++column) {
            for (const Direction& sample : sphere_) {
                add_probe(probes, altitude, sample.rise, light_column_rise(altitude, column), sample.bearing);
            }
        }
        AirFindings findings;
        kernels_.trace(mix, direct, probes, 16, findings);
        for (int index = 0; first == 0 && index < directions; ++index) {
            passed[index] = air_passed(color_found(findings.depth, index));
        }
        for (int column = 0; column < columns_a_batch; ++column) {
            glm::vec3 once(1e-10F);
            glm::vec3 returned(0);
            for (int index = 0; index < directions; ++index) {
                const int at = column * directions + index;
                const glm::vec3 air =
                    (color_found(findings.gas, at) + color_found(findings.aerosol, at)) / 4.0F;
                const glm::vec3 ground = color_found(findings.ground, at) * planet_albedo;
                once += glm::mix(air, ground, passed[index]) * sphere_[index].weight;
                returned += (1.0F - passed[index]) * sphere_[index].weight;
            }
            const glm::vec3 all = once / (1.0F - returned);
            table.cells[row * LightTable::width + first + column].scattered =
                table_record({-math::log(all.x), -math::log(all.y), -math::log(all.z)});
        }
    }
}

void AirTables::set_air(float turbidity, float humidity, bool exact) {
    if (within_slack(blend_, {turbidity, humidity}, glm::vec2(exact ? 0 : 0.002F))) {
        return;
    }
    blend_ = {turbidity, humidity};
    made_for_ = {};
    skies_.mix = AirMix::of(turbidity, humidity);
    // Optical depth grows evenly with what is in the air, but the bounced light does so ever more slowly.
    const auto shares = [](float amount) { return glm::vec2(amount, 1.5F * amount / (1 + 0.5F * amount)); };
    const glm::vec2 turbid = shares(turbidity);
    const glm::vec2 humid = shares(humidity);
    const std::array weights{(1.0F - turbid) * (1.0F - humid), turbid * (1.0F - humid),
                             (1.0F - turbid) * humid, turbid * humid};
    constexpr std::size_t count =
        sizeof(LightTable::Cell) / sizeof(float) * LightTable::width * LightTable::height;
    light_ = corners_[0];
    glm::vec2 total = weights[0];
    for (std::size_t corner = 1; corner < corners_.size(); ++corner) {
        total += weights[corner];
        const glm::vec2 amounts = weights[corner] / (total + 1e-20F);
        kernels_.blend(floats_of(light_.cells[0]), floats_of(corners_[corner].cells[0]), count, amounts);
    }
}

void AirTables::set_eye(float altitude, const std::array<Luminary, 2>& lights, bool exact) {
    skies_.altitude = altitude;
    skies_.horizon = horizon_from(altitude);
    skies_.highest =
        altitude > air_top ? -cosine_for_sine((planet_radius + air_top) / (planet_radius + altitude)) : 1;
    skies_.loftiness = math::smoothstep(12e3F, 30e3F, altitude);

    for (std::size_t index = 0; index < lights.size(); ++index) {
        const Luminary& light = lights[index];
        SkyTable& table = skies_.tables[index];
        table.to_light = light.direction;
        table.color = light.color;
        // Once the light has set, what it still reaches is far above anything that casts a shadow.
        table.shadowable = light.key * math::smoothstep(-0.02F, 0.03F, light.direction.y - skies_.horizon);
        // Further down, it lights nothing that the eye sees.
        const glm::vec2 wanted(altitude, std::max(light.direction.y, 2 * skies_.horizon - 0.4F));
        const glm::vec2 slack(0.01F * altitude * (1 - skies_.loftiness),
                              2e-4F + 0.003F * std::max(wanted.y, 0.0F));
        if (light.color.z > 0 && !within_slack(made_for_[index], wanted, exact ? glm::vec2(0) : slack)) {
            made_for_[index] = wanted;
            workers_.scheduler.for_each(2 * SkyTable::half / sky_rows_a_batch, true, [&](int batch, int) {
                fill_sky(table, wanted.y, batch * sky_rows_a_batch);
            });
            soften_horizon(table);
        }
    }
}

void AirTables::fill_sky(SkyTable& table, float light_rise, int first_row) const {
    AirProbes probes;
    for (int row = first_row; row < first_row + sky_rows_a_batch; ++row) {
        const float rise = sky_row_rise(skies_, row);
        for (int column = 0; column < SkyTable::width; ++column) {
            const float half_sine = static_cast<float>(column) / (SkyTable::width - 1);
            add_probe(probes, skies_.altitude, rise, light_rise, 1 - 2 * half_sine * half_sine);
        }
    }
    AirFindings found;
    kernels_.trace(skies_.mix, light_, probes, first_row < SkyTable::half ? 12 : 28, found);
    for (std::size_t at = 0; at < probes.count; ++at) {
        table.cells[first_row * SkyTable::width + at] = {
            table_record(color_found(found.gas, at), found.depth.x[at]),
            table_record(color_found(found.aerosol, at), found.depth.y[at]),
            table_record(color_found(found.bounced, at), found.depth.z[at]),
            table_record(color_found(found.ground, at))};
    }
}

// The columns could not hold a sharp horizon, and land that stands across it should not show the line.
void AirTables::soften_horizon(SkyTable& table) const {
    constexpr std::size_t count = sizeof(SkyTable::Cell) / sizeof(float) * SkyTable::width;
    const float* const horizon = floats_of(table.cells[SkyTable::half * SkyTable::width]);
    for (int row = 0; row < SkyTable::half; ++row) {
        const float closeness = 1 / (1 + (skies_.horizon - sky_row_rise(skies_, row)) / 0.07F);
        kernels_.blend(floats_of(table.cells[row * SkyTable::width]), horizon, count,
                       glm::vec2(closeness * closeness * closeness * (1 - skies_.loftiness)));
    }
}

AirTables::Shine AirTables::shine(float altitude, float rise) const {
    AirProbes probes;
    while (probes.count < widest_vector) {
        add_probe(probes, altitude, 1, rise, 1);
    }
    Colors direct;
    Colors scattered;
    kernels_.shine(light_, probes, direct, scattered);
    return {color_found(direct, 0), color_found(scattered, 0)};
}

Illumination AirTables::illumination(const Luminary& light, float altitude) const {
    AirProbes probes;
    for (const Direction& sample : sphere_) {
        add_probe(probes, altitude, sample.rise, light.direction.y, sample.bearing);
    }
    AirFindings found;
    kernels_.trace(skies_.mix, light_, probes, 12, found);
    Illumination sum;
    for (std::size_t at = 0; at < probes.count; ++at) {
        const Direction& sample = sphere_[at];
        const float cosine = probes.cosine[at];
        // So few directions would hit and miss the aerosols' true peak, so a broad one stands in for it.
        const float toward = (1 + cosine) / 2;
        const glm::vec3 air = color_found(found.gas, at) * (0.75F / 4 * (1 + cosine * cosine)) +
                              color_found(found.aerosol, at) * (toward * toward * toward) +
                              color_found(found.bounced, at);
        const glm::vec3 radiance = glm::mix(air, color_found(found.ground, at) * planet_albedo,
                                            air_passed(color_found(found.depth, at))) *
                                   light.color * (4 * sample.weight);
        const float forward = cosine_for_sine(sample.rise) * sample.bearing;
        (sample.rise > 0 ? sum.above : sum.below) += radiance * std::abs(sample.rise);
        (forward > 0 ? sum.sunward : sum.leeward) += radiance * std::abs(forward);
    }
    sum.direct = shine(altitude, light.direction.y).direct * light.color;
    return sum;
}

}  // namespace rr::fx::atmos
