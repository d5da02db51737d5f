#pragma once

#include <memory>

#include <retroraster/gx/context.hpp>

#include "copy/copier.hpp"
#include "pipeline/pipeline.hpp"

namespace rr::gx {

class Recorder;

/// The one object through which the typed calls and the command stream draw, copy and clear, so that a
/// recording sees all of it. It takes the same care of its input as the Pipeline and the Copier, and no more.
class Machine {
public:
    /// Throws Error if the description is out of range.
    explicit Machine(const ContextDescription& description);
    Machine(const Machine&) = delete;
    Machine& operator=(const Machine&) = delete;
    ~Machine();

    [[nodiscard]] const State& state() const { return pipeline_.state(); }
    /// The state, to change the parts named before the next draw.
    State& edit(Change parts) {
        unchecked_ = unchecked_ | parts;
        ++edit_count_;
        return pipeline_.edit(parts);
    }
    /// How a command processor knows that its registers are out of date.
    [[nodiscard]] std::uint64_t edit_count() const { return edit_count_; }
    /// The parts edited since the typed calls last found that they agree with each other.
    [[nodiscard]] Change unchecked() const { return unchecked_; }
    void mark_checked() { unchecked_ = {}; }

    /// Returns false, and draws nothing, if an index is out of range.
    bool draw(Primitive primitive, const Vertices& vertices, const Indices& indices = {});
    void fill(const EfbFill& fill);
    /// A fill under the state's write masks, as a copy clears its source.
    void clear(const Rect& area, const Clear& values);

    /// Each copy clears afterwards if it says so. Those to the display and to an XFB end a recorded frame.
    void copy_to_texture(const TextureCopy& copy, Texture& target);
    void copy_to_memory(const TextureCopy& copy, const CopyMemory& target);
    void copy_to_display(const DisplayCopy& copy, const PixelBuffer& target);
    void copy_to_xfb(const DisplayCopy& copy, XfbRowStep step, const CopyMemory& target);

    void read_depths(const Rect& area, DepthSink& sink) { copier_.to_sink(efb_depths(), area, sink); }

    void flush() { pipeline_.flush(); }
    /// As the Pipeline's.
    const Efb& efb() { return pipeline_.efb(); }
    const Efb& efb_depths() { return pipeline_.efb_depths(); }
    [[nodiscard]] Size efb_size() const { return pipeline_.efb_size(); }
    [[nodiscard]] Rect efb_area() const { return Rect::at({}, efb_size()); }

    /// As the Context's.
    void set_draw_id(std::uint32_t id) { pipeline_.set_draw_id(id); }
    void watch_pixel(std::optional<Point> pixel);
    [[nodiscard]] std::vector<PixelEvent> pixel_history() { return pipeline_.pixel_history(); }
    void start_recording();
    FifoLog stop_recording();

private:
    const Efb& source_of(const TextureCopy& copy);
    void finish_copy(const TextureCopy& copy);
    void finish_frame(const DisplayCopy& copy, bool to_xfb);

    Pipeline pipeline_;
    Copier copier_;
    Change unchecked_ = Change::all;
    std::uint64_t edit_count_ = 0;
    std::unique_ptr<Recorder> recorder_;  ///< Only while recording.
};

/// What a context draws with, for a command processor that shares it.
Machine& machine_of(Context& context);

}  // namespace rr::gx
