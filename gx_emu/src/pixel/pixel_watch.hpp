#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <retroraster/core/pixel_history.hpp>

#include "geometry/geometry_unit.hpp"
#include "pixel/tile_renderer.hpp"

namespace rr::gx {

/// Finds what a batch does to one pixel, by rehearsing it there before it is drawn.
///
/// The pipeline's own kernels set up and draw one shape at a time, with a scissor of that pixel, so nothing
/// is skipped as hidden. To see which test rejects a shape, it is drawn with just that test. The kernels know
/// nothing of this, and the pixel is put back afterwards.
class PixelWatch {
public:
    PixelWatch(Efb& efb, TileScratch& scratch, Isa isa);

    /// Forgets the events so far. `pixel` is in the EFB, and no draw may be queued.
    void restart(Point pixel);
    /// Call it for each of the batch's draws, in order.
    void note_draw(std::uint32_t id, const State& state) { notes_.push_back({id, state.z_mode.early}); }
    /// The same for its fills.
    void note_fill(std::uint32_t id) { fill_ids_.push_back(id); }
    /// Adds the batch's events.
    void rehearse(const RenderInput& input);

    [[nodiscard]] const std::vector<PixelEvent>& events() const { return events_; }

private:
    struct DrawNote {
        std::uint32_t id;
        bool depth_first;  ///< Whether the depth test comes before the alpha test.
    };
    struct Contents {
        Rgba8 color;
        std::int32_t depth;
    };

    [[nodiscard]] Contents contents() const;
    void set_contents(Contents contents);
    [[nodiscard]] Rect area() const { return Rect::at(pixel_, {1, 1}); }

    void rehearse_fill(const EfbFill& fill, std::uint32_t id);
    void rehearse_draw(const Draw& draw, DrawNote note);
    void rehearse_shape(const Draw& shape, DrawNote note);
    /// Of the shape that is set up, which is neither culled nor scissored.
    PixelFate fate_of(const DrawState& state, bool depth_first);
    bool passes(const DrawState& state, PixelState tests);
    std::uint32_t depth_of(const DrawState& state);

    /// Makes `draw` the only one in the batch, and sets up those of its shapes that cover the pixel. Its
    /// vertices are those that were last transformed.
    void set_up(const Draw& draw, Cull cull);
    /// Draws what is set up, through `state`.
    void paint(const DrawState& state, std::span<const EfbFill> fills = {});
    /// What that would leave, if `pixels` followed the TEV and the pixel held `start`.
    Contents trial(DrawState state, const PixelState& pixels, Contents start);

    Efb& efb_;
    TileScratch& scratch_;
    GeometryUnit geometry_;
    TileRenderer renderer_;
    Batch batch_;
    View view_{};
    EfbFormat format_ = EfbFormat::rgb8;

    Point pixel_;
    std::vector<DrawNote> notes_;
    std::vector<std::uint32_t> fill_ids_;
    std::vector<int> covering_;
    std::vector<PixelEvent> events_;
};

}  // namespace rr::gx
