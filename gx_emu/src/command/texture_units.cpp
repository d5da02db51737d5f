#include "command/texture_units.hpp"

#include <bit>
#include <span>

namespace rr::gx {

void TextureUnits::register_written(int address) {
    if (const std::optional<int> index = texture_unit_of(address)) {
        Unit& unit = units_[*index];
        unit.bound_at.reset();
        // A sampler alone does not take a unit from a typed call.
        unit.follows_registers = unit.follows_registers || bp_parts(address) == no_change;
    }
}

void TextureUnits::notice_typed_calls() {
    for (int index = 0; index < max_texture_units; ++index) {
        Unit& unit = units_[index];
        unit.bound_at.reset();
        if (const Texture& texture = machine_.state().texture_units[index].texture; texture != unit.texture) {
            unit = {.follows_registers = false, .bound_at = {}, .texture = texture};
        }
    }
}

TextureUnits::Set TextureUnits::in_use() const {
    const Tev& tev = machine_.state().tev;
    unsigned units = 0;
    for (const TevStage& stage : std::span(tev.stages).first(tev.stage_count)) {
        units |= stage.texture ? 1U << *stage.texture : 0;
    }
    for (const IndirectStage& stage : std::span(tev.indirect_stages).first(tev.indirect_count)) {
        units |= 1U << stage.texture;
    }
    return static_cast<Set>(units);
}

void TextureUnits::bind(Set units) {
    for (unsigned rest = units; rest != 0; rest &= rest - 1) {
        const int index = std::countr_zero(rest);
        Unit& unit = units_[index];
        if (!unit.follows_registers || unit.bound_at == memory_.now()) {
            continue;
        }
        const Texture texture = cache_.get(read_texture(registers_, index));
        unit.bound_at = memory_.now();
        if (texture != unit.texture || texture.version() != unit.version) {
            unit.texture = texture;
            unit.version = texture.version();
            machine_.edit(Change::textures).texture_units[index].texture = texture;
        }
    }
}

bool TextureUnits::read_from(Set units, const Location& start, std::size_t size) {
    for (unsigned rest = units; rest != 0; rest &= rest - 1) {
        const int index = std::countr_zero(rest);
        const TextureSource source = read_texture(registers_, index);
        if (!units_[index].follows_registers || source.preloaded) {
            continue;
        }
        const auto [bank, offset] = memory_.ram(source.address);
        if (&bank == &start.bank && offset < start.offset + size &&
            start.offset < offset + source.layout.byte_count()) {
            return true;
        }
    }
    return false;
}

}  // namespace rr::gx
