#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

#include <retroraster/weather/weather_renderer.hpp>

#include "frame/scene.hpp"

namespace gallery::storm {

/// A scene on an fx::WeatherRenderer. It sees to the shared settings, the views of the buffers, stills and
/// the report.
class OutdoorScene : public Scene {
public:
    /// The part of a SceneInfo that differs from one such scene to another.
    struct Outline {
        std::string_view name;
        std::string_view summary;
        /// Both include those of outdoor_settings.hpp.
        std::span<const Switch> switches;
        std::span<const Parameter> parameters;
        double tour_seconds;
        Airspace airspace;
    };

    /// `Derived` is made from a size and an rr::Execution.
    template <typename Derived>
    static SceneInfo describe(const Outline& outline) {
        SceneInfo info = describe_all_but_creation(outline);
        info.create = [](rr::Size size, const rr::Execution& execution) -> std::unique_ptr<Scene> {
            return std::make_unique<Derived>(size, execution);
        };
        return info;
    }

    void draw(double time, const Pose& camera, const Settings& settings) final;
    [[nodiscard]] int settling_frames() const final;
    void converge() final;
    Picture picture(int view) final;
    rr::fx::WeatherRenderer& renderer() final { return renderer_; }
    [[nodiscard]] const Report& report() const final { return report_; }
    /// Both throw rr::Error.
    void start_recording() final;
    void save_recording(const std::filesystem::path& path) final;

protected:
    OutdoorScene(rr::Size size, const rr::Execution& execution, const Lens& lens);

    /// Fills `world`, which is empty and has its camera, and updates the atmosphere. `time` may stand still,
    /// or jump either way.
    virtual void compose(double time, const Settings& settings, rr::Scene& world) = 0;

    [[nodiscard]] rr::fx::Atmosphere& atmosphere() { return renderer_.atmosphere(); }
    /// Stops that are added to the `exposure` parameter, from this frame on.
    void compensate_exposure(float stops) { compensation_ = stops; }
    /// For Report::id_of() and Report::count().
    [[nodiscard]] Report& names() { return report_; }

private:
    static SceneInfo describe_all_but_creation(const Outline& outline);
    void apply(const Settings& settings);

    rr::fx::WeatherRenderer renderer_;
    Lens lens_;
    rr::Scene world_;
    Report report_;
    rr::fx::Quality quality_ = rr::fx::Quality::standard;
    rr::fx::Techniques techniques_;
    float compensation_ = 0;
    rr::ImageView<const rr::Rgba8> screen_;
    rr::Image<rr::Rgba8> buffer_;  ///< The last picture of another view.
};

}  // namespace gallery::storm
