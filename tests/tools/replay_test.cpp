#include <doctest/doctest.h>

#include <array>

#include <retroraster/assets/png.hpp>
#include <retroraster/core/file.hpp>
#include <retroraster/core/isa.hpp>
#include <retroraster/psx/recording.hpp>
#include <retroraster/psx/vram.hpp>
#include <retroraster/testing/doctest.hpp>

#include "support/program_run.hpp"
#include "support/scratch_folder.hpp"

namespace rr::test {
namespace {

/// A dump whose set-up uploads two pixels to (2, 1), and whose two frames each add 1 to the red of (0, 0).
struct ReplayFixture {
    ReplayFixture() {
        using Type = psx::Recording::Type;
        constexpr auto upload =
            std::to_array<std::uint32_t>({0xa0000000, 0x00010002, 0x00010002, 0xfc01'03e0});
        constexpr auto add_dot = std::to_array<std::uint32_t>({0xe1000020, 0x6a000008, 0x00000000});
        recording.append(Type::gp0, upload);
        recording.append(Type::trace_begin);
        for (int frame = 0; frame < 2; ++frame) {
            recording.append(Type::gp0, add_dot);
            recording.append(Type::vsync);
        }
        recording.save(dump);
    }

    static std::vector<std::byte> expected_raw() {
        constexpr std::size_t uploaded = 2 * (psx::vram_size.width + 2);
        std::vector<std::byte> bytes(2 * psx::vram_size.area());
        bytes[0] = std::byte{2};
        std::ranges::copy(std::array{std::byte{0xe0}, std::byte{0x03}, std::byte{0x01}, std::byte{0xfc}},
                          &bytes[uploaded]);
        return bytes;
    }

    [[nodiscard]] ProgramRun replay(std::vector<std::string> options) const {
        options.insert(options.begin(), {"replay", dump});
        return run_program("retroraster", options);
    }

    ScratchFolder folder;
    psx::Recording recording;
    std::string dump = folder / "記録 {0} %s.bin";  // The content decides, not the name.
    std::string raw = folder / "vram.Raw";
};

TEST_CASE_FIXTURE(ReplayFixture, "replay saves VRAM as little-endian words on every instruction set") {
    for (const Isa isa : available_isas()) {
        const ProgramRun run = replay({"--out", raw, "--threads", "3", "--isa", std::string(isa_name(isa))});
        REQUIRE(run.exit_code == 0);
        CHECK(read_file(raw) == expected_raw());
    }
}

TEST_CASE_FIXTURE(ReplayFixture, "replay saves a PNG with the mask bit in blue's lowest bit") {
    REQUIRE(replay({"--out", folder / "vram.PNG"}).exit_code == 0);
    Image<Rgba8> expected(psx::vram_size);
    expected(0, 0) = {16, 0, 0};
    expected(2, 1) = {0, 248, 0};
    expected(3, 1) = {8, 0, 249};
    CHECK_SAME_PIXELS(load_png(folder / "vram.PNG"), expected);
}

TEST_CASE_FIXTURE(ReplayFixture,
                  "replay --repeat ends with the time per frame, and saves one replay's VRAM") {
    const ProgramRun run = replay({"--repeat", "3", "--out", raw});
    REQUIRE(run.exit_code == 0);
    std::size_t digits = 0;
    CHECK(std::stod(run.last_line(), &digits) > 0);
    CHECK(run.last_line().substr(digits) == " ms/frame");
    CHECK(read_file(raw) == expected_raw());
}

TEST_CASE_FIXTURE(ReplayFixture, "replay names a bad file and the cause, and writes nothing") {
    std::vector<std::byte> bytes = recording.serialize();
    std::string cause;
    SUBCASE("truncated") {
        bytes.resize(bytes.size() - 8);
        cause = "truncated";
    }
    SUBCASE("foreign") {
        bytes = encode_png(Image<Rgba8>({4, 4}));
        cause = "not a .psxgpu";
    }
    SUBCASE("failing only as it plays") {
        recording.append(psx::Recording::Type::report_read, std::array{0xffffffffU});
        bytes = recording.serialize();
        cause = "limit";
    }
    write_file(dump, bytes);
    check_failure(replay({"--out", raw}), 1, {dump, cause});
    CHECK(folder.file_count() == 1);
}

TEST_CASE("replay names a missing file on one line, even if the name has two") {
    check_failure(run_program("retroraster", {"replay", "no\nsuch.psxgpu", "--repeat", "1"}), 1,
                  {"such.psxgpu"});
}

TEST_CASE_FIXTURE(ReplayFixture, "replay names an output that it cannot write") {
    const std::string nowhere = folder / "missing" / "vram.png";
    check_failure(replay({"--out", nowhere}), 1, {nowhere});
    check_failure(replay({"--out", folder / "vram.jpg"}), 2, {"vram.jpg", ".png", ".raw"});
    CHECK(folder.file_count() == 1);
}

TEST_CASE_FIXTURE(ReplayFixture, "replay does not write over its input") {
    recording.save(raw);
    check_failure(run_program("retroraster", {"replay", raw, "--out", raw}), 2, {raw});
    CHECK(read_file(raw) == recording.serialize());
}

TEST_CASE_FIXTURE(ReplayFixture, "replay with no display points to --out") {
    check_failure(replay({}), 1, {dump, "display", "--out"});
}

}  // namespace
}  // namespace rr::test
