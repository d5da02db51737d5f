#include "pixel/pixel_watch.hpp"

#include <bit>

namespace rr::gx {
namespace {

/// The same tests, with no colour worked out or written.
PixelState without_color(PixelState pixels) {
    pixels.color_use = ColorUse::never;
    pixels.fog.curve = FogCurve::off;
    return pixels;
}

PixelState without_alpha_test(PixelState pixels) {
    pixels.tests_alpha = false;
    return pixels;
}

PixelState without_depth_test(PixelState pixels) {
    pixels.early_depth = DepthUse::none;
    pixels.late_depth = DepthUse::none;
    pixels.judges_depth = false;
    return pixels;
}

}  // namespace

PixelWatch::PixelWatch(Efb& efb, TileScratch& scratch, Isa isa)
    : efb_(efb),
      scratch_(scratch),
      geometry_(isa),
      renderer_(tile_renderer_for(isa)),
      batch_(efb.size(), Efb::square_side, isa) {}

void PixelWatch::restart(Point pixel) {
    pixel_ = pixel;
    events_.clear();
}

void PixelWatch::rehearse(const RenderInput& input) {
    const Contents untouched = contents();
    format_ = input.format;
    for (std::size_t i = 0; i < input.fills.size(); ++i) {
        rehearse_fill(input.fills[i], fill_ids_[i]);
    }
    for (std::size_t i = 0; i < notes_.size(); ++i) {
        rehearse_draw(input.batch.draws[i], notes_[i]);
    }
    set_contents(untouched);
    fill_ids_.clear();
    notes_.clear();
}

PixelWatch::Contents PixelWatch::contents() const {
    const Efb::Square& square = efb_.square_at(pixel_);
    const int index = Efb::index_in_square(pixel_);
    return {std::bit_cast<Rgba8>(square.colors[index]), square.depths[index]};
}

void PixelWatch::set_contents(Contents contents) {
    Efb::Square& square = efb_.square_at(pixel_);
    const int index = Efb::index_in_square(pixel_);
    square.colors[index] = std::bit_cast<std::uint32_t>(contents.color);
    square.depths[index] = contents.depth;
    square.ranges.known = false;
}

void PixelWatch::rehearse_fill(const EfbFill& fill, std::uint32_t id) {
    if (!fill.area.contains(pixel_)) {
        return;
    }
    const bool colors = fill.color || (fill.alpha && format_ == EfbFormat::rgba6);
    PixelEvent event{.draw_id = id,
                     .fate = colors ? PixelFate::written : PixelFate::write_masked,
                     .before = contents().color};
    const EfbFill part{area(), fill.color, fill.alpha, fill.depth};
    batch_.chunks.front() = {};
    paint({}, {&part, 1});
    event.after = contents().color;
    if (fill.depth) {
        event.depth = contents().depth;
    }
    events_.push_back(event);
}

void PixelWatch::rehearse_draw(const Draw& draw, DrawNote note) {
    geometry_.transform(draw);
    set_up(draw, Cull::none);
    covering_.clear();
    for (int index = 0; index < draw.shape_count; ++index) {
        if (batch_.shapes[index].count > 0) {
            covering_.push_back(index);
        }
    }
    Draw shape = draw;
    shape.shape_count = 1;
    for (const int index : covering_) {
        shape.indices = draw.indices + std::ptrdiff_t{index} * draw.corners;
        rehearse_shape(shape, note);
    }
}

void PixelWatch::rehearse_shape(const Draw& shape, DrawNote note) {
    const View& view = *shape.state.view;
    PixelEvent event{.draw_id = note.id, .before = contents().color};
    set_up(shape, Cull::none);
    event.depth = depth_of(shape.state);

    set_up(shape, view.raster.cull);
    if (batch_.shapes[0].count == 0) {
        event.fate = PixelFate::culled;
    } else if (!view.scissor.contains(pixel_)) {
        event.fate = PixelFate::scissored;
    } else {
        event.fate = fate_of(shape.state, note.depth_first);
        // Even one that is rejected may have written its depth early.
        paint(shape.state);
    }
    event.after = contents().color;
    events_.push_back(event);
}

PixelFate PixelWatch::fate_of(const DrawState& state, bool depth_first) {
    const PixelState& pixels = *state.pixels;
    const bool near_enough = passes(state, without_alpha_test(pixels));
    if ((near_enough || !depth_first) && !passes(state, without_depth_test(pixels))) {
        return PixelFate::alpha_test;
    }
    if (!near_enough) {
        return PixelFate::depth_test;
    }
    return pixels.written_bits == 0 ? PixelFate::write_masked : PixelFate::written;
}

/// A shape that passes shows it by turning a black pixel white.
bool PixelWatch::passes(const DrawState& state, PixelState tests) {
    tests = without_color(tests);
    tests.color_use = ColorUse::at_once;
    tests.blend_kind = BlendKind::logic;
    tests.blend = {.op = BlendOp::logic, .logic = LogicOp::set};
    tests.format = EfbFormat::rgb8;
    tests.written_bits = color_bits;
    return trial(state, tests, {Rgba8{0, 0, 0}, contents().depth}).color.r != 0;
}

std::uint32_t PixelWatch::depth_of(const DrawState& state) {
    PixelState pixels = without_color(without_depth_test(without_alpha_test(*state.pixels)));
    // Only a test after the TEV sees the depth that a Z texture gives.
    DepthUse& use = state.pixels->late_depth == DepthUse::none ? pixels.early_depth : pixels.late_depth;
    use = DepthUse::test_and_write;
    pixels.depth_window = Window<std::int32_t>::of(Compare::always);
    return trial(state, pixels, contents()).depth;
}

void PixelWatch::set_up(const Draw& draw, Cull cull) {
    view_ = *draw.state.view;
    view_.scissor = area();
    view_.raster.cull = cull;
    Draw& only = batch_.draws[0] = draw;
    only.state.view = &view_;
    only.first_shape = 0;
    batch_.triangles.reset();
    geometry_.reset();
    geometry_.set_up_alone(batch_);
}

void PixelWatch::paint(const DrawState& state, std::span<const EfbFill> fills) {
    batch_.draws[0].state = state;
    renderer_.draw_tile({batch_, fills, format_, efb_, 0, 1}, batch_.bins.tiles_under(area()).origin(),
                        scratch_);
}

PixelWatch::Contents PixelWatch::trial(DrawState state, const PixelState& pixels, Contents start) {
    // Where the tests have no program of their own, the colour's works out all that they need.
    const Program* const tests = state.test_program != nullptr ? state.test_program : state.color_program;
    state.color_program = tests;
    state.test_program = tests;
    state.pixels = &pixels;

    const Contents real = contents();
    set_contents(start);
    paint(state);
    const Contents result = contents();
    set_contents(real);
    return result;
}

}  // namespace rr::gx
