#include "machine.hpp"

#include <retroraster/fail.hpp>

#include "api/check.hpp"
#include "record/recorder.hpp"

namespace rr::gx {
namespace {

Size checked_efb_size(const ContextDescription& description) {
    check("efb_size.width", description.efb_size.width, {1, max_efb_side});
    check("efb_size.height", description.efb_size.height, {1, max_efb_side});
    check("format", description.format);
    if (const int side = description.tile_side; side != 32 && side != 64 && side != 128) {
        fail("tile_side is {}; make it 32, 64 or 128", side);
    }
    return description.efb_size;
}

EfbFill masked_fill(const State& state, const Rect& area, const Clear& values) {
    const auto only_if = [](bool allowed, auto value) {
        return allowed ? std::optional(value) : std::nullopt;
    };
    // Dolphin's choice: the depth mask counts even with the depth test off.
    return {area, only_if(state.write.color, values.color.rgb()), only_if(state.write.alpha, values.color.a),
            only_if(state.z_mode.write, values.depth)};
}

}  // namespace

Machine::Machine(const ContextDescription& description)
    : pipeline_(checked_efb_size(description), description.tile_side, description.execution),
      copier_(pipeline_.isa(), pipeline_.scheduler()) {
    State& state = edit(Change::all);
    state.viewport = Viewport::over(efb_area());
    state.format = description.format;
}

Machine::~Machine() = default;

bool Machine::draw(Primitive primitive, const Vertices& vertices, const Indices& indices) {
    if (!pipeline_.draw(primitive, vertices, indices)) {
        return false;
    }
    if (recorder_) {
        recorder_->draw(state(), primitive, vertices, indices);
    }
    return true;
}

void Machine::fill(const EfbFill& fill) {
    pipeline_.fill(fill);
    if (recorder_) {
        recorder_->fill(state(), fill);
    }
}

void Machine::clear(const Rect& area, const Clear& values) {
    fill(masked_fill(state(), intersection(area, efb_area()), values));
}

void Machine::copy_to_texture(const TextureCopy& copy, Texture& target) {
    copier_.to_texture(source_of(copy), copy, target);
    if (recorder_) {
        recorder_->copy_to_texture(state(), copy, target);
    }
    finish_copy(copy);
}

// A recording gets such a copy's bytes with the texture that is later made of them.
void Machine::copy_to_memory(const TextureCopy& copy, const CopyMemory& target) {
    copier_.to_memory(source_of(copy), copy, target);
    finish_copy(copy);
}

void Machine::copy_to_display(const DisplayCopy& copy, const PixelBuffer& target) {
    copier_.to_buffer(efb(), copy, target);
    finish_frame(copy, false);
}

void Machine::copy_to_xfb(const DisplayCopy& copy, XfbRowStep step, const CopyMemory& target) {
    copier_.to_xfb(efb(), copy, step, target);
    finish_frame(copy, true);
}

const Efb& Machine::source_of(const TextureCopy& copy) {
    if (is_depth(copy.format)) {
        return efb_depths();
    }
    if (!copy.source || !efb_area().contains(*copy.source)) {
        return efb();
    }
    // Filtering, halving and filling up a texture's tiles all read a little beyond the source.
    constexpr int margin = 16;
    const Rect& source = *copy.source;
    return pipeline_.efb_within(
        {source.left, source.top - margin, source.right + margin, source.bottom + margin});
}

void Machine::finish_copy(const TextureCopy& copy) {
    if (copy.clear) {
        clear(copy.source.value_or(efb_area()), *copy.clear);
    }
}

void Machine::finish_frame(const DisplayCopy& copy, bool to_xfb) {
    if (recorder_) {
        recorder_->copy_to_display(state(), copy, to_xfb);
    }
    if (copy.clear) {
        pipeline_.fill(
            masked_fill(state(), intersection(copy.source.value_or(efb_area()), efb_area()), *copy.clear));
    }
}

void Machine::watch_pixel(std::optional<Point> pixel) {
    if (pixel && !efb_area().contains(*pixel)) {
        fail("the pixel to watch is ({}, {}); keep it within the EFB's {}x{}", pixel->x, pixel->y,
             efb_size().width, efb_size().height);
    }
    pipeline_.watch_pixel(pixel);
}

void Machine::start_recording() {
    if (recorder_) {
        throw Error("a recording is under way; call stop_recording() first");
    }
    recorder_ = std::make_unique<Recorder>(efb(), state().format);
}

FifoLog Machine::stop_recording() {
    if (!recorder_) {
        throw Error("no recording is under way; call start_recording() first");
    }
    return std::move(*std::exchange(recorder_, nullptr)).finish();
}

}  // namespace rr::gx
