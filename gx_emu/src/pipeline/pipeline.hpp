#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include <retroraster/core/executor.hpp>
#include <retroraster/core/pixel_history.hpp>
#include <retroraster/gx/state.hpp>
#include <retroraster/gx/vertices.hpp>
#include <retroraster/raster/scheduler.hpp>

#include "pixel/efb.hpp"

namespace rr::gx {

/// The parts of State, by what a change to them makes the next draw prepare again. They combine with `|`.
enum class Change : std::uint8_t {
    matrices = 1 << 0,   ///< matrices, position_matrix
    lights = 1 << 1,     ///< lights
    geometry = 1 << 2,   ///< projection, viewport, channels, raster, scissor, lines_and_points
    textures = 1 << 3,   ///< texture_units
    constants = 1 << 4,  ///< tev_constants
    pixels = 1 << 5,     ///< fog, z_texture, alpha_test, z_mode, blend, write, format
    program = 1 << 6,    ///< tev, channel_count, texgen_count, texgens, dual_transform
    all = 0x7F,
};

constexpr Change operator|(Change a, Change b) {
    return static_cast<Change>(static_cast<int>(a) | static_cast<int>(b));
}

/// The one way from state and vertices to pixels. It queues draws, and does them in parallel when the EFB is
/// needed.
///
/// It refuses nothing and is safe with any floats. Its callers see to it that counts, indices and enumerators
/// in the state are within their documented ranges. A texture unit without a texture samples as zero.
class Pipeline {
public:
    /// Each side of the EFB is from 1 to max_efb_side. `tile_side` is 32, 64 or 128.
    Pipeline(Size efb_size, int tile_side, const Execution& execution);
    Pipeline(const Pipeline&) = delete;
    Pipeline& operator=(const Pipeline&) = delete;
    ~Pipeline();

    [[nodiscard]] const State& state() const { return state_; }
    /// The state, to change the parts named before the next draw.
    State& edit(Change parts) {
        changed_ = changed_ | parts;
        return state_;
    }

    /// Every attribute that is given covers all the positions; one that is not is zero, or white for a
    /// colour. Returns false, and draws nothing, if an index is out of range.
    bool draw(Primitive primitive, const Vertices& vertices, const Indices& indices);
    void fill(const EfbFill& fill);
    void flush();

    /// The EFB once all drawing is done, with its colours in the state's format.
    const Efb& efb();
    /// The same if only `area` is wanted. Elsewhere, fills may be yet to come.
    const Efb& efb_within(const Rect& area);
    /// The same if only depth is wanted, which leaves the colours in whatever format they are.
    const Efb& efb_depths();

    /// As the Context's, but the pixel must be in the EFB.
    void set_draw_id(std::uint32_t id);
    void watch_pixel(std::optional<Point> pixel);
    [[nodiscard]] std::vector<PixelEvent> pixel_history();

    [[nodiscard]] Size efb_size() const;
    [[nodiscard]] Isa isa() const;
    /// For other parallel work on the context's threads.
    [[nodiscard]] raster::Scheduler& scheduler();

private:
    class Queue;

    State state_;
    Change changed_ = Change::all;
    std::unique_ptr<Queue> queue_;
};

}  // namespace rr::gx
