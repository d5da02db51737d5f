#include <doctest/doctest.h>

#include <retroraster/core/file.hpp>

#include "support/errors.hpp"
#include "support/gx_commands.hpp"
#include "support/random.hpp"
#include "support/scratch_folder.hpp"

namespace rr::test {
namespace {

using gx::FifoLog;

// Offsets in a file whose list of frames follows the header.
constexpr std::size_t version_at = 4;
constexpr std::size_t oldest_loader_at = 8;
constexpr std::size_t frame_count_at = 68;
constexpr std::size_t mem1_size_at = 88;
constexpr std::size_t first_frame_at = 128;

FifoLog sample_log(int version) {
    FifoLog log{.version = version, .memory = gx::MemorySizes::wii()};
    log.registers.bp[255] = 1;
    log.registers.cp[0x50] = 2;
    log.registers.xf_memory[4095] = 3;
    log.registers.xf[87] = 4;
    if (version >= 4) {
        log.tmem.assign(gx::tmem_size, std::byte{5});
    }
    if (version >= 5) {
        log.memory = {64 << 20, 128 << 20};
    }
    const GxCommands first =
        GxCommands().update(0x100, solid_tile(red)).set_up().update(0x200, {}, gx::MemoryUpdate::Kind::xf);
    log.frames = {first.frame(), {}, GxCommands().end_frame().frame()};
    return log;
}

Bytes with_word(Bytes bytes, std::size_t at, std::uint32_t word) {
    std::ranges::copy(file_bytes("", {word}), &bytes[at]);
    return bytes;
}

TEST_CASE("a FIFO log of each version comes back from its file") {
    const ScratchFolder folder;
    for (int version = 1; version <= FifoLog::newest_version; ++version) {
        sample_log(version).save(folder / "log.dff");
        CHECK(FifoLog::load(folder / "log.dff") == sample_log(version));
    }
}

TEST_CASE("a FIFO log's header may hold anything in the fields of later versions") {
    Bytes bytes = sample_log(3).serialize();
    std::fill(&bytes[76], &bytes[128], std::byte{0xCC});
    CHECK(FifoLog::parse(bytes) == sample_log(3));
}

TEST_CASE("a later FIFO log is read if it says that an older reader can") {
    const Bytes later = with_word(sample_log(5).serialize(), version_at, 6);
    CHECK(FifoLog::parse(later) == sample_log(5));
    CHECK_REFUSED(FifoLog::parse(with_word(later, oldest_loader_at, 6)), "version 6");
}

TEST_CASE("a FIFO log that is foreign, cut short or promises too much is refused") {
    const Bytes bytes = sample_log(3).serialize();
    CHECK_REFUSED(FifoLog::parse({}), "not a FIFO log");
    CHECK_REFUSED(FifoLog::parse(dump_bytes({})), "not a FIFO log");
    for (std::size_t size = 4; size < bytes.size(); size += 97) {
        CHECK_REFUSED(FifoLog::parse(std::span(bytes).first(size)), "truncated");
    }
    CHECK_REFUSED(FifoLog::parse(with_word(bytes, frame_count_at, 0xFFFFFFFF)), "list of frames");
    CHECK_REFUSED(FifoLog::parse(with_word(bytes, first_frame_at + 4, 0xFFFFFFFF)), "commands");
    CHECK_REFUSED(FifoLog::parse(with_word(bytes, first_frame_at + 28, 0xFFFFFFFF)), "memory updates");
    CHECK_REFUSED(FifoLog::parse(with_word(sample_log(5).serialize(), mem1_size_at, 0xFFFFFFFF)), "256 MiB");

    const ScratchFolder folder;
    write_file(folder / "short.dff", std::span(bytes).first(100));
    CHECK_REFUSED(FifoLog::load(folder / "short.dff"), "short.dff");
}

TEST_CASE("a FIFO log whose frames all name the same bytes is refused") {
    FifoLog log{.frames = std::vector<gx::FifoFrame>(1000)};
    log.frames[0].commands.resize(100'000);
    Bytes bytes = log.serialize();
    for (std::size_t frame = 1; frame < log.frames.size(); ++frame) {
        std::copy_n(&bytes[first_frame_at], 64, &bytes[first_frame_at + 64 * frame]);
    }
    CHECK_REFUSED(FifoLog::parse(bytes), "add up to more");
}

TEST_CASE("a FIFO log is not written in a version that would lose part of it") {
    FifoLog log = sample_log(5);
    log.version = 4;
    CHECK_REFUSED(log.serialize(), "set version to 5");
    log.version = 3;
    CHECK_REFUSED(log.serialize(), "set version to 4");
    log.version = 0;
    CHECK_REFUSED(log.serialize(), "version is 0");
}

TEST_CASE("a FIFO log with damaged bytes is refused or played") {
    const Bytes bytes = sample_log(3).serialize();
    gx::Context context({.efb_size = {64, 64}, .execution = {.threads = 1}});
    Random random(1);
    int refused = 0;
    constexpr int rounds = 300;
    for (int round = 0; round < rounds; ++round) {
        Bytes damaged = bytes;
        damaged[random.between(0, 400)] = random.bits<std::byte>();
        damaged[damaged.size() - random.between(1, 500)] = random.bits<std::byte>();
        try {
            const FifoLog log = FifoLog::parse(damaged);
            gx::FifoPlayer(log, context).play_rest();
        } catch (const Error&) {
            ++refused;
        }
    }
    CHECK(refused > 0);
    CHECK(refused < rounds);
}

}  // namespace
}  // namespace rr::test
