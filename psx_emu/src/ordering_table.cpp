#include <retroraster/psx/ordering_table.hpp>

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include <retroraster/fail.hpp>
#include <retroraster/prefetch.hpp>

namespace rr::psx {

OrderingTable::OrderingTable(int buckets) {
    if (buckets < 1 || buckets > max_buckets) {
        fail("an ordering table cannot have {} buckets; use 1 to {}", buckets, max_buckets);
    }
    heads_.assign(buckets, end_of_bucket);
}

inline void OrderingTable::link(int depth, std::uint32_t value, std::uint32_t length,
                                std::span<const std::uint32_t> words) {
    const std::size_t at = used_;
    if (at >= end_of_bucket) {
        fail("the ordering table holds {} packets and is full; clear() it every frame", size_);
    }
    std::uint32_t& head = heads_[std::clamp(depth, 0, bucket_count() - 1)];
    if (at + header_size + Packet::capacity > words_.size()) [[unlikely]] {
        words_.resize(2 * at + header_size + Packet::capacity);
    }
    used_ += header_size + words.size();
    words_[at + next_slot] = head;
    words_[at + value_slot] = value;
    words_[at + length_slot] = length;
    if (!words.empty()) {
        // A packet has room for this many, and a copy of fixed length is faster.
        std::memcpy(&words_[at + header_size], words.data(), Packet::capacity * sizeof(std::uint32_t));
    }
    head = static_cast<std::uint32_t>(at);
    ++size_;
}

void OrderingTable::add(int depth, const Packet& packet) {
    link(depth, place<0, 16>(packet.mode().mask) | place<16, 16>(packet.mode().value),
         static_cast<std::uint32_t>(packet.words().size()), packet.words());
}

void OrderingTable::add(int depth, const FineTriangle& triangle) {
    fine_triangles_.push_back(triangle);
    link(depth, static_cast<std::uint32_t>(fine_triangles_.size() - 1), fine_triangle_tag, {});
}

void OrderingTable::add(int depth, DrawId id) {
    link(depth, id.id, draw_id_tag, {});
}

// A bucket's entries lie all over memory, and each names the next. Following several buckets in turns lets
// their cache misses overlap.
bool OrderingTable::fetch(int first) const {
    std::array<std::uint32_t, fetch_width> cursors{};
    std::size_t count = 0;
    for (int bucket = first; bucket < std::min(first + fetch_width, bucket_count()); ++bucket) {
        cursors[count] = heads_[bucket];
        count += heads_[bucket] != end_of_bucket ? 1 : 0;
    }
    const bool any = count > 0;
    // Past this, the first would have left the cache again.
    constexpr int most_turns = 256;
    for (int turn = 0; turn < most_turns && count > 1; ++turn) {
        for (const std::uint32_t at : std::span(cursors).first(std::exchange(count, 0))) {
            prefetch_to_read(&words_[at + Packet::capacity]);
            cursors[count] = words_[at + next_slot];
            count += cursors[count] != end_of_bucket ? 1 : 0;
        }
    }
    return any;
}

void OrderingTable::clear() {
    if (size_ > 0) {
        std::ranges::fill(heads_, end_of_bucket);
    }
    used_ = 0;
    fine_triangles_.clear();
    size_ = 0;
}

}  // namespace rr::psx
