#pragma once

#include <algorithm>
#include <cstddef>
#include <new>

#include <hwy/aligned_allocator.h>

#include <retroraster/core/image.hpp>
#include <retroraster/prefetch.hpp>

#include "atmosphere/common/batch.hpp"

namespace rr::fx::atmos {

/// How many LightTiles cover a frame.
constexpr Size tiles_over(Size size) {
    return {(size.width + LightTile::width - 1) / LightTile::width,
            (size.height + LightTile::height - 1) / LightTile::height};
}

/// The top left pixel of one of them.
constexpr Point tile_corner(Size tiles, int index) {
    return {index % tiles.width * LightTile::width, index / tiles.width * LightTile::height};
}

/// Calls `prefetch` for each cache line of the LightTile at `corner`, if the plane has one there. The
/// processor follows too few rows by itself. The plane has 32-bit pixels, in whole tiles.
template <typename Pixel>
void prefetch_tile(ImageView<Pixel> plane, Point corner, void (*prefetch)(const void*) = prefetch_to_read) {
    for (int y = corner.y; y < corner.y + LightTile::height && corner.x < plane.width(); ++y) {
        prefetch(&plane(corner.x, y));
        prefetch(&plane(corner.x + LightTile::width / 2, y));
    }
}

/// The tile that a thread is likely to take next.
constexpr Point tile_after(Point corner) {
    return {corner.x + LightTile::width, corner.y};
}

/// A number for each pixel, in whole LightTiles and with a border, so that filters need no tests at the
/// edges.
template <typename Value>
class PixelPlane {
public:
    static constexpr Size border{16, 8};

    /// At a new size everything becomes 0. It allocates only to grow.
    void resize(Size size) {
        const Size tiles = tiles_over(size);
        const Size whole{tiles.width * LightTile::width, tiles.height * LightTile::height};
        if (whole == size_) {
            return;
        }
        size_ = whole;
        // An odd number of cache lines, so that the rows of a tile fall in different sets.
        stride_ = whole.width + 3 * border.width;
        const std::size_t count = static_cast<std::size_t>(stride_) * (whole.height + 2 * border.height);
        if (count > capacity_) {
            values_ = hwy::AllocateAligned<Value>(count);
            if (!values_) {
                *this = {};
                throw std::bad_alloc();
            }
            capacity_ = count;
        }
        clear();
    }

    void clear() { std::fill_n(values_.get(), stride_ * (size_.height + 2 * border.height), Value{}); }

    /// Repeats the frame's outermost pixels two deep. It may end short of the last tiles' edges.
    void extend_edges(Size frame) {
        for (int y = 0; y < frame.height; ++y) {
            std::fill_n(at(-2, y), 2, *at(0, y));
            std::fill_n(at(frame.width, y), 2, *at(frame.width - 1, y));
        }
        for (int depth = 1; depth <= 2; ++depth) {
            std::copy_n(at(-2, 0), frame.width + 4, at(-2, -depth));
            std::copy_n(at(-2, frame.height - 1), frame.width + 4, at(-2, frame.height - 1 + depth));
        }
    }

    /// As prefetch_tile(), for one row.
    void prefetch_row(int x, int y, void (*prefetch)(const void*) = prefetch_to_read) const {
        const Value* const first = at(std::min(x, size_.width - LightTile::width), std::min(y, size_.height));
        prefetch(first);
        prefetch(first + LightTile::width / 2);
    }

    /// Without the border.
    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] ImageView<const Value> view() const { return {at(0, 0), size_, stride_}; }
    /// The same in all planes of a size.
    [[nodiscard]] std::ptrdiff_t stride() const { return stride_; }
    [[nodiscard]] Value* at(int x, int y) { return values_.get() + offset(x, y); }
    [[nodiscard]] const Value* at(int x, int y) const { return values_.get() + offset(x, y); }

private:
    [[nodiscard]] std::ptrdiff_t offset(int x, int y) const {
        return (y + border.height) * stride_ + x + border.width;
    }

    Size size_;
    std::ptrdiff_t stride_ = 0;
    std::size_t capacity_ = 0;
    hwy::AlignedFreeUniquePtr<Value[]> values_;  // NOLINT(modernize-avoid-c-arrays): Highway's own type.
};

}  // namespace rr::fx::atmos
