// The public calls that depend on the target, and those that go beyond the hardware.

#include <retroraster/psx/gpu.hpp>

#include <retroraster/fail.hpp>

#include "gpu/chip.hpp"

namespace rr::psx {

void Gpu::draw(const DrawEnvironment& environment) {
    const Targets& targets = chip_->queue().targets();
    if (!targets.separate()) {
        draw(encode(environment));
        return;
    }
    const Rect& area = environment.area;
    const Rect target = targets.bounds();
    if (area.left > area.right || area.top > area.bottom || !target.contains(area)) {
        fail(
            "DrawEnvironment::area runs from ({}, {}) to ({}, {}), but must run rightwards and down within "
            "the target's {}x{}",
            area.left, area.top, area.right, area.bottom, target.width(), target.height());
    }
    constexpr int reach = max_target_size.width;
    const Point offset = environment.offset.value_or(area.origin());
    if (!Rect{-reach, -reach, reach + 1, reach + 1}.contains(offset)) {
        fail("DrawEnvironment::offset is ({}, {}), but each must be from {} to {}", offset.x, offset.y,
             -reach, reach);
    }
    // The registers for the area and offset are too narrow, and keep VRAM's.
    const Packet settings = encode(DrawEnvironment{
        .dither = environment.dither, .window = environment.window, .mask = environment.mask});
    for (const std::uint32_t word : settings.words()) {
        if (opcode_of(word) < Gp0Op::area_top_left || opcode_of(word) > Gp0Op::drawing_offset) {
            draw({}, {&word, 1});
        }
    }
    chip_->gp0().set_area_and_offset(area, offset);
}

void Gpu::clear(const Rect& area, Rgb8 color) {
    chip_->require_between_commands();
    if (chip_->queue().targets().separate()) {
        chip_->queue().add_clear(area, color_word(color));
        return;
    }
    const Rect inside = intersection(area, Rect::at({}, vram_size));
    if (inside.empty()) {
        return;
    }
    // The fast clear cannot do every rectangle. Sprites can, with the settings put aside.
    const auto restore = chip_->gp0().registers().words();
    draw(DrawEnvironment{.area = inside, .offset = Point{}});
    for (int y = inside.top; y < inside.bottom; y += max_span.height) {
        for (int x = inside.left; x < inside.right; x += max_span.width) {
            draw(Sprite{.position = {x, y}, .size = max_span, .color = color});
        }
    }
    write_gp0(restore);
}

void Gpu::draw(const FineTriangle& triangle) {
    chip_->require_between_commands();
    chip_->gp0().draw(triangle);
}

void Gpu::clear_depth(const Rect& area) {
    chip_->require_between_commands();
    chip_->queue().add_depth_clear(area);
}

ImageView<const std::uint32_t> Gpu::depths() {
    return chip_->queue().finished_depths();
}

void Gpu::set_target(std::optional<Size> size) {
    if (size &&
        (size->empty() || size->width > max_target_size.width || size->height > max_target_size.height)) {
        fail("a target cannot be {}x{}; use 1x1 to {}x{}", size->width, size->height, max_target_size.width,
             max_target_size.height);
    }
    chip_->require_between_commands();
    if (chip_->queue().targets().separate()) {
        // Polygons that were not recorded may have changed the draw mode.
        write_gp0(command_word(Gp0Op::draw_mode, chip_->gp0().registers().mode.raw));
    }
    chip_->gp0().set_target(size);
}

ImageView<const Pixel> Gpu::target() {
    return chip_->queue().finished_target();
}

void Gpu::draw(DrawId id) {
    chip_->queue().watch().set_draw_id(id.id);
}

void Gpu::watch_pixel(std::optional<Point> pixel) {
    chip_->queue().watch().watch(pixel);
}

std::vector<PixelEvent> Gpu::pixel_history() {
    return chip_->queue().watch().events();
}

}  // namespace rr::psx
