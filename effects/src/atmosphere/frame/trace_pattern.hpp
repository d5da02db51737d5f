#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <retroraster/core/geometry.hpp>

#include "atmosphere/common/batch.hpp"
#include "atmosphere/common/moment.hpp"

namespace rr::fx::atmos {

/// The `index`th of `count` places that cover a pixel evenly, from its centre. `count` is 8 or 16.
glm::vec2 place_in_pixel(std::uint32_t index, std::uint32_t count);

/// Which pixels are traced in one frame: one in each cell.
struct TracePattern {
    Size cell{2, 2};  ///< Each side is 1, 2 or 4.
    /// The pixel within the cell, for even and for odd rows of cells.
    std::array<Point, 2> offsets{};
    Reconstruction method = Reconstruction::temporal;
    std::uint32_t frame = 0;

    static TracePattern of(Reconstruction method, Size cell, std::uint32_t frame);

    /// How many times the pattern has been through all the pixels.
    [[nodiscard]] std::uint32_t rounds() const { return frame / static_cast<std::uint32_t>(cell.area()); }
};

/// What the 3x3 traces round a pixel count for. It repeats every 8 rows and every 4 columns.
struct TraceWeights {
    using Lanes = std::array<float, widest_vector>;

    struct Row {
        alignas(64) std::array<std::array<Lanes, 3>, 3> taps{};
        /// How much of their mean replaces the history.
        Lanes trust{};
        /// The rows of taps that count at all.
        int first = 0;
        int count = 3;
    };

    std::array<Row, 8> rows{};

    static TraceWeights of(const TracePattern& pattern);
};

/// Chooses the size of the cells. Where rays take many steps, as inside a cloud, it traces fewer.
class TraceBudget {
public:
    [[nodiscard]] Size cell(Quality quality) const;
    /// Notes what a frame of so many pixels took.
    void record(Quality quality, std::size_t steps, std::size_t pixels);

private:
    int halvings_ = 0;
    int easy_frames_ = 0;
};

/// The smallest cell that a quality uses.
Size finest_cell(Quality quality);

}  // namespace rr::fx::atmos
