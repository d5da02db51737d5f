#include "atmosphere/frame/stages.hpp"

#include <retroraster/fail.hpp>
#include <retroraster/kit/math.hpp>

#include "atmosphere/frame/film.hpp"
#include "atmosphere/frame/scene_lamps.hpp"
#include "atmosphere/frame/stage_parts.hpp"

namespace rr::fx::atmos {
namespace {

Execution with_own_executor(const Execution& execution) {
    return {.isa = resolve_isa(execution.isa),
            .executor = execution.executor ? execution.executor : make_thread_pool(execution.threads)};
}

Timeline timeline_of(const AtmosphereDescription& description) {
    Timeline timeline;
    timeline.set_quality(description.quality);
    timeline.set_techniques(description.techniques);
    return timeline;
}

const Moment& prepared_moment(const StageParts& parts) {
    if (parts.timeline.moment() == nullptr) {
        fail("the atmosphere has no frame yet; prepare one first");
    }
    return *parts.timeline.moment();
}

}  // namespace

StageParts::StageParts(const AtmosphereDescription& description)
    : execution(with_own_executor(description.execution)),
      scheduler(execution),
      workers{scheduler, execution.isa},
      seed(description.seed),
      timeline(timeline_of(description)),
      world(workers, execution, seed),
      vista(workers, seed),
      printer(workers),
      sky_matte(workers.isa, vista) {
    set_lamps.reserve(max_lamps);
    world.lamps.reserve(max_lamps);
}

Stages::Stages(const AtmosphereDescription& description)
    : parts_(std::make_unique<StageParts>(description)) {}

Stages::~Stages() = default;

const Workers& Stages::workers() const {
    return parts_->workers;
}

Surroundings Stages::prepare(const View& view, const Scene* shadow_casters, std::span<const Light> lights) {
    StageParts& parts = *parts_;
    World& world = parts.world;
    StageClock& clock = parts.clock;
    world.lamps.assign(parts.set_lamps.begin(), parts.set_lamps.end());
    if (!lights.empty()) {
        add_scene_lamps(lights, world.lamps);
        check(world.lamps);
    }
    const Moment& moment = parts.timeline.begin_frame(view);
    const Techniques& techniques = moment.techniques;
    parts.viewport = view.viewport();
    parts.prepared = false;
    parts.printer.clear_retouches();

    clock.start();
    const OutdoorLight clear = world.sky.update(moment);
    clock.finish(Stage::sky_tables);
    const Occluder* const terrain = world.terrain.update(moment, clear.to_key);
    clock.finish(Stage::terrain_shadow);
    world.light = world.clouds.update(moment, clear, terrain);
    world.fog.update(moment, world.light);
    clock.finish(Stage::cloud_upkeep);
    const Occluder* const clouds = techniques.cloud_shadows ? world.clouds.shadow() : nullptr;
    // Well under a closed deck, no light is left for the cascades to stop.
    const bool decked = clouds != nullptr && world.light.key_through_clouds < 0.002F &&
                        view.eye().y + 400 < moment.conditions.clouds.bottom;
    world.objects.update(moment, shadow_casters, decked ? std::nullopt : std::optional(world.light.to_key),
                         world.lamps);
    clock.finish(Stage::shadow_maps);

    world.on_surfaces = {world.objects.on_surfaces(), terrain, clouds};
    world.on_fog = techniques.light_shafts ? Occluders{world.objects.on_fog(), terrain, clouds} : Occluders{};

    // The light's tables are brought up to date in steps, which this smooths over.
    const float wanted = automatic_exposure(moment, clear, world.light, clouds);
    world.exposure = moment.previous
                         ? math::lerp(world.exposure, wanted, std::clamp(8 * moment.step, 0.15F, 1.0F))
                         : wanted;
    hold_against_exposure(std::span(world.lamps).subspan(parts.set_lamps.size()), world.exposure);
    parts.exposure = world.exposure * math::exp2(parts.film.exposure);
    parts.prepared = true;
    return {moment, world.light, world.on_surfaces, world.lamps, world.objects.of_lamps(), parts.exposure};
}

glm::vec2 Stages::jitter() const {
    const Moment& moment = prepared_moment(*parts_);
    if (!moment.techniques.antialiasing) {
        return {0, 0};
    }
    return place_in_pixel(moment.index, parts_->still_frame ? still_frames : 8);
}

void Stages::compose(const Foreground& foreground, const PixelBuffer& target) {
    StageParts& parts = *parts_;
    if (!parts.prepared) {
        fail("the atmosphere's frame is not prepared; prepare one for each that is composed");
    }
    const Moment& moment = prepared_moment(parts);
    const World& world = parts.world;
    const Size size = parts.viewport.size();
    if (foreground.depths.size() != size) {
        fail("Foreground::depths is {}x{}, but must be the viewport's {}x{}", foreground.depths.width(),
             foreground.depths.height(), size.width, size.height);
    }
    const PixelWriter writer = writer_for(target, parts.viewport, parts.workers.isa);
    parts.prepared = false;
    parts.composed = false;

    const bool still = parts.still_frame.has_value();
    const Outlook outlook{
        .depths = foreground.depths,
        .surfaces = &foreground.light,
        .overlays = foreground.overlays,
        .cloud_scattering = foreground.cloud_scattering,
        .lighting = {world.light, world.on_fog, world.lamps, world.objects.of_lamps(), foreground.probes},
        .cloud_travel = parts.timeline.cloud_travel(),
        .every_pixel = still ? std::optional(place_in_pixel(moment.index, still_frames)) : std::nullopt,
        .bare = parts.timeline.bare()};
    parts.printer.begin(size, parts.exposure, world.noise, parts.still_frame);
    parts.vista.draw(moment, world, outlook, parts.clock,
                     [&](const LightTile& tile) { parts.printer.take(tile); });
    if (!still || ++*parts.still_frame >= still_frames) {
        const bool antialiased = foreground.jitter && moment.techniques.antialiasing && !still;
        parts.printer.print(moment, parts.vista.distances(), antialiased ? &parts.movers : nullptr,
                            parts.film.colors, parts.viewport, writer);
    }
    parts.clock.finish(Stage::output);
    parts.timeline.end_frame();
    parts.composed = true;
}

void Stages::begin_still() {
    parts_->timeline.cut();
    parts_->still_frame = 0;
}

void Stages::end_still() {
    parts_->timeline.cut();
    parts_->still_frame.reset();
}

void Stages::set_step_scale(float scale) {
    parts_->timeline.set_step_scale(scale);
}

void Stages::draw_sky(const View& view, ImageView<glm::vec3> face) {
    StageParts& parts = *parts_;
    Moment moment = prepared_moment(parts);
    moment.view = view_at_origin(view, moment.view.eye());
    moment.previous.reset();
    moment.index = 0;
    if (face.size() != view.viewport().size()) {
        fail("the face is {}x{}, but must be the viewport's {}x{}", face.width(), face.height(),
             view.viewport().width(), view.viewport().height());
    }
    if (!parts.sky_vista) {
        parts.sky_vista.emplace(parts.workers, parts.seed);
    }
    // The cascades cover only what the frame's own view sees.
    const Occluders occluders{.terrain = parts.world.on_fog.terrain, .clouds = parts.world.on_fog.clouds};
    // A face is small and wide, so the usual columns would be too far apart for the horizon's glow.
    const Outlook outlook{.lighting = {parts.world.light, occluders},
                          .every_pixel = glm::vec2(0),
                          .heavens = false,
                          .least_column_spacing = 4};
    StageClock unread;
    parts.sky_vista->draw(moment, parts.world, outlook, unread, [face](const LightTile& tile) {
        const ImageView<glm::vec3> part =
            face.crop(Rect::at({tile.left, tile.top}, {LightTile::width, LightTile::height}));
        for (int y = 0; y < part.height(); ++y) {
            for (int x = 0; x < part.width(); ++x) {
                const int at = y * LightTile::width + x;
                part(x, y) = {tile.light.x[at], tile.light.y[at], tile.light.z[at]};
            }
        }
    });
}

}  // namespace rr::fx::atmos
