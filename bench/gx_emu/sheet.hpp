#pragma once

#include <cstdint>

#include <retroraster/gx/context.hpp>

#include "harness/bench.hpp"

namespace rr::bench {

/// Smooth colours with grain, as in a photograph, and a transparent hole.
Image<Rgba8> grainy_image(Size size, std::uint32_t seed);

/// A context that draws upright quads with one texture times a colour, and is covered with one to begin with.
class Sheet {
public:
    Sheet(Size size, const Execution& execution, std::uint32_t seed);

    /// `texels_per_pixel` is for the texture in unit 0, which is turned a little.
    void draw(const Rect& area, float texels_per_pixel = 1);
    /// The same over the whole EFB, and finished.
    void cover(float texels_per_pixel = 1);

    gx::Context context;
};

/// Adds a row for `run(sheet)`, on a sheet of `size` that `set_up(sheet)` has been given first.
void measure_on_sheet(Bench& bench, std::string_view name, Size size,
                      const std::function<void(Sheet&)>& set_up, const std::function<void(Sheet&)>& run);

}  // namespace rr::bench
