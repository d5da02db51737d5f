// The whole pipeline against outside data: logs, and what Dolphin's Software Renderer draws from them.

#include <map>
#include <string>

#include <retroraster/assets/png.hpp>

#include "support/dolphin.hpp"
#include "support/executors.hpp"
#include "support/gx_commands.hpp"
#include "support/reference_data.hpp"
#include "support/same_pictures.hpp"
#include "support/shared_data.hpp"

namespace rr::test {
namespace {

constexpr const char* cases_folder = "conformance/gx";

std::vector<std::string> cases_that_are(const std::string& match) {
    std::vector<std::string> names;
    for (const TableRow& row : read_table(shared_path(cases_folder) / "cases.tsv")) {
        if (row.at("match") == match) {
            names.push_back(row.at("name"));
        }
    }
    return names;
}

gx::FifoLog log_of(const std::string& name) {
    return gx::FifoLog::load(shared_path(cases_folder) / (name + ".dff"));
}

GxPicture only_frame(const gx::FifoLog& log, const Execution& execution = {.threads = 1},
                     int tile_side = 64) {
    std::vector<GxPicture> frames = play_log(log, execution, tile_side);
    REQUIRE(frames.size() == 1);
    return std::move(frames.front());
}

/// At most this share of the pixels may be more than so many levels off, as the data's README says.
struct Limit {
    double share = 0.02;
    int levels = 8;
};

Limit limit_of(const std::string& name) {
    // One step of a channel of 8 bits, and of 4.
    const std::map<std::string, Limit> special{{"tex_mip_lod", {.share = 0.1}},
                                               {"tev_alpha_subtract", {0, 1}},
                                               {"copy_intensity", {0, 17}},
                                               {"copy_half_rgba6", {0, 17}}};
    return special.contains(name) ? special.at(name) : Limit{};
}

TEST_SUITE("conformance") {
    TEST_CASE("the 37 exact GX cases match in colour, alpha and depth" * needs_shared(cases_folder)) {
        const std::vector<std::string> names = cases_that_are("exact");
        CHECK(names.size() == 37);
        for (const std::string& name : names) {
            CAPTURE(name);
            CHECK_SAME_EFB(only_frame(log_of(name)), load_planes(shared_path(cases_folder) / name));
        }
    }

    TEST_CASE("the 16 close GX cases are within their limits" * needs_shared(cases_folder)) {
        const std::vector<std::string> names = cases_that_are("close");
        CHECK(names.size() == 16);
        for (const std::string& name : names) {
            CAPTURE(name);
            const Limit limit = limit_of(name);
            const Image<Rgba8> expected = load_png(shared_path(cases_folder) / (name + ".png"));
            CHECK_SAME_PIXELS(only_frame(log_of(name)).colors, expected,
                              color_tolerance(limit.levels, limit.share, expected.size()));
        }
    }

    TEST_CASE("every GX case draws the same again from a recording of its commands" *
              needs_shared(cases_folder)) {
        for (const TableRow& row : read_table(shared_path(cases_folder) / "cases.tsv")) {
            const gx::FifoLog log = log_of(row.at("name"));
            gx::Context context({.efb_size = gx::FifoPlayer::efb_size});
            gx::FifoPlayer player(log, context);
            context.start_recording();
            player.play_rest();
            CAPTURE(row.at("name"));
            CHECK_SAME_EFB(only_frame(context.stop_recording()), only_frame(log));
        }
    }

    TEST_CASE("every GX case has the same bytes on each instruction set, thread count and tile size" *
              needs_shared(cases_folder)) {
        // Each instruction set meets each thread count and tile size, and their pairings turn from case to
        // case.
        constexpr std::array tile_sides{32, 64, 128};
        const std::array pools{make_thread_pool(1), make_thread_pool(2), crowd_of(7)};
        std::size_t turn = 0;
        for (const TableRow& row : read_table(shared_path(cases_folder) / "cases.tsv")) {
            const gx::FifoLog log = log_of(row.at("name"));
            const GxPicture expected = only_frame(log);
            for (const Isa isa : available_isas()) {
                for (std::size_t pool = 0; pool < pools.size(); ++pool) {
                    const int tile_side = tile_sides[(pool + turn) % tile_sides.size()];
                    INFO(row.at("name"), " with ", isa_name(isa), ", ", pools[pool]->thread_count(),
                         " threads, tiles of ", tile_side);
                    CHECK_SAME_EFB(only_frame(log, {.isa = isa, .executor = pools[pool]}, tile_side),
                                   expected);
                }
            }
            ++turn;
        }
        CHECK(turn == 53);
    }
}

}  // namespace
}  // namespace rr::test
