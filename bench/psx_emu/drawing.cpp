// The seeded frames, by each way into the GPU.

#include <algorithm>
#include <memory>
#include <string>

#include "harness/bench.hpp"
#include "psx_emu/dfx_video.hpp"
#include "psx_emu/workloads.hpp"

namespace rr::bench {
namespace {

/// A workload's frame, the same as raw words, and what it must draw.
struct Subject {
    Subject(const Workload& workload, std::uint32_t seed) : name(workload.name), before(starting_vram(seed)) {
        Random random(seed);
        typed = workload.make(random);
        psx::Gpu gpu({.threads = 1, .isa = Isa::portable});
        start(gpu, before);
        gpu.start_recording();
        typed(gpu);
        bursts = traffic_of(gpu.stop_recording()).trace;
        after = Image<psx::Pixel>(gpu.vram());
    }

    [[nodiscard]] std::span<const std::uint32_t> words() const { return bursts.front().words; }

    std::string name;
    Image<psx::Pixel> before;
    Image<psx::Pixel> after;
    Frame typed;
    std::vector<Burst> bursts;  ///< Only one, as a frame has no reset.
};

using Route = void (*)(const Subject&, psx::Gpu&);

Trial our_trial(const Subject& subject, Route route, const Execution& execution) {
    const auto gpu = std::make_shared<psx::Gpu>(execution);
    start(*gpu, subject.before);
    const auto run = [gpu, route, &subject] {
        route(subject, *gpu);
        gpu->flush();
    };
    const auto verify = [gpu, run, &subject] {
        start(*gpu, subject.before);
        run();
        if (Image<psx::Pixel>(gpu->vram()) != subject.after) {
            throw Error(subject.name +
                        ": the picture differs from the portable path's, so its time means nothing");
        }
    };
    return {.run = run, .verify = verify};
}

enum class Company : std::uint8_t { alone, with_peer };

void measure_route(Bench& bench, Company company, Route route) {
    for (const Workload& workload : workloads()) {
        if (!bench.wants(workload.name)) {
            continue;
        }
        const Subject subject(workload, bench.seed());
        const auto dfx = company == Company::with_peer ? DfxVideo::open(bench) : nullptr;
        bench.measure(workload.name, Threads::each, [&](const Execution& execution) {
            Contest contest{.ours = our_trial(subject, route, execution)};
            if (dfx) {
                dfx->reset(subject.before);
                contest.peer = {DfxVideo::name, {.run = [&] { dfx->play(subject.bursts); }}};
            }
            return contest;
        });
    }
}

void send_typed(const Subject& subject, psx::Gpu& gpu) {
    subject.typed(gpu);
}

/// As an emulator's DMA would.
void send_words(const Subject& subject, psx::Gpu& gpu) {
    gpu.write_gp0(subject.words());
}

/// As an emulated CPU's stores would.
void send_word_by_word(const Subject& subject, psx::Gpu& gpu) {
    for (const std::uint32_t word : subject.words()) {
        gpu.write_gp0(word);
    }
}

const Group typed_group{"psx/typed", [](Bench& bench) { measure_route(bench, Company::alone, send_typed); }};
const Group words_group{"psx/words",
                        [](Bench& bench) { measure_route(bench, Company::with_peer, send_words); }};
const Group word_by_word_group{"psx/word_by_word",
                               [](Bench& bench) { measure_route(bench, Company::alone, send_word_by_word); }};

}  // namespace
}  // namespace rr::bench
