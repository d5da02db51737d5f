#include <algorithm>
#include <array>
#include <bit>
#include <numbers>

#include "kit/particles/kernels.hpp"
#include "kit/vectors.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kit/particles/motion.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/compress-inl.hpp>
#include <retroraster/simd/dispatch.hpp>
#include <retroraster/simd/masks-inl.hpp>
#include <retroraster/simd/missing_ops-inl.hpp>
#include <retroraster/simd/vectors-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace rr::HWY_NAMESPACE {
namespace {

/// What is the same for all the particles of a step.
struct StepRules {
    ParticleForces forces;
    float seconds = 0;
    glm::vec3 center{};
    glm::vec3 center_shift{};
    int halvings = 0;  ///< Of the step, until drag does little within it.
    float halved = 1;
    float resting_speed = 0;  ///< Into the ground. A slower particle was lying on it, and does not bounce.

    explicit StepRules(const ParticleStep& step)
        : forces(step.forces), seconds(step.seconds), center(step.center), center_shift(step.center_shift) {
        for (; forces.drag * seconds * halved > 0.25F; ++halvings) {
            halved /= 2;
        }
        if (forces.ground) {
            glm::vec3& normal = forces.ground->plane.normal;
            normal = rr::unit_or(normal, {0, 1, 0});
            resting_speed =
                std::max(-glm::dot(forces.gravity + forces.wind * forces.drag, normal), 0.0F) * 2 * seconds;
        }
    }
};

struct Bodies {
    Vectors position;
    Vectors velocity;
};

/// The closed form of motion under gravity and drag. `coasting` is the travel that a unit of velocity gives,
/// (1 - exp(-drag t)) / drag, and `falling` its integral. A series finds them for a short time, which is then
/// doubled.
HWY_INLINE void fly(const StepRules& rules, Floats seconds, Bodies& bodies) {
    const Floats one = splat(1.0F);
    const Floats drag = splat(rules.forces.drag);
    const Floats time = seconds * splat(rules.halved);
    Floats series = splat(1.0F / 5040);
    for (const float term : {1.0F / 720, 1.0F / 120, 1.0F / 24, 1.0F / 6, 1.0F / 2}) {
        series = splat(term) - series * (drag * time);
    }
    Floats falling = series * time * time;
    Floats coasting = time - drag * falling;
    for (int doubling = 0; doubling < rules.halvings; ++doubling) {
        falling = falling + falling + coasting * coasting;
        coasting = coasting * (one + one - drag * coasting);
    }
    const Vectors gravity = splat(rules.forces.gravity);
    bodies.position = bodies.position +
                      (bodies.velocity * coasting + gravity * falling + splat(rules.forces.wind) * seconds);
    const Vectors velocity = bodies.velocity * (one - drag * coasting) + gravity * coasting;
    // Drag would take it down to denormal numbers, on which some processors crawl.
    const auto settled = [](Floats speed)
                             HWY_ATTR { return hn::IfThenZeroElse(hn::Abs(speed) < splat(1e-15F), speed); };
    bodies.velocity = {settled(velocity.x), settled(velocity.y), settled(velocity.z)};
}

HWY_INLINE void note_landings(const Vectors& places, FloatMask landed, std::vector<glm::vec3>& landings) {
    std::array<std::array<float, float_lanes>, 3> planes{};
    hn::StoreU(places.x, floats, planes[0].data());
    hn::StoreU(places.y, floats, planes[1].data());
    hn::StoreU(places.z, floats, planes[2].data());
    for (std::uint64_t lanes = simd::HWY_NAMESPACE::bits_of(floats, landed);
         lanes != 0 && landings.size() < landings.capacity(); lanes &= lanes - 1) {
        const int lane = std::countr_zero(lanes);
        landings.emplace_back(planes[0][lane], planes[1][lane], planes[2][lane]);
    }
}

/// Returns those that are still alive.
HWY_INLINE FloatMask meet_ground(const StepRules& rules, const Vectors& before, FloatMask alive,
                                 Bodies& bodies, std::vector<glm::vec3>& landings) {
    const ParticleGround& ground = *rules.forces.ground;
    const Floats zero = hn::Zero(floats);
    const Vectors normal = splat(ground.plane.normal);
    const Floats depth = dot(splat(ground.plane.point) - bodies.position, normal);
    const FloatMask under = hn::And(alive, depth > zero);
    if (hn::AllFalse(floats, under)) {
        return alive;
    }
    const Floats height = dot(before - splat(ground.plane.point), normal);
    const Vectors crossing =
        select(height > zero, before + (bodies.position - before) * (height / (height + depth)),
               before - normal * height);
    if (ground.kills) {
        note_landings(crossing, under, landings);
        return hn::AndNot(under, alive);
    }
    const Vectors velocity = bodies.velocity + splat(rules.forces.wind);
    const Floats rising = dot(velocity, normal);
    const FloatMask bounces = hn::And(under, rising < splat(-rules.resting_speed));
    note_landings(crossing, bounces, landings);

    const Floats rebound = hn::IfThenElse(bounces, splat(1 + ground.bounce), splat(1.0F));
    const Floats push = hn::IfThenElseZero(rising < zero, hn::Neg(rising) * rebound);
    const Vectors sliding = velocity - normal * rising;
    const Floats speed = hn::Sqrt(dot(sliding, sliding));
    const Floats grip = push * splat(ground.friction);
    const Floats lost = hn::IfThenElse(grip < speed, grip / speed, splat(1.0F));
    bodies.position = select(under, bodies.position + normal * (depth * rebound), bodies.position);
    bodies.velocity = select(under, bodies.velocity + normal * push - sliding * lost, bodies.velocity);
    return alive;
}

/// The whole number of `period`s that brings `offset` to within half of one from 0.
HWY_INLINE Floats excess(Floats offset, Floats period) {
    return hn::IfThenElseZero(period > hn::Zero(floats), hn::Floor(offset / period + splat(0.5F)) * period);
}

/// In a cylinder, each wraps on the chord along which it moved, which keeps the spread even.
HWY_INLINE Vectors wrapped(const StepRules& rules, const Vectors& position, const Vectors& moved) {
    const ParticleVolume& volume = *rules.forces.wrap;
    const Floats zero = hn::Zero(floats);
    const Vectors offset = position - splat(rules.center);
    const Vectors size = splat(volume.size);
    const Floats y = position.y - excess(offset.y, size.y);
    if (!volume.round) {
        return {position.x - excess(offset.x, size.x), y, position.z - excess(offset.z, size.z)};
    }
    const Floats radius_squared = size.x * size.x * splat(0.25F);
    const FloatMask outside = offset.x * offset.x + offset.z * offset.z > radius_squared;
    if (hn::AllFalse(floats, outside)) {
        return {position.x, y, position.z};
    }
    const Vectors along = unit_or({moved.x, zero, moved.z}, splat(glm::vec3(1, 0, 0)));
    const Vectors across{along.z, zero, hn::Neg(along.x)};
    const Floats aside = dot(offset, across) - excess(dot(offset, across), size.x);
    const Floats chord = hn::Sqrt(hn::Abs(radius_squared - aside * aside)) * splat(2.0F);
    const Floats ahead =
        hn::IfThenElseZero(chord > zero, dot(offset, along) - excess(dot(offset, along), chord));
    const Vectors inside = select(outside, splat(rules.center) + across * aside + along * ahead, position);
    return {inside.x, y, inside.z};
}

/// Writes the living lanes of one vector of particles at `to`, which is not after `from`.
HWY_INLINE void keep_living(ParticleStore& store,
                            const std::array<Floats, ParticleStore::property_count>& values, FloatMask alive,
                            std::size_t from, std::size_t to) {
    for (std::size_t property = 0; property < values.size(); ++property) {
        hn::StoreU(simd::HWY_NAMESPACE::compressed(floats, values[property], alive), floats,
                   store[property] + to);
    }
    const hn::RebindToUnsigned<decltype(floats)> words;
    for (std::uint32_t* plane : {reinterpret_cast<std::uint32_t*>(store.colors()), store.ids()}) {
        hn::StoreU(simd::HWY_NAMESPACE::compressed(words, hn::LoadU(words, plane + from),
                                                   hn::RebindMask(words, alive)),
                   words, plane + to);
    }
}

HWY_FLATTEN void step_particles(const ParticleStep& step) {
    const StepRules rules(step);
    ParticleStore& store = step.store;
    const std::size_t count = store.size();
    std::size_t kept = step.first;
    for (std::size_t at = step.first; at < count; at += float_lanes) {
        const auto load = [&](ParticleStore::Property property)
                              HWY_ATTR { return hn::LoadU(floats, store[property] + at); };
        using enum ParticleStore::Property;
        const Vectors before{load(x), load(y), load(z)};
        Bodies bodies{before, {load(velocity_x), load(velocity_y), load(velocity_z)}};
        const Floats seconds = step.newborn ? load(age) : splat(rules.seconds);
        const Floats new_age = step.newborn ? seconds : load(age) + seconds;
        FloatMask alive =
            hn::And(hn::FirstN(floats, std::min(count - at, float_lanes)), new_age < load(lifetime));

        fly(rules, seconds, bodies);
        if (rules.forces.ground) {
            alive = meet_ground(rules, before, alive, bodies, step.landings);
        }
        if (rules.forces.wrap) {
            const Floats share = rules.seconds > 0 ? seconds / splat(rules.seconds) : splat(1.0F);
            bodies.position =
                wrapped(rules, bodies.position, bodies.position - before - splat(rules.center_shift) * share);
        }
        const Floats turned = load(angle) + load(spin) * seconds;
        const Floats new_angle = turned - excess(turned, splat(2 * std::numbers::pi_v<float>));
        if (kept == at && hn::AllTrue(floats, alive)) {
            // Nothing has died yet, so what does not change stays out of the cache.
            const auto put = [&](ParticleStore::Property property, Floats values)
                                 HWY_ATTR { hn::StoreU(values, floats, store[property] + at); };
            put(x, bodies.position.x);
            put(y, bodies.position.y);
            put(z, bodies.position.z);
            put(velocity_x, bodies.velocity.x);
            put(velocity_y, bodies.velocity.y);
            put(velocity_z, bodies.velocity.z);
            put(age, new_age);
            put(angle, new_angle);
        } else {
            keep_living(store,
                        {bodies.position.x, bodies.position.y, bodies.position.z, bodies.velocity.x,
                         bodies.velocity.y, bodies.velocity.z, new_age, load(lifetime), load(width),
                         new_angle, load(spin)},
                        alive, at, kept);
        }
        kept += hn::CountTrue(floats, alive);
    }
    store.shrink_to(kept);
}

}  // namespace
}  // namespace rr::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr {

ParticleStepKernel particle_step_kernel(Isa isa) {
    return RR_KERNEL_FOR(isa, step_particles);
}

}  // namespace rr
#endif
