#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <retroraster/psx/primitives.hpp>

namespace rr::psx {

/// The console's stand-in for a Z buffer: buckets of packets, drawn from the farthest bucket to the nearest.
/// Within a bucket, the packet added last is drawn first. Once it has grown, a frame allocates nothing.
class OrderingTable {
public:
    static constexpr int max_buckets = 1 << 20;

    /// Throws Error unless `buckets` is from 1 to max_buckets.
    explicit OrderingTable(int buckets = 1024);

    [[nodiscard]] int bucket_count() const { return static_cast<int>(heads_.size()); }
    /// How many packets it holds.
    [[nodiscard]] std::size_t size() const { return size_; }

    /// Bucket 0 is nearest. A `depth` outside the table goes to the bucket at that end.
    void add(int depth, const Command auto& command) { add(depth, encode(command)); }
    void add(int depth, const Packet& packet);

    /// Empties it, and keeps its memory.
    void clear();

    /// Calls `visit(ModeBits, std::span<const std::uint32_t> words)` for each packet, in drawing order.
    template <typename Visit>
    void for_each(Visit visit) const {
        for (int bucket = bucket_count() - 1; bucket >= 0; --bucket) {
            for (std::uint32_t at = heads_[bucket]; at != end_of_bucket; at = words_[at + next_slot]) {
                const std::uint32_t mode = words_[at + mode_slot];
                visit(ModeBits{field<0, 16, std::uint16_t>(mode), field<16, 16, std::uint16_t>(mode)},
                      std::span(words_).subspan(at + header_size, words_[at + length_slot]));
            }
        }
    }

private:
    static constexpr std::uint32_t end_of_bucket = ~0U;
    /// Each packet in words_ follows a header of these.
    enum Slot : std::uint8_t { next_slot, mode_slot, length_slot, header_size };

    std::vector<std::uint32_t> heads_;
    std::vector<std::uint32_t> words_;
    std::size_t size_ = 0;
};

}  // namespace rr::psx
