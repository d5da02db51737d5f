#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <retroraster/core/isa.hpp>
#include <retroraster/core/pixel_buffer.hpp>

namespace rr {

/// Converts the rows of a finished picture into a caller's buffer.
class PixelWriter {
public:
    /// Throws Error unless `target` is well formed and can hold a picture of `size`.
    PixelWriter(const PixelBuffer& target, Size size, Isa isa);

    /// Writes `pixels` from the start of row `y`. Their alpha is ignored.
    void write_row(int y, std::span<const Rgba8> pixels) const {
        convert_(pixels, format_, top_row_ + y * pitch_);
    }

private:
    std::uint8_t* top_row_;
    std::ptrdiff_t pitch_;
    PixelFormat format_;
    void (*convert_)(std::span<const Rgba8> pixels, PixelFormat format, std::uint8_t* row);
};

}  // namespace rr
