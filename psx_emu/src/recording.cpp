#include <retroraster/psx/recording.hpp>

#include <algorithm>
#include <array>
#include <limits>
#include <string_view>

#include <retroraster/fail.hpp>

#include "dump_packet.hpp"
#include "file_format.hpp"

namespace rr::psx {
namespace {

using namespace std::string_view_literals;
using Type = Recording::Type;

constexpr std::string_view signature = "PSXGPUDUMPv1r1\0\0"sv;
constexpr std::string_view format_name = signature.substr(0, 10);
constexpr std::size_t word_size = sizeof(std::uint32_t);

/// The payloads of a gpu_version packet.
enum GpuVersion : std::uint8_t { version_1 = 1, version_2 = 2, version_2_with_2_mb = 3 };

/// Emulators compress the dumps that they record, so these are the likeliest foreign files.
void refuse_compressed(std::string_view start) {
    struct Compressor {
        std::string_view signature;
        std::string_view name;
    };
    constexpr std::array<Compressor, 3> compressors{
        {{"\x28\xb5\x2f\xfd"sv, "zstd"}, {"\xfd\x37\x7a\x58\x5a\x00"sv, "xz"}, {"\x1f\x8b"sv, "gzip"}}};
    for (const Compressor& compressor : compressors) {
        if (start.starts_with(compressor.signature)) {
            fail("it is compressed with {0}; unpack it first, with `{0} -d`", compressor.name);
        }
    }
}

/// The version in a signature, safe to print.
std::string version_text(std::string_view start) {
    std::string version(start.substr(format_name.size()));
    version.erase(version.find_last_not_of('\0') + 1);
    std::ranges::replace_if(version, [](char c) { return c < ' ' || c > '~'; }, '?');
    return version;
}

void check_signature(std::span<const std::byte> bytes) {
    const std::string_view start(reinterpret_cast<const char*>(bytes.data()),
                                 std::min(bytes.size(), signature.size()));
    if (start.empty()) {
        fail("it is empty, not a .psxgpu dump");
    }
    refuse_compressed(start);
    if (!format_name.starts_with(start.substr(0, format_name.size()))) {
        fail("it is not a .psxgpu dump: it does not start with {}", format_name);
    }
    if (start.size() < signature.size()) {
        fail("it is truncated: it ends after {} of the header's {} bytes", start.size(), signature.size());
    }
    if (start != signature) {
        fail("it is a .psxgpu dump of version \"{}\"; only {} is supported", version_text(start),
             version_text(signature));
    }
}

void check_gpu_version(std::uint32_t version) {
    if (version == version_2_with_2_mb) {
        fail("it is for a GPU with 2 MB of VRAM; only the retail console's 1 MB is supported");
    }
    if (version != version_1 && version != version_2) {
        fail("it is for an unknown GPU version, {}; only 1 and 2 are supported", version);
    }
}

void check_payload(Type type, std::span<const std::uint32_t> payload) {
    const auto require_length = [&](std::string_view name, std::size_t least, std::size_t most) {
        if (payload.size() < least || payload.size() > most) {
            fail("{} packet has a payload of {} words, but must have {} {}", name, payload.size(),
                 least == most ? "exactly" : "at most", most);
        }
    };
    switch (type) {
    case Type::gp0:
    case Type::gp1:
        return;
    case Type::vsync:
        require_length("a vsync", 0, 2);
        return;
    case Type::discard_read:
    case Type::report_read:
        require_length("a read", 1, 1);
        return;
    case Type::trace_begin:
        require_length("a trace-begin", 0, 0);
        return;
    case Type::gpu_version:
        require_length("a GPU version", 1, 1);
        check_gpu_version(payload[0]);
        return;
    case Type::interlace_field:
        require_length("an interlace field", 1, 1);
        return;
    default:
        require_length("a", 0, DumpHeader::max_length);
    }
}

}  // namespace

Recording Recording::parse(std::span<const std::byte> bytes) {
    check_signature(bytes);
    const std::span<const std::byte> body = bytes.subspan(signature.size());
    Recording recording;
    std::vector<std::uint32_t>& words = recording.words_;
    words.resize(body.size() / word_size);
    read_little_endian<std::uint32_t>(body, words);

    for (std::size_t at = 0; at < words.size(); at += DumpHeader{words[at]}.packet_size()) {
        const DumpHeader header{words[at]};
        if (header.packet_size() > words.size() - at) {
            fail("it is truncated: the packet at byte {} needs {} bytes, and {} are left",
                 signature.size() + at * word_size, header.packet_size() * word_size,
                 body.size() - at * word_size);
        }
        check_payload(header.type(), std::span(words).subspan(at + 1, header.length()));
        recording.last_packet_ = at;
    }
    if (body.size() % word_size != 0) {
        fail("it is truncated: it ends inside a packet's header, after {} bytes", bytes.size());
    }
    return recording;
}

Recording Recording::load(const std::filesystem::path& path) {
    return parse_file<Recording>(path);
}

std::vector<std::byte> Recording::serialize() const {
    std::vector<std::uint32_t> missing;
    if (count_packets(words_, Type::gpu_version) == 0) {
        missing = {DumpHeader::of(Type::gpu_version, 1).raw, version_2};
    }
    if (count_packets(words_, Type::trace_begin) == 0) {
        missing.push_back(DumpHeader::of(Type::trace_begin, 0).raw);
    }
    const std::size_t traffic = find_packet(words_, [](Type type) { return type <= Type::trace_begin; });

    const auto header = std::as_bytes(std::span(signature));
    const std::size_t size = header.size() + (words_.size() + missing.size()) * word_size;
    if (size > max_file_size) {
        fail("the recording takes {} MiB, but a dump that can be loaded has at most {}; record fewer frames",
             size >> 20, max_file_size >> 20);
    }
    std::vector<std::byte> bytes(header.begin(), header.end());
    bytes.reserve(size);
    append_little_endian(bytes, std::span(words_).first(traffic));
    append_little_endian<std::uint32_t>(bytes, missing);
    append_little_endian(bytes, std::span(words_).subspan(traffic));
    return bytes;
}

void Recording::save(const std::filesystem::path& path) const {
    write_file(path, serialize());
}

void Recording::append(Type type, std::span<const std::uint32_t> payload) {
    check_payload(type, payload);
    switch (type) {
    case Type::gp0:
        append_gp0(payload);
        break;
    case Type::gp1:
        // The format allows several words, but not every player takes them.
        for (const std::uint32_t& word : payload) {
            push_packet(type, {&word, 1});
        }
        break;
    case Type::discard_read:
    case Type::report_read:
        append_read(type, payload[0]);
        break;
    default:
        push_packet(type, payload);
    }
}

int Recording::frame_count() const {
    const std::size_t trace = find_packet(words_, [](Type type) { return type == Type::trace_begin; });
    return count_packets(std::span(words_).subspan(trace == words_.size() ? 0 : trace), Type::vsync);
}

void Recording::push_packet(Type type, std::span<const std::uint32_t> payload) {
    last_packet_ = words_.size();
    words_.push_back(DumpHeader::of(type, payload.size()).raw);
    words_.insert(words_.end(), payload.begin(), payload.end());
}

void Recording::append_gp0(std::span<const std::uint32_t> words) {
    while (!words.empty()) {
        if (!ends_with(Type::gp0) || DumpHeader{words_[last_packet_]}.length() == DumpHeader::max_length) {
            push_packet(Type::gp0, {});
        }
        const std::size_t length = DumpHeader{words_[last_packet_]}.length();
        const auto part = words.first(std::min(words.size(), DumpHeader::max_length - length));
        words_.insert(words_.end(), part.begin(), part.end());
        words_[last_packet_] = DumpHeader::of(Type::gp0, length + part.size()).raw;
        words = words.subspan(part.size());
    }
}

void Recording::append_read(Type type, std::uint32_t count) {
    if (ends_with(type) && count <= std::numeric_limits<std::uint32_t>::max() - words_.back()) {
        words_.back() += count;
    } else {
        push_packet(type, {&count, 1});
    }
}

bool Recording::ends_with(Type type) const {
    return !words_.empty() && DumpHeader{words_[last_packet_]}.type() == type;
}

}  // namespace rr::psx
