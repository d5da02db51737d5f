// The layer's time over an empty frame of 640x360 in flight, and how near its frames come to stills.

#include <memory>

#include <fmt/format.h>

#include "atmosphere/frame/stages.hpp"
#include "harness/bench.hpp"
#include "support/cloud_flight.hpp"

namespace rr::bench {
namespace {

constexpr Size flight_size{640, 360};
constexpr int flight_frames = 24;

struct FlightSetting {
    std::string_view name;
    fx::Quality quality;
    fx::Reconstruction reconstruction;
};

constexpr std::array<FlightSetting, 4> flight_settings{
    {{"low", fx::Quality::low, fx::Reconstruction::temporal},
     {"standard", fx::Quality::standard, fx::Reconstruction::temporal},
     {"depth-aware", fx::Quality::standard, fx::Reconstruction::depth_aware},
     {"high", fx::Quality::high, fx::Reconstruction::temporal}}};

void note_flight_quality(Bench& bench, const test::CloudFlight& flight, fx::Atmosphere& atmosphere) {
    const test::OpenFrame open(flight_size);
    const View view = flight.view(flight_frames, flight_size);
    atmosphere.update(flight_frames * test::CloudFlight::frame_time, flight.conditions);
    atmosphere.set_quality(fx::Quality::standard);
    atmosphere.stages().set_step_scale(0.25F);
    const Image<Rgba8> fine = open.still(atmosphere, view);
    atmosphere.stages().set_step_scale(1);
    std::string figures;
    for (const FlightSetting& setting : flight_settings) {
        atmosphere.set_quality(setting.quality);
        atmosphere.set_techniques({.reconstruction = setting.reconstruction});
        const Image<Rgba8> moving = flight.fly(atmosphere, open, flight_frames);
        figures += fmt::format(" {} {:.1f} ({:.1f});", setting.name,
                               test::peak_signal_to_noise(moving, open.still(atmosphere, view)),
                               test::peak_signal_to_noise(moving, fine));
    }
    figures.pop_back();
    bench.note(fmt::format("{}, dB against a still (with quarter-length steps):{}", flight.name, figures));
}

struct TimedFlight {
    fx::Atmosphere atmosphere;
    test::OpenFrame open{flight_size};
    Image<Rgba8> picture{flight_size};

    void draw(const test::CloudFlight& flight, int first, int end) {
        for (int frame = first; frame < end; ++frame) {
            atmosphere.update(frame * test::CloudFlight::frame_time, flight.conditions);
            atmosphere.draw({open.colors, open.depths, flight.view(frame, flight_size)},
                            PixelBuffer::of(picture));
        }
    }
};

void measure_flights(Bench& bench) {
    constexpr int lead_in = 4;
    constexpr int timed = 8;
    for (const test::CloudFlight& flight : test::cloud_flights()) {
        bench.measure(flight.name, Threads::each, [&](const Execution& execution) {
            auto state =
                std::make_shared<TimedFlight>(fx::Atmosphere({.seed = bench.seed(), .execution = execution}));
            return Contest{
                .ours = {.prepare = [state, flight] { state->draw(flight, 0, lead_in); },
                         .run = [state, flight] { state->draw(flight, lead_in, lead_in + timed); }},
                .frames = timed};
        });
        if (bench.wants(flight.name)) {
            fx::Atmosphere atmosphere({.seed = bench.seed(), .execution = {.isa = bench.settings().isa}});
            note_flight_quality(bench, flight, atmosphere);
        }
    }
}

const Group flights{"atmosphere/quality", measure_flights};

}  // namespace
}  // namespace rr::bench
