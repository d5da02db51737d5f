#include "command/chip.hpp"

#include <algorithm>
#include <utility>

namespace rr::gx {

Chip::Chip(Machine& machine, const MemorySizes& sizes) : machine_(machine), memory_(sizes) {
    reset();
}

void Chip::resume() {
    if (paused_at_ == machine_.edit_count()) {
        return;
    }
    // The State cannot say that copies are to read depth.
    const bool depth_copies = is_depth(read_copy(registers_).copy.format);
    const std::uint32_t pixel_format = registers_.bp[bp::pixel_format];
    encode(machine_.state(), Change::all, registers_);
    if (depth_copies) {
        registers_.bp[bp::pixel_format] = pixel_format;
    }
    std::copy_n(&registers_.bp[bp::tev_registers], last_tev_writes_.size(), last_tev_writes_.begin());
    decoded_bp_.reset();
    decoded_xf_.reset();
    textures_.notice_typed_calls();
}

void Chip::pause() {
    draw_waiting();
    paused_at_ = machine_.edit_count();
}

void Chip::reset() {
    memory_.erase();
    batch_.reset();
    bp_mask_ = bp::all_bits;
    for (int number = 0; number < array_count; ++number) {
        open_array(number);
    }
}

void Chip::open_array(int number) {
    const Array array = read_array(registers_, number);
    arrays_[number] = {memory_.ram(array.address), array.stride};
}

// Vertices are decoded as they come, so none of these registers concerns the batch.
void Chip::load_cp(int address, std::uint32_t value) {
    const int index = cp_index(address);
    if (std::exchange(registers_.cp[index], value) == value) {
        return;
    }
    if (index >= cp::array_addresses) {
        open_array(index % array_count);
    } else if (index >= cp::formats) {
        loaders_[index % vertex_format_slots].reset();
    } else if (index >= cp::presence) {
        for (std::optional<VertexLoader>& loader : loaders_) {
            loader.reset();
        }
    }
}

void Chip::load_xf(int address, std::uint32_t value) {
    if (address >= xf::end) {
        return;
    }
    const Change parts = xf_parts(address, decoded_xf_[address] ? registers_.xf[address] ^ value : ~0U);
    if (parts != no_change) {
        draw_waiting();
        registers_.xf[address] = value;
        decode_xf(registers_, address, edit(parts));
        decoded_xf_[address] = true;
    }
}

void Chip::load_xf_from(int array, std::uint32_t index, int address, int count) {
    constexpr std::size_t word = sizeof(std::uint32_t);
    const std::byte* values = arrays_[array].element(index, count * word);
    for (int n = 0; n < count && address + n < xf::registers; ++n) {
        load_xf(address + n, read_big_endian<std::uint32_t>(values + n * word));
    }
}

std::size_t Chip::load_bp(int address, std::uint32_t value) {
    const std::uint32_t mask = std::exchange(bp_mask_, bp::all_bits);
    const auto merged = [&](std::uint32_t old) { return (old & ~mask) | (value & mask); };
    if (const auto tev = static_cast<std::size_t>(address - bp::tev_registers);
        tev < last_tev_writes_.size()) {
        value = last_tev_writes_[tev] = merged(last_tev_writes_[tev]);
        const int target = (value & bp::konst_bit) != 0 ? bp::konsts + static_cast<int>(tev) : address;
        set_bp(target, value & ~bp::konst_bit);
        return 0;
    }
    if (address == bp::mask) {
        bp_mask_ = value & bp::all_bits;
        return 0;
    }
    set_bp(address, merged(registers_.bp[address]));
    switch (address) {
    case bp::copy:
        return copy();
    case bp::load_palette:
        return load_palette();
    case bp::preload:
        return preload();
    default:
        return 0;
    }
}

void Chip::set_bp(int address, std::uint32_t value) {
    const std::uint32_t changed_bits = decoded_bp_[address] ? registers_.bp[address] ^ value : ~0U;
    if (changed_bits == 0) {
        return;
    }
    const Change parts = bp_parts(address, changed_bits);
    if (parts != no_change || texture_unit_of(address)) {
        draw_waiting();
    }
    registers_.bp[address] = value;
    decoded_bp_[address] = true;
    textures_.register_written(address);
    if (parts != no_change) {
        decode_bp(registers_, address, edit(parts));
    }
}

State& Chip::edit(Change parts) {
    view_changed_ = view_changed_ || parts == Change::geometry;
    return machine_.edit(parts);
}

const VertexLoader& Chip::loader(int slot) {
    std::optional<VertexLoader>& loader = loaders_[slot];
    return loader ? *loader : loader.emplace(read_vertex_format(registers_, slot));
}

void Chip::draw(Primitive primitive, int slot, std::span<const std::byte> vertices) {
    const VertexLoader& format = loader(slot);
    const std::span<const std::byte> drawn = format.drawn(vertices, kept_vertices_);
    if (drawn.empty()) {
        return;
    }
    const std::size_t count = drawn.size() / format.stride();
    if (!batch_.takes(primitive, format.layout(), count)) {
        draw_waiting();
    }
    format.load(drawn, arrays_, batch_.add(primitive, format.layout(), count));
}

void Chip::draw_waiting() {
    if (batch_.empty()) {
        return;
    }
    if (std::exchange(view_changed_, false)) {
        const Point offset = unwrapped_scissor_offset(machine_.state(), machine_.efb_size());
        machine_.edit(Change::geometry).scissor.offset = offset;
    }
    textures_.bind(textures_.in_use());
    batch_.draw(machine_);
}

bool Chip::waiting_to_read(const Location& start, std::size_t size) {
    return !batch_.empty() && textures_.read_from(textures_.in_use(), start, size);
}

}  // namespace rr::gx
