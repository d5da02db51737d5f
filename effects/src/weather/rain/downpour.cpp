#include "weather/rain/downpour.hpp"

#include <algorithm>
#include <cmath>

#include <retroraster/kit/math.hpp>

#include "common/cycles.hpp"

namespace rr::fx::weather {
namespace {

/// Most of a cylinder's drops are far from its middle, so there are three, one inside another.
struct RainCylinder {
    float radius;
    float height;
    float share;  ///< Of all the drops.
};
constexpr std::array<RainCylinder, 3> rain_cylinders{{{4, 5.5F, 0.17F}, {11, 11, 0.43F}, {27, 22, 0.4F}}};
/// The share of its radius by which a cylinder's middle is ahead of the eye, where more of it shows.
constexpr float cylinder_lead = 0.55F;
static_assert(rain_cylinders.back().radius * (1 + cylinder_lead) <= Downpour::reach);

constexpr std::size_t drops_to_a_flock = 2048;
constexpr float longest_splash = 0.36F;  ///< Seconds.

ParticleSystemDesc falling_in(const RainCylinder& cylinder, std::size_t count) {
    const glm::vec3 size{2 * cylinder.radius, cylinder.height, 2 * cylinder.radius};
    return {.capacity = count,
            .material = {},
            .emitter = {.shape = Emitter::Shape::cylinder,
                        .size = size,
                        .rate = 0,
                        .direction = {0, -1, 0},
                        .spread = 0,
                        .speed = {-0.9F, 0.9F},
                        .lifetime = forever,
                        .width = {0.0019F, 0.0038F},
                        .angle = {0, 1}},
            .forces = {.wrap = ParticleVolume{size, true, 0.14F * cylinder.height}}};
}

std::vector<Flock> flocks_for(const Rainfall& rainfall, Isa isa) {
    std::vector<Flock> flocks;
    using enum Flock::Kind;
    for (const Flock::Kind kind : {drips, droplets, crowns, rings, spray}) {
        flocks.push_back({kind, ParticleSystem({.capacity = rainfall.drops / 12 + 64,
                                                .material = {},
                                                .emitter = {.rate = 0},
                                                .forces = {.gravity = {0, kind == droplets ? -9.8F : 0, 0}},
                                                .isa = isa})});
    }
    flocks.front().hits.reserve(flocks.front().particles.capacity() / 8);
    double share = 0;
    std::size_t dealt = 0;
    for (const RainCylinder& cylinder : rain_cylinders) {
        share += double{cylinder.share};
        const auto end = static_cast<std::size_t>(std::llround(share * static_cast<double>(rainfall.drops)));
        const bool wanted = rainfall.techniques.near_drops || &cylinder != rain_cylinders.data();
        for (std::size_t left = (end - dealt + drops_to_a_flock - 1) / drops_to_a_flock; left > 0; --left) {
            ParticleSystemDesc desc = falling_in(cylinder, (end - dealt) / left);
            desc.seed = (std::uint64_t{rainfall.seed} << 32) + dealt;
            desc.isa = isa;
            dealt += desc.capacity;
            if (wanted) {
                flocks.push_back({drops, ParticleSystem(desc)});
                flocks.back().hits.reserve(desc.capacity / 8 + 1);
            }
        }
    }
    return flocks;
}

/// The last is empty, and starts after the others' room.
std::vector<StrokeRun> runs_for(std::span<const Flock> flocks) {
    std::vector<StrokeRun> runs(1);
    for (const Flock& flock : flocks) {
        runs.push_back({runs.back().first + flock.particles.capacity() + atmos::widest_vector});
    }
    return runs;
}

glm::vec3 middle_of_cylinder(const ParticleSystem& drops, const View& view, glm::vec3 eye) {
    const glm::vec3 size = drops.emitter.size;
    const glm::vec3 ahead = view.forward() * size * (cylinder_lead / 2);
    // Some of what is below the eye is usually under the ground.
    return eye + ahead + glm::vec3(0, 0.08F * size.y, 0);
}

}  // namespace

Downpour::Downpour(const atmos::Workers& workers, const Rainfall& rainfall)
    : workers_(workers),
      kernels_(flock_kernels_for(workers.isa)),
      flocks_(flocks_for(rainfall, workers.isa)),
      runs_(runs_for(flocks_)),
      strokes_(runs_.back().first) {}

void Downpour::advance(const RainFrame& frame) {
    if (past_ == Past::rainy) {
        follow(frame);
        step(frame, frame.moment.step, &strokes_);
    } else {
        start(frame);
        // On a paused clock they would never come by themselves.
        if (past_ == Past::unknown || frame.moment.step == 0) {
            warm_up(frame);
        }
        step(frame, 0, &strokes_);
    }
    past_ = Past::rainy;
    strokes_.sort(runs_, workers_.scheduler);
}

void Downpour::start(const RainFrame& frame) {
    const atmos::Moment& moment = frame.moment;
    constexpr float cycle = 61;  // Seconds. Frames that each start afresh still show the rain falling.
    const float fallen = cycle * phase_of(moment.time, cycle);
    steps_ = 0;
    eaves_.dry();
    anchor_ = moment.view.eye();
    eye_velocity_ = {0, 0, 0};
    random_ = Random(frame.rainfall.seed, static_cast<int>(1000 * fallen));
    workers_.scheduler.for_each(static_cast<int>(flocks_.size()), true, [&](int index, int /*thread*/) {
        ParticleSystem& particles = flocks_[index].particles;
        particles.reset();
        if (flocks_[index].kind == Flock::Kind::drops) {
            particles.emitter.position = middle_of_cylinder(particles, moment.view, {0, 0, 0});
            particles.forces.wind = frame.fall.velocity;
            particles.burst(particles.capacity());
            particles.update(fallen);
        }
    });
}

/// Makes the splashes and drips that a long rain would have left.
void Downpour::warm_up(const RainFrame& frame) {
    eaves_.start(frame, anchor_, random_, particles_of(Flock::Kind::drips));
    constexpr int warming_steps = 9;
    for (int count = 0; count < warming_steps; ++count) {
        step(frame, longest_splash / warming_steps, nullptr);
    }
}

void Downpour::follow(const RainFrame& frame) {
    const atmos::Moment& moment = frame.moment;
    const glm::vec3 eye = moment.view.eye();
    if (moment.previous && moment.step > 0) {
        // Faster than this, streaks would be long enough to fill the picture.
        constexpr float fastest = 14;
        const glm::vec3 velocity = (eye - moment.previous->eye()) / std::max(moment.step, 1e-4F);
        eye_velocity_ =
            glm::mix(eye_velocity_, velocity * (fastest / std::max(glm::length(velocity), fastest)),
                     std::min(12 * moment.step, 1.0F));
    }
    const glm::vec3 strayed(glm::dvec3(eye) - anchor_);
    if (glm::length(strayed) < 256) {
        return;
    }
    anchor_ += strayed;
    for (Flock& flock : flocks_) {
        const ParticleArrays<float, Rgba8> arrays = flock.particles.arrays();
        const std::array planes{arrays.x, arrays.y, arrays.z};
        for (int axis = 0; axis < 3; ++axis) {
            std::ranges::for_each(planes[axis], [&](float& place) { place -= strayed[axis]; });
        }
    }
}

void Downpour::step(const RainFrame& frame, float seconds, StrokeList* strokes) {
    const FlockStep step{.frame = frame,
                         .seconds = seconds,
                         .eye = glm::dvec3(frame.moment.view.eye()) - anchor_,
                         .eye_velocity = eye_velocity_,
                         .share = frame.fall.amount,
                         .strokes = strokes};
    workers_.scheduler.for_each(static_cast<int>(flocks_.size()), true, [&](int index, int /*thread*/) {
        Flock& flock = flocks_[index];
        if (flock.kind == Flock::Kind::drops) {
            move_drops(step, index);
        } else {
            flock.particles.update(seconds);
        }
        kernels_.survey(step, flock, runs_[index]);
    });
    for (const Flock& flock : flocks_) {
        for (const DropHit& hit : flock.hits) {
            splash(step, hit);
        }
    }
    eaves_.step(frame, seconds, anchor_, random_, particles_of(Flock::Kind::drips));
    steps_ += seconds > 0 ? 1 : 0;
}

void Downpour::move_drops(const FlockStep& step, std::size_t index) {
    const atmos::Moment& moment = step.frame.moment;
    ParticleSystem& drops = flocks_[index].particles;
    // A drop takes many frames to cross an eddy, so the flocks take turns.
    if (step.seconds > 0 && (steps_ + index) % 7 == 0) {
        const glm::dvec3 cell = (anchor_ - 0.4 * moment.fog_drift) / double{rain_eddy_cell};
        kernels_.stir(step.frame, glm::mod(cell, double{atmos::Turbulence::side}), drops);
    }
    drops.emitter.position = middle_of_cylinder(drops, moment.view, step.eye);
    drops.forces.wind = step.frame.fall.velocity;
    drops.update(step.seconds);
}

void Downpour::splash(const FlockStep& step, const DropHit& hit) {
    const Fall& fall = step.frame.fall;
    const glm::vec3 place = step.eye + hit.position;
    const float distance = glm::length(hit.position);
    Random random = dice_at(place, step.frame.rainfall.seed + static_cast<std::uint32_t>(steps_));
    const float vigour = math::lerp(0.55F, 1, fall.amount) * random.between(0.6F, 1.25F);
    // Far ones are fewer, and each stands for several.
    const float width = 0.05F * vigour * (1 + 0.09F * distance);
    // Most crowns are too small to be more than a fleck.
    const float luck = random.unit();
    spawn(random, Flock::Kind::crowns,
          {.position = place,
           .lifetime = 0.08F + 0.08F * vigour,
           .width = width * (0.4F + 0.55F * luck * luck)},
          hit.age);

    // Finer things are made only where they can be told apart, and thin out towards there.
    const float pixels = width * step.frame.moment.view.focal_length().y / distance * random.between(0.5F, 1);
    if (pixels > 4 && hit.normal.y > 0.97F && luck < 0.6F) {
        spawn(random, Flock::Kind::rings,
              {.position = place, .lifetime = longest_splash, .width = (1.4F + 2.5F * luck) * width},
              hit.age);
    }
    const glm::vec3 skid = fall.velocity - hit.normal * glm::dot(fall.velocity, hit.normal);
    // Hard rain shatters into a mist, which shows where it is seen from afar.
    if (random.unit() < (fall.amount - 0.4F) * math::smoothstep(6, 16, distance) * 0.9F) {
        spawn(random, Flock::Kind::spray,
              {.position = place,
               .velocity = hit.normal * 0.2F + skid * 0.25F,
               .lifetime = longest_splash,
               .width = 7 * width},
              hit.age);
    }
    for (int count = std::min(static_cast<int>(pixels / 2.6F), 3); count > 0; --count) {
        const glm::vec3 scatter{random.between(-1, 1), random.between(-0.4F, 0.4F), random.between(-1, 1)};
        const glm::vec3 velocity = (hit.normal * 1.35F + scatter * 0.8F) * vigour + skid * 0.1F;
        spawn(random, Flock::Kind::droplets,
              {.position = place, .velocity = velocity, .lifetime = 0.26F * vigour, .width = 0.003F}, 0);
    }
}

ParticleSystem& Downpour::particles_of(Flock::Kind kind) {
    return std::ranges::find(flocks_, kind, &Flock::kind)->particles;
}

void Downpour::spawn(Random& random, Flock::Kind kind, Particle particle, float age) {
    particle.angle = random.unit();
    add_aged(particles_of(kind), particle, age);
}

}  // namespace rr::fx::weather
