#pragma once

#include <optional>
#include <vector>

#include <retroraster/core/color.hpp>
#include <retroraster/core/image.hpp>

namespace rr::fx::atmos {

/// The colours and depths of an OutdoorRenderer's frame. Most frames are one scene over all of it, so it is
/// cleared, and given depths, only when something needs that.
class Sheet {
public:
    void resize(Size size);
    [[nodiscard]] Rect bounds() const { return colors_.view().bounds(); }

    /// `area` lies within the frame, in all of these.
    void clear(const Rect& area, Rgb8 background);
    /// Whether no scene has been drawn in `area` since it was cleared.
    [[nodiscard]] bool is_blank(const Rect& area) const;
    /// The pixels of `area`, all of which a scene is about to write.
    ImageView<Rgba8> cover(const Rect& area);
    /// The depths of `area` are these, which must stay as they are until depths() or clear() is next called.
    void borrow_depths(const Rect& area, ImageView<const float> depths);
    /// Writes those of `area` to the top left of `target`.
    void read_depths(const Rect& area, ImageView<float> target);

    ImageView<Rgba8> colors();
    ImageView<float> depths();
    /// Copies any depths that are borrowed.
    void return_depths();

private:
    struct Mark {
        Rect area;
        bool cleared;
    };

    Image<Rgba8> colors_;
    Image<float> depths_;
    std::optional<Rgb8> owed_background_;
    bool owes_empty_depths_ = true;
    Rect borrowed_area_;
    ImageView<const float> borrowed_;
    std::vector<Mark> marks_;
};

/// To the top left of `target`.
template <typename Pixel>
void copy_pixels(ImageView<const Pixel> source, ImageView<Pixel> target) {
    for (int y = 0; y < source.height(); ++y) {
        std::ranges::copy(source.row(y), target.row(y).begin());
    }
}

template <typename Pixel>
void fill_pixels(ImageView<Pixel> target, Pixel value) {
    for (int y = 0; y < target.height(); ++y) {
        std::ranges::fill(target.row(y), value);
    }
}

}  // namespace rr::fx::atmos
