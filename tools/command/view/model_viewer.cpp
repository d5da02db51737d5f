#include "command/view/model_viewer.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <retroraster/core/file.hpp>
#include <retroraster/kit/math.hpp>
#include <retroraster/sdl/window.hpp>

#include "common/usage_error.hpp"

namespace rr::cli {
namespace {

int chosen_clip(const Model& model, const ViewOptions& options) {
    const auto count = static_cast<int>(model.clips.size());
    if (!options.clip) {
        return 0;
    }
    if (const auto named = std::ranges::find(model.clips, *options.clip, &Clip::name);
        named != model.clips.end()) {
        return static_cast<int>(named - model.clips.begin());
    }
    for (int index = 0; index <= count; ++index) {
        if (*options.clip == (index < count ? std::to_string(index) : "none")) {
            return index;
        }
    }
    throw UsageError(fmt::format("{}: it has no clip \"{}\"; --list-clips names its {}",
                                 path_text(options.file), *options.clip, count));
}

}  // namespace

ModelViewer::ModelViewer(const Exhibit& exhibit, const ViewOptions& options, Execution execution)
    : exhibit_(&exhibit),
      options_(options),
      execution_(std::move(execution)),
      pose_(exhibit.model),
      clip_(chosen_clip(exhibit.model, options)),
      side_(best_side(exhibit.model)) {
    side_.yaw = options.yaw.value_or(side_.yaw);
    side_.pitch = options.pitch.value_or(side_.pitch);
    orbit_ = side_;
    scene_.background = {56, 64, 80};
    open_console();
    frame();
}

void ModelViewer::update(const Input& input, float seconds) {
    const Buttons<Key>& keys = input.keys;
    if (keys.pressed(Key::tab)) {
        options_.console = options_.console == Console::psx ? Console::gx : Console::psx;
        open_console();
    }
    for (std::size_t index = 0; index < look_switches.size(); ++index) {
        bool& on = options_.look.*look_switches[index].on;
        on = on != keys.pressed(static_cast<Key>(static_cast<std::size_t>(Key::digit1) + index));
    }
    paused_ = paused_ != keys.pressed(Key::space);
    options_.time += paused_ ? 0 : seconds;

    const int choices = static_cast<int>(exhibit_->model.clips.size()) + 1;
    if (const bool next = keys.typed(Key::right_bracket);
        choices > 1 && next != keys.typed(Key::left_bracket)) {
        clip_ = (clip_ + (next ? 1 : choices - 1)) % choices;
        options_.time = 0;
        frame();
    }
    if (keys.pressed(Key::r)) {
        orbit_ = side_;
        frame();
    }
    steer(input, seconds);
}

ImageView<const Rgba8> ModelViewer::draw() {
    if (const Clip* playing = clip()) {
        pose_.play(*playing, options_.time);
    } else {
        pose_.reset();
    }
    scene_.clear();
    scene_.camera = orbit_.camera();
    light_from_camera(scene_);
    scene_.add(exhibit_->backdrop, {}, {.layer = -1});
    scene_.add(pose_);
    renderer_->set_look(options_.look);
    return renderer_->render(scene_);
}

std::string ModelViewer::status() const {
    const bool psx = options_.console == Console::psx;
    std::string text = fmt::format("{} {}x{}, {}", psx ? "PlayStation" : "GameCube", renderer_->size().width,
                                   renderer_->size().height, exhibit_->summary);
    if (const Clip* playing = clip()) {
        const double duration = playing->duration();
        text += fmt::format(
            "\n{} ({} of {}), {:.2f} of {:.2f} s{}", playing->name, clip_ + 1, exhibit_->model.clips.size(),
            duration > 0 ? std::fmod(options_.time, duration) : 0, duration, paused_ ? ", paused" : "");
    } else if (clip_ > 0) {
        text += "\nat rest";
    }
    for (const auto& [name, on] : look_switches) {
        text += psx && !(options_.look.*on) ? fmt::format("\n{} off", name) : "";
    }
    return text;
}

const Clip* ModelViewer::clip() const {
    const std::vector<Clip>& clips = exhibit_->model.clips;
    return clip_ < std::ssize(clips) ? &clips[clip_] : nullptr;
}

void ModelViewer::open_console() {
    renderer_ = make_renderer(options_.console, {.size = options_.size, .execution = execution_});
}

void ModelViewer::frame() {
    orbit_ = fitted(orbit_, exhibit_->model, clip(), renderer_->size(), execution_);
    fitted_distance_ = orbit_.distance;
}

void ModelViewer::steer(const Input& input, float seconds) {
    // A tap that is over within one frame still counts.
    const auto down = [&input](Key key) {
        return input.keys.held(key) || input.keys.pressed(key) ? 1.0F : 0.0F;
    };
    const glm::vec3 keys{down(Key::right) - down(Key::left), down(Key::up) - down(Key::down),
                         down(Key::equals) - down(Key::minus)};
    steering_ = keys != glm::vec3(0);
    const Mouse& mouse = input.mouse;
    const glm::vec2 motion{-mouse.motion.x, mouse.motion.y};

    constexpr float degrees_a_second = 100;
    constexpr float degrees_a_point = 0.4F;
    const glm::vec2 turned = glm::vec2(keys) * (degrees_a_second * seconds) +
                             motion * (mouse.buttons.held(MouseButton::left) ? degrees_a_point : 0);
    orbit_.yaw = std::fmod(orbit_.yaw + turned.x, 360.0F);
    orbit_.pitch = std::clamp(orbit_.pitch + turned.y, -Orbit::steepest, Orbit::steepest);

    const float doublings = -1.5F * keys.z * seconds - 0.2F * mouse.wheel;
    orbit_.distance =
        std::clamp(orbit_.distance * math::exp2(doublings), fitted_distance_ / 50, fitted_distance_ * 10);

    if (mouse.buttons.held(MouseButton::right) || mouse.buttons.held(MouseButton::middle)) {
        // In a window of the usual height, the target's depth follows the pointer.
        const rr::View view(orbit_.camera(), Rect::at({}, WindowSettings().size));
        orbit_.target += (view.right() * motion.x + view.up() * motion.y) * view.pixel_size(orbit_.distance);
    }
}

}  // namespace rr::cli
