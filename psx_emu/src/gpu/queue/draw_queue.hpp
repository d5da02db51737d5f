#pragma once

#include <optional>
#include <vector>

#include <retroraster/core/executor.hpp>

#include "gpu/queue/batch_runner.hpp"
#include "gpu/queue/hazards.hpp"
#include "gpu/queue/palette_cache.hpp"
#include "gpu/queue/pixel_watch.hpp"
#include "gpu/queue/targets.hpp"

namespace rr::psx {

/// Owns the targets and the primitives that are yet to reach them. It draws them as late as it can without
/// that making a difference. The inline members are in queueing.hpp.
class DrawQueue {
public:
    explicit DrawQueue(const Execution& execution);

    /// Nothing means VRAM. The drawing area becomes all of the target.
    void set_target(std::optional<Size> size);
    [[nodiscard]] const Targets& targets() const { return targets_; }
    void set_drawing_area(const Rect& area);
    void set_offset(Point offset);
    void set_window(const TexelWindow& window) { surroundings_.window = window; }
    void set_skipped_rows(SkippedRows rows);

    /// Chooses the palette of the primitives that follow.
    inline void select_palette(PaletteName name);
    void invalidate_palette() { palettes_.invalidate(); }
    [[nodiscard]] const PaletteCache& palettes() const { return palettes_; }

    /// A triangle or a line, as the material's form says. The words are as in Shape.
    inline void add(Material material, const Shape::Words& position, const Shape::Words& color,
                    const Shape::Words& uv);
    /// `color` and `uv` are GP0 words, and `position` a vertex word.
    inline void add_sprite(Material material, std::uint32_t position, Size size, std::uint32_t color,
                           std::uint32_t uv, Point uv_step);
    /// In fine_queueing.cpp. `material` need not say what only a fine triangle has.
    void add_fine_triangle(Material material, const FineTriangle& triangle);
    /// Fills VRAM whatever the target. Ignores the drawing area, and wraps round the edges.
    void add_fill(const Rect& area, std::uint32_t color);
    /// These ignore the drawing area, and what lies outside the target.
    void add_clear(const Rect& area, std::uint32_t color);
    void add_depth_clear(const Rect& area);

    /// VRAM, once `area` may be read or written. Areas may wrap round its edges.
    ImageView<const Pixel> vram_to_read(const Rect& area);
    ImageView<Pixel> vram_to_write(const Rect& area);

    /// The target and its depth plane, with all drawing done.
    ImageView<const Pixel> finished_target();
    ImageView<const std::uint32_t> finished_depths();

    void flush();

    [[nodiscard]] PixelWatch& watch() { return watch_; }

private:
    /// Why a primitive must be drawn at once, in a batch of its own.
    struct Solo {
        bool samples_itself = false;  ///< Then it goes in scanline order.
        bool watched = false;         ///< It may cover the watched pixel.

        [[nodiscard]] bool any() const { return samples_itself || watched; }
    };

    void load_palette(PaletteName name);
    /// Queues the runner's next shape, after drawing what it depends on or would disturb.
    void commit_with_care();
    void write_plain_rectangle(Material material, const Rect& bounds, std::uint32_t color);

    void draw_all(Solo solo);
    void render_watched(const RenderInput& input, bool in_scanlines);

    Surroundings surroundings_;
    Point offset_;
    Targets targets_;
    Hazards hazards_;
    PaletteCache palettes_;
    PixelWatch watch_;
    BatchRunner runner_;  ///< Last, since its threads use the others.
};

}  // namespace rr::psx
