#include "weather/lightning/flash_planner.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <retroraster/kit/math.hpp>
#include <retroraster/kit/random.hpp>

#include "atmosphere/frame/stage_parts.hpp"

namespace rr::fx::weather {
namespace {

/// Metres that a bolt goes on up into the cloud, fading.
constexpr float bolt_root = 260;
constexpr float shortest_bolt = 300;

/// Metres of fog at full density between that height and the fog's top; negative below it.
float fog_column_to(const FogLayer& fog, float height) {
    const float above = height - fog.top;
    return above < 0 ? above : fog.falloff * (1 - math::exp(-above / fog.falloff));
}

float fog_share_at(const FogLayer& fog, float height) {
    return math::exp(std::min(fog.top - height, 0.0F) / fog.falloff);
}

Rect rect_round(const Rect& a, const Rect& b) {
    return a.empty() ? b
                     : Rect{std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
                            std::max(a.bottom, b.bottom)};
}

}  // namespace

FlashPlanner::FlashPlanner(const TempestFrame& frame, const LightningDescription& description,
                           FlashPlan& plan)
    : moment_(frame.surroundings.moment),
      description_(description),
      plan_(plan),
      rain_(frame.weather.parameters.rain) {
    const atmos::StageParts& parts = frame.stages.parts();
    const glm::vec3 sky = frame.surroundings.light.at_ground.above;
    // True lightning would be lost by day and blinding by night, so it goes by the exposure.
    unit_ = 1.9F * description.brightness / frame.surroundings.exposure;

    plan.pieces.clear();
    plan.runs.clear();
    plan.spots.clear();
    plan.lamps.clear();
    plan.ribbon_pixels = {};
    plan.direct = plan.ambient = plan.sky_glow = plan.mirrored.radiance = plan.air_depth = 0;
    plan.cloud_reference = sky.y + 1e-12F;
    const float eye = moment_.view.eye().y;
    const FogLayer& fog = moment_.conditions.fog;
    plan.fog_depth = fog.density * fog_share_at(fog, eye);
    plan.ceiling.reset();
    if (parts.timeline.bare()) {
        plan.ceiling = std::max(moment_.conditions.clouds.bottom - eye, shortest_bolt);
        plan.cloud_reference = 0.12F / frame.surroundings.exposure;
    }
}

float FlashPlanner::clearness(glm::vec3 point) const {
    const FogLayer& fog = moment_.conditions.fog;
    const float eye = moment_.view.eye().y;
    const float share = std::abs(point.y) < 1
                            ? fog_share_at(fog, eye)
                            : (fog_column_to(fog, eye + point.y) - fog_column_to(fog, eye)) / point.y;
    return math::exp(-glm::length(point) * (fog.density * share + 1e-4F + 1.5e-4F * rain_));
}

std::optional<glm::vec2> FlashPlanner::pixel_of(glm::vec3 point) const {
    const View& view = moment_.view;
    const float depth = glm::dot(point, view.forward());
    if (depth < 0.02F * glm::length(point) + 0.01F) {
        return std::nullopt;
    }
    const glm::vec2 slope(glm::dot(point, view.right()) / depth, -glm::dot(point, view.up()) / depth);
    return view.center() - 0.5F + slope * view.focal_length();
}

void FlashPlanner::add_run(const Flash& flash, const Stance& stance, std::span<const BoltPiece> run) {
    const bool trunk = run.front().weight == 1;
    // The channel is far brighter than the film can show, so it outlasts the light that it gives.
    const float current = trunk ? flash.light : flash.forks * std::min(4 * flash.forks, 1.0F);
    const float power = unit_ * flash.strike.strength * (flash.leader < 1 ? 0.012F : current);
    if (power <= 0) {
        return;
    }
    const glm::vec3 middle = stance.at(run[Bolt::run / 2].from);
    const float distance = glm::length(middle);
    const float focal = moment_.view.focal_length().y;
    // A channel looks about two metres wide. One that is thinner than a pixel fades instead of breaking up.
    const float true_width = std::min(focal * 2.2F / std::max(distance, 1.0F), focal / 100);
    const std::array<float, 2> clear{clearness(stance.at(run.front().from)),
                                     clearness(stance.at(run.back().to))};
    const float root = 1 - bolt_root / stance.height;

    const std::size_t first = plan_.pieces.size();
    glm::vec2 low(atmos::endless);
    glm::vec2 high(-atmos::endless);
    // Bends within a pixel or two would not show.
    const float piece_pixels =
        glm::distance(run.front().from, run.back().to) * stance.height * focal / (Bolt::run * (distance + 1));
    const std::size_t stride =
        std::bit_floor(static_cast<std::size_t>(std::clamp(3 / (piece_pixels + 1e-6F), 1.0F, 4.0F)));
    for (std::size_t at = 0; at < run.size(); at += stride) {
        BoltPiece piece = run[at];
        piece.to = run[at + stride - 1].to;
        const float along = static_cast<float>(at) / Bolt::run;
        const std::optional<glm::vec2> from = pixel_of(stance.at(piece.from));
        const std::optional<glm::vec2> to = pixel_of(stance.at(piece.to));
        const float unburied = math::smoothstep(1, root, piece.to.y);
        const float weight = flash.leader < 1 ? std::sqrt(piece.weight) : piece.weight;
        const float wanted = true_width * (0.45F + 0.55F * piece.weight);
        const float width = std::max(wanted, 0.8F + 0.2F * piece.weight);
        const float radiance = 24 * power * weight * unburied * unburied * std::sqrt(wanted / width) *
                               math::lerp(clear[0], clear[1], along);
        if (from && to && piece.arrival <= flash.leader && radiance > 0.002F * unit_) {
            const float reach = width * (3 + 7 * std::sqrt(piece.weight));
            plan_.pieces.push_back(
                {*from, *to, 0.98F * glm::length(stance.at(piece.to)) + 0.01F, radiance, width, reach});
            low = glm::min(low, glm::min(*from, *to) - reach);
            high = glm::max(high, glm::max(*from, *to) + reach);
        }
    }
    const std::size_t count = plan_.pieces.size() - first;
    if (count == 0) {
        return;
    }
    const glm::ivec2 least(glm::clamp(low, -1e5F, 1e5F));
    const glm::ivec2 most(glm::clamp(high, -1e5F, 1e5F) + 1.0F);
    plan_.runs.push_back({{least.x, least.y, most.x, most.y}, first, count});
    plan_.ribbon_pixels = rect_round(plan_.ribbon_pixels, plan_.runs.back().pixels);

    if (const float weight = run.front().weight; weight > 0.1F && flash.leader >= 1) {
        const float length = glm::distance(plan_.pieces[first].from, plan_.pieces.back().to);
        const float radius = std::max(length, float{FlashPlan::halo_spacing});
        // Fog takes from the core, and gives much of that to the glow.
        const float glow = 0.07F * power * weight * std::sqrt(std::sqrt(clear[0])) * length / radius *
                           math::smoothstep(1.1F, root, run.back().to.y);
        plan_.spots.push_back({(low + high) / 2.0F, 1 / (radius * radius), glow});
    }
}

void FlashPlanner::add_cloud_lamp(const Strike& strike, glm::vec3 top, float power) {
    Random dice(strike.seed, 2);
    const float bearing = dice.between(0, 6.2831853F);
    const float length = strike.sheet ? dice.between(900, 2000) : dice.between(300, 700);
    const glm::vec3 along = glm::vec3(math::cos(bearing), 0.3F, math::sin(bearing)) * length;
    plan_.lamps.push_back({top, along, power * (strike.sheet ? 1.6F : 2.2F)});
}

void FlashPlanner::add_scene_light(const Strike& strike, const Stance& stance, glm::vec3 top, float power) {
    const glm::vec3 source = strike.sheet ? top : (stance.foot + top * 2.0F) / 3.0F;
    const float distance = glm::length(source) + 1;
    const float arriving = power / (0.4F + distance * distance / (1500 * 1500));
    const float direct = arriving * (strike.sheet ? 0.2F : 0.9F) * std::sqrt(clearness(source));
    plan_.direct += direct;
    plan_.ambient += 0.13F * arriving;
    if (const float glow = 0.9F * power * clearness(top); glow > plan_.sky_glow) {
        constexpr float glow_radius = 700;
        const float squared = glm::dot(top, top) + glow_radius * glow_radius;
        plan_.sky_glow = glow;
        plan_.to_glow = top / (glm::length(top) + 1e-3F);
        plan_.glow_spread = glow_radius * glow_radius / (2 * squared);
    }
    ways_ += source * (arriving / (distance * unit_));
}

void FlashPlanner::mirror(const Stance& stance, const Bolt& bolt, float power) {
    const glm::vec3 level(stance.foot.x, 0, stance.foot.z);
    const float distance = glm::length(level);
    const float radiance = power * 130 * clearness(stance.at({0, 0.4F, 0})) / std::max(distance, 300.0F);
    MirroredBolt& mirrored = plan_.mirrored;
    if (distance < 1 || radiance <= mirrored.radiance) {
        return;
    }
    mirrored.foot = stance.foot;
    mirrored.toward = level / distance;
    mirrored.height = stance.height;
    mirrored.half_span = 0.25F + Bolt::radius * stance.height / distance;
    mirrored.radiance = radiance;
    const glm::vec3 right(-mirrored.toward.z, 0, mirrored.toward.x);
    for (std::size_t row = 0; row < mirrored.sways.size(); ++row) {
        const BoltPiece& piece =
            bolt.trunk()[Bolt::trunk_pieces - 1 - row * Bolt::trunk_pieces / MirroredBolt::rows];
        mirrored.sways[row] = glm::dot(piece.from, right) * stance.height;
    }
}

void FlashPlanner::add(const Flash& flash, const Bolt& bolt) {
    const Strike& strike = flash.strike;
    const LightningTechniques& techniques = description_.techniques;
    const Stance stance{
        strike.place - moment_.view.eye(),
        std::max(moment_.conditions.clouds.bottom - strike.place.y, shortest_bolt) + bolt_root};
    const bool bolted = techniques.bolts && !strike.sheet;
    for (std::size_t first = 0; bolted && first < bolt.pieces().size(); first += Bolt::run) {
        add_run(flash, stance, bolt.pieces().subspan(first, Bolt::run));
    }
    const float power = unit_ * flash.light * strike.strength;
    if (power <= 0) {
        return;
    }
    const glm::vec3 top = stance.at(bolt.trunk().front().from);
    if (techniques.cloud_light) {
        add_cloud_lamp(strike, top, power);
    }
    if (techniques.flash) {
        add_scene_light(strike, stance, top, power);
    }
    if (bolted) {
        mirror(stance, bolt, power);
    }
}

void FlashPlanner::finish() {
    plan_.way = glm::normalize(ways_ + glm::vec3(0, 1e-6F, 0));
    if (plan_.ambient > 0 || !plan_.spots.empty()) {
        plan_.air_depth = 0.7F * plan_.fog_depth + 2e-4F + 3e-4F * rain_;
    }
}

}  // namespace rr::fx::weather
