#pragma once

#include <array>
#include <cstddef>
#include <memory>

#include <retroraster/core/image.hpp>
#include <retroraster/psx/vram.hpp>

namespace rr::psx {

/// The storage of VRAM.
class VideoMemory {
public:
    /// In words. With rows exactly 2 KB apart, a column of pixels would share two sets of the first-level
    /// cache; one more cache line spreads it over all of them.
    static constexpr int stride = vram_size.width + 32;

    [[nodiscard]] ImageView<Pixel> view() const { return {&storage_->words[margin], vram_size, stride}; }

private:
    /// Vector loads reach up to a row and a block past the texels that they need.
    static constexpr std::size_t margin = std::size_t{2} * stride;

    struct alignas(64) Storage {
        std::array<Pixel, margin + std::size_t{stride} * vram_size.height + margin> words{};
    };

    std::unique_ptr<Storage> storage_ = std::make_unique<Storage>();
};

/// Calls `visit(Rect)` for each part of an area that starts in VRAM and may wrap round its edges.
template <typename Visit>
void for_each_unwrapped(const Rect& area, Visit visit) {
    constexpr Rect whole = Rect::at({}, vram_size);
    for (int y = 0; y < area.bottom; y += vram_size.height) {
        for (int x = 0; x < area.right; x += vram_size.width) {
            visit(intersection(area.moved({-x, -y}), whole));
        }
    }
}

/// Whether `test(Rect)` holds for any of those parts.
template <typename Test>
bool any_unwrapped(const Rect& area, Test test) {
    bool found = false;
    for_each_unwrapped(area, [&](const Rect& part) { found = found || test(part); });
    return found;
}

}  // namespace rr::psx
