#include "pipeline.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "batch/state_copies.hpp"
#include "geometry/assembly.hpp"
#include "geometry/geometry_kernels.hpp"
#include "pixel/pixel_watch.hpp"
#include "pixel/tile_renderer.hpp"

namespace rr::gx {
namespace {

/// A batch is drawn once its copies of vertices and state take this much.
constexpr std::size_t arena_budget = std::size_t{6} << 20;
constexpr std::size_t most_fills = 16;

/// The most shapes and vertices to a draw and to a task. Longer calls are split.
constexpr int shapes_per_draw = 16384;
constexpr int vertices_per_task = 1024;

/// What repays waking other threads.
constexpr int shapes_worth_sharing = 1024;
constexpr std::size_t pixels_worth_sharing = 16384;

}  // namespace

/// The batch that is being gathered, and the means to draw it.
class Pipeline::Queue {
public:
    Queue(Size efb_size, int tile_side, const Execution& execution)
        : isa_(resolve_isa(execution.isa)),
          transform_(vertex_kernel_for(isa_)),
          set_up_(setup_kernel_for(isa_)),
          renderer_(tile_renderer_for(isa_)),
          scheduler_(execution),
          scratch_(scheduler_.thread_count()),
          efb_(efb_size),
          batch_(efb_size, tile_side, isa_),
          copies_(efb_size) {}

    void draw(const State& state, Change changed, const DrawCall& call) {
        copies_.note(changed);
        use_format(state.format);
        if (state.raster.freeze_depth && depth_plane_pending_) {
            flush();
        }
        for (std::size_t first = 0; first < call.shape_count;) {
            const auto count =
                static_cast<int>(std::min<std::size_t>(call.shape_count - first, shapes_per_draw));
            if (!has_room(count)) {
                flush();
            }
            add(copies_.update(state, call.vertices, last_depth_, arena_), call, first, count);
            if (watch_) {
                watch_->note_draw(draw_id_, state);
            }
            depth_plane_pending_ = depth_plane_pending_ || !state.raster.freeze_depth;
            first += count;
        }
    }

    void fill(const EfbFill& fill, EfbFormat format) {
        use_format(format);
        if (batch_.shape_count > 0 || fills_.size() == most_fills) {
            flush();
        }
        fills_.push_back(fill);
        fills_.back().area = intersection(fill.area, Rect::at({}, efb_.size()));
        if (watch_) {
            watch_->note_fill(draw_id_);
        }
    }

    void use_format(EfbFormat format) {
        if (format == format_) {
            return;
        }
        flush();
        const std::span<Efb::Square> squares = efb_.squares();
        scheduler_.for_each(
            static_cast<int>(squares.size()), efb_.size().area() >= pixels_worth_sharing,
            [&](int square, int /*thread*/) { renderer_.reinterpret(squares[square], format_, format); });
        format_ = format;
    }

    void flush() { flush(Rect::at({}, efb_.size())); }

    /// Does all the draws, but may leave for the next batch what fills have outside `needed` and them.
    void flush(const Rect& needed) {
        if (batch_.shape_count == 0 && fills_.empty()) {
            return;
        }
        Rect bounds = set_up_shapes();
        const bool all_fills = watch_ || 4 * fills_.size() >= most_fills;
        for (const EfbFill& fill : fills_) {
            bounds = bounding(bounds, all_fills ? fill.area : intersection(fill.area, needed));
        }
        const RenderInput input{batch_, fills_, format_, efb_};
        if (watch_) {
            watch_->rehearse(input);
        }
        draw_tiles(input, bounds);
        keep_fills_outside(whole_tiles(bounds));
        vertex_tasks_.clear();
        batch_.draws.clear();
        batch_.shape_count = 0;
        batch_.triangles.reset();
        triangle_bytes_ = 0;
        depth_plane_pending_ = false;
        copies_.release();
        arena_.reset();
    }

    void set_draw_id(std::uint32_t id) { draw_id_ = id; }

    void watch_pixel(std::optional<Point> pixel) {
        if (!pixel) {
            watch_.reset();
            return;
        }
        flush();
        if (!watch_) {
            watch_ = std::make_unique<PixelWatch>(efb_, scratch_.front(), isa_);
        }
        watch_->restart(*pixel);
    }

    [[nodiscard]] std::vector<PixelEvent> pixel_history() {
        flush();
        return watch_ ? watch_->events() : std::vector<PixelEvent>{};
    }

    [[nodiscard]] const Efb& efb() const { return efb_; }
    [[nodiscard]] Isa isa() const { return isa_; }
    [[nodiscard]] raster::Scheduler& scheduler() { return scheduler_; }

private:
    struct VertexTask {
        std::size_t draw;
        int first;
    };

    [[nodiscard]] bool has_room(int shapes) const {
        return batch_.shape_count + shapes <= Batch::shape_capacity &&
               batch_.draws.size() < Batch::draw_capacity && arena_.bytes_used() < arena_budget &&
               triangle_bytes_ < TriangleStore::budget && !copies_.overfull();
    }

    void add(const DrawState& state, const DrawCall& call, std::size_t first, int count) {
        const std::size_t number = batch_.draws.size();
        Draw& draw = batch_.draws.emplace_back();
        draw.state = state;
        draw.first_shape = batch_.shape_count;
        draw.shape_count = count;
        assemble(call, first, draw, arena_);

        for (int vertex = 0; vertex < draw.input->count; vertex += vertices_per_task) {
            vertex_tasks_.push_back({number, vertex});
        }
        batch_.shape_count += count;
        for (int chunk = raster::TileBins::chunks_in(draw.first_shape);
             chunk < raster::TileBins::chunks_in(batch_.shape_count); ++chunk) {
            batch_.chunks[chunk].first_draw = static_cast<int>(number);
        }
        triangle_bytes_ += count * state.transform->planes.triangle_bytes() * (draw.corners == 3 ? 1 : 2);
    }

    /// Returns the bounds of them all.
    Rect set_up_shapes() {
        const bool worth_sharing = batch_.shape_count >= shapes_worth_sharing;
        scheduler_.for_each(
            static_cast<int>(vertex_tasks_.size()), worth_sharing, [&](int task, int /*thread*/) {
                const auto [number, first] = vertex_tasks_[task];
                const Draw& draw = batch_.draws[number];
                transform_(draw, first, std::min(first + vertices_per_task, draw.input->count));
            });
        const int chunks = raster::TileBins::chunks_in(batch_.shape_count);
        scheduler_.for_each(chunks, worth_sharing,
                            [&](int chunk, int /*thread*/) { set_up_(batch_, chunk); });

        Rect bounds;
        for (const Chunk& chunk : std::span(batch_.chunks).first(chunks)) {
            bounds = bounding(bounds, chunk.bounds);
            last_depth_ = chunk.last_depth_shape >= 0 ? chunk.last_depth : last_depth_;
        }
        return bounds;
    }

    [[nodiscard]] Rect whole_tiles(const Rect& area) const {
        const int side = batch_.tile_side;
        return area.empty() ? Rect{}
                            : Rect{area.left & -side, area.top & -side, (area.right + side - 1) & -side,
                                   (area.bottom + side - 1) & -side};
    }

    void keep_fills_outside(const Rect& done) {
        const std::array<Rect, 4> around{{{0, 0, max_efb_side, done.top},
                                          {0, done.top, done.left, done.bottom},
                                          {done.right, done.top, max_efb_side, done.bottom},
                                          {0, done.bottom, max_efb_side, max_efb_side}}};
        const std::ptrdiff_t count = std::ssize(fills_);
        for (std::ptrdiff_t index = 0; index < count; ++index) {
            for (const Rect& side : around) {
                EfbFill part = fills_[index];
                part.area = intersection(part.area, side);
                if (!part.area.empty()) {
                    fills_.push_back(part);
                }
            }
        }
        fills_.erase(fills_.begin(), fills_.begin() + count);
    }

    void draw_tiles(const RenderInput& input, const Rect& bounds) {
        if (bounds.empty()) {
            return;
        }
        const Rect tiles = batch_.bins.tiles_under(bounds);
        const bool worth_sharing =
            bounds.size().area() >= pixels_worth_sharing || batch_.shape_count >= shapes_worth_sharing;
        scheduler_.for_each(tiles.width() * tiles.height(), worth_sharing, [&](int tile, int thread) {
            renderer_.draw_tile(input, tiles.origin() + Point{tile % tiles.width(), tile / tiles.width()},
                                scratch_[thread]);
        });
    }

    Isa isa_;
    VertexKernel transform_;
    SetupKernel set_up_;
    TileRenderer renderer_;
    raster::Scheduler scheduler_;
    std::vector<TileScratch> scratch_;  ///< By thread.

    Efb efb_;
    EfbFormat format_ = EfbFormat::rgb8;  ///< Of the colours in the EFB, and of everything that is queued.

    Batch batch_;
    Arena arena_;
    StateCopies copies_;
    std::vector<EfbFill> fills_;
    std::vector<VertexTask> vertex_tasks_;
    std::size_t triangle_bytes_ = 0;
    Plane last_depth_;
    bool depth_plane_pending_ = false;  ///< Whether a queued draw may change last_depth_.

    std::uint32_t draw_id_ = 0;
    std::unique_ptr<PixelWatch> watch_;  ///< Only while a pixel is watched.
};

Pipeline::Pipeline(Size efb_size, int tile_side, const Execution& execution)
    : queue_(std::make_unique<Queue>(efb_size, tile_side, execution)) {}

Pipeline::~Pipeline() = default;

bool Pipeline::draw(Primitive primitive, const Vertices& vertices, const Indices& indices) {
    const std::size_t count = indices ? indices.size() : vertices.positions.size();
    if (count == 0) {
        return true;
    }
    const IndexRange range = range_of(indices, count);
    if (range.high >= vertices.positions.size()) {
        return false;
    }
    queue_->draw(state_, std::exchange(changed_, {}),
                 {primitive, vertices, indices, range, count_shapes(primitive, count)});
    return true;
}

void Pipeline::fill(const EfbFill& fill) {
    queue_->fill(fill, state_.format);
}

void Pipeline::flush() {
    queue_->flush();
}

const Efb& Pipeline::efb() {
    queue_->use_format(state_.format);
    return efb_depths();
}

const Efb& Pipeline::efb_within(const Rect& area) {
    queue_->use_format(state_.format);
    queue_->flush(area);
    return queue_->efb();
}

const Efb& Pipeline::efb_depths() {
    queue_->flush();
    return queue_->efb();
}

void Pipeline::set_draw_id(std::uint32_t id) {
    queue_->set_draw_id(id);
}

void Pipeline::watch_pixel(std::optional<Point> pixel) {
    queue_->watch_pixel(pixel);
}

std::vector<PixelEvent> Pipeline::pixel_history() {
    return queue_->pixel_history();
}

Size Pipeline::efb_size() const {
    return queue_->efb().size();
}

Isa Pipeline::isa() const {
    return queue_->isa();
}

raster::Scheduler& Pipeline::scheduler() {
    return queue_->scheduler();
}

}  // namespace rr::gx
