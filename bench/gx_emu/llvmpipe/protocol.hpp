#pragma once

// llvmpipe reads its thread count once in a process, and needs allocator settings that would change our own
// times. So it runs as a program of its own:
//
//     retroraster-bench-llvmpipe SCENE WIDTH HEIGHT SEED THREADS
//
// It writes a RendererName, and then answers each Request on its standard input until that ends.

#include <array>
#include <cstdint>

namespace rr::bench {

/// OpenGL's name for the renderer, padded with zeros. It is empty if EGL gave none.
using RendererName = std::array<char, 128>;

/// A number of frames to draw, which is sent back when all are finished; or `picture_request`.
using Request = std::uint8_t;

/// Answered with the Rgba8 pixels of the last frame, and then of one sampled where GX tests coverage;
/// or, for a view of clouds, with its CloudPictures.
inline constexpr Request picture_request = 0;

}  // namespace rr::bench
