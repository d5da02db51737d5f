#pragma once

#include <cstddef>
#include <cstdint>

#include "atmosphere/common/batch.hpp"

namespace rr::fx::atmos {

/// Some whole rows of the picture, as Rgba8. They have the stride of the frame's PixelPlanes, and a border of
/// scratch that is as wide as theirs, to the sides and below.
struct PrintBand {
    static constexpr int height = 3 * LightTile::height;

    std::int32_t* pixels;
    std::ptrdiff_t stride;
    int width;
    int top;
    int bottom;

    [[nodiscard]] std::int32_t* row(int y) const { return pixels + (y - top) * stride; }
};

/// Something too thin and fast for antialiasing, which would dim and smear it. It is drawn on the picture
/// after that and before a console's dither, and never enters the history. A still has it drawn once.
class Retouch {
public:
    /// The frame's distances and fog are finished by now.
    virtual void prepare_bands() = 0;
    /// Bands come on any thread.
    virtual void draw_band(const PrintBand& band) const = 0;

protected:
    ~Retouch() = default;
};

}  // namespace rr::fx::atmos
