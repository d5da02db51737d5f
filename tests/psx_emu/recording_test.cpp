#include <retroraster/psx/recording.hpp>

#include <string_view>

#include <doctest/doctest.h>

#include "support/bytes.hpp"
#include "support/errors.hpp"
#include "support/scratch_folder.hpp"

namespace rr::psx {
namespace {

using namespace rr::test;

using namespace std::string_view_literals;
using Type = Recording::Type;

/// The GPU version and trace-begin packets that open a saved file, then `packets`.
Bytes complete_dump(Words packets) {
    packets.insert(packets.begin(), {0x06000001, 2, 0x05000000});
    return dump_bytes(packets);
}

Recording parse_packets(const Words& packets) {
    return Recording::parse(dump_bytes(packets));
}

TEST_CASE("a dump keeps every packet, known or not, through parsing and serializing") {
    const Bytes bytes = complete_dump(
        {0x00000002, 1, 2, 0x00000001, 3, 0x01000002, 4, 5, 0x02000000, 0x7f000001, 6, 0x02000002, 7, 8});
    const Recording recording = Recording::parse(bytes);
    CHECK(recording.serialize() == bytes);
    CHECK(recording.frame_count() == 2);
}

TEST_CASE("a vsync that only restores state is not a frame") {
    CHECK(parse_packets({0x02000000, 0x05000000, 0x02000000}).frame_count() == 1);
}

TEST_CASE("a saved dump gets the version and trace-begin packets that emulators expect") {
    CHECK(Recording().serialize() == complete_dump({}));
    CHECK(parse_packets({0x12000001, 'a', 0x02000000}).serialize() ==
          dump_bytes({0x12000001, 'a', 0x06000001, 2, 0x05000000, 0x02000000}));
    CHECK(parse_packets({0x00000001, 0, 0x05000000}).serialize() ==
          dump_bytes({0x06000001, 2, 0x00000001, 0, 0x05000000}));
}

TEST_CASE("appended GP0 words and reads join the last packet, and GP1 words stand alone") {
    Recording recording = parse_packets({0x00000001, 1});
    recording.append(Type::gp0, Words{2, 3});
    recording.append(Type::gp1, Words{4, 5});
    recording.append(Type::gp0);
    recording.append(Type::gp0, Words{6});
    for (const std::uint32_t count : {1U, 2U, 0xffffffffU}) {
        recording.append(Type::discard_read, Words{count});
    }
    CHECK(recording.serialize() == complete_dump({0x00000003, 1, 2, 3, 0x01000001, 4, 0x01000001, 5,
                                                  0x00000001, 6, 0x03000001, 3, 0x03000001, 0xffffffff}));
}

TEST_CASE("GP0 words that overflow a packet go on in another") {
    Recording recording;
    recording.append(Type::gp0, Words{1, 2, 3});
    recording.append(Type::gp0, Words(0xfffffe, 9));
    const Bytes bytes = recording.serialize();
    const Bytes start = complete_dump({0x00ffffff, 1, 2, 3, 9});
    const Bytes end = file_bytes("", {9, 0x00000002, 9, 9});
    REQUIRE(bytes.size() == complete_dump({}).size() + 4 * (2 + 3 + std::size_t{0xfffffe}));
    CHECK(Bytes(bytes.begin(), bytes.begin() + std::ssize(start)) == start);
    CHECK(Bytes(bytes.end() - std::ssize(end), bytes.end()) == end);
}

TEST_CASE("a dump cut at any length is called truncated, unless the cut is between packets") {
    const Bytes bytes = complete_dump({0x00000003, 1, 2, 3, 0x02000000, 0x04000001, 1, 0x02000001, 9});
    std::vector<std::pair<std::size_t, int>> frames_by_length;
    for (std::size_t length = 1; length <= bytes.size(); ++length) {
        try {
            frames_by_length.emplace_back(length, Recording::parse({bytes.data(), length}).frame_count());
        } catch (const Error& error) {
            CHECK(std::string_view(error.what()).starts_with("it is truncated"));
        }
    }
    CHECK(frames_by_length ==
          decltype(frames_by_length){{16, 0}, {24, 0}, {28, 0}, {44, 0}, {48, 1}, {56, 1}, {64, 2}});
}

TEST_CASE("a foreign file is refused as a dump, with what it is") {
    CHECK_REFUSED(Recording::parse({}), "empty");
    CHECK_REFUSED(Recording::parse(file_bytes("\x89PNG\r\n")), "not a .psxgpu");
    CHECK_REFUSED(Recording::parse(file_bytes("\x28\xb5\x2f\xfd....")), "zstd");
    CHECK_REFUSED(Recording::parse(file_bytes("\xfd\x37zXZ\0...."sv)), "xz");
    CHECK_REFUSED(Recording::parse(file_bytes("\x1f\x8b\x08")), "gzip");
    CHECK_REFUSED(Recording::parse(file_bytes("PSXGPUDUMPv2r1\0\0"sv)), "version \"v2r1\"");
    CHECK_REFUSED(Recording::parse(file_bytes("PSXGPUDUMPv\n\xff\0\0\0"sv)), "version \"v??\"");
}

TEST_CASE("a dump for another GPU is refused by name") {
    CHECK_REFUSED(parse_packets({0x06000001, 3}), "2 MB");
    CHECK_REFUSED(parse_packets({0x06000001, 9}), "unknown GPU version, 9");
}

TEST_CASE("a payload of the wrong length is refused, parsed or appended") {
    CHECK_REFUSED(parse_packets({0x02000003, 0, 0, 0}), "vsync");
    CHECK_REFUSED(parse_packets({0x03000000}), "read");
    CHECK_REFUSED(parse_packets({0x04000002, 1, 1}), "read");
    CHECK_REFUSED(parse_packets({0x05000001, 0}), "trace-begin");
    CHECK_REFUSED(parse_packets({0x06000000}), "GPU version");
    CHECK_REFUSED(parse_packets({0x07000000}), "interlace field");
    CHECK_REFUSED(Recording().append(Type::report_read), "read");
}

TEST_CASE("a dump is saved and loaded under any name, and errors start with the path") {
    const ScratchFolder folder;
    const auto path = folder / u8"кадр {0}.PSXGPU";
    const Recording recording = parse_packets({0x02000000});
    recording.save(path);
    CHECK(Recording::load(path).serialize() == recording.serialize());

    std::filesystem::resize_file(path, 18);
    CHECK_REFUSED(Recording::load(path), "кадр {0}.PSXGPU: it is truncated");
    CHECK_REFUSED(Recording::load(folder / "absent.psxgpu"), "absent.psxgpu");
}

}  // namespace
}  // namespace rr::psx
