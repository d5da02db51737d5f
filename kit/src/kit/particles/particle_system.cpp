#include <algorithm>
#include <cmath>

#include <retroraster/fail.hpp>
#include <retroraster/kit/math.hpp>
#include <retroraster/kit/particles.hpp>

#include "kit/particles/births.hpp"
#include "kit/particles/checks.hpp"
#include "kit/particles/kernels.hpp"
#include "kit/vectors.hpp"

namespace rr {
namespace {

template <typename Float, typename Color, typename Store>
ParticleArrays<Float, Color> arrays_in(Store& store) {
    using enum ParticleStore::Property;
    const auto of = [&](ParticleStore::Property property) {
        return std::span(store[property], store.size());
    };
    return {of(x),
            of(y),
            of(z),
            of(velocity_x),
            of(velocity_y),
            of(velocity_z),
            of(age),
            of(lifetime),
            of(width),
            of(angle),
            of(spin),
            {store.colors(), store.size()},
            {store.ids(), store.size()}};
}

std::size_t checked_capacity(std::size_t capacity) {
    if (capacity > ParticleSystem::max_capacity) {
        fail("a particle system cannot have a capacity of {}; the most is {}", capacity,
             ParticleSystem::max_capacity);
    }
    return capacity;
}

}  // namespace

struct ParticleSystem::State {
    /// What reset() puts back.
    struct Run {
        Random random;
        double time = 0;
        double owed = 0;
        std::optional<glm::vec3> emitter_position{};  ///< At the end of the last update.
        std::optional<glm::vec3> volume_center{};     ///< The same, unless the emitter has jumped since.
        glm::vec3 emitter_velocity{};
    };

    ParticleStore store;
    Material material;
    std::uint64_t seed;
    ParticleStepKernel step_kernel;
    ParticleCardsKernel cards_kernel;
    Run run;
    std::vector<glm::vec3> landings{};

    /// To `time` on the clock, when the emitter is at `position`.
    void advance(const ParticleSystem& system, double time, glm::vec3 position) {
        ParticleStep step{.store = store,
                          .forces = system.forces,
                          .landings = landings,
                          .seconds = static_cast<float>(time - run.time),
                          .center = position,
                          .center_shift = position - run.volume_center.value_or(position)};
        step_kernel(step);

        step.first = store.size();
        step.newborn = true;
        Births births(
            system.emitter,
            {run.time, time, run.emitter_position.value_or(position), position, run.emitter_velocity},
            run.random, store);
        births.add_bursts();
        births.add_at_rate(run.owed);
        step_kernel(step);

        run.time = time;
        run.emitter_position = position;
        run.volume_center = position;
    }
};

ParticleSystem::ParticleSystem(const ParticleSystemDesc& desc)
    : emitter(desc.emitter),
      forces(desc.forces),
      look(desc.look),
      state_(std::make_unique<State>(State{ParticleStore(checked_capacity(desc.capacity)),
                                           desc.material,
                                           desc.seed,
                                           particle_step_kernel(desc.isa),
                                           particle_cards_kernel(desc.isa),
                                           {Random(desc.seed)}})) {
    check_emitter(emitter);
    check_forces(forces);
    check_look(look);
    state_->landings.reserve(desc.capacity);
}

ParticleSystem::ParticleSystem(ParticleSystem&& other) noexcept = default;
ParticleSystem& ParticleSystem::operator=(ParticleSystem&& other) noexcept = default;
ParticleSystem::~ParticleSystem() = default;

void ParticleSystem::update(double seconds) {
    check_particle_step(seconds);
    check_emitter(emitter);
    check_forces(forces);
    State::Run& run = state_->run;
    state_->landings.clear();
    const glm::vec3 way = emitter.position - run.emitter_position.value_or(emitter.position);
    constexpr double shortest_timed = 1e-9;
    run.emitter_velocity = seconds > shortest_timed ? way / static_cast<float>(seconds) : glm::vec3(0);

    // A step finds one bounce at most, so the last ten seconds of a long one are taken in short ones.
    constexpr double bounce_step = 1.0 / 20;
    constexpr double most_bounce_steps = 200;
    const bool bounces = forces.ground && !forces.ground->kills;
    const double end = run.time + seconds;
    for (int left = bounces
                        ? static_cast<int>(std::min(std::ceil(seconds / bounce_step) - 1, most_bounce_steps))
                        : 0;
         left > 0; --left) {
        const double early = left * bounce_step;
        state_->advance(*this, std::max(end - early, run.time),
                        emitter.position - way * static_cast<float>(early / seconds));
    }
    state_->advance(*this, end, emitter.position);
}

std::size_t ParticleSystem::burst(std::size_t count) {
    check_emitter(emitter);
    State::Run& run = state_->run;
    const std::size_t before = size();
    Births(emitter, {run.time, run.time, emitter.position, emitter.position, run.emitter_velocity},
           run.random, state_->store)
        .add(count, run.time);
    return size() - before;
}

bool ParticleSystem::spawn(const Particle& particle) {
    check_particle(particle);
    if (state_->store.room() == 0) {
        return false;
    }
    state_->store.add(particle, 0);
    return true;
}

void ParticleSystem::jump_to(glm::vec3 position) {
    emitter.position = position;
    state_->run.emitter_position.reset();
    state_->run.emitter_velocity = glm::vec3(0);
}

void ParticleSystem::reset() {
    state_->store.reset();
    state_->landings.clear();
    state_->run = {Random(state_->seed)};
}

std::size_t ParticleSystem::size() const {
    return state_->store.size();
}

std::size_t ParticleSystem::capacity() const {
    return state_->store.capacity();
}

double ParticleSystem::time() const {
    return state_->run.time;
}

bool ParticleSystem::finished() const {
    const bool bursts_to_come = std::ranges::any_of(emitter.bursts, [&](const ParticleBurst& planned) {
        return planned.count > 0 && planned.time < emitter.duration &&
               (planned.time >= time() || planned.every != forever);
    });
    return size() == 0 && (time() >= emitter.duration || (emitter.rate == 0 && !bursts_to_come));
}

ParticleArrays<float, Rgba8> ParticleSystem::arrays() {
    return arrays_in<float, Rgba8>(state_->store);
}

ParticleArrays<const float, const Rgba8> ParticleSystem::arrays() const {
    return arrays_in<const float, const Rgba8>(state_->store);
}

std::span<const glm::vec3> ParticleSystem::landings() const {
    return state_->landings;
}

const Material& ParticleSystem::material() const {
    return state_->material;
}

void ParticleSystem::set_material(const Material& material) {
    state_->material = material;
}

void ParticleSystem::write_billboards(std::span<Billboard> out) const {
    if (out.size() < size()) {
        fail("there is room for {} billboards, but {} particles are alive; give room for size()", out.size(),
             size());
    }
    check_forces(forces);
    check_look(look);
    state_->cards_kernel(
        {state_->store, forces, look, state_->run.volume_center.value_or(emitter.position), out});
}

Texture soft_dot(int side) {
    if (side < 1 || side > Texture::max_side) {
        fail("a soft dot cannot be {} texels wide; give 1 to {}", side, Texture::max_side);
    }
    Image<Rgba8> image({side, side}, white);
    // It ends on the outer texels, so that filtering shows no edge.
    const float middle = static_cast<float>(side - 1) / 2;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const float distance = glm::length(glm::vec2(x, y) - middle);
            image(x, y).a = to_level(math::smoothstep(std::max(middle, 1.0F), 0, distance));
        }
    }
    return Texture(std::move(image), "soft dot");
}

Material particle_material(Blending blending) {
    return {.map = {.texture = soft_dot(), .wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp},
            .blending = blending,
            .lit = false};
}

}  // namespace rr
