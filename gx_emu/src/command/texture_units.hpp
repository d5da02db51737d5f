#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "command/texture_cache.hpp"
#include "machine.hpp"

namespace rr::gx {

/// Gives the State's texture units the textures that their registers name. A unit follows whichever set it
/// last: its registers, or a typed call.
class TextureUnits {
public:
    /// A bit for each unit.
    using Set = std::uint8_t;
    static constexpr Set all = 0xFF;

    TextureUnits(Machine& machine, const Registers& registers, Memory& memory)
        : machine_(machine), registers_(registers), memory_(memory), cache_(memory) {}

    /// Call after each write to a BP register.
    void register_written(int address);
    /// Call after anything else may have changed the State.
    void notice_typed_calls();

    /// Those that a draw would sample.
    [[nodiscard]] Set in_use() const;
    void bind(Set units);
    /// Whether one of them takes its texels from any of these bytes.
    [[nodiscard]] bool read_from(Set units, const Location& start, std::size_t size);

private:
    struct Unit {
        bool follows_registers = false;
        std::optional<Bank::Time> bound_at;  ///< Unless its registers have changed since.
        Texture texture;                     ///< As the State had it when last seen.
        std::uint64_t version = 0;
    };

    Machine& machine_;
    const Registers& registers_;
    Memory& memory_;
    TextureCache cache_;
    std::array<Unit, max_texture_units> units_;
};

}  // namespace rr::gx
