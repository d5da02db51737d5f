#include "support/dolphin.hpp"

#include <ostream>

#include <fmt/format.h>

#include <retroraster/assets/png.hpp>

#include "support/program_run.hpp"
#include "support/scratch_folder.hpp"
#include "support/shared_folder.hpp"

namespace rr::test {
namespace {

constexpr const char* script = "tools/dolphin-render";

}  // namespace

GxPicture load_planes(const std::filesystem::path& stem) {
    const Image<Rgba8> colors = load_png(stem.string() + ".png");
    const auto plane = [&](const char* suffix) {
        const std::string path = stem.string() + suffix;
        return std::filesystem::exists(path) ? load_png(path) : Image<Rgba8>(colors.size(), {255, 255, 255});
    };
    const Image<Rgba8> alphas = plane(".a.png");
    const Image<Rgba8> depths = plane(".z.png");
    GxPicture picture{colors, Image<std::uint32_t>(depths.size())};
    for (std::size_t index = 0; index < depths.pixels().size(); ++index) {
        const Rgba8 depth = depths.pixels()[index];
        picture.colors.pixels()[index].a = alphas.pixels()[index].r;
        picture.depths.pixels()[index] = depth.r << 16 | depth.g << 8 | depth.b;
    }
    return picture;
}

doctest::skip needs_dolphin() {
    std::error_code unreadable;
    return {!has_shared(script) || !std::filesystem::exists("/usr/games/dolphin-emu-nogui", unreadable)};
}

std::vector<GxPicture> play_in_dolphin(const gx::FifoLog& log) {
    const ScratchFolder folder;
    log.save(folder / "log.dff");
    const ProgramRun run = run_program(std::filesystem::absolute(shared_path(script)).string(),
                                       {(folder / "log.dff").string(), folder.path().string()});
    CHECK(run.err == "");
    REQUIRE(run.exit_code == 0);
    std::vector<GxPicture> frames;
    frames.reserve(log.frames.size());
    for (std::size_t frame = 0; frame < log.frames.size(); ++frame) {
        frames.push_back(load_planes(folder / fmt::format("frame-{:04}", frame)));
    }
    return frames;
}

}  // namespace rr::test
