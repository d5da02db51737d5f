#pragma once

#include <memory>
#include <string>

#include <retroraster/kit/pose.hpp>
#include <retroraster/sdl/input.hpp>

#include "command/view/exhibit.hpp"
#include "command/view/framing.hpp"
#include "command/view/options.hpp"

namespace rr::cli {

/// The state of `view`: its camera, clip, console and look, and the controls that change them.
class ModelViewer {
public:
    static constexpr const char* key_help =
        "Drag or arrows orbit   Right drag pan   Wheel or +/- zoom   R reset\n"
        "Tab console   1-5 look   [ ] clip   Space pause   H help   Esc quit";

    /// `exhibit` must outlive it. Throws UsageError if it lacks the options' clip.
    ModelViewer(const Exhibit& exhibit, const ViewOptions& options, Execution execution);

    /// Obeys the input, then moves on by `seconds`.
    void update(const Input& input, float seconds);
    /// It lasts until the next call of either.
    ImageView<const Rgba8> draw();

    /// Whether only new input can change the picture.
    [[nodiscard]] bool still() const { return !steering_ && (paused_ || clip() == nullptr); }
    [[nodiscard]] std::string status() const;

private:
    /// Null at rest.
    [[nodiscard]] const Clip* clip() const;
    void open_console();
    void frame();
    void steer(const Input& input, float seconds);

    const Exhibit* exhibit_;
    ViewOptions options_;
    Execution execution_;
    std::unique_ptr<Renderer> renderer_;
    Pose pose_;
    Scene scene_;
    int clip_;  ///< The number of clips stands for none.
    Orbit side_;
    Orbit orbit_;
    float fitted_distance_ = 1;
    bool paused_ = false;
    bool steering_ = false;
};

}  // namespace rr::cli
