#include "pipeline/pipeline.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <ranges>
#include <utility>
#include <vector>

#include <retroraster/prefetch.hpp>

#include "geometry/assembly.hpp"
#include "pipeline/crew.hpp"
#include "pipeline/state_copies.hpp"
#include "pixel/pixel_watch.hpp"

namespace rr::gx {
namespace {

/// A batch is drawn once its copies of vertices and state take this much.
constexpr std::size_t arena_budget = std::size_t{6} << 20;
constexpr std::size_t most_fills = 16;

/// What a draw costs to set up, in shapes. A section's work is at most that of the longest draw.
constexpr int work_per_draw = 6;
constexpr int work_per_section = Draw::most_shapes + work_per_draw;

/// What repays waking other threads.
constexpr int shapes_worth_sharing = 512;
constexpr std::size_t pixels_worth_sharing = 16384;

/// Other cores read an arena's last batch. This takes `bytes` more of it back before they are written.
void claim_ahead(Arena& arena, std::size_t bytes) {
    constexpr std::size_t lead = 1024;
    const auto next = std::bit_cast<std::uintptr_t>(arena.take<std::byte>(0));
    prefetch_to_write(std::bit_cast<const std::byte*>(next + lead), bytes);
}

}  // namespace

/// The batch that is being gathered, and the means to draw it.
class Pipeline::Queue {
public:
    Queue(Size efb_size, int tile_side, const Execution& execution)
        : isa_(resolve_isa(execution.isa)),
          depth_plane_of_(setup_kernels_for(isa_).depth_plane),
          scheduler_(execution),
          efb_(efb_size),
          batch_(efb_size, tile_side, isa_, scheduler_.thread_count()),
          assembler_(isa_),
          copies_(efb_size),
          crew_(scheduler_, batch_, efb_size, isa_) {}

    void draw(const State& state, Change changed, const DrawCall& call) {
        copies_.note(changed);
        use_format(state.format);
        if (state.raster.freeze_depth && depth_plane_pending_) {
            finish_setup();
            last_depth_ = depth_plane_of_(last_depth_corners_);
            depth_plane_pending_ = false;
            copies_.note(Change::geometry);
        }
        for (std::size_t first = 0; first < call.shape_count;) {
            const auto count =
                static_cast<int>(std::min<std::size_t>(call.shape_count - first, Draw::most_shapes));
            make_room(count);
            const std::size_t state_bytes = arena_.bytes_used();
            const std::size_t input_bytes = inputs_.bytes_used();
            add(copies_.update(state, call.vertices, last_depth_, arena_), call, first, count);
            if (scheduler_.thread_count() > 1) {
                claim_ahead(arena_, arena_.bytes_used() - state_bytes);
                claim_ahead(inputs_, inputs_.bytes_used() - input_bytes);
            }
            if (watch_) {
                watch_->note_draw(draw_id_, state);
            }
            depth_plane_pending_ = depth_plane_pending_ || !state.raster.freeze_depth;
            first += count;
        }
    }

    void fill(const EfbFill& fill, EfbFormat format) {
        use_format(format);
        if (shape_count_ > 0 || fills_.size() == most_fills) {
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
        scheduler_.for_each(static_cast<int>(squares.size()), efb_.size().area() >= pixels_worth_sharing,
                            [&](int square, int /*thread*/) {
                                crew_.renderer().reinterpret(squares[square], format_, format);
                            });
        format_ = format;
    }

    void flush() { flush(Rect::at({}, efb_.size())); }

    /// Does all the draws, but may leave for the next batch what fills have outside `needed` and them.
    void flush(const Rect& needed) {
        if (shape_count_ == 0 && fills_.empty()) {
            return;
        }
        finish_setup();
        const RenderInput input = render_input();
        Rect bounds;
        for (const Chunk& chunk : std::span(batch_.chunks).first(input.end_chunk)) {
            bounds = bounding(bounds, chunk.bounds);
        }
        const bool all_fills = watch_ || 4 * fills_.size() >= most_fills;
        std::size_t pixels = bounds.size().area();
        for (const EfbFill& fill : fills_) {
            const Rect part = all_fills ? fill.area : intersection(fill.area, needed);
            bounds = bounding(bounds, part);
            pixels += part.empty() ? 0 : part.size().area();
        }
        if (watch_) {
            watch_->rehearse(input);
        }
        crew_.finish_tiles(input, bounds,
                           std::min(pixels, bounds.size().area()) >= pixels_worth_sharing ||
                               shape_count_ > shapes_worth_sharing);
        keep_fills_outside(whole_tiles(bounds));
        draw_count_ = shape_count_ = section_count_ = 0;
        triangle_bytes_ = 0;
        inputs_.reset();
        copies_.release();
        arena_.reset();
    }

    void set_draw_id(std::uint32_t id) { draw_id_ = id; }

    void watch_pixel(std::optional<Point> pixel) {
        if (!pixel) {
            if (watch_) {
                finish_setup();
            }
            watch_.reset();
            return;
        }
        flush();
        if (!watch_) {
            watch_ = std::make_unique<PixelWatch>(efb_, crew_.scratch(), isa_);
        }
        watch_->restart(*pixel);
    }

    [[nodiscard]] std::vector<PixelEvent> pixel_history() {
        flush();
        return watch_ ? watch_->events() : std::vector<PixelEvent>{};
    }

    [[nodiscard]] const Efb& efb() const { return efb_; }
    [[nodiscard]] const Assembler& assembler() const { return assembler_; }
    [[nodiscard]] Isa isa() const { return isa_; }
    [[nodiscard]] raster::Scheduler& scheduler() { return scheduler_; }

private:
    [[nodiscard]] RenderInput render_input() {
        return {batch_, fills_, format_, efb_, 0, raster::TileBins::chunks_in(shape_count_)};
    }

    void make_room(int shapes) {
        if (section_work_ + shapes + work_per_draw > work_per_section) {
            hand_over_section();
        }
        if (shape_count_ + shapes > Batch::shape_capacity || draw_count_ == Batch::draw_capacity ||
            arena_.bytes_used() + inputs_.bytes_used() >= arena_budget ||
            triangle_bytes_ >= TriangleStore::budget || copies_.overfull()) {
            flush();
        }
    }

    void add(const DrawState& state, const DrawCall& call, std::size_t first, int count) {
        assembler_.select(call, first, count);
        // A watched pixel's history names each call.
        if (section_work_ == 0 || watch_ || !assembler_.join(batch_.draws[draw_count_ - 1], state, call)) {
            batch_.draws[draw_count_] = assembler_.make(state, call, shape_count_, inputs_);
            ++draw_count_;
            prefetch_to_write(&batch_.draws[std::min(draw_count_ + 4, Batch::draw_capacity - 1)], 1);
            section_work_ += work_per_draw;
        }
        shape_count_ += count;
        section_work_ += count;
        triangle_bytes_ +=
            count * state.transform->planes.triangle_bytes() * (corners_of(call.primitive) == 3 ? 1 : 2);
    }

    void close_section() {
        if (section_work_ == 0) {
            return;
        }
        Section& section = batch_.sections[section_count_];
        section.first_draw = section_count_ == 0 ? 0 : closed_draws_;
        section.end_draw = closed_draws_ = draw_count_;
        ++section_count_;
        section_work_ = 0;
        shape_count_ = raster::TileBins::chunks_in(shape_count_) * raster::TileBins::chunk_size;
    }

    void hand_over_section() {
        if (scheduler_.thread_count() == 1) {
            // Its vertices are still in the cache, and the next section's can take their place.
            finish_setup();
            return;
        }
        close_section();
        crew_.release(section_count_, watch_ ? std::nullopt : std::optional(render_input()));
    }

    void finish_setup() {
        close_section();
        crew_.finish_setup(section_count_);
        for (const Section& section :
             std::span(batch_.sections).first(section_count_) | std::views::reverse) {
            if (section.last_depth_shape >= 0) {
                last_depth_corners_ = section.last_depth_corners;
                break;
            }
        }
        if (!watch_) {
            inputs_.reset();
        }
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

    Isa isa_;
    decltype(SetupKernels::depth_plane) depth_plane_of_;
    raster::Scheduler scheduler_;

    Efb efb_;
    EfbFormat format_ = EfbFormat::rgb8;  ///< Of the colours in the EFB, and of everything that is queued.

    Batch batch_;
    std::vector<EfbFill> fills_;
    int draw_count_ = 0;
    int shape_count_ = 0;
    int section_count_ = 0;  ///< Those that are closed.
    int closed_draws_ = 0;
    int section_work_ = 0;  ///< Of the one that is open.
    std::size_t triangle_bytes_ = 0;

    Arena arena_;   ///< For the copies of state.
    Arena inputs_;  ///< For those of vertices and indices.
    Assembler assembler_;
    StateCopies copies_;

    ScreenCorners last_depth_corners_{{{0, 0}, {1, 0}, {0, 1}}};
    Plane last_depth_;
    bool depth_plane_pending_ =
        false;  ///< Whether a draw may have changed those corners since that was fitted.

    std::uint32_t draw_id_ = 0;
    std::unique_ptr<PixelWatch> watch_;  ///< Only while a pixel is watched.

    Crew crew_;  ///< Last, since its threads may be using all of the above until it is gone.
};

Pipeline::Pipeline(Size efb_size, int tile_side, const Execution& execution)
    : queue_(std::make_unique<Queue>(efb_size, tile_side, execution)) {}

Pipeline::~Pipeline() = default;

bool Pipeline::draw(Primitive primitive, const Vertices& vertices, const Indices& indices) {
    const std::size_t count = indices ? indices.size() : vertices.positions.size();
    if (count == 0) {
        return true;
    }
    const IndexRange range = indices ? queue_->assembler().range_of(indices)
                                     : IndexRange{0, static_cast<std::uint32_t>(count - 1)};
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
