#pragma once

#include <optional>
#include <vector>

#include <retroraster/core/executor.hpp>
#include <retroraster/raster/scheduler.hpp>

#include "gpu/queue/hazards.hpp"
#include "gpu/queue/palette_cache.hpp"
#include "gpu/queue/pixel_watch.hpp"
#include "gpu/queue/shapes.hpp"
#include "gpu/queue/targets.hpp"
#include "gpu/render/tile_renderer.hpp"
#include "gpu/render/triangle_setup.hpp"

namespace rr::psx {

/// Pixel positions have 11 bits.
inline constexpr int position_period = 2048;

/// Owns the targets and the primitives that are yet to reach them. It draws them, a batch at a time, as late
/// as it can without that making a difference. The inline members are in queueing.hpp.
class DrawQueue {
public:
    explicit DrawQueue(const Execution& execution);

    /// Nothing means VRAM. The drawing area becomes all of the target.
    void set_target(std::optional<Size> size);
    [[nodiscard]] const Targets& targets() const { return targets_; }
    void set_drawing_area(const Rect& area);
    void set_skipped_rows(SkippedRows rows);

    /// Chooses the palette of the primitives that follow.
    inline void select_palette(PaletteName name);
    void invalidate_palette() { palettes_.invalidate(); }
    [[nodiscard]] const PaletteCache& palettes() const { return palettes_; }

    inline void add_triangle(Material material, const std::array<Corner, 3>& corners);
    inline void add_line(Material material, const Corner& first, const Corner& second);
    inline void add_sprite(Material material, const Corner& top_left, Size size, Point uv_step);
    /// In fine_queueing.cpp. `material` need not say what only a fine triangle has.
    void add_fine_triangle(Material material, const FineTriangle& triangle, Point offset);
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

    template <typename TexelRange, typename Describe>
    void add(const Material& material, const Rect& extent, const TexelRange& texel_range,
             const Describe& describe);
    /// Draws what is queued if a primitive depends on it or would disturb it, and notes what that primitive
    /// reads and writes.
    Solo make_way(const Material& material, const Rect& extent, const Rect& bounds, const Rect& uv);
    [[nodiscard]] bool is_watched(const Rect& extent) const {
        return watch_.is_in(intersection(extent, targets_.bounds()));
    }
    inline int append(const Material& material, const Rect& bounds);

    inline void add_fine_part(const Material& material, const Rect& extent, const FineCorners& corners,
                              const std::array<std::uint32_t, 3>& colors);
    /// Draws the batch if the primitive that was just added requires it.
    inline void finish_adding(Solo solo);

    void draw_batch(Solo solo);
    void set_up(const Rect& bounds);
    void render(const RenderInput& input, bool in_scanlines);
    void render_watched(const RenderInput& input, bool in_scanlines);

    Targets targets_;
    Batch batch_;
    Hazards hazards_;
    PaletteCache palettes_;
    PixelWatch watch_;
    Rect area_;
    int wrap_ = position_period;  ///< 0 in a separate target, where positions do not wrap.
    std::int64_t work_ = 0;       ///< A rough cost of the batch, in pixels.

    bool has_large_bins_ = false;
    Isa isa_;
    TriangleSetup set_up_triangles_;
    TriangleSetup set_up_fine_triangles_;
    TileRenderer renderer_;
    raster::Scheduler scheduler_;
    std::vector<TileScratch> scratch_;  ///< By thread.
};

}  // namespace rr::psx
