#pragma once

#include <vector>

#include <retroraster/core/executor.hpp>
#include <retroraster/raster/scheduler.hpp>

#include "gpu/queue/hazards.hpp"
#include "gpu/queue/palette_cache.hpp"
#include "gpu/queue/shapes.hpp"
#include "gpu/render/tile_renderer.hpp"
#include "gpu/render/triangle_setup.hpp"
#include "gpu/video_memory.hpp"

namespace rr::psx {

/// Owns VRAM and the primitives that are yet to reach it. It draws them, a batch at a time, as late as it can
/// without that making a difference. The inline members are in queueing.hpp.
class DrawQueue {
public:
    explicit DrawQueue(const Execution& execution);

    void set_drawing_area(const Rect& area);
    void set_skipped_rows(SkippedRows rows);

    /// Chooses the palette of the primitives that follow.
    inline void select_palette(PaletteName name);
    void invalidate_palette() { palettes_.invalidate(); }
    [[nodiscard]] const PaletteCache& palettes() const { return palettes_; }

    inline void add_triangle(Material material, const std::array<Corner, 3>& corners);
    inline void add_line(Material material, const Corner& first, const Corner& second);
    inline void add_sprite(Material material, const Corner& top_left, Size size, Point uv_step);
    /// Ignores the drawing area, and wraps round the edges of VRAM.
    void add_fill(const Rect& area, std::uint32_t color);

    /// VRAM, once `area` may be read or written. Areas may wrap round its edges.
    ImageView<const Pixel> vram_to_read(const Rect& area);
    ImageView<Pixel> vram_to_write(const Rect& area);

    void flush();

private:
    enum class Order : std::uint8_t { tiles, scanlines };

    template <typename TexelRange, typename Describe>
    void add(const Material& material, const Rect& extent, const TexelRange& texel_range,
             const Describe& describe);
    /// Draws what is queued if a primitive depends on it or would disturb it, and notes what that primitive
    /// reads and writes. One that samples its own pixels must then be drawn alone, in scanlines.
    Order make_way(const Material& material, const Rect& bounds, const Rect& uv);
    inline int append(const Material& material, const Rect& bounds);

    void draw_batch(Order order);

    VideoMemory memory_;
    Batch batch_;
    Hazards hazards_;
    PaletteCache palettes_;
    Rect area_;
    std::int64_t work_ = 0;  ///< A rough cost of the batch, in pixels.

    TriangleSetup set_up_triangles_;
    TileRenderer renderer_;
    raster::Scheduler scheduler_;
    std::vector<TileScratch> scratch_;  ///< By thread.
};

}  // namespace rr::psx
