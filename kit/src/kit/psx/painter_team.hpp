#pragma once

#include <deque>
#include <vector>

#include <retroraster/raster/scheduler.hpp>

#include "kit/psx/psx_painter.hpp"

namespace rr {

/// Shares a pass among threads. Each takes a run of its surfaces into an ordering table of its own, and the
/// GPU draws those as one, so the picture is the same however many there are.
class PainterTeam {
public:
    explicit PainterTeam(const Execution& execution);

    /// For the caller's own packets.
    [[nodiscard]] psx::OrderingTable& raw_table() { return raw_table_; }

    /// Fills the tables, and returns how many primitives they hold.
    std::size_t paint(const PsxPass& pass, std::span<const PsxTexture* const> textures);
    /// Draws and empties them.
    void draw(psx::Gpu& gpu, bool with_raw_table);

private:
    /// On cache lines of its own.
    struct alignas(64) Member {
        explicit Member(Isa isa) : painter(isa) {}

        PsxPainter painter;
        psx::OrderingTable table{BucketScale::bucket_count};
        std::size_t first_surface = 0;
        std::size_t surface_count = 0;
        std::size_t primitives = 0;
    };

    raster::Scheduler scheduler_;
    std::deque<Member> members_;
    psx::OrderingTable raw_table_{BucketScale::bucket_count};
    std::vector<const psx::OrderingTable*> tables_;  ///< The members', and then the raw one.
};

}  // namespace rr
