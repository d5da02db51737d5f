#include "pipeline/state_copies.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace rr::gx {
namespace {

bool names_matrices(const Vertices& vertices) {
    return vertices.position_matrices ||
           std::ranges::any_of(vertices.texture_matrices,
                               [](const auto& slots) { return static_cast<bool>(slots); });
}

}  // namespace

void StateCopies::update_programs(const State& state) {
    if (is_stale(Change::program)) {
        family_ = &programs_.find({state.tev, state.channel_count, state.texgen_count});
    }
    const PixelState& pixels = *current_.pixels;
    const bool together = pixels.color_use == ColorUse::at_once;
    const Program& whole = family_->program(pixels.wanted_for_color | pixels.wanted_for_tests);
    current_.color_program = together ? &whole : &family_->program(pixels.wanted_for_color);
    current_.test_program =
        together || !pixels.tests_late() ? nullptr : &family_->program(pixels.wanted_for_tests);
    units_ = whole.units;
    if (std::exchange(varyings_, whole.varyings) != whole.varyings) {
        note(Change::matrices);
    }
}

/// Counting a reference waits for earlier stores, and takes from other cores a line that they sample with.
void StateCopies::hold(const std::shared_ptr<const Texels>& texels) {
    const std::size_t slot =
        std::bit_cast<std::uintptr_t>(texels.get()) / alignof(Texels) % lately_held_.size();
    if (std::exchange(lately_held_[slot], texels.get()) != texels.get()) {
        held_texels_.push_back(texels);
    }
}

/// A texture can be updated without a change to the state, so the units in use are looked at for every draw.
void StateCopies::update_textures(const State& state, Arena& arena) {
    BoundTextures* changed = nullptr;
    for (unsigned rest = units_; rest != 0; rest &= rest - 1) {
        const int unit = std::countr_zero(rest);
        const std::shared_ptr<const Texels>& texels = state.texture_units[unit].texture.texels();
        if (texels.get() == (*current_.textures)[unit].texels &&
            !is_stale(Change::textures | Change::pixels | Change::program)) {
            continue;
        }
        const BoundTexture bound = BoundTexture::of(texels.get(), state.texture_units[unit].sampler);
        const BoundTexture before = (*current_.textures)[unit];
        if (bound == before) {
            continue;
        }
        if (changed == nullptr) {
            current_.textures = changed = arena.keep(*current_.textures);
        }
        (*changed)[unit] = bound;
        if (bound.texels != before.texels) {
            hold(texels);
        }
    }
    // Texture coordinates are scaled by their textures' sizes.
    if (changed != nullptr) {
        note(Change::matrices);
    }
}

const DrawState& StateCopies::update(const State& state, const Vertices& vertices, const Plane& last_depth,
                                     Arena& arena) {
    static constexpr BoundTextures no_textures{};
    if (current_.textures == nullptr) {
        current_.textures = &no_textures;
    }
    if (is_stale(Change::matrices)) {
        current_.matrices = nullptr;
    }
    if (current_.matrices == nullptr && names_matrices(vertices)) {
        current_.matrices = arena.keep(state.matrices);
    }
    if (is_stale(Change::pixels)) {
        current_.pixels = arena.keep(PixelState::of(state));
    }
    if (is_stale(Change::pixels | Change::program)) {
        update_programs(state);
    }
    update_textures(state, arena);
    if (is_stale(Change::constants)) {
        current_.uniforms = arena.keep(Uniforms::of(state.tev_constants));
    }
    if (is_stale(Change::lights)) {
        current_.lights = arena.keep(state.lights);
    }
    if (is_stale(Change::geometry)) {
        current_.view = arena.keep(View::of(state, efb_size_, last_depth));
    }
    if (is_stale(Change::matrices | Change::geometry | Change::textures | Change::program)) {
        current_.transform = Transform::make(state, varyings_, arena);
    }
    stale_ = {};
    return current_;
}

void StateCopies::release() {
    stale_ = Change::all;
    current_ = {};
    held_texels_.clear();
    lately_held_ = {};
    programs_.trim();
}

}  // namespace rr::gx
