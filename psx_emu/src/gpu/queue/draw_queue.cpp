#include "gpu/queue/draw_queue.hpp"

#include <algorithm>
#include <utility>

#include "gpu/queue/queueing.hpp"

namespace rr::psx {
namespace {

/// The span of texture coordinates that `low` to `high` become in a window.
constexpr std::pair<int, int> through_window(int low, int high, WindowAxis window) {
    const bool unchanged = window.keep == 0xFF && low >= 0 && high < page_side;
    return unchanged ? std::pair{low, high} : std::pair<int, int>{window.force, window.force | window.keep};
}

/// The texture coordinates of a shape of this size.
Rect texel_range(const Shape& shape, Size size) {
    const Form form = shape.material.form();
    if (form == Form::rectangle) {
        const Point backwards{bit<15>(shape.uv[1]) ? size.width - 1 : 0,
                              bit<31>(shape.uv[1]) ? size.height - 1 : 0};
        return Rect::at(uv_of(shape.uv[0]) - backwards, size);
    }
    Rect range;
    for (const std::uint32_t word : shape.uv) {
        const Point fine{nearest_texel(field<0, 16, std::uint16_t>(word)),
                         nearest_texel(field<16, 16, std::uint16_t>(word))};
        range = bounding(range, Rect::at(form == Form::fine ? fine : uv_of(word), {1, 1}));
    }
    return range;
}

/// The words of VRAM that it may sample.
Rect words_behind(const Shape& shape, Size size) {
    const Material material = shape.material;
    if (!material.textured()) {
        return {};
    }
    const Rect uv = texel_range(shape, size);
    const auto [left, right] = through_window(uv.left, uv.right - 1, shape.surroundings.window[0]);
    const auto [top, bottom] = through_window(uv.top, uv.bottom - 1, shape.surroundings.window[1]);
    const int to_words = 2 - static_cast<int>(material.depth());
    return Rect{left >> to_words, top, (right >> to_words) + 1, bottom + 1}.moved(material.page_origin());
}

}  // namespace

DrawQueue::DrawQueue(const Execution& execution) : runner_(execution, targets_, palettes_.copies()) {}

void DrawQueue::set_target(std::optional<Size> size) {
    flush();
    targets_.choose(size);
    runner_.note_target();
    hazards_.set_draws_in_vram(!size);
    surroundings_.area = {};
    set_drawing_area(targets_.bounds());
}

void DrawQueue::set_drawing_area(const Rect& area) {
    if (const Rect inside = intersection(area, targets_.bounds()); inside != surroundings_.area.rect()) {
        surroundings_.area = raster::Bounds::of(inside);
        hazards_.set_drawing_area(inside);
        palettes_.set_drawing_area(hazards_.in_vram(inside));
    }
}

void DrawQueue::set_offset(Point offset) {
    offset_ = offset;
    surroundings_.offset = pack_pair(offset.x, offset.y);
}

void DrawQueue::set_skipped_rows(SkippedRows rows) {
    if (rows != runner_.skipped_rows()) {
        flush();
        runner_.set_skipped_rows(rows);
    }
}

void DrawQueue::load_palette(PaletteName name) {
    if (palettes_.name().holds(name)) {
        return;
    }
    if (palettes_.full()) {
        flush();
    }
    palettes_.load(name, vram_to_read(name.area()));
}

void DrawQueue::commit_with_care() {
    const Shape shape = runner_.next_shape();
    const Rect extent = runner_.extent_of(shape);
    const Rect bounds = intersection(extent, shape.surroundings.area.rect());
    const bool watched = watch_.is_in(intersection(extent, targets_.bounds()));
    if (bounds.empty() && !watched) {
        return;
    }
    const Rect texels = words_behind(shape, extent.size());
    const Rect written = hazards_.in_vram(bounds);
    const Solo solo{any_unwrapped(texels, [&](const Rect& part) { return overlap(part, written); }), watched};
    if (!runner_.idle() && (solo.any() || hazards_.will_write(texels) || hazards_.will_read(written))) {
        const FineCorners* const corners = shape.material.is_fine() ? &runner_.next_fine_corners() : nullptr;
        draw_all({});
        runner_.next_shape() = shape;
        if (corners != nullptr) {
            runner_.next_fine_corners() = *corners;
        }
    }
    hazards_.add(bounds, texels);
    palettes_.note_write(written);
    runner_.commit();
    if (solo.any()) {
        draw_all(solo);
    }
}

void DrawQueue::write_plain_rectangle(Material material, const Rect& bounds, std::uint32_t color) {
    material.bits |= form_bits(Form::rectangle);
    runner_.next_shape() = {
        corners_of(bounds), material, {color}, 0, {}, 0, {raster::Bounds::of(bounds), 0, {}}};
}

void DrawQueue::add_fill(const Rect& area, std::uint32_t color) {
    for_each_unwrapped(area, [&](const Rect& part) {
        if (!targets_.separate()) {
            add_clear(part, color);
            return;
        }
        // A batch has one target, and this is not in it.
        const Pixel pixel = to_pixel({field<0, 8, std::uint8_t>(color), field<8, 8, std::uint8_t>(color),
                                      field<16, 8, std::uint8_t>(color)});
        const ImageView<Pixel> words = vram_to_write(area).crop(part);
        for (int y = 0; y < words.height(); ++y) {
            std::ranges::fill(words.row(y), pixel);
        }
    });
}

void DrawQueue::add_clear(const Rect& area, std::uint32_t color) {
    if (const Rect bounds = intersection(area, targets_.bounds()); !bounds.empty()) {
        write_plain_rectangle({}, bounds, color);
        commit_with_care();
    }
}

void DrawQueue::add_depth_clear(const Rect& area) {
    // A plane that has not been made yet will start clear.
    if (const Rect bounds = intersection(area, targets_.depths().bounds()); !bounds.empty()) {
        write_plain_rectangle({Material::clears_depth_bit}, bounds, 0);
        runner_.commit();
    }
}

ImageView<const Pixel> DrawQueue::vram_to_read(const Rect& area) {
    if (!runner_.idle()) {
        if (hazards_.will_write(area)) {
            draw_all({});
        }
        runner_.wait_near(area);
    }
    return targets_.vram();
}

ImageView<Pixel> DrawQueue::vram_to_write(const Rect& area) {
    if (!runner_.idle() && hazards_.will_read(area)) {
        draw_all({});
    }
    vram_to_read(area);
    palettes_.note_write(area);
    return targets_.vram();
}

ImageView<const Pixel> DrawQueue::finished_target() {
    flush();
    return targets_.pixels();
}

ImageView<const std::uint32_t> DrawQueue::finished_depths() {
    flush();
    targets_.require_depths();
    return targets_.depths();
}

void DrawQueue::flush() {
    if (!runner_.idle()) {
        draw_all({});
    }
    palettes_.make_room();
}

void DrawQueue::draw_all(Solo solo) {
    const RenderInput input = runner_.close();
    if (solo.watched) {
        render_watched(input, solo.samples_itself);
    } else {
        runner_.render(input, solo.samples_itself);
    }
    runner_.reopen();
    hazards_.clear();
}

/// The primitive is drawn in the parts before and after the pixel, since it may sample the former.
void DrawQueue::render_watched(const RenderInput& input, bool in_scanlines) {
    const Point pixel = *watch_.pixel();
    const Rect& all = input.bounds;
    const auto render_part = [&](const Rect& part) {
        RenderInput limited = input;
        limited.bounds = intersection(part, all);
        runner_.render(limited, in_scanlines);
    };
    render_part({all.left, all.top, all.right, pixel.y});
    render_part({all.left, pixel.y, pixel.x, pixel.y + 1});

    std::optional<Verdict> verdict = runner_.inspect(input, pixel);
    const Pixel before = input.target(pixel.x, pixel.y);

    render_part({pixel.x, pixel.y, all.right, pixel.y + 1});
    render_part({all.left, pixel.y + 1, all.right, all.bottom});

    if (verdict) {
        const SkippedRows its_rows = pixel.y % 2 == 0 ? SkippedRows::even : SkippedRows::odd;
        if (!all.contains(pixel) || input.skipped_rows == its_rows) {
            verdict->fate = PixelFate::scissored;
        }
        watch_.note(*verdict, before, input.target(pixel.x, pixel.y));
    }
}

}  // namespace rr::psx
