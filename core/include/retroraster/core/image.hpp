#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <span>
#include <vector>

#include <retroraster/core/error.hpp>
#include <retroraster/core/geometry.hpp>

namespace rr {

/// A window on pixels that something else owns. Rows are `stride` pixels apart.
template <typename Pixel>
class ImageView {
public:
    constexpr ImageView() = default;
    constexpr ImageView(Pixel* pixels, Size size, std::ptrdiff_t stride)
        : pixels_(pixels), size_(size), stride_(stride) {}
    constexpr ImageView(Pixel* pixels, Size size) : ImageView(pixels, size, size.width) {}

    /// A view that can write is also one that can read.
    template <typename Writable>
        requires std::same_as<const Writable, Pixel> && (!std::same_as<Writable, Pixel>)
    constexpr ImageView(ImageView<Writable> other) : ImageView(other.data(), other.size(), other.stride()) {}

    [[nodiscard]] constexpr Pixel* data() const { return pixels_; }
    [[nodiscard]] constexpr Size size() const { return size_; }
    [[nodiscard]] constexpr int width() const { return size_.width; }
    [[nodiscard]] constexpr int height() const { return size_.height; }
    [[nodiscard]] constexpr std::ptrdiff_t stride() const { return stride_; }
    [[nodiscard]] constexpr Rect bounds() const { return Rect::at({}, size_); }

    /// Neither of these checks its coordinates.
    [[nodiscard]] constexpr std::span<Pixel> row(int y) const {
        return {pixels_ + y * stride_, static_cast<std::size_t>(size_.width)};
    }
    constexpr Pixel& operator()(int x, int y) const { return pixels_[y * stride_ + x]; }

    /// The part of `area` that lies inside the image.
    [[nodiscard]] constexpr ImageView crop(const Rect& area) const {
        const Rect inside = intersection(area, bounds());
        return inside.empty() ? ImageView{}
                              : ImageView{&(*this)(inside.left, inside.top), inside.size(), stride_};
    }

private:
    Pixel* pixels_ = nullptr;
    Size size_;
    std::ptrdiff_t stride_ = 0;
};

/// An image that owns its pixels, top row first, with no gap between rows.
template <typename Pixel>
class Image {
public:
    Image() = default;
    explicit Image(Size size, Pixel fill = {}) : size_(size), pixels_(size.area(), fill) {
        if (size.width < 0 || size.height < 0) {
            throw Error("an image cannot have a negative width or height");
        }
    }
    /// A copy of the pixels in `source`.
    explicit Image(ImageView<const Pixel> source) : Image(source.size()) {
        for (int y = 0; y < height(); ++y) {
            std::ranges::copy(source.row(y), view().row(y).begin());
        }
    }

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] int width() const { return size_.width; }
    [[nodiscard]] int height() const { return size_.height; }

    [[nodiscard]] std::span<Pixel> pixels() { return pixels_; }
    [[nodiscard]] std::span<const Pixel> pixels() const { return pixels_; }
    [[nodiscard]] ImageView<Pixel> view() { return {pixels_.data(), size_}; }
    [[nodiscard]] ImageView<const Pixel> view() const { return {pixels_.data(), size_}; }
    operator ImageView<Pixel>() & { return view(); }
    operator ImageView<const Pixel>() const { return view(); }

    /// Does not check its coordinates.
    Pixel& operator()(int x, int y) { return view()(x, y); }
    const Pixel& operator()(int x, int y) const { return view()(x, y); }

    bool operator==(const Image&) const = default;

private:
    Size size_;
    std::vector<Pixel> pixels_;
};

}  // namespace rr
