#include "atmosphere/geometry/sheet.hpp"

#include <utility>

#include <retroraster/raster/surface_rasterizer.hpp>

namespace rr::fx::atmos {

void Sheet::resize(Size size) {
    Image<Rgba8> colors(size);
    depths_ = Image<float>(size);
    colors_ = std::move(colors);
    clear(bounds(), {});
}

void Sheet::clear(const Rect& area, Rgb8 background) {
    if (area == bounds()) {
        owed_background_ = background;
        owes_empty_depths_ = true;
        borrowed_area_ = {};
        marks_.clear();
        return;
    }
    fill_pixels(colors().crop(area), Rgba8::from_rgb(background));
    fill_pixels(depths().crop(area), raster::no_depth);
    marks_.push_back({area, true});
}

bool Sheet::is_blank(const Rect& area) const {
    bool blank = true;
    for (const Mark& mark : marks_) {
        blank = mark.cleared ? blank || mark.area.contains(area) : blank && !overlap(mark.area, area);
    }
    return blank;
}

ImageView<Rgba8> Sheet::cover(const Rect& area) {
    if (area == bounds()) {
        owed_background_.reset();
    }
    marks_.push_back({area, false});
    return colors().crop(area);
}

void Sheet::borrow_depths(const Rect& area, ImageView<const float> depths) {
    owes_empty_depths_ = owes_empty_depths_ && area != bounds();
    borrowed_area_ = area;
    borrowed_ = depths;
}

void Sheet::read_depths(const Rect& area, ImageView<float> target) {
    if (borrowed_area_.contains(area)) {
        copy_pixels(borrowed_.crop(area.moved(Point{} - borrowed_area_.origin())), target);
    } else {
        copy_pixels<float>(depths().crop(area), target);
    }
}

ImageView<Rgba8> Sheet::colors() {
    if (owed_background_) {
        fill_pixels(colors_.view(), Rgba8::from_rgb(*owed_background_));
        owed_background_.reset();
    }
    return colors_;
}

ImageView<float> Sheet::depths() {
    if (std::exchange(owes_empty_depths_, false)) {
        fill_pixels(depths_.view(), raster::no_depth);
    }
    if (!borrowed_area_.empty()) {
        copy_pixels(borrowed_, depths_.view().crop(std::exchange(borrowed_area_, {})));
    }
    return depths_;
}

void Sheet::return_depths() {
    if (!borrowed_area_.empty()) {
        depths();
    }
}

}  // namespace rr::fx::atmos
