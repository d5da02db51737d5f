#include <retroraster/classic/motion_trails.hpp>

#include <algorithm>

#include <retroraster/checks.hpp>
#include <retroraster/kit/colors.hpp>
#include <retroraster/kit/math.hpp>

#include "classic/heat/sampling.hpp"

namespace rr::fx {
namespace {

constexpr double usual_trail_step = 1.0 / 30;
/// Each frame rounds down a little. With more kept, that would add up and darken the picture badly.
constexpr float most_trail_kept = 0.875F;

}  // namespace

MotionTrails::MotionTrails(const MotionTrailsDescription& description) : step_(usual_trail_step) {
    set(description);
}

void MotionTrails::set(const MotionTrailsDescription& description) {
    require_not_negative("half_life", description.half_life);
    description_ = description;
}

void MotionTrails::update(double time) {
    require_finite("time", time);
    if (time_ && time != *time_) {
        step_ = time > *time_ ? time - *time_ : usual_trail_step;
    }
    time_ = time;
}

void MotionTrails::draw(const Canvas& canvas, const Grab& grab) const {
    if (description_.half_life == 0 || grab.area() != heat::copied_area(canvas)) {
        return;
    }
    const float halvings = static_cast<float>(std::min(step_ / description_.half_life, 16.0));
    const Rgba8 color = to_rgba8({1, 1, 1, std::min(math::exp2(-halvings), most_trail_kept)});
    if (color.a == 0) {
        return;
    }
    const Brush brush(canvas);
    brush->set_texgens({heat::lay_grab_on_screen(brush, grab, canvas.view)});
    brush->set_tev({heat::grab_stage()});
    brush->set(gx::ZMode{.test = false});
    brush->set(gx::BlendMode{.op = gx::BlendOp::blend});
    brush.fill_screen(color);
}

}  // namespace rr::fx
