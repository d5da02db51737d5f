#pragma once

// Dolphin's Software Renderer as an oracle. A log takes about a second to start, so give it several frames.

#include <filesystem>
#include <vector>

#include <doctest/doctest.h>

#include <retroraster/gx/fifo_log.hpp>

#include "support/gx_canvas.hpp"

namespace rr::test {

/// From `stem`.png, .a.png and .z.png. A plane whose file is missing has all its bits set.
GxPicture load_planes(const std::filesystem::path& stem);

/// Marks a case that calls play_in_dolphin(), as needs_shared() marks one that reads outside data.
doctest::skip needs_dolphin();

/// The source of each display copy, just before it. The case fails if Dolphin complains or skips a frame.
std::vector<GxPicture> play_in_dolphin(const gx::FifoLog& log);

}  // namespace rr::test
