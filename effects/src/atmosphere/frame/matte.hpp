#pragma once

#include <cstdint>

#include <retroraster/atmosphere/atmosphere.hpp>
#include <retroraster/core/isa.hpp>

namespace rr::fx::atmos {

/// A row of what a console draws over black, and over white. The difference is how much of a background
/// shows, so it can go over any picture with the console's own pixels and blending.
struct MatteRow {
    const Rgba8* on_black;
    const Rgba8* on_white;
};

/// Each reads and writes up to a vector beyond `count` pixels.
struct MatteKernels {
    /// The result is cut to `colors`.
    void (*lay)(const MatteRow& matte, OutputColors colors, Rgba8* picture, int count);
    /// Only where `limits`, as in Distances, are endless. `gain`, from 0 to 1, dims the matte's own colours
    /// towards `undimmed`, or towards black if that is null.
    void (*lay_on_sky)(const MatteRow& matte, float gain, const Rgba8* undimmed, const float* limits,
                       std::int32_t* picture, int count);
};

MatteKernels matte_kernels_for(Isa isa);

/// The two pictures that MatteRows come from.
struct Matte {
    Image<Rgba8> on_black, on_white;

    /// Makes room for a frame, and a vector more in each row.
    void reserve(Size frame);
    [[nodiscard]] MatteRow row_from(Point first) const {
        return {&on_black(first.x, first.y), &on_white(first.x, first.y)};
    }
};

}  // namespace rr::fx::atmos
