#include "weather/rain/eaves.hpp"

#include <algorithm>

namespace rr::fx::weather {
namespace {

constexpr float eave_tries_a_second = 150;
constexpr float spout_life = 2.4F;  ///< Seconds.
constexpr float highest_eave = 7;   ///< Metres above the eye.
/// Of the rain shadow. The edge that is found lies where drops are drawn in full.
constexpr float open_to_drips = 0.85F;

/// A line, measured from the eye, with one end under cover.
struct ShelterCrossing {
    glm::vec3 covered;
    glm::vec3 open;
};

void ask_shelter(const atmos::Occluder& shelter, std::span<const ShelterCrossing> lines, float along,
                 atmos::Values& open) {
    atmos::Points points{};
    for (const ShelterCrossing& line : lines) {
        const glm::vec3 point = glm::mix(line.covered, line.open, along);
        points.x[points.count] = point.x;
        points.y[points.count] = point.y;
        points.z[points.count++] = point.z;
    }
    open.fill(1);
    shelter.shade(points, open);
}

/// Keeps the lines that cross the shelter's edge, and puts them the right way round.
std::span<ShelterCrossing> those_that_cross(const atmos::Occluder& shelter,
                                            std::span<ShelterCrossing> lines) {
    std::array<atmos::Values, 2> open;
    ask_shelter(shelter, lines, 0, open[0]);
    ask_shelter(shelter, lines, 1, open[1]);
    std::size_t count = 0;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const bool backwards = open[0][i] > open_to_drips;
        if (backwards != (open[1][i] > open_to_drips)) {
            lines[count++] = backwards ? ShelterCrossing{lines[i].open, lines[i].covered} : lines[i];
        }
    }
    return lines.first(count);
}

void close_in_on_edges(const atmos::Occluder& shelter, std::span<ShelterCrossing> lines, int halvings) {
    atmos::Values open;
    for (; halvings > 0 && !lines.empty(); --halvings) {
        ask_shelter(shelter, lines, 0.5F, open);
        for (std::size_t i = 0; i < lines.size(); ++i) {
            const glm::vec3 middle = (lines[i].covered + lines[i].open) / 2.0F;
            (open[i] > open_to_drips ? lines[i].open : lines[i].covered) = middle;
        }
    }
}

/// A level line of a metre or two, most often close ahead.
ShelterCrossing line_in_view(const View& view, Random& random) {
    const float far = random.unit();
    const float distance = 1.5F + 5 * far * (1 + far);
    const glm::vec3 way = view.forward() + view.right() * random.between(-0.9F, 0.9F);
    const glm::vec3 middle{way.x * distance, random.between(-0.8F, 0.4F), way.z * distance};
    const glm::vec3 half{random.between(-1, 1), 0, random.between(-1, 1)};
    return {middle - half, middle + half};
}

}  // namespace

/// First sideways to the edge of the shelter, and then from just inside it up the rain to what casts it.
void Eaves::search(const RainFrame& frame, std::size_t tries, Random& random) {
    const atmos::Occluder& shelter = *frame.shelter;
    std::array<ShelterCrossing, atmos::batch_capacity> room;
    std::span<ShelterCrossing> sideways = std::span(room).first(tries);
    std::ranges::generate(sideways, [&] { return line_in_view(frame.moment.view, random); });
    sideways = those_that_cross(shelter, sideways);
    close_in_on_edges(shelter, sideways, 6);

    std::array<ShelterCrossing, atmos::batch_capacity> upwards;
    for (std::size_t i = 0; i < sideways.size(); ++i) {
        const glm::vec3 inside =
            sideways[i].open + glm::normalize(sideways[i].covered - sideways[i].open) * 0.2F;
        upwards[i] = {inside, inside - frame.fall.shadow_axis * highest_eave};
    }
    close_in_on_edges(shelter, std::span(upwards).first(sideways.size()), 7);
    for (std::size_t i = 0; i < sideways.size() && spouts_.size() < most_spouts; ++i) {
        const float rise = upwards[i].covered.y - sideways[i].open.y;
        // The rest met the ground or a wall, or nothing.
        if (rise > 0.4F && rise < -0.97F * highest_eave * frame.fall.shadow_axis.y) {
            const glm::vec3 edge =
                sideways[i].open + frame.fall.shadow_axis * (rise / frame.fall.shadow_axis.y);
            Random own = dice_at(edge, frame.rainfall.seed);
            const float period = own.between(0.05F, 0.22F) / std::max(frame.fall.amount, 0.1F);
            spouts_.push_back({glm::dvec3(frame.moment.view.eye()) + glm::dvec3(edge), period,
                               period * own.unit(), spout_life * own.between(0.5F, 1.5F), own});
        }
    }
}

void Eaves::start(const RainFrame& frame, glm::dvec3 anchor, Random& random, ParticleSystem& drips) {
    spouts_.clear();
    owed_ = eave_tries_a_second * (spout_life - drip_life);
    step(frame, drip_life, anchor, random, drips);
}

void Eaves::step(const RainFrame& frame, float seconds, glm::dvec3 anchor, Random& random,
                 ParticleSystem& drips) {
    if (frame.shelter == nullptr || !frame.rainfall.techniques.drips) {
        spouts_.clear();
        return;
    }
    constexpr std::size_t fewest_tries = 16;
    for (owed_ += eave_tries_a_second * seconds; owed_ >= fewest_tries;) {
        const std::size_t tries = std::min(static_cast<std::size_t>(owed_), atmos::batch_capacity);
        search(frame, tries, random);
        owed_ -= static_cast<float>(tries);
    }
    // They keep to the shelter's edge, so none comes through a lower roof unseen by the rain shadow.
    const glm::vec3 gravity = frame.fall.shadow_axis * 9.8F;
    drips.forces.gravity = gravity;
    for (Spout& spout : spouts_) {
        for (spout.wait -= seconds; spout.wait < 0;
             spout.wait += spout.period * spout.random.between(0.6F, 1.4F)) {
            const float age = -spout.wait;
            const glm::vec3 scatter{spout.random.between(-0.015F, 0.015F), 0,
                                    spout.random.between(-0.015F, 0.015F)};
            const glm::vec3 velocity = scatter + gravity * 0.06F;
            add_aged(drips,
                     {.position = glm::vec3(spout.position - anchor) + (velocity + gravity * (age / 2)) * age,
                      .velocity = velocity + gravity * age,
                      .lifetime = drip_life,
                      .width = spout.random.between(0.003F, 0.0055F),
                      .angle = spout.random.between(0.55F, 0.9F)},
                     age);
        }
        spout.left -= seconds;
    }
    std::erase_if(spouts_, [](const Spout& spout) { return spout.left <= 0; });
}

}  // namespace rr::fx::weather
