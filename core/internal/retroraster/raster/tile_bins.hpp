#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include <retroraster/core/geometry.hpp>
#include <retroraster/core/isa.hpp>
#include <retroraster/prefetch.hpp>

namespace rr::raster {

/// Finds the primitives of a batch whose bounds touch a tile.
///
/// Each column of tiles and each row has a bit per primitive, and a tile's primitives are those set in both
/// its column and its row. That takes fixed memory however large the primitives are, keeps their order, and
/// lets threads bin separate chunks with nothing to merge.
class TileBins {
public:
    /// Primitives to a chunk: one cache line of bits.
    static constexpr int chunk_size = 512;
    /// The most tiles along either side of a target.
    static constexpr int max_tiles_across = 128;

    /// The tiles that 64 primitives touch, both ends included, by axis.
    struct alignas(64) Group {
        static constexpr int size = 64;
        std::array<std::array<std::int8_t, size>, 2> first;
        std::array<std::array<std::int8_t, size>, 2> last;
    };

    /// The sides of `tile` are powers of two.
    TileBins(Size target, Size tile, int capacity, Isa isa);

    /// The tiles that a rectangle of pixels touches, in tiles.
    [[nodiscard]] Rect tiles_under(const Rect& pixels) const {
        return {pixels.left >> shift_.x, pixels.top >> shift_.y, ((pixels.right - 1) >> shift_.x) + 1,
                ((pixels.bottom - 1) >> shift_.y) + 1};
    }

    /// Notes where primitive `index` is. `pixels` lies in the target and is not empty.
    void place(int index, const Rect& pixels) {
        const Rect tiles = tiles_under(pixels);
        Group& group = groups_[static_cast<unsigned>(index) / Group::size];
        const unsigned slot = static_cast<unsigned>(index) % Group::size;
        if (slot == 0) {
            prefetch_to_write(&group + 1, 1);
        }
        group.first[0][slot] = static_cast<std::int8_t>(tiles.left);
        group.first[1][slot] = static_cast<std::int8_t>(tiles.top);
        group.last[0][slot] = static_cast<std::int8_t>(tiles.right - 1);
        group.last[1][slot] = static_cast<std::int8_t>(tiles.bottom - 1);
    }

    /// Notes that primitive `index` is in no tile.
    void omit(int index) {
        groups_[static_cast<unsigned>(index) / Group::size]
            .last[0][static_cast<unsigned>(index) % Group::size] = -1;
    }

    /// For a kernel that places many at once: the group of primitive `index`.
    [[nodiscard]] Group& group_of(int index) { return groups_[static_cast<unsigned>(index) / Group::size]; }

    /// Starts fetching what list() will read.
    void prefetch(Point tile, int chunk) const {
        prefetch_to_read(&bits_[locate(0, tile.x, chunk)]);
        prefetch_to_read(&bits_[locate(1, tile.y, chunk)]);
    }

    [[nodiscard]] static int chunks_in(int count) { return (count + chunk_size - 1) / chunk_size; }

    /// Bins one chunk of a batch of `count` placed primitives, for the tiles in `tiles`.
    void bin(int chunk, int count, const Rect& tiles);

    /// Room for a chunk's primitives, and for list() to write a few more.
    static constexpr int list_slack = 4;
    using List = std::array<int, chunk_size + list_slack>;

    /// The primitives of one chunk that touch `tile`, in order, kept in `storage`.
    std::span<const int> list(Point tile, int chunk, List& storage) const {
        return list(tile, chunk, storage, [](std::size_t /*group*/) { return ~std::uint64_t{0}; });
    }

    /// The same, but only those with a bit in `wanted(group)`. Groups count from the batch's first.
    template <typename Wanted>
    std::span<const int> list(Point tile, int chunk, List& storage, const Wanted& wanted) const {
        int* out = storage.data();
        const ChunkBits& column = bits_[locate(0, tile.x, chunk)];
        const ChunkBits& row = bits_[locate(1, tile.y, chunk)];
        // On a large target most groups have nothing for a tile, so they are first dropped without a branch.
        struct Members {
            int first;
            std::uint64_t bits;
        };
        std::array<Members, chunk_size / Group::size> found;
        std::size_t count = 0;
        for (std::size_t group = 0; group < found.size(); ++group) {
            const std::size_t number = chunk * found.size() + group;
            const std::uint64_t bits = column.groups[group] & row.groups[group] & wanted(number);
            found[count] = {static_cast<int>(number * Group::size), bits};
            count += bits != 0 ? 1 : 0;
        }
        for (auto [first, bits] : std::span(found).first(count)) {
            int* const end = out + std::popcount(bits);
            // Writing a few entries whether they are there or not saves a branch that would mispredict, and
            // the top bit saves the one that counting the zeros of 0 would take.
            do {
                for (int i = 0; i < list_slack; ++i, bits &= bits - 1) {
                    *out++ = first + std::countr_zero(bits | (std::uint64_t{1} << 63));
                }
            } while (out < end);
            out = end;
        }
        return {storage.data(), out};
    }

private:
    struct alignas(64) ChunkBits {
        std::array<std::uint64_t, chunk_size / Group::size> groups;
    };
    using Kernel = std::uint64_t (*)(const Group& group, int axis, int line);

    /// Where the bits of one chunk are for one column (axis 0) or row (axis 1) of tiles.
    [[nodiscard]] std::size_t locate(int axis, int line, int chunk) const {
        return (static_cast<std::size_t>(axis * columns_ + line) * chunks_) + chunk;
    }

    Point shift_;  ///< Base-2 logarithms of the tile's sides.
    int columns_;
    int chunks_;
    Kernel touching_;
    std::vector<Group> groups_;
    std::vector<ChunkBits> bits_;
};

}  // namespace rr::raster
