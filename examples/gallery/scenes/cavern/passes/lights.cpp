#include "scenes/cavern/passes/lights.hpp"

namespace gallery::cavern {
namespace {

namespace fx = rr::fx;

constexpr vec3 feet_to_chest{0, 0.7F, 0};
/// What lights the robot when no torch has it.
constexpr rr::Light cavern_light{.color = rr::Rgb8::from_hex(0xFFD8C8), .direction = {0.35F, -0.85F, -0.4F}};

}  // namespace

Lights::Lights(const Level& level)
    : crystal_{level.crystal + vec3(0.5F, 0.8F, 0.6F)},
      crystal_light_({.brightness = 0.7F, .flicker = 0.08F}) {
    for (const Torch& torch : level.torches) {
        // Low down, more of a small sphere meets the floor.
        torches_.push_back({torch.flame - upwards * (torch.post / 2)});
        captors_.push_back({.position = torch.flame + upwards * 0.4F, .color = rr::Rgb8::from_hex(0xFFE0B0)});
    }
    captors_.push_back({.position = level.crystal + upwards * 1.8F, .color = rr::Rgb8::from_hex(0xD0F4FF)});
}

void Lights::capture(const Shot& shot, vec3 feet, const Script& script) {
    using Form = fx::LightCaptureDescription::Form;
    const Settings& settings = shot.settings;
    if (!settings.on("light-capture")) {
        captured_at_.reset();
        return;
    }
    const fx::LightCaptureDescription description{
        .form = settings.on("light-capture-article") ? Form::article : Form::game,
        .sun = cavern_light,
        .half_life = 0.16F};
    for (fx::CapturingLight& captor : captors_) {
        captor.range = settings.value("capture-range");
    }
    if (!captured_at_ || !follows(*captured_at_, shot.time) ||
        capture_.description().form != description.form) {
        // Far enough back that the robot has been in some light's range since.
        constexpr int past_steps = 120;
        capture_ = unused_capture_;
        capture_.set(description);
        for (int step = past_steps; step > 0; --step) {
            const double time = shot.time - 0.1 * step;
            capture_.update(time, script.at(time).feet + feet_to_chest, captors_);
        }
    }
    capture_.set(description);
    capture_.update(shot.time, feet + feet_to_chest, captors_);
    captured_at_ = shot.time;
}

rr::Light Lights::robot_light() const {
    return captured_at_ ? capture_.light() : cavern_light;
}

rr::Light Lights::light_on(vec3 position) const {
    const auto closest = std::ranges::min_element(captors_, {}, [&](const fx::CapturingLight& light) {
        return glm::distance(light.position, position);
    });
    return {.color = closest->color, .direction = glm::normalize(position - closest->position)};
}

void Lights::draw_volumes(const Shot& shot, const fx::Canvas& canvas) {
    using Form = fx::LightVolumesDescription::Form;
    const Settings& settings = shot.settings;
    const bool dark = settings.on("dark-room");
    for (fx::LightVolume& torch : torches_) {
        // In the dark they are all that there is to see by.
        torch.radius = settings.value("torch-radius") * (dark ? 1.6F : 1);
    }

    volumes_.set({.form = settings.on("light-volumes-article") ? Form::article : Form::game,
                  .color = rr::Rgb8::from_hex(0xEB7D00),
                  .brightness = settings.value("torch-brightness"),
                  .flicker = settings.value("torch-flicker"),
                  .spin = 0.35F,
                  .dark_room = dark ? std::optional(0.18F) : std::nullopt});
    volumes_.update(shot.time, std::span(torches_).first(settings.on("light-volumes") ? torches_.size() : 0));
    volumes_.draw(canvas);
}

void Lights::draw_crystal_light(const Shot& shot, const fx::Canvas& canvas) {
    if (shot.settings.on("depth-light")) {
        crystal_.radius = shot.settings.value("crystal-radius");
        crystal_light_.update(shot.time, {&crystal_, 1});
        crystal_light_.draw(canvas);
    }
}

}  // namespace gallery::cavern
