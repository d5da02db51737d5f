#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <retroraster/psx/fine_triangle.hpp>
#include <retroraster/psx/primitives.hpp>

namespace rr::psx {

/// Names everything that is drawn after it, in Gpu::pixel_history(). Until the first, the id is 0.
struct DrawId {
    std::uint32_t id = 0;
};

/// The console's stand-in for a Z buffer: buckets of packets, drawn from the farthest bucket to the nearest.
/// Within a bucket, the packet added last is drawn first. Once it has grown, a frame allocates nothing.
class OrderingTable {
public:
    static constexpr int max_buckets = 1 << 20;

    /// Throws Error unless `buckets` is from 1 to max_buckets.
    explicit OrderingTable(int buckets = 1024);

    [[nodiscard]] int bucket_count() const { return static_cast<int>(heads_.size()); }
    /// How many packets, fine triangles and ids it holds.
    [[nodiscard]] std::size_t size() const { return size_; }

    /// Bucket 0 is nearest. A `depth` outside the table goes to the bucket at that end.
    void add(int depth, const Command auto& command) { add(depth, encode(command)); }
    void add(int depth, const Packet& packet);
    void add(int depth, const FineTriangle& triangle);
    /// Like any setting it applies to what is drawn later, so add it to a bucket AFTER what it names.
    void add(int depth, DrawId id);

    /// Adds a packet of `Length` words for the caller to fill in before the next call, which saves a copy.
    template <std::size_t Length>
        requires(Length <= Packet::capacity)
    [[nodiscard]] std::span<std::uint32_t, Length> add_blank(int depth, ModeBits mode) {
        return std::span<std::uint32_t, Length>(link(depth, value_of(mode), Length), Length);
    }

    /// Empties it, and keeps its memory.
    void clear();

    /// Calls `visit(ModeBits, std::span<const std::uint32_t> words)` for each packet, in drawing order.
    template <typename Visit>
    void for_each(Visit visit) const {
        for_each(visit, [](const auto& /*other*/) {});
    }

    /// The same, with `visit_other` called in its turn for each FineTriangle and DrawId.
    template <typename Visit, typename VisitOther>
    void for_each(Visit visit, VisitOther visit_other) const {
        for (int bucket = farthest_; bucket >= nearest_; --bucket) {
            for_each_in(bucket, visit, visit_other);
        }
    }

private:
    friend class Gpu;

    template <typename Visit, typename VisitOther>
    void for_each_in(int bucket, Visit& visit, VisitOther& visit_other) const {
        for (std::uint32_t at = heads_[bucket]; at != end_of_bucket; at = words_[at + next_slot]) {
            const std::uint32_t value = words_[at + value_slot];
            const std::uint32_t length = words_[at + length_slot];
            if (length <= Packet::capacity) {
                visit(ModeBits{field<0, 16, std::uint16_t>(value), field<16, 16, std::uint16_t>(value)},
                      std::span(words_).subspan(at + header_size, length));
            } else if (length == fine_triangle_tag) {
                visit_other(fine_triangles_[value]);
            } else {
                visit_other(DrawId{value});
            }
        }
    }

    /// How many buckets fetch() takes at once.
    static constexpr int fetch_width = 16;
    /// Brings the entries of the buckets from `first` on into the cache, and returns whether there are any.
    [[nodiscard]] bool fetch(int first) const;

    static constexpr std::uint32_t end_of_bucket = ~0U;
    /// Each entry in words_ starts with these. The value is a packet's mode, a fine triangle's index or an
    /// id.
    enum Slot : std::uint8_t { next_slot, value_slot, length_slot, header_size };
    /// What entries other than packets have for a length.
    static constexpr std::uint32_t fine_triangle_tag = Packet::capacity + 1;
    static constexpr std::uint32_t draw_id_tag = Packet::capacity + 2;

    static constexpr std::uint32_t value_of(ModeBits mode) {
        return place<0, 16>(mode.mask) | place<16, 16>(mode.value);
    }

    /// Starts an entry, and returns where its words go. There is room for a packet of any length.
    std::uint32_t* link(int depth, std::uint32_t value, std::uint32_t length) {
        if (used_ + header_size + Packet::capacity > words_.size()) [[unlikely]] {
            grow();
        }
        const int bucket = std::clamp(depth, 0, bucket_count() - 1);
        nearest_ = std::min(nearest_, bucket);
        farthest_ = std::max(farthest_, bucket);
        std::uint32_t* const entry = &words_[used_];
        entry[next_slot] = std::exchange(heads_[bucket], static_cast<std::uint32_t>(used_));
        entry[value_slot] = value;
        entry[length_slot] = length;
        used_ += header_size + (length <= Packet::capacity ? length : 0);
        ++size_;
        return entry + header_size;
    }
    void grow();

    std::vector<std::uint32_t> heads_;
    /// The buckets outside these are empty.
    int nearest_ = max_buckets;
    int farthest_ = -1;
    std::vector<std::uint32_t> words_;  ///< It never shrinks, and only the first `used_` count.
    std::size_t used_ = 0;
    std::vector<FineTriangle> fine_triangles_;
    std::size_t size_ = 0;
};

}  // namespace rr::psx
