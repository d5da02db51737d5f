#pragma once

// What the scenes of classic effects share. One of them looks like this:
//
//     class Island final : public GxScene {
//     public:
//         Island(rr::Size size, const rr::Execution& execution) : GxScene(size, execution) {}
//         Pose tour(double time) const override;
//
//     private:
//         void draw_frame(const Shot& shot) override {
//             begin_pass("Land");
//             land_.camera = shot.camera;
//             renderer().draw(land_);
//             begin_pass("Rain");
//             rain_.update(shot.time, shot.followed, wind);
//             rain_.draw({renderer(), shot.view});
//         }
//     };
//
//     SceneInfo describe() {
//         return GxScene::describe({.name = "island", ..., .create = make_scene<Island>});
//     }

#include <memory>
#include <string_view>
#include <vector>

#include <retroraster/kit/gx_renderer.hpp>

#include "frame/atmosphere_layer.hpp"
#include "frame/scene.hpp"

namespace gallery {

/// What one frame is drawn from.
struct Shot {
    double time;  ///< Seconds. It may stand still, or jump either way: see follows().
    const Settings& settings;
    rr::Camera camera;  ///< What the picture is taken with, for an rr::Scene.
    rr::View view;      ///< The same over the whole frame, for an fx::Canvas.
    rr::View followed;  ///< What effects follow. It is `view` unless the user has frozen the camera.
};

/// A scene on a GameCube with destination alpha. It sees to the report, recording and inspection.
class GxScene : public Scene {
public:
    /// What every such scene has in common, and `outline`.
    static SceneInfo describe(const SceneOutline& outline);

    void inspect(const Inspector& inspector) final { inspector_ = inspector; }
    void draw(double time, const Pose& camera, const Settings& settings) final;
    [[nodiscard]] int settling_frames() const final { return layer_.settling_frames(); }
    void converge() final { layer_.converge(); }
    Picture picture(int view) final;
    rr::GxRenderer& renderer() final { return renderer_; }
    [[nodiscard]] const Report& report() const final { return report_; }
    void start_recording() final;
    void save_recording(const std::filesystem::path& path) final;

protected:
    GxScene(rr::Size size, const rr::Execution& execution, const Lens& lens = {});

    /// Updates and draws everything. The frame has begun, black and with alpha 0, and is ended afterwards.
    virtual void draw_frame(const Shot& shot) = 0;
    /// The copy of the frame that the last draw_frame() took, if it took one.
    [[nodiscard]] virtual rr::gx::Texture grab_texture() const { return {}; }

    /// Names the work from here to the next call: in the times, in pixel history, and when stepping. The name
    /// must outlive the scene, and may be used more than once in a frame.
    void begin_pass(std::string_view name);
    /// Has an atmosphere put over this frame when it is finished.
    void cover_with(const AtmosphereLayer::Weather& weather) { weather_ = weather; }
    /// Adds to a figure of this frame's report, such as "Raindrops".
    void count(std::string_view name, std::size_t amount) { report_.count(name, amount); }
    /// For Report::id_of(), which names what an rr::Scene holds in pixel history.
    [[nodiscard]] Report& names() { return report_; }

private:
    void end_pass();
    void outline_frozen_camera(const Shot& shot);
    Picture grab_picture();

    rr::GxRenderer renderer_;
    Lens lens_;
    AtmosphereLayer layer_;
    std::optional<AtmosphereLayer::Weather> weather_;
    Inspector inspector_;
    Report report_;
    std::string_view pass_;
    rr::ImageView<const rr::Rgba8> screen_;
    rr::Image<rr::Rgba8> plane_;  ///< The last picture of another view.
};

}  // namespace gallery
