#pragma once

#include <optional>
#include <vector>

#include "atmosphere/frame/movers.hpp"
#include "atmosphere/frame/printer.hpp"
#include "atmosphere/frame/sky_matte.hpp"
#include "atmosphere/frame/timeline.hpp"
#include "atmosphere/frame/vista.hpp"

namespace rr::fx::atmos {

/// What Stages and Atmosphere keep.
struct StageParts {
    explicit StageParts(const AtmosphereDescription& description);

    Execution execution;  ///< With its executor.
    raster::Scheduler scheduler;
    Workers workers;
    std::uint32_t seed;
    Timeline timeline;
    World world;
    Vista vista;
    std::optional<Vista> sky_vista;  ///< For Stages::draw_sky().
    Movers movers;
    Printer printer;
    SkyMatte sky_matte;
    StageClock clock;

    Film film;
    std::vector<Lamp> set_lamps;
    float exposure = 1;  ///< With the film's stops.
    Rect viewport;
    bool prepared = false;
    bool composed = false;
    std::optional<int> still_frame;
    Image<float> renderer_depths;
};

/// Throws Error if no frame has been drawn.
Image<Rgba8> picture_of(const StageParts& parts, AtmosphereBuffer buffer);

}  // namespace rr::fx::atmos
