// The GPU against outside data: what consoles drew, and what independent emulators agree on.

#include <functional>
#include <map>
#include <string>
#include <vector>

#include <fmt/format.h>

#include <retroraster/assets/png.hpp>
#include <retroraster/psx/gpu.hpp>

#include "common/psx_vram.hpp"
#include "support/executors.hpp"
#include "support/reference_data.hpp"
#include "support/same_pictures.hpp"
#include "support/shared_data.hpp"

namespace rr::psx {
namespace {

using test::needs_shared;
using test::shared_path;
using test::TableRow;

/// Plays `name`.psxgpu from power-on, on each instruction set with 1, 2 and 7 threads, and hands each result
/// to `find_fault`. That returns what is wrong with it, or nothing.
void check_replays(const std::filesystem::path& folder, const std::string& name,
                   const std::function<std::string(Gpu&, const Player&)>& find_fault) {
    const Recording recording = Recording::load(folder / (name + ".psxgpu"));
    // One fault usually shows in every run, and is reported once.
    std::map<std::string, std::string> runs_by_fault;
    for (const Isa isa : available_isas()) {
        for (const auto& executor : {make_thread_pool(1), make_thread_pool(2), test::crowd_of(7)}) {
            Gpu gpu({.isa = isa, .executor = executor});
            Player player(recording, gpu);
            player.play_rest();
            runs_by_fault[find_fault(gpu, player)] +=
                fmt::format(" {}/{}", isa_name(isa), executor->thread_count());
        }
    }
    for (const auto& fault_and_runs : runs_by_fault) {
        CHECK_MESSAGE(fault_and_runs.first.empty(), name, ": ", fault_and_runs.first, "; with",
                      fault_and_runs.second);
    }
}

/// The pictures hold each channel in its top five bits, and the mask bit, if at all, in blue's lowest.
Image<Pixel> load_vram(const std::filesystem::path& path) {
    const Image<Rgba8> picture = load_png(path);
    REQUIRE(picture.size() == vram_size);
    Image<Pixel> vram(vram_size);
    std::ranges::transform(picture.pixels(), vram.pixels().begin(), [](Rgba8 color) {
        return static_cast<Pixel>(to_pixel(color.rgb()) | ((color.b & 1) != 0 ? mask_bit : 0));
    });
    return vram;
}

std::string compare_vram(ImageView<const Pixel> actual, const Image<Rgba8>& expected, bool with_mask_bit) {
    const PixelComparison comparison =
        compare_pixels(test::vram_picture(actual), expected, {.ignore_alpha = !with_mask_bit});
    if (comparison.matches()) {
        return "";
    }
    return rr::describe(comparison) + (comparison.first ? ": " + rr::describe(*comparison.first) : "");
}

/// Checks a folder in which each recording has a picture of its final VRAM.
void check_pictures(const char* part, std::size_t count, bool with_mask_bit) {
    const std::filesystem::path folder = shared_path(part);
    const std::vector<TableRow> rows = test::read_table(folder / "expected.tsv");
    REQUIRE(rows.size() == count);
    for (const TableRow& row : rows) {
        const std::string& name = row.at("name");
        const Image<Pixel> expected = load_vram(folder / (name + ".png"));
        REQUIRE(test::sha256(cli::raw_bytes(expected)) == row.at("sha256"));
        const Image<Rgba8> picture = test::vram_picture(expected);
        check_replays(folder, name, [&](Gpu& gpu, const Player&) {
            return compare_vram(gpu.vram(), picture, with_mask_bit);
        });
    }
}

/// Each probe is the low half of one word read from the GPU.
std::string compare_reads(std::span<const std::uint32_t> reads, const std::vector<TableRow>& probes) {
    if (reads.size() != probes.size()) {
        return fmt::format("{} words were read, not {}", reads.size(), probes.size());
    }
    int count = 0;
    std::string first;
    for (const TableRow& probe : probes) {
        const std::size_t read = std::stoul(probe.at("read"));
        REQUIRE(read < reads.size());
        const auto pixel = static_cast<Pixel>(reads[read]);
        if (pixel != std::stoul(probe.at("pixel"), nullptr, 16) && ++count == 1) {
            first = fmt::format("{} at ({}, {}) is {:04x}, not {}", probe.at("test"), probe.at("x"),
                                probe.at("y"), pixel, probe.at("pixel"));
        }
    }
    return count == 0 ? "" : fmt::format("{} of {} pixels differ; first, {}", count, probes.size(), first);
}

TEST_SUITE("conformance") {
    TEST_CASE("the GPU draws the 11 console captures" * needs_shared("conformance/psx/hardware")) {
        check_pictures("conformance/psx/hardware", 11, /*with_mask_bit=*/false);
    }

    TEST_CASE("the GPU draws the 23 feature streams in all 16 bits" *
              needs_shared("conformance/psx/streams")) {
        check_pictures("conformance/psx/streams", 23, /*with_mask_bit=*/true);
    }

    TEST_CASE("the GPU gives the 976 pixels probed on consoles" * needs_shared("conformance/psx/probes")) {
        const std::filesystem::path folder = shared_path("conformance/psx/probes");
        const std::vector<TableRow> rows = test::read_table(folder / "expected.tsv");
        std::map<std::string, std::vector<TableRow>> probes_by_stream;
        for (const TableRow& row : rows) {
            probes_by_stream[row.at("name")].push_back(row);
        }
        REQUIRE(rows.size() == 976);
        REQUIRE(probes_by_stream.size() == 23);
        for (const auto& stream : probes_by_stream) {
            check_replays(folder, stream.first, [&](Gpu&, const Player& player) {
                return compare_reads(player.reads(), stream.second);
            });
        }
    }

    TEST_CASE("the GPU draws the 7 speed streams to their hashes" * needs_shared("bench/psx")) {
        const std::filesystem::path folder = shared_path("bench/psx");
        const std::vector<TableRow> rows = test::read_table(folder / "expected.tsv");
        REQUIRE(rows.size() == 7);
        for (const TableRow& row : rows) {
            check_replays(folder, row.at("name"), [&](Gpu& gpu, const Player&) {
                const std::string hash = test::sha256(cli::raw_bytes(gpu.vram()));
                return hash == row.at("sha256")
                           ? ""
                           : fmt::format("VRAM hashes to {}, not {}", hash, row.at("sha256"));
            });
        }
    }
}

}  // namespace
}  // namespace rr::psx
