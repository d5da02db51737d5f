#pragma once

#include <array>
#include <optional>
#include <string>

#include <retroraster/gx/copy.hpp>
#include <retroraster/gx/fifo_log.hpp>

#include "pipeline/pipeline.hpp"
#include "record/efb_snapshot.hpp"
#include "record/texture_ram.hpp"
#include "registers/transfers.hpp"

namespace rr::gx {

/// Turns what a Machine has just done into a FIFO log. The first thing that the console could not do ends the
/// recording quietly, and finish() reports it.
class Recorder {
public:
    /// Throws Error if the EFB is larger than the console's.
    Recorder(const Efb& efb, EfbFormat format);

    void draw(const State& state, Primitive primitive, const Vertices& vertices, const Indices& indices);
    void fill(const State& state, const EfbFill& fill);
    /// Leaves out the copy's clear, which is to follow as a fill.
    void copy_to_texture(const State& state, const TextureCopy& copy, const Texture& result);
    /// With its clear, since a frame must end with this command. A copy that only shows what the command
    /// stream has just copied `to_xfb` is no frame of its own.
    void copy_to_display(const State& state, const DisplayCopy& copy, bool to_xfb);

    /// Throws Error if something could not be recorded, or no frame ended.
    FifoLog finish() &&;

private:
    void attempt(const auto& work);

    void add_snapshot(const EfbSnapshot& snapshot);
    void add_draw(const State& state, Primitive primitive, const Vertices& vertices, const Indices& indices);
    void add_fill(EfbFormat format, const EfbFill& fill);
    void add_copy(const State& state, CopyCommand command);
    void bind_textures(const State& state);
    void bind(int unit, const Texture& texture, const Sampler& sampler);
    void send_registers();
    void start(bp::Address action);

    Rect efb_area_;
    std::optional<EfbSnapshot> unsent_snapshot_;
    std::string failure_;

    FifoLog log_;
    FifoFrame frame_;
    std::size_t ended_bytes_ = 0;  ///< Of the frames in the log.
    bool ended_at_xfb_ = false;
    Registers registers_;
    std::optional<Registers> sent_;
    TextureRam ram_;
    Texture blank_;                                                   ///< Stands in for an empty unit.
    std::array<std::uint64_t, max_texture_units> loaded_palettes_{};  ///< The serial of each unit's.
};

}  // namespace rr::gx
