#include "record/recorder.hpp"

#include <span>
#include <utility>

#include <retroraster/fail.hpp>

#include "record/vertex_writer.hpp"
#include "registers/commands.hpp"

namespace rr::gx {
namespace {

constexpr std::size_t max_log_bytes = std::size_t{1} << 30;
/// Each unit has a place of its own in TMEM, large enough for any palette.
constexpr std::uint32_t palette_room = TextureRam::palette_size(TextureFormat::c14x2);

Rect recordable_area(Size efb_size) {
    const Rect area = Rect::at({}, efb_size);
    if (!Rect::at({}, hardware_efb_size).contains(area)) {
        fail("efb_size is {}x{}, which is too large to record; use at most the console's {}x{}",
             efb_size.width, efb_size.height, hardware_efb_size.width, hardware_efb_size.height);
    }
    return area;
}

std::size_t size_of(const FifoFrame& frame) {
    std::size_t size = frame.commands.size();
    for (const MemoryUpdate& update : frame.updates) {
        size += update.bytes.size();
    }
    return size;
}

std::uint32_t row_stride(TextureFormat format, int width) {
    return static_cast<std::uint32_t>(tile_row_bytes(format, width));
}

/// A state that draws on the console's EFB what `state` draws on this one.
State for_console(State state, const Rect& efb_area) {
    // Where triangles are cut depends on how far the scissor reaches.
    state.scissor.area = intersection(state.scissor.area, efb_area.moved(state.scissor.offset));
    // The SDK gives a colour texgen a source of two numbers, and Dolphin insists on it.
    for (TexGen& texgen : state.texgens) {
        texgen.ignore_z = texgen.ignore_z || texgen.type >= TexGenType::color0;
    }
    return state;
}

}  // namespace

Recorder::Recorder(const Efb& efb, EfbFormat format)
    : efb_area_(recordable_area(efb.size())),
      unsent_snapshot_(std::in_place, efb, format),
      blank_(Image<Rgba8>({1, 1}, {0, 0, 0, 0})) {}

void Recorder::attempt(const auto& work) {
    if (!failure_.empty()) {
        return;
    }
    try {
        if (unsent_snapshot_) {
            add_snapshot(*std::exchange(unsent_snapshot_, std::nullopt));
        }
        work();
        if (ended_bytes_ + frame_.commands.size() > max_log_bytes) {
            throw Error("the log has grown past 1 GiB; record fewer frames");
        }
    } catch (const Error& error) {
        failure_ = fmt::format("cannot record frame {}: {}", log_.frames.size(), error.what());
        log_.frames = {};
        frame_ = {};
    }
}

void Recorder::draw(const State& state, Primitive primitive, const Vertices& vertices,
                    const Indices& indices) {
    attempt([&] { add_draw(state, primitive, vertices, indices); });
}

void Recorder::fill(const State& state, const EfbFill& fill) {
    // RGB565 leaves bits that another format would show.
    const bool sets_every_bit =
        fill.color && fill.depth &&
        (state.format == EfbFormat::rgb8 || (state.format == EfbFormat::rgba6 && fill.alpha));
    if (sets_every_bit && fill.area.contains(efb_area_)) {
        unsent_snapshot_.reset();
    }
    attempt([&] { add_fill(state.format, fill); });
}

void Recorder::copy_to_texture(const State& state, const TextureCopy& copy, const Texture& result) {
    attempt([&] {
        const TextureLayout layout = result.layout();
        CopyCommand command{.copy = copy,
                            .address = ram_.adopt(result).texels,
                            .stride = row_stride(layout.format, layout.size.width)};
        command.copy.clear.reset();
        add_copy(state, command);
        start(bp::invalidate_textures);
    });
}

void Recorder::copy_to_display(const State& state, const DisplayCopy& copy, bool to_xfb) {
    if (std::exchange(ended_at_xfb_, to_xfb) && !to_xfb && frame_.commands.empty() && !copy.clear) {
        return;
    }
    attempt([&] {
        constexpr std::uint32_t xfb_stride = 2 * hardware_efb_size.width;
        add_copy(state, {.copy = {.source = copy.source, .filter = copy.filter, .clear = copy.clear},
                         .to_display = true,
                         .address = ram::xfb,
                         .stride = xfb_stride});
        ended_bytes_ += size_of(frame_);
        log_.frames.push_back(std::exchange(frame_, {}));
    });
}

FifoLog Recorder::finish() && {
    if (!failure_.empty()) {
        throw Error(failure_);
    }
    if (log_.frames.empty()) {
        throw Error("the recording has no frame; end each with copy_to_display()");
    }
    return std::move(log_);
}

void Recorder::add_snapshot(const EfbSnapshot& snapshot) {
    if (const std::optional<EfbFill> fill = snapshot.as_fill()) {
        add_fill(snapshot.format(), *fill);
    } else {
        add_draw(snapshot.as_state(), Primitive::quads,
                 {.positions = EfbSnapshot::corners, .texcoords = {EfbSnapshot::corner_texcoords}}, {});
    }
}

void Recorder::add_draw(const State& state, Primitive primitive, const Vertices& vertices,
                        const Indices& indices) {
    const State recorded = for_console(state, efb_area_);
    check_hardware_limits(recorded);
    encode(recorded, Change::all, registers_);
    const VertexFormat format = recorded_format(vertices, state.channel_count);
    write_vertex_format(format, recorded_vertex_slot, registers_);
    bind_textures(state);
    send_registers();
    append_draw(frame_.commands, format, primitive, vertices, indices);
}

/// The hardware clears only as part of a copy, so this makes the smallest kind, to a place that nothing
/// reads.
void Recorder::add_fill(EfbFormat format, const EfbFill& fill) {
    const Rect area = intersection(fill.area, efb_area_);
    if (area.empty()) {
        return;
    }
    State masks;
    masks.format = format;
    masks.write = {.color = fill.color.has_value(), .alpha = fill.alpha.has_value()};
    masks.z_mode = {.compare = Compare::always, .write = fill.depth.has_value()};
    const Clear values{Rgba8::from_rgb(fill.color.value_or(Rgb8{}), fill.alpha.value_or(0)),
                       fill.depth.value_or(0)};
    add_copy(masks, {.copy = {.source = area, .format = CopyFormat::r4, .clear = values},
                     .address = ram::discarded_copies,
                     .stride = row_stride(TextureFormat::i4, area.width())});
}

void Recorder::add_copy(const State& state, CopyCommand command) {
    TextureCopy& copy = command.copy;
    copy.source = copy.source.value_or(efb_area_);
    // The console's EFB may go on below this one, whose last row repeats.
    copy.filter.clamp_bottom = copy.filter.clamp_bottom || copy.source->bottom == efb_area_.bottom;
    if (!sent_) {
        encode(State{}, Change::all, registers_);
    }
    encode(state, Change::pixels, registers_);
    write_copy(command, registers_);
    send_registers();
    start(bp::copy);
}

void Recorder::bind_textures(const State& state) {
    std::array<Texture, max_texture_units> sampled;
    const auto note = [&](int unit) {
        const Texture& texture = state.texture_units[unit].texture;
        sampled[unit] = texture ? texture : blank_;
    };
    for (const TevStage& stage : std::span(state.tev.stages).first(state.tev.stage_count)) {
        if (stage.texture) {
            note(*stage.texture);
        }
    }
    for (const IndirectStage& stage : std::span(state.tev.indirect_stages).first(state.tev.indirect_count)) {
        note(stage.texture);
    }

    ram_.make_room(sampled);
    const std::size_t updates_before = frame_.updates.size();
    for (int unit = 0; unit < max_texture_units; ++unit) {
        if (sampled[unit]) {
            bind(unit, sampled[unit], state.texture_units[unit].sampler);
        }
    }
    if (frame_.updates.size() != updates_before) {
        start(bp::invalidate_textures);
    }
}

void Recorder::bind(int unit, const Texture& texture, const Sampler& sampler) {
    const TextureRam::Place place = ram_.send(texture, frame_);
    TextureSource source{.layout = texture.layout(), .address = place.texels};
    if (const std::uint32_t size = TextureRam::palette_size(source.layout.format); size != 0) {
        source.palette = unit * palette_room;
        source.palette_format = texture.data().palette.format;
        if (std::exchange(loaded_palettes_[unit], place.serial) != place.serial) {
            write_palette_load({place.palette, source.palette, size}, registers_);
            send_registers();
            start(bp::load_palette);
        }
    }
    write_texture(source, sampler, unit, registers_);
}

/// A log's starting registers are blank, so the first time sends every one.
void Recorder::send_registers() {
    if (sent_) {
        append_changes(frame_.commands, registers_, *sent_);
    } else {
        append_registers(frame_.commands, registers_);
        sent_ = registers_;
    }
}

void Recorder::start(bp::Address action) {
    append_bp(frame_.commands, action, registers_.bp[action]);
}

}  // namespace rr::gx
