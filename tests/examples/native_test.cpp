// That the classic effects are made of real GX state: Dolphin draws recordings of their scenes as we do.

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <string>

#include <fmt/format.h>

#include "examples/playing.hpp"
#include "support/dolphin.hpp"
#include "support/scratch_folder.hpp"

namespace gallery {
namespace {

constexpr rr::Size native_size{320, 240};
constexpr int levels_allowed = 8;

/// A technique, and the settings that have it on.
struct Technique {
    std::string name;
    std::string_view switch_name;
    Settings on;

    [[nodiscard]] Settings off() const {
        Settings settings = on;
        settings.turn(switch_name, false);
        return settings;
    }
};

/// Every switch that can be recorded, in each of its forms.
std::vector<Technique> techniques_of(const SceneInfo& info) {
    std::vector<Technique> techniques;
    for (const Switch& which : info.switches) {
        if (which.beyond_console) {
            continue;
        }
        Settings settings(info.switches, info.parameters);
        settings.turn(which.name, true);
        techniques.push_back({std::string(which.name), which.name, settings});
        for (const Parameter& form : info.parameters) {
            for (std::size_t choice = 0; form.technique == which.name && choice < form.choices.size();
                 ++choice) {
                if (static_cast<float>(choice) != form.initial) {
                    techniques.push_back(
                        {fmt::format("{} ({})", which.name, form.choices[choice]), which.name, settings});
                    techniques.back().on.set(form.name, static_cast<float>(choice));
                }
            }
        }
    }
    return techniques;
}

/// Draws one frame, which owes nothing to the last unless that was at the same time.
Frame still(Scene& scene, const Settings& settings, double time) {
    scene.draw(time, scene.tour(time), settings);
    return Frame(scene.picture(0).pixels);
}

/// The same with a technique on or off. Trails are made of the frame before, so that is drawn too.
std::vector<Frame> stills(Scene& scene, const Technique& technique, bool on, double time) {
    std::vector<Frame> frames;
    if (technique.switch_name == "motion-trails") {
        frames.push_back(still(scene, technique.off(), time - 6 * step_seconds));
    }
    frames.push_back(still(scene, on ? technique.on : technique.off(), time));
    return frames;
}

double where_it_shows_most(const SceneInfo& info, Scene& scene, const Technique& technique) {
    std::pair<std::int64_t, double> best{};
    for (const double time : tour_moments(info)) {
        const Frame on = stills(scene, technique, true, time).back();
        best = std::max(best, {visible_changes(on, stills(scene, technique, false, time).back()), time});
    }
    return best.second;
}

struct Agreement {
    int changed = 0;
    int matching = 0;
};

/// Among the pixels that either side changes by more than `threshold`, those whose changes agree.
Agreement compare_changes(const Frame& our_on, const Frame& our_off, const Frame& their_on,
                          const Frame& their_off, int threshold) {
    Agreement agreement;
    for (std::size_t index = 0; index < our_on.pixels().size(); ++index) {
        int change = 0;
        int disagreement = 0;
        for (const auto channel : {&rr::Rgba8::r, &rr::Rgba8::g, &rr::Rgba8::b}) {
            const int ours = our_on.pixels()[index].*channel - our_off.pixels()[index].*channel;
            const int theirs = their_on.pixels()[index].*channel - their_off.pixels()[index].*channel;
            change = std::max({change, std::abs(ours), std::abs(theirs)});
            disagreement = std::max(disagreement, std::abs(ours - theirs));
        }
        agreement.changed += change > threshold ? 1 : 0;
        agreement.matching += change > threshold && disagreement <= levels_allowed ? 1 : 0;
    }
    return agreement;
}

void check_against_dolphin(std::string_view name, double share_allowed) {
    const SceneInfo& info = find_scene(name);
    const std::unique_ptr<Scene> scene = info.create(native_size, {});
    const std::vector<Technique> techniques = techniques_of(info);
    std::vector<double> times(techniques.size());
    std::ranges::transform(techniques, times.begin(), [&](const Technique& technique) {
        return where_it_shows_most(info, *scene, technique);
    });

    std::vector<Frame> ours;
    std::vector<std::size_t> places;  // Of each technique's two frames.
    scene->start_recording();
    for (std::size_t index = 0; index < techniques.size(); ++index) {
        for (const bool on : {true, false}) {
            std::ranges::move(stills(*scene, techniques[index], on, times[index]), std::back_inserter(ours));
            places.push_back(ours.size() - 1);
        }
    }
    const rr::test::ScratchFolder folder;
    scene->save_recording(folder / "scene.dff");
    const std::vector theirs = rr::test::play_in_dolphin(rr::gx::FifoLog::load(folder / "scene.dff"));
    REQUIRE(theirs.size() == ours.size());

    for (std::size_t index = 0; index < techniques.size(); ++index) {
        INFO(techniques[index].name, " at ", times[index], " s");
        const std::size_t on = places[2 * index];
        const std::size_t off = places[2 * index + 1];
        CHECK(rr::test::share_off(ours[on], theirs[on].colors, levels_allowed) <= share_allowed);
        // Faint changes would agree with no change at all, so the strong ones must also agree by themselves.
        for (const int threshold : {0, levels_allowed}) {
            const auto [changed, matching] =
                compare_changes(ours[on], ours[off], theirs[on].colors, theirs[off].colors, threshold);
            CAPTURE(threshold);
            CHECK(changed >= 20);
            CHECK(matching >= 0.9 * changed);
        }
    }
}

TEST_CASE("Dolphin draws the island, and each of its techniques, as we do" * rr::test::needs_dolphin()) {
    check_against_dolphin("island", 0.05);
}

TEST_CASE("Dolphin draws the cavern, and each of its techniques, as we do" * rr::test::needs_dolphin()) {
    check_against_dolphin("cavern", 0.02);
}

}  // namespace
}  // namespace gallery
