// The BP registers of setup and the rasterizer.

#include <cmath>
#include <utility>

#include <retroraster/fail.hpp>

#include "registers/fields.hpp"

namespace rr::gx {
namespace {

constexpr int screen_wrap = 1024;
/// The screen positions that a scissor's 11 bits can name.
constexpr Rect scissor_range = Rect::at({-screen_margin, -screen_margin}, {2048, 2048});

/// The part of the scissor that the hardware's EFB can show. More would wrap around and be drawn again.
constexpr Rect hardware_area(const Scissor& scissor) {
    const Rect visible = intersection(scissor.area, Rect::at(scissor.offset, hardware_efb_size));
    return visible.empty() ? Rect{} : visible;
}

constexpr Bits cull_bits{14, 2};

constexpr auto general_mode = [](auto& registers, auto& state, int) {
    auto& word = registers.bp[0x00];
    link_counts(registers, state, 0);
    link(word, {10, 4}, state.tev.stage_count, less_one);
    link(word, cull_bits, state.raster.cull);
    link(word, {16, 3}, state.tev.indirect_count, AtMost{max_indirect_stages});
    link(word, {19}, state.raster.freeze_depth);
};

/// The first pixel inside, then the last.
constexpr auto scissor_corner = [](auto& registers, auto& state, int n) {
    const auto link_side = [&](Bits bits, int Rect::* side) {
        int position = hardware_area(state.scissor).*side;
        link(registers.bp[0x20 + n], bits, position, Linear{.base = n - screen_margin});
        assemble(state.scissor.area.*side, position);
    };
    link_side({0, 11}, n == 0 ? &Rect::top : &Rect::bottom);
    link_side({12, 11}, n == 0 ? &Rect::left : &Rect::right);
};

constexpr auto scissor_offset = [](auto& registers, auto& state, int) {
    constexpr Linear halved{.base = -screen_margin, .unit = 2};
    link(registers.bp[0x59], {0, 9}, state.scissor.offset.x, halved);
    link(registers.bp[0x59], {10, 9}, state.scissor.offset.y, halved);
};

constexpr auto lines_and_points = [](auto& registers, auto& state, int) {
    auto& word = registers.bp[0x22];
    link(word, {0, 8}, state.lines_and_points.line_width);
    link(word, {8, 8}, state.lines_and_points.point_size);
    link(word, {16, 3}, state.lines_and_points.line_spread, AtMost{Spread::whole});
    link(word, {19, 3}, state.lines_and_points.point_spread, AtMost{Spread::whole});
};

/// A word for s and one for t.
constexpr auto texcoord_setup = [](auto& registers, auto& state, int n) {
    const int index = n / 2;
    auto& s = registers.bp[0x30 + 2 * index];
    auto& t = registers.bp[0x31 + 2 * index];
    Size scale = texcoord_scale(state, index);
    link(s, {0, 16}, scale.width, less_one);
    link(t, {0, 16}, scale.height, less_one);
    assemble(state.texgens[index].scale, scale);
    link(s, {18}, state.texgens[index].spread_on_lines);
    link(s, {19}, state.texgens[index].spread_on_points);
};

constexpr auto rasterizer_table = std::to_array<RegisterRun>({
    {0x00, 1, Change::program | Change::geometry, general_mode, {cull_bits.mask(), Change::geometry}},
    {0x20, 2, Change::geometry, scissor_corner},
    {0x22, 1, Change::geometry, lines_and_points},
    // By default a scale follows the size of a texture.
    {0x30, 2 * max_texgens, Change::program | Change::textures, texcoord_setup},
    {0x59, 1, Change::geometry, scissor_offset},
});

/// The screen positions from `first` up to `end` along one axis.
struct Extent {
    int first;
    int end;

    [[nodiscard]] Extent within(Extent other) const {
        return {std::max(first, other.first), std::min(end, other.end)};
    }
    [[nodiscard]] int length() const { return end > first ? end - first : 0; }
};

Extent viewport_extent(float centre, float scale) {
    const auto to_pixel = [](float position) {
        return std::isnan(position) ? 0 : static_cast<int>(std::clamp(position, -65536.0F, 65536.0F));
    };
    return {to_pixel(centre - std::abs(scale)), to_pixel(centre + std::abs(scale))};
}

/// The hardware draws every part that wraps into view (documented), but no game is known to need more than
/// one.
int unwrap(int offset, Extent scissor, Extent viewport, int efb_side) {
    const auto shown = [&](int candidate) {
        const Extent visible = scissor.within({candidate, candidate + efb_side});
        return std::pair(visible.within(viewport).length(), visible.length());
    };
    int best = offset;
    for (const int turns : {-1, 1, -2, 2}) {
        const int candidate = offset + turns * screen_wrap;
        if (shown(candidate) > shown(best)) {
            best = candidate;
        }
    }
    return best;
}

}  // namespace

std::span<const RegisterRun> rasterizer_registers() {
    return rasterizer_table;
}

Point unwrapped_scissor_offset(const State& state, Size efb_size) {
    const auto& [area, offset] = state.scissor;
    const auto& [scale, centre] = state.viewport;
    return {unwrap(offset.x, {area.left, area.right}, viewport_extent(centre.x, scale.x), efb_size.width),
            unwrap(offset.y, {area.top, area.bottom}, viewport_extent(centre.y, scale.y), efb_size.height)};
}

void check_hardware_limits(const State& state) {
    if (!scissor_range.contains(hardware_area(state.scissor))) {
        fail("scissor.offset is ({}, {}), but the console's screen positions run from {} to {}",
             state.scissor.offset.x, state.scissor.offset.y, scissor_range.left, scissor_range.right - 1);
    }
    const auto& range = state.fog.range;
    if (range && (range->centre < -screen_margin || range->centre >= screen_wrap - screen_margin)) {
        fail("fog.range.centre is {}, but the console holds {} to {}", range->centre, -screen_margin,
             screen_wrap - screen_margin - 1);
    }
}

}  // namespace rr::gx
