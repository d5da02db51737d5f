#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

#include <retroraster/atmosphere/outdoor_renderer.hpp>

#include "frame/scene.hpp"

namespace gallery {

/// The frame, and then the buffers in the order of fx::AtmosphereBuffer.
inline constexpr auto outdoor_views = std::to_array<ViewInfo>({
    {"frame", true, "The finished picture."},
    {"depth", true, "The distance to each surface."},
    {"sky-table", false, "The clear sky's light, by bearing and elevation."},
    {"cloud-map", false, "Coverage and density from above."},
    {"height-table", false, "How much cloud there is, by coverage and height."},
    {"cloud-opacity", false, "How much of each pixel the clouds hide."},
    {"march-steps", false, "How many steps each ray took through the clouds."},
    {"cloud-shadow", false, "The sunlight that gets through the clouds, round the camera."},
    {"terrain-shadow", false, "How high the land's shadow reaches, from above."},
    {"cascades", false, "The scene's depth from the sun, in nested maps."},
    {"froxel-light", false, "The light that the near fog adds."},
    {"far-air", false, "The light that the far fog and the air add."},
});

/// A scene on an fx::OutdoorRenderer. It sees to the shared settings, the views of the buffers, stills and
/// the report.
class OutdoorScene : public Scene {
public:
    /// What every such scene has in common, and `outline`, whose switches and parameters include those of
    /// outdoor_settings.hpp. Any `views` after outdoor_views are the frame, which the scene draws another way
    /// when it is told to inspect them.
    static SceneInfo describe(const SceneOutline& outline, std::span<const ViewInfo> views = outdoor_views);

    void draw(double time, const Pose& camera, const Settings& settings) final;
    [[nodiscard]] int settling_frames() const final;
    void converge() final;
    Picture picture(int view) final;
    rr::fx::OutdoorRenderer& renderer() final { return *renderer_; }
    [[nodiscard]] const Report& report() const final { return report_; }
    /// Both throw rr::Error.
    void start_recording() final;
    void save_recording(const std::filesystem::path& path) final;

protected:
    OutdoorScene(rr::Size size, const rr::Execution& execution, const Lens& lens);
    /// On a renderer of its own kind. `omitted` are the shared switches that the scene leaves on and
    /// unlisted.
    OutdoorScene(std::unique_ptr<rr::fx::OutdoorRenderer> renderer, const Lens& lens,
                 std::span<const std::string_view> omitted);

    /// Fills `world`, which is empty and has its camera, and updates the atmosphere. `time` may stand still,
    /// or jump either way.
    virtual void compose(double time, const Settings& settings, rr::Scene& world) = 0;
    /// Of the frame that has just been drawn.
    virtual std::span<const rr::fx::StageTime> stage_times() { return atmosphere().stats().stages; }

    [[nodiscard]] rr::fx::Atmosphere& atmosphere() { return renderer_->atmosphere(); }
    /// Stops that are added to the `exposure` parameter, from this frame on.
    void compensate_exposure(float stops) { compensation_ = stops; }
    /// For Report::id_of() and Report::count().
    [[nodiscard]] Report& names() { return report_; }

private:
    void apply(const Settings& settings);

    std::unique_ptr<rr::fx::OutdoorRenderer> renderer_;
    Lens lens_;
    std::span<const std::string_view> omitted_;
    rr::Scene world_;
    Report report_;
    rr::fx::Quality quality_ = rr::fx::Quality::standard;
    rr::fx::Techniques techniques_;
    float compensation_ = 0;
    rr::ImageView<const rr::Rgba8> screen_;
    rr::Image<rr::Rgba8> buffer_;  ///< The last picture of another view.
};

}  // namespace gallery
