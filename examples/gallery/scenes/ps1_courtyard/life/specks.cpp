#include "scenes/ps1_courtyard/life/specks.hpp"

#include "frame/scene.hpp"

namespace gallery::courtyard {
namespace {

using Shape = rr::Emitter::Shape;

constexpr std::size_t most_specks = 256;
constexpr float longest_life = 2;

rr::ParticleSystemDesc moth_dust() {
    return {.capacity = 32,
            .seed = 124,
            .emitter = {.shape = Shape::sphere,
                        .size = vec3(0.15F),
                        .position = upwards * 2.0F,
                        .rate = 12,
                        .direction = -upwards,
                        .spread = 0.6F,
                        .speed = {0.1F, 0.3F},
                        .lifetime = 1.4F,
                        .color = rr::Rgba8::from_hex(0x90D8A8)},
            .look = {.colors = {{0, {0, 0, 0}}, {0.25F, rr::white}, {1, {0, 0, 0}}}}};
}

rr::ParticleSystemDesc spray() {
    return {
        .capacity = most_specks,
        .seed = 123,
        .emitter = {.shape = Shape::disc,
                    .size = vec3(2 * pool_radius * splash_radius),
                    .hollow = true,
                    .position = upwards * pool_level,
                    .rate = 300,
                    .spread = 0.1F,
                    .speed = {1.4F, 3.1F},
                    .outward_speed = {-0.15F, 0.7F},
                    .lifetime = 0.65F,
                    .color = rr::Rgba8::from_hex(0x90C0C8)},
        .forces = {.gravity = upwards * -9.8F,
                   .ground = rr::ParticleGround{.plane = {upwards * (pool_level - 0.01F)}, .kills = true}},
        .look = {.colors = {{0, rr::white}, {1, {100, 100, 100}}}}};
}

rr::ParticleSystemDesc embers(const Flame& flame, std::uint64_t seed) {
    return {.capacity = 8,
            .seed = seed,
            .emitter = {.position = flame.position + upwards * (0.2F * flame.size),
                        .rate = 2.4F,
                        .spread = 0.25F,
                        .speed = {0.42F * flame.size, 0.72F * flame.size},
                        .lifetime = {1.3F, longest_life}},
            .forces = {.gravity = {0.1F, 0, 0}},
            .look = {.colors = {{0, rr::Rgba8::from_hex(0xFFE8A0)},
                                {0.5F, rr::Rgba8::from_hex(0xFF9030)},
                                {1, rr::Rgba8::from_hex(0x401000)}}}};
}

}  // namespace

Specks::Specks(std::span<const Flame> flames, rr::Isa isa) : cards_(most_specks) {
    const auto add = [&](rr::ParticleSystemDesc description, std::string_view name, float reach) {
        description.isa = isa;
        description.material = {};
        sources_.push_back({rr::ParticleSystem(description), {.name = name}, reach});
    };
    add(moth_dust(), "moth's dust", 4);
    add(spray(), "spray", pool_radius);
    for (const Flame& flame : flames) {
        add(embers(flame, sources_.size()), "ember", 1.5F * flame.size);
    }
}

void Specks::move_to(float time, vec3 moth) {
    const bool continuous = time_ && follows(double{*time_}, double{time});
    sources_.front().system.emitter.position = moth;
    for (Source& source : sources_) {
        if (!continuous) {
            source.system.reset();
            source.system.jump_to(source.system.emitter.position);
        }
        source.system.update(double{continuous ? time - *time_ : longest_life});
    }
    time_ = time;
}

void Specks::add_to(Composer& composer) {
    for (const auto& [system, finish, reach] : sources_) {
        if (composer.sees(system.emitter.position, reach)) {
            system.write_billboards(cards_);
            composer.add_specks({cards_.data(), system.size()}, finish);
        }
    }
}

}  // namespace gallery::courtyard
