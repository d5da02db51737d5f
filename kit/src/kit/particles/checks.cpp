#include "kit/particles/checks.hpp"

#include <initializer_list>
#include <string_view>

#include <retroraster/fail.hpp>

namespace rr {
namespace {

/// Products of three such numbers still fit a float.
constexpr double largest_setting = 1e12;

void check_within(std::string_view name, std::initializer_list<double> values, double low = -largest_setting,
                  double high = largest_setting) {
    for (const double value : values) {
        if (!(value >= low && value <= high)) {
            fail("a particle system's {} has the value {:g}; it must be from {:g} to {:g}", name, value, low,
                 high);
        }
    }
}

void check_vector(std::string_view name, glm::vec3 vector, double low = -largest_setting) {
    check_within(name, {vector.x, vector.y, vector.z}, low);
}

void check_between(std::string_view name, Between range, double low = -largest_setting) {
    check_within(name, {range.low, range.high}, low);
}

template <typename Value>
void check_key_order(std::string_view name, const std::vector<LifeKey<Value>>& keys) {
    float last = 0;
    for (const LifeKey<Value>& key : keys) {
        check_within(name, {key.at}, last, 1);
        last = key.at;
    }
}

}  // namespace

void check_emitter(const Emitter& emitter) {
    check_vector("emitter.size", emitter.size, 0);
    check_vector("emitter.position", emitter.position);
    const glm::quat rotation = emitter.rotation;
    check_within("emitter.rotation", {rotation.x, rotation.y, rotation.z, rotation.w});
    check_within("emitter.rate", {emitter.rate}, 0);
    for (const ParticleBurst& burst : emitter.bursts) {
        constexpr double shortest_repeat = 1e-6;
        check_within("emitter.bursts[].count", {static_cast<double>(burst.count)}, 0);
        check_within("emitter.bursts[].time", {burst.time}, 0);
        check_within("emitter.bursts[].every", {burst.every}, shortest_repeat, forever);
    }
    check_within("emitter.duration", {emitter.duration}, 0, forever);
    check_vector("emitter.direction", emitter.direction);
    check_within("emitter.spread", {emitter.spread}, 0);
    check_between("emitter.speed", emitter.speed);
    check_between("emitter.outward_speed", emitter.outward_speed);
    check_within("emitter.inherit", {emitter.inherit});
    if (emitter.lifetime.low != forever || emitter.lifetime.high != forever) {
        check_between("emitter.lifetime", emitter.lifetime, 0);
    }
    check_between("emitter.width", emitter.width, 0);
    check_between("emitter.angle", emitter.angle);
    check_between("emitter.spin", emitter.spin);
}

void check_forces(const ParticleForces& forces) {
    check_vector("forces.gravity", forces.gravity);
    check_vector("forces.wind", forces.wind);
    check_within("forces.drag", {forces.drag}, 0);
    if (forces.ground) {
        check_vector("forces.ground.plane.point", forces.ground->plane.point);
        check_vector("forces.ground.plane.normal", forces.ground->plane.normal);
        check_within("forces.ground.bounce", {forces.ground->bounce}, 0, 1);
        check_within("forces.ground.friction", {forces.ground->friction}, 0);
    }
    if (forces.wrap) {
        check_vector("forces.wrap.size", forces.wrap->size, 0);
        check_within("forces.wrap.fade", {forces.wrap->fade}, 0);
    }
}

void check_look(const ParticleLook& look) {
    check_key_order("look.colors[].at", look.colors);
    check_key_order("look.sizes[].at", look.sizes);
    for (const LifeKey<float>& key : look.sizes) {
        check_within("look.sizes[].value", {key.value}, 0);
    }
    check_within("look.aspect", {look.aspect}, 0);
    check_within("look.stretch", {look.stretch}, 0);
    check_within("look.anchor", {look.anchor.x, look.anchor.y});
    check_vector("look.axis", look.axis);

    const FlipBook& book = look.flip_book;
    constexpr double largest_grid = 1024;
    check_within("look.flip_book.grid",
                 {static_cast<double>(book.grid.width), static_cast<double>(book.grid.height)}, 1,
                 largest_grid);
    check_within("look.flip_book.frames", {static_cast<double>(book.frames.value_or(1))}, 1,
                 book.grid.width * book.grid.height);
    check_within("look.flip_book.per_second", {book.per_second});
}

void check_particle(const Particle& particle) {
    check_vector("new particle's position", particle.position);
    check_vector("new particle's velocity", particle.velocity);
    check_within("new particle's lifetime", {particle.lifetime}, 0, forever);
    check_within("new particle's width", {particle.width}, 0);
    check_within("new particle's angle or spin", {particle.angle, particle.spin});
}

void check_particle_step(double seconds) {
    check_within("step in seconds", {seconds}, 0);
}

}  // namespace rr
