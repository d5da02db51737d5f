#include <retroraster/gx/context.hpp>

#include <retroraster/fail.hpp>
#include <retroraster/gx/fifo_log.hpp>

#include "api/front.hpp"
#include "copy/peek.hpp"
#include "copy/validate.hpp"

namespace rr::gx {
namespace {

/// The Copier takes any source, as the hardware does, but one off the EFB is a mistake.
void check_inside(const char* name, const Rect& area, Size efb_size) {
    if (area.empty() || !Rect::at({}, efb_size).contains(area)) {
        fail("{} is from ({}, {}) to ({}, {}); give at least one pixel, and none outside the EFB of {}x{}",
             name, area.left, area.top, area.right, area.bottom, efb_size.width, efb_size.height);
    }
}

void check_copy(const auto& copy, Size efb_size) {
    if (copy.source) {
        check_inside("the copy's source", *copy.source, efb_size);
    }
    validate(copy);
}

}  // namespace

Machine& Context::Front::machine_now(const char* call) {
    refuse_inside_primitive();
    if (list) {
        fail("a display list cannot hold {}; call end_list() first", call);
    }
    return machine;
}

void Context::Front::clear_now(const Clear& values, const Rect& area) {
    if (const std::optional shown = inspected(values)) {
        machine.fill(
            {intersection(area, machine.efb_area()), shown->color.rgb(), shown->color.a, shown->depth});
    }
}

void Context::Front::copy_now(TextureCopy copy, Texture& target) {
    copy.clear = inspected(copy.clear);
    machine.copy_to_texture(copy, target);
}

Machine& machine_of(Context& context) {
    return context.front_->machine;
}

Context::Context(const ContextDescription& description) : front_(std::make_unique<Front>(description)) {}
Context::Context(Context&& other) noexcept = default;
Context& Context::operator=(Context&& other) noexcept = default;
Context::~Context() = default;

Size Context::efb_size() const {
    return front_->machine.efb_size();
}

const State& Context::state() const {
    return front_->machine.state();
}

void Context::clear(const Clear& values) {
    // A list may be called on a context of another size.
    validate(values);
    front_->submit([values](Front& front) { front.clear_now(values, front.machine.efb_area()); });
}

void Context::clear(const Clear& values, const Rect& area) {
    validate(values);
    check_inside("the area to clear", area, efb_size());
    front_->submit([values, area](Front& front) { front.clear_now(values, area); });
}

void Context::copy_to_texture(Texture& target, const TextureCopy& copy) {
    front_->refuse_inside_primitive();
    check_copy(copy, efb_size());
    if (!front_->list) {
        front_->copy_now(copy, target);
        return;
    }
    if (!target) {
        // The list and the caller must share a texture from now on.
        target = Texture(Image<Rgba8>({1, 1}));
    }
    front_->submit([copy](Front& front, Texture shared) { front.copy_now(copy, shared); }, target);
}

void Context::set_draw_id(std::uint32_t id) {
    front_->submit([id](Front& front) { front.machine.set_draw_id(id); });
}

void Context::begin_list() {
    front_->machine_now("begin_list()");
    front_->list = std::make_shared<DisplayList::Steps>();
}

DisplayList Context::end_list() {
    front_->refuse_inside_primitive();
    if (!front_->list) {
        throw Error("no display list is being made; call begin_list() first");
    }
    DisplayList list;
    list.steps_ = std::exchange(front_->list, nullptr);
    return list;
}

void Context::call(const DisplayList& list) {
    front_->refuse_inside_primitive();
    if (!list.steps_) {
        return;
    }
    front_->submit(
        [](Front& front, const std::shared_ptr<const DisplayList::Steps>& steps) {
            const State before = front.machine.state();
            try {
                for (const auto& step : steps->calls) {
                    step(front);
                }
            } catch (const Error&) {
                front.restore(before);
                throw;
            }
        },
        list.steps_);
}

void Context::copy_to_display(const PixelBuffer& target, const DisplayCopy& copy) {
    Machine& machine = front_->machine_now("copy_to_display()");
    check_copy(copy, efb_size());
    DisplayCopy shown = copy;
    if (copy.clear && front_->inspection.show != Inspection::Show::picture) {
        // This clear begins the next frame, so no draw limit leaves it out.
        shown.clear->color = {0, 0, 0, copy.clear->color.a};
    }
    machine.copy_to_display(shown, target);
}

Image<Rgba8> Context::copy_to_display(const DisplayCopy& copy) {
    check_copy(copy, efb_size());
    Image<Rgba8> picture(copy.source ? copy.source->size() : efb_size());
    copy_to_display(PixelBuffer::of(picture), copy);
    return picture;
}

Rgba8 Context::peek_color(Point pixel) {
    return gx::peek_color(front_->machine_now("peek_color()").efb(), pixel);
}

std::uint32_t Context::peek_depth(Point pixel) {
    return gx::peek_depth(front_->machine_now("peek_depth()").efb_depths(), pixel);
}

Image<Rgba8> Context::read_colors() {
    Machine& machine = front_->machine_now("read_colors()");
    return color_plane(machine.efb(), machine.efb_area());
}

Image<std::uint32_t> Context::read_depths() {
    Machine& machine = front_->machine_now("read_depths()");
    return depth_plane(machine.efb_depths(), machine.efb_area());
}

void Context::read_depths(const Rect& area, DepthSink& sink) {
    Machine& machine = front_->machine_now("read_depths()");
    check_inside("the area to read", area, efb_size());
    machine.read_depths(area, sink);
}

void Context::flush() {
    front_->machine_now("flush()").flush();
}

void Context::watch_pixel(std::optional<Point> pixel) {
    front_->machine_now("watch_pixel()").watch_pixel(pixel);
}

std::vector<PixelEvent> Context::pixel_history() {
    return front_->machine_now("pixel_history()").pixel_history();
}

void Context::start_recording() {
    front_->machine_now("start_recording()").start_recording();
}

FifoLog Context::stop_recording() {
    return front_->machine_now("stop_recording()").stop_recording();
}

ScopedState::ScopedState(Context& context)
    : context_(context), saved_(context.front_->machine_now("a ScopedState").state()) {}

ScopedState::~ScopedState() {
    context_.front_->restore(saved_);
}

}  // namespace rr::gx
