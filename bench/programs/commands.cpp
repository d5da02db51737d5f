// The programs from start to exit, as a script that calls them would see it.

#include <string>
#include <vector>

#include <retroraster/fail.hpp>

#include "assets/model_writer.hpp"
#include "harness/bench.hpp"
#include "support/program_run.hpp"
#include "support/scratch_folder.hpp"

namespace rr::bench {
namespace {

struct Invocation {
    std::string program;
    std::vector<std::string> arguments;

    void run(const Execution& execution) const {
        std::vector<std::string> all = arguments;
        all.insert(all.end(), {"--threads", std::to_string(execution.threads), "--isa",
                               std::string(isa_name(execution.isa))});
        if (const test::ProgramRun result = test::run_program(program, all); result.exit_code != 0) {
            fail("{} failed: {}", program, result.err);
        }
    }
};

struct CommandWorkload {
    std::string name;
    Invocation timed;
    std::vector<Invocation> makes_input{};
    bool slow = false;
};

std::vector<CommandWorkload> command_workloads(const test::ScratchFolder& folder) {
    const auto file = [&](const char* name) { return (folder / name).string(); };
    const auto gallery = [](std::vector<std::string> arguments) {
        return Invocation{"retroraster-gallery", std::move(arguments)};
    };
    const auto command = [](std::vector<std::string> arguments) {
        return Invocation{"retroraster", std::move(arguments)};
    };
    const auto picture = [&](const char* size) {
        return gallery({"gx-lab", "--size", size, "--frames", "1", "--out", file("lab.png")});
    };
    const Invocation compare = command({"diff", file("lab.png"), file("lab.png")});
    return {
        {"start", command({"--version"})},
        {"replay/10_psx_frames_to_png",
         command({"replay", file("a.psxgpu"), "--out", file("vram.png")}),
         {gallery({"ps1-courtyard", "--frames", "10", "--record", file("a.psxgpu")})}},
        {"replay/10_gx_frames_to_png",
         command({"replay", file("a.dff"), "--out", file("frames")}),
         {gallery({"cavern", "--frames", "10", "--record", file("a.dff")})},
         true},
        {"view/psx", command({"view", file("ball.glb"), "--console", "psx", "--out", file("ball.png")})},
        {"view/gx", command({"view", file("ball.glb"), "--console", "gx", "--out", file("ball.png")})},
        {"gallery_to_png/640x480", picture("640x480")},
        {"gallery_to_png/3840x2160", picture("3840x2160"), {}, true},
        {"diff/640x480", compare, {picture("640x480")}},
        {"diff/3840x2160", compare, {picture("3840x2160")}, true},
    };
}

void measure_commands(Bench& bench) {
    const test::ScratchFolder folder;
    for (const CommandWorkload& workload : command_workloads(folder)) {
        if (!bench.wants(workload.name) || (workload.slow && bench.settings().rounds == 1)) {
            continue;
        }
        write_ball(folder / "ball.glb", {.sides = 70, .seed = bench.seed()});
        for (const Invocation& invocation : workload.makes_input) {
            invocation.run({});
        }
        for (const int threads : bench.settings().thread_counts) {
            const Execution execution{.threads = threads, .isa = bench.settings().isa};
            bench.add_row(workload.name, threads, bench.best_ms([&] { workload.timed.run(execution); }));
        }
    }
}

const Group commands_group{"command", measure_commands};

}  // namespace
}  // namespace rr::bench
