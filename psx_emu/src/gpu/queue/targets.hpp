#pragma once

#include <cstdint>
#include <optional>

#include "gpu/render/tile_renderer.hpp"
#include "gpu/surface.hpp"
#include "gpu/video_memory.hpp"

namespace rr::psx {

/// VRAM, the separate target, a depth plane for each, and which of the two is drawn into.
class Targets {
public:
    [[nodiscard]] bool separate() const { return separate_; }

    void choose(std::optional<Size> size) {
        if (size && *size != pixels_.size()) {
            pixels_ = {*size, 0};
            separate_depths_ = {};
        }
        separate_ = size.has_value();
        block_offsets_ = block_offsets_for(pixels().stride());
    }

    [[nodiscard]] ImageView<Pixel> vram() const { return memory_.view(); }
    [[nodiscard]] Rect bounds() const { return Rect::at({}, separate_ ? pixels_.size() : vram_size); }
    [[nodiscard]] ImageView<Pixel> pixels() { return separate_ ? pixels_.view() : vram(); }
    [[nodiscard]] const BlockOffsets& block_offsets() const { return block_offsets_; }

    /// Empty until it is first required.
    [[nodiscard]] ImageView<std::uint32_t> depths() { return depth_plane().view(); }
    void require_depths() {
        if (depth_plane().size().empty()) {
            depth_plane() = {bounds().size(), max_depth};
        }
    }

private:
    static_assert(Surface<std::uint32_t>::stride_for(vram_size.width) == VideoMemory::stride);

    Surface<std::uint32_t>& depth_plane() { return separate_ ? separate_depths_ : vram_depths_; }

    VideoMemory memory_;
    Surface<Pixel> pixels_;
    Surface<std::uint32_t> vram_depths_;
    Surface<std::uint32_t> separate_depths_;
    BlockOffsets block_offsets_ = block_offsets_for(VideoMemory::stride);
    bool separate_ = false;
};

}  // namespace rr::psx
