#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include <retroraster/core/image.hpp>

#include "gpu/render/batch.hpp"

namespace rr::psx {

/// The storage of a separate target or of a depth plane. Drawing loads and stores whole vectors, so it is
/// aligned and padded to whole tiles.
template <typename Value>
class Surface {
public:
    Surface() = default;
    Surface(Size size, Value fill) : size_(size) {
        Run run;
        run.values.fill(fill);
        runs_.assign(Size{stride_for(size.width), tiles_in(size.height)}.area(), run);
    }

    /// An odd number of tiles spreads a column of pixels over the sets of the first-level cache.
    static constexpr int stride_for(int width) { return (tiles_in(width) | 1) * tile_side; }

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] ImageView<Value> view() {
        return {reinterpret_cast<Value*>(runs_.data()), size_, stride_for(size_.width)};
    }

private:
    /// One row of a tile.
    struct alignas(64) Run {
        std::array<Value, tile_side> values;
    };

    static constexpr int tiles_in(int pixels) { return (pixels + tile_side - 1) / tile_side; }

    Size size_;
    std::vector<Run> runs_;
};

}  // namespace rr::psx
