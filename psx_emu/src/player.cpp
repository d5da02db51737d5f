#include <retroraster/psx/recording.hpp>

#include <retroraster/fail.hpp>
#include <retroraster/psx/gpu.hpp>

#include "dump_packet.hpp"

namespace rr::psx {
namespace {

using Type = Recording::Type;

/// The parts of GPUSTAT that playing depends on.
struct Status {
    std::uint32_t raw = 0;

    [[nodiscard]] constexpr bool shows_480_lines() const { return bit<19>(raw) && bit<22>(raw); }
    [[nodiscard]] constexpr bool has_pixels_to_read() const { return bit<27>(raw); }
    [[nodiscard]] constexpr bool odd_field() const { return bit<31>(raw); }
};

}  // namespace

void Player::play_setup() {
    const auto ahead = std::span(recording_->words_).subspan(position_);
    if (find_packet(ahead, [](Type type) { return type == Type::trace_begin; }) < ahead.size()) {
        while (play_packet() != Type::trace_begin) {
        }
    }
}

bool Player::play_frame() {
    const std::size_t end = recording_->words_.size();
    const bool any_left = position_ < end;
    while (position_ < end && play_packet() != Type::vsync) {
    }
    return any_left;
}

void Player::play_rest() {
    while (play_frame()) {
    }
    gpu_->flush();
}

Type Player::play_packet() {
    const DumpHeader header{recording_->words_[position_]};
    const auto payload = std::span(recording_->words_).subspan(position_ + 1, header.length());
    position_ += header.packet_size();
    switch (header.type()) {
    case Type::gp0:
        restore_field();
        gpu_->write_gp0(payload);
        break;
    case Type::gp1:
        for (const std::uint32_t word : payload) {
            gpu_->write_gp1(word);
        }
        break;
    case Type::vsync:
        gpu_->vsync();
        break;
    case Type::discard_read:
        discard_reads(payload[0]);
        break;
    case Type::report_read:
        report_reads(payload[0]);
        break;
    case Type::interlace_field:
        odd_field_ = bit<0>(payload[0]);
        break;
    default:
        break;
    }
    return header.type();
}

void Player::discard_reads(std::uint32_t count) {
    // Reading past the end of a transfer changes nothing, so the cost is bounded by the size of VRAM.
    for (; count > 0 && Status{gpu_->status()}.has_pixels_to_read(); --count) {
        gpu_->read();
    }
}

void Player::report_reads(std::uint32_t count) {
    if (count > max_reported_words - reads_.size()) {
        fail("the recording reports {} words from GPUREAD, and the limit is {}",
             std::uint64_t{count} + reads_.size(), max_reported_words);
    }
    for (; count > 0; --count) {
        reads_.push_back(gpu_->read());
    }
}

/// On a console the field follows the beam, so where a recording states it, that overrules counting vsyncs.
void Player::restore_field() {
    if (odd_field_) {
        const Status status{gpu_->status()};
        if (status.shows_480_lines() && status.odd_field() != *odd_field_) {
            gpu_->vsync();
        }
    }
}

}  // namespace rr::psx
