#include <algorithm>
#include <array>
#include <fstream>
#include <limits>

#include <fmt/format.h>

#include <retroraster/core/file.hpp>
#include <retroraster/gx/fifo_log.hpp>

#include "command/commands.hpp"
#include "command/file_window.hpp"
#include "command/output_path.hpp"
#include "command/playback.hpp"
#include "command/transport.hpp"
#include "common/extension.hpp"
#include "common/timing.hpp"

namespace rr::cli {
namespace {

/// By the file's first bytes. Its name counts only if they are neither console's, to word the error.
bool holds_fifo_log(const std::filesystem::path& file) {
    constexpr std::string_view psx_start = "PSXGPU";
    std::array<char, psx_start.size()> start{};
    if (std::error_code missing; std::filesystem::is_regular_file(file, missing)) {
        std::ifstream(file, std::ios::binary).read(start.data(), start.size());
    }
    return gx::FifoLog::recognizes(std::as_bytes(std::span(start))) ||
           (!std::ranges::equal(start, psx_start) && has_extension(file, ".dff"));
}

std::unique_ptr<Playback> open_playback(const ReplayOptions& options, const Execution& execution) {
    const Audience audience = options.out || options.repeat > 0 ? Audience::none : Audience::window;
    return holds_fifo_log(options.file) ? open_gx_playback(options.file, execution, audience)
                                        : open_psx_playback(options.file, execution);
}

void play_in_window(Playback& playback, const std::filesystem::path& file) {
    Transport transport(playback);
    Window window = open_file_window(file);
    bool show_help = true;
    for (Pace pace = Pace::steady; window.next_frame(pace);) {
        const Buttons<Key>& keys = window.input().keys;
        if (keys.pressed(Key::escape)) {
            return;
        }
        show_help = show_help != keys.pressed(Key::h);
        transport.update(keys, window.elapsed());

        window.set_caption(Corner::top_left, show_help ? transport.status() : "");
        window.set_caption(Corner::bottom_left, show_help ? Transport::key_help : "");
        const Picture picture = playback.picture(transport.view());
        window.present(picture.pixels, picture.aspect);
        pace = transport.still() ? Pace::on_input : Pace::steady;
    }
}

void print_best_time(Playback& playback, int repeat, const Execution& execution) {
    double best_ms = std::numeric_limits<double>::infinity();
    for (int run = 0; run < repeat; ++run) {
        playback.rewind();
        wake(*execution.executor);
        best_ms = std::min(best_ms, time_ms([&] { playback.play_rest(); }));
    }
    fmt::print("replays: {}, frames: {}, threads: {}, isa: {}\n", repeat, playback.frame_count(),
               execution.executor->thread_count(), isa_name(resolve_isa(execution.isa)));
    fmt::print("{} ms/frame\n", format_ms(best_ms / playback.frame_count()));
}

}  // namespace

void replay(const ReplayOptions& options, Execution execution) {
    execution.executor = make_thread_pool(execution.threads);
    const std::unique_ptr<Playback> playback = open_playback(options, execution);
    if (options.out) {
        refuse_overwriting(options.file, *options.out);
        playback->play_into(*options.out);
    }
    if (options.repeat > 0) {
        print_best_time(*playback, options.repeat, execution);
    } else if (!options.out) {
        play_in_window(*playback, options.file);
    }
    if (const std::string warning = playback->warning(); !warning.empty()) {
        fmt::print(stderr, "retroraster: warning: {}\n", warning);
    }
}

}  // namespace rr::cli
