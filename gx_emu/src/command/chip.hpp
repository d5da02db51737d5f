#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include <retroraster/gx/command_processor.hpp>

#include "command/memory.hpp"
#include "command/primitive_batch.hpp"
#include "command/texture_units.hpp"
#include "command/vertex_loader.hpp"
#include "machine.hpp"
#include "registers/transfers.hpp"

namespace rr::gx {

/// What commands do: it keeps the registers, and drives the Machine from them.
///
/// Primitives wait in a batch until something that they depend on changes. So every use lies between
/// resume() and pause(), and typed calls lie outside.
class Chip {
public:
    using Listener = std::function<void(const DisplayFrame&)>;

    Chip(Machine& machine, const MemorySizes& sizes);

    /// Brings the registers up to date with typed calls.
    void resume();
    /// Draws what is waiting.
    void pause();
    /// Empties the memories, and forgets all that no register holds.
    void reset();

    void load_cp(int address, std::uint32_t value);
    void load_xf(int address, std::uint32_t value);
    /// `count` words, up to 16, from an element of one of the xf_arrays.
    void load_xf_from(int array, std::uint32_t index, int address, int count);
    /// Returns the bytes and pixels that this moved.
    std::size_t load_bp(int address, std::uint32_t value);

    [[nodiscard]] std::size_t vertex_size(int slot) { return loader(slot).stride(); }
    void draw(Primitive primitive, int slot, std::span<const std::byte> vertices);
    void draw_waiting();
    /// Whether primitives that wait have a texture in any of these bytes.
    [[nodiscard]] bool waiting_to_read(const Location& start, std::size_t size);
    void bind_textures() { textures_.bind(TextureUnits::all); }
    /// Clears the whole EFB as a copy would.
    void clear_efb();

    [[nodiscard]] Memory& memory() { return memory_; }
    [[nodiscard]] std::uint64_t display_copies() const { return display_copies_; }
    void set_listener(Listener listener) { listener_ = std::move(listener); }

private:
    State& edit(Change parts);
    void open_array(int number);
    const VertexLoader& loader(int slot);
    void set_bp(int address, std::uint32_t value);
    std::size_t load_palette();
    std::size_t preload();
    std::size_t copy();
    void copy_to_texture(const CopyCommand& command);
    void copy_to_display(const CopyCommand& command);
    [[nodiscard]] CopyMemory target_of(const CopyCommand& command, int rows, std::size_t row_bytes);

    Machine& machine_;
    Memory memory_;
    Registers registers_;
    /// The registers that the State was last set from, so that writing the same again can do nothing.
    std::bitset<bp::end> decoded_bp_;
    std::bitset<xf::end> decoded_xf_;
    std::optional<std::uint64_t> paused_at_;  ///< The Machine's count of edits.
    std::uint32_t bp_mask_ = bp::all_bits;
    /// By address: a write under the mask keeps the other bits of the last, be that to a konst or not.
    std::array<std::uint32_t, 8> last_tev_writes_{};
    bool view_changed_ = false;

    std::array<std::optional<VertexLoader>, vertex_format_slots> loaders_;  ///< Made when first needed.
    ArrayWindows arrays_;
    std::vector<std::byte> kept_vertices_;
    PrimitiveBatch batch_;
    TextureUnits textures_{machine_, registers_, memory_};
    Listener listener_;
    std::uint64_t display_copies_ = 0;
};

}  // namespace rr::gx
