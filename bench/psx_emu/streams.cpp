// Recorded frames from the outside data, beside DFXVideo and, by conversion, gpu_neon.

#include <algorithm>
#include <array>
#include <memory>

#include <fmt/format.h>

#include <retroraster/psx/gpu.hpp>

#include "common/psx_vram.hpp"
#include "harness/bench.hpp"
#include "psx_emu/dfx_video.hpp"
#include "support/reference_data.hpp"
#include "support/shared_folder.hpp"

namespace rr::bench {
namespace {

constexpr const char* folder = "bench/psx";

struct Stream {
    const char* name;
    /// DFXVideo's time over that of PCSX-ReARMed's gpu_neon, which Debian lacks. From the table in the
    /// streams' README: one thread each, on an AMD EPYC Zen 5.
    double gpu_neon_speedup;
};

constexpr std::array<Stream, 7> streams{{
    {"game_320", 4.2},
    {"game_640", 6.0},
    {"tiny_triangles", 1.4},
    {"textured_fill", 5.6},
    {"blend_overdraw", 6.1},
    {"sprites_2d", 5.7},
    {"gouraud_plain", 10.8},
}};

std::string expected_hash(const std::string& name) {
    const std::filesystem::path table = test::shared_path(folder) / "expected.tsv";
    for (test::TableRow& row : test::read_table(table)) {
        if (row["name"] == name) {
            return row["sha256"];
        }
    }
    throw Error(fmt::format("{}: it has no row for {}", path_text(table), name));
}

/// The set-up is untimed; the time ends when the last pixel is in VRAM.
Trial our_trial(const psx::Recording& recording, const std::string& name, const Execution& execution) {
    const auto gpu = std::make_shared<psx::Gpu>(execution);
    const auto player = std::make_shared<psx::Player>(recording, *gpu);
    const auto prepare = [gpu, player, &recording] {
        cli::power_cycle(*gpu);
        *player = psx::Player(recording, *gpu);
        player->play_setup();
        gpu->flush();
    };
    const auto verify = [gpu, name] {
        if (test::sha256(cli::raw_bytes(gpu->vram())) != expected_hash(name)) {
            throw Error(name + ": the final VRAM does not have the expected hash, so its time means nothing");
        }
    };
    return {prepare, [player] { player->play_rest(); }, verify};
}

Trial peer_trial(const std::shared_ptr<DfxVideo>& dfx, const Traffic& traffic) {
    const auto prepare = [dfx, &traffic, zeros = Image<psx::Pixel>(psx::vram_size)] {
        dfx->reset(zeros);
        dfx->play(traffic.setup);
    };
    return {prepare, [dfx, &traffic] { dfx->play(traffic.trace); }};
}

void measure_stream(Bench& bench, const Stream& stream) {
    const std::string name = stream.name;
    const auto recording = psx::Recording::load(test::shared_path(folder) / (name + ".psxgpu"));
    const Traffic traffic = traffic_of(recording);
    const std::shared_ptr<DfxVideo> dfx = DfxVideo::open(bench);
    bench.measure(name, Threads::each, [&](const Execution& execution) {
        Contest contest{.ours = our_trial(recording, name, execution),
                        .frames = std::max(recording.frame_count(), 1)};
        if (dfx) {
            contest.peer = {DfxVideo::name, peer_trial(dfx, traffic),
                            Conversion{"gpu_neon", stream.gpu_neon_speedup}};
            bench.note(
                "gpu_neon was not run: its times are DFXVideo's, divided by ratios once measured on a Zen 5. "
                "Both use one thread.");
        }
        return contest;
    });
}

void measure_streams(Bench& bench) {
    for (const Stream& stream : streams) {
        if (!bench.wants(stream.name)) {
            continue;
        }
        if (test::has_shared(folder)) {
            measure_stream(bench, stream);
        } else {
            bench.note(
                fmt::format("left out psx/stream: there is no {} (RETRORASTER_SHARED names another folder)",
                            path_text(test::shared_path(folder))));
        }
    }
}

const Group stream_group{"psx/stream", measure_streams};

}  // namespace
}  // namespace rr::bench
