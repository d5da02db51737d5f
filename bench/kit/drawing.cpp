// Whole frames through the kit, beside the same draws written by hand. Both end with the picture in memory,
// and the kit's time includes filling its scene.

#include <algorithm>
#include <array>
#include <cstdlib>

#include <fmt/format.h>

#include <retroraster/kit/renderer.hpp>

#include "harness/bench.hpp"
#include "harness/pictures.hpp"
#include "kit/by_hand.hpp"

namespace rr::bench::kit {
namespace {

/// How far the two pictures may be apart, as a share of all that was drawn. On the GameCube this is about two
/// levels, for the rounding of light; the PlayStation also sorts and picks texels a little differently.
constexpr double gx_likeness = 0.05;
constexpr double psx_likeness = 0.15;

struct Frames {
    Workload workload;
    std::unique_ptr<Renderer> renderer;
    Image<Rgba8> ours{renderer->size()};
    Image<Rgba8> theirs{renderer->size()};
    Scene scene{};

    void draw_with_kit() {
        scene.clear();
        workload.add_to(scene);
        renderer->render(scene, PixelBuffer::of(ours));
    }

    /// The two round differently, and on the PlayStation that moves vertices by whole pixels. So the pictures
    /// are compared in blocks, and the difference is weighed against all that was drawn.
    void check_likeness(std::string_view name, double allowed_share) const {
        const double drawn =
            block_difference(theirs, Image<Rgba8>(theirs.size(), Rgba8::from_rgb(sky_color)), 4);
        const double difference = block_difference(ours, theirs, 4);
        if (!(difference < allowed_share * drawn)) {
            throw Error(fmt::format(
                "{}: the kit's picture is {:.2f} levels from the hand-written one, which is {:.2f} "
                "from an empty frame, so its time means nothing",
                name, difference, drawn));
        }
    }
};

void measure_frames(Bench& bench, Console console, std::string_view name,
                    const std::function<Workload(Size)>& make) {
    bench.measure(name, Threads::each, [&](const Execution& execution) {
        std::unique_ptr<Renderer> renderer = make_renderer(console, {.execution = execution});
        const Size size = renderer->size();
        const auto frames = std::make_shared<Frames>(Frames{make(size), std::move(renderer)});
        frames->scene.camera = frames->workload.camera;
        frames->scene.background = sky_color;
        frames->scene.ambient = ambient_color;
        frames->scene.lights = {sun};
        const bool psx = console == Console::psx;
        const DrawFrame by_hand = (psx ? psx_by_hand : gx_by_hand)(frames->workload, size, execution);
        return Contest{
            .ours = {.run = [frames] { frames->draw_with_kit(); },
                     .verify = [frames, name,
                                psx] { frames->check_likeness(name, psx ? psx_likeness : gx_likeness); }},
            .peer = Peer{.name = "by hand",
                         .trial = {.run = [frames, by_hand] { by_hand(PixelBuffer::of(frames->theirs)); }},
                         .threads = Threads::each}};
    });
}

template <Console Kind>
void measure_console(Bench& bench) {
    const std::uint32_t seed = bench.seed();
    measure_frames(bench, Kind, "characters", [&](Size) { return walking_characters(seed); });
    measure_frames(bench, Kind, "statues", [&](Size) { return still_characters(seed); });
    measure_frames(bench, Kind, "level", [&](Size) { return level(seed); });
    measure_frames(bench, Kind, "props", [&](Size) { return props(seed); });
    measure_frames(bench, Kind, "particles", [&](Size) { return sparks(seed, 20000, bench.settings().isa); });
    measure_frames(bench, Kind, "sprites", [&](Size frame) { return sprites(seed, frame); });
    if (bench.wants("characters")) {
        bench.note(
            "characters: the kit also poses and skins them, while the peer is given skinned vertices. "
            "In statues both are.");
    }
}

const Group on_psx{"kit/psx", measure_console<Console::psx>};
const Group on_gx{"kit/gx", measure_console<Console::gx>};

}  // namespace
}  // namespace rr::bench::kit
