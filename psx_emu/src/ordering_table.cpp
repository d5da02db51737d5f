#include <retroraster/psx/ordering_table.hpp>

#include <algorithm>

#include <retroraster/fail.hpp>

namespace rr::psx {

OrderingTable::OrderingTable(int buckets) {
    if (buckets < 1 || buckets > max_buckets) {
        fail("an ordering table cannot have {} buckets; use 1 to {}", buckets, max_buckets);
    }
    heads_.assign(buckets, end_of_bucket);
}

inline void OrderingTable::link(int depth, std::uint32_t value, std::uint32_t length,
                                std::span<const std::uint32_t> words) {
    const std::size_t at = words_.size();
    if (at >= end_of_bucket) {
        fail("the ordering table holds {} packets and is full; clear() it every frame", size_);
    }
    std::uint32_t& head = heads_[std::clamp(depth, 0, bucket_count() - 1)];
    words_.resize(at + header_size + words.size());
    words_[at + next_slot] = head;
    words_[at + value_slot] = value;
    words_[at + length_slot] = length;
    std::ranges::copy(words, words_.data() + at + header_size);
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

void OrderingTable::clear() {
    std::ranges::fill(heads_, end_of_bucket);
    words_.clear();
    fine_triangles_.clear();
    size_ = 0;
}

}  // namespace rr::psx
