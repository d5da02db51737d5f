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

void OrderingTable::grow() {
    if (used_ >= end_of_bucket / 2) {
        fail("the ordering table holds {} packets and is full; clear() it every frame", size_);
    }
    words_.resize(2 * used_ + header_size + Packet::capacity);
}

void OrderingTable::add(int depth, const Packet& packet) {
    // A packet has room for this many, and a copy of fixed length is faster.
    std::memcpy(link(depth, value_of(packet.mode()), static_cast<std::uint32_t>(packet.words().size())),
                packet.words().data(), Packet::capacity * sizeof(std::uint32_t));
}

void OrderingTable::add(int depth, const FineTriangle& triangle) {
    fine_triangles_.push_back(triangle);
    link(depth, static_cast<std::uint32_t>(fine_triangles_.size() - 1), fine_triangle_tag);
}

void OrderingTable::add(int depth, DrawId id) {
    link(depth, id.id, draw_id_tag);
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
        std::fill(heads_.begin() + nearest_, heads_.begin() + farthest_ + 1, end_of_bucket);
    }
    nearest_ = max_buckets;
    farthest_ = -1;
    used_ = 0;
    fine_triangles_.clear();
    size_ = 0;
}

}  // namespace rr::psx
