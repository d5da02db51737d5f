#include <retroraster/psx/vram_allocator.hpp>

#include <algorithm>
#include <bit>
#include <string_view>

#include <retroraster/fail.hpp>

namespace rr::psx {

/// What the hardware asks of a place.
struct VramAllocator::Placement {
    std::string_view name;  ///< For messages.
    Size words;
    Size grid{1, 1};  ///< The top left corner is a multiple of this.
    /// How many words right of its page's origin, and how many rows below, the area may end.
    Size reach = vram_size;
    bool from_bottom = false;  ///< Of the leftmost places, take the lowest.

    [[nodiscard]] bool allows_row(int top) const {
        return top % grid.height == 0 && top % page_grid.height + words.height <= reach.height;
    }

    [[nodiscard]] Columns allowed_columns() const {
        Columns allowed;
        for (int left = 0; left < vram_size.width; left += grid.width) {
            allowed[left] = left % page_grid.width + words.width <= reach.width;
        }
        return allowed;
    }
};

namespace {

using Columns = std::bitset<vram_size.width>;

Columns columns_between(int left, int right) {
    return ~Columns{} >> (vram_size.width - (right - left)) << left;
}

/// The bits of `columns` at which a run of `length` set bits starts.
Columns run_starts(Columns columns, int length) {
    for (int known = 1; known < length && columns.any();) {
        const int step = std::min(known, length - known);
        columns &= columns >> step;
        known += step;
    }
    return columns;
}

int first_set(const Columns& columns) {
    int first = 0;
    while (!columns[first]) {
        ++first;
    }
    return first;
}

bool fits(Size size, Size limit) {
    return !size.empty() && size.width <= limit.width && size.height <= limit.height;
}

void check(const TextureRequest& request) {
    const auto [width, height] = request.size;
    if (!fits(request.size, {page_reach, page_reach})) {
        fail("a texture is {0}x{1}, but a page holds from 1x1 to {2}x{2} texels; scale or split it", width,
             height, page_reach);
    }
    const auto repeats = [](int side) {
        return side >= 8 && std::has_single_bit(static_cast<unsigned>(side));
    };
    if (request.repeatable && (!repeats(width) || !repeats(height))) {
        fail("a texture of {}x{} cannot repeat; make each side a power of two from 8 to {}", width, height,
             page_reach);
    }
}

}  // namespace

VramAllocator::VramAllocator() : free_rows_(vram_size.height, ~Columns{}) {}

void VramAllocator::reserve(const Rect& area) {
    if (area.empty() || !Rect::at({}, vram_size).contains(area)) {
        fail("cannot reserve ({}, {}) to ({}, {}): it must not be empty, and must lie within VRAM's {}x{}",
             area.left, area.top, area.right, area.bottom, vram_size.width, vram_size.height);
    }
    const auto other = std::ranges::find_if(taken_, [&](const Rect& taken) { return overlap(taken, area); });
    if (other != taken_.end()) {
        fail("cannot reserve {}x{} words at ({}, {}): the {}x{} at ({}, {}) are taken; reserve areas first",
             area.width(), area.height(), area.left, area.top, other->width(), other->height(), other->left,
             other->top);
    }
    take(area);
}

Rect VramAllocator::allocate_frame_buffer(Size size) {
    if (!fits(size, vram_size)) {
        fail("a frame buffer is {}x{}, but must be from 1x1 to VRAM's {}x{}", size.width, size.height,
             vram_size.width, vram_size.height);
    }
    const int rows = size.height <= page_grid.height ? page_grid.height : vram_size.height;
    return allocate(
        {.name = "a frame buffer", .words = size, .grid = {fill_grid, 1}, .reach = {vram_size.width, rows}});
}

VramTexture VramAllocator::allocate_texture(const TextureRequest& request) {
    check(request);
    const Size words = size_in_words(request.size, request.depth);
    // A texture as wide as the page grid, or wider, is aligned within its page when it starts one.
    const Size window_grid{std::min(words.width, page_grid.width), words.height};
    const Rect area = allocate({.name = "a texture",
                                .words = words,
                                .grid = request.repeatable ? window_grid : Size{1, 1},
                                .reach = size_in_words({page_reach, page_reach}, request.depth)});
    Rect palettes;
    if (request.depth != TextureDepth::bits15 && request.palettes != 0) {
        try {
            palettes = allocate_palettes(request.depth, request.palettes);
        } catch (const Error&) {
            free(area);
            throw;
        }
    }
    return VramTexture::at(area.origin(), request.size, request.depth, palettes);
}

Rect VramAllocator::allocate_palettes(TextureDepth depth, int count) {
    if (depth == TextureDepth::bits15) {
        fail("15-bit texels have no palette; ask for a 4- or 8-bit one");
    }
    if (count < 1 || count > vram_size.height) {
        fail("cannot allocate {} palettes at once; ask for 1 to {}", count, vram_size.height);
    }
    // Textures stack from the top, so from the bottom palettes end up in the rows that those leave over.
    return allocate({.name = "a block of palettes",
                     .words = {palette_size(depth), count},
                     .grid = {clut_grid, 1},
                     .from_bottom = true});
}

void VramAllocator::free(const Rect& area) {
    require_taken(area);
    std::erase(taken_, area);
    flip(area);
}

void VramAllocator::free(const VramTexture& texture) {
    require_taken(texture.area);
    if (!texture.palettes.empty()) {
        free(texture.palettes);
    }
    free(texture.area);
}

std::size_t VramAllocator::free_words() const {
    std::size_t count = 0;
    for (const Columns& row : free_rows_) {
        count += row.count();
    }
    return count;
}

/// The leftmost free place that the hardware allows. Each row is tried at every column at once.
///
/// The last columns are filled row by row instead, so that the room left at the very end is still wide enough
/// for an 8-bit palette.
std::optional<Point> VramAllocator::find(const Placement& placement) const {
    const auto [width, height] = placement.words;
    const int last_top = vram_size.height - height;
    Columns wanted = placement.allowed_columns();
    std::optional<Point> in_first_row;
    Point leftmost;
    for (int step = 0; step <= last_top && wanted.any(); ++step) {
        const int top = placement.from_bottom ? last_top - step : step;
        if (!placement.allows_row(top)) {
            continue;
        }
        Columns free_in_all_rows = free_rows_[top];
        for (int row = top + 1; row < top + height; ++row) {
            free_in_all_rows &= free_rows_[row];
        }
        if (const Columns places = run_starts(free_in_all_rows, width) & wanted; places.any()) {
            leftmost = {first_set(places), top};
            in_first_row = in_first_row.value_or(leftmost);
            wanted &= columns_between(0, leftmost.x);
        }
    }
    constexpr int last_columns = vram_size.width - palette_size(TextureDepth::bits8);
    return in_first_row && leftmost.x + width <= last_columns ? leftmost : in_first_row;
}

Rect VramAllocator::allocate(const Placement& placement) {
    const std::optional<Point> corner = find(placement);
    if (!corner) {
        fail(
            "VRAM is full: no place fits {} of {}x{} words ({} words are free); free something, use fewer "
            "bits a texel, or allocate the largest things first",
            placement.name, placement.words.width, placement.words.height, free_words());
    }
    const Rect area = Rect::at(*corner, placement.words);
    take(area);
    return area;
}

void VramAllocator::take(const Rect& area) {
    taken_.push_back(area);
    flip(area);
}

/// Turns a free area into a taken one, or back.
void VramAllocator::flip(const Rect& area) {
    const Columns columns = columns_between(area.left, area.right);
    for (int row = area.top; row < area.bottom; ++row) {
        free_rows_[row] ^= columns;
    }
}

void VramAllocator::require_taken(const Rect& area) const {
    if (std::ranges::find(taken_, area) == taken_.end()) {
        fail("cannot free ({}, {}) to ({}, {}): this allocator did not hand it out, or it is free already",
             area.left, area.top, area.right, area.bottom);
    }
}

}  // namespace rr::psx
