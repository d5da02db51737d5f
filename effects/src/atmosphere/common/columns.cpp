#include <glm/geometric.hpp>

#include "atmosphere/common/distances.hpp"
#include "atmosphere/common/lens.hpp"

namespace rr::fx::atmos {
namespace {

Size columns_at_spacing(Size frame, int spacing) {
    return {(frame.width + spacing - 1) / spacing + 1, (frame.height + spacing - 1) / spacing + 1};
}

/// The finest that needs no more columns than 960x540 has at 8 pixels.
int column_spacing_for(Size frame, int least) {
    const std::size_t most = columns_at_spacing({960, 540}, 8).area();
    int spacing = least;
    while (spacing < 64 && columns_at_spacing(frame, spacing).area() > most) {
        spacing *= 2;
    }
    return spacing;
}

/// Of the blocks within `reach` of the corner of one.
LimitRange limits_around(const Image<LimitRange>& blocks, Point corner, int reach) {
    const Rect around = intersection({corner.x - reach, corner.y - reach, corner.x + reach, corner.y + reach},
                                     blocks.view().bounds());
    LimitRange range;
    for (int y = around.top; y < around.bottom; ++y) {
        for (int x = around.left; x < around.right; ++x) {
            range.include(blocks(x, y));
        }
    }
    return range;
}

}  // namespace

void place_columns(const View& view, const Distances& distances, Columns& columns, int least_spacing) {
    const Size frame = view.viewport().size();
    const int spacing = column_spacing_for(frame, least_spacing);
    constexpr int whole = static_cast<int>(widest_vector);
    columns.spacing = spacing;
    columns.count = columns_at_spacing(frame, spacing);
    columns.stride = (columns.count.width + whole - 1) / whole * whole;
    for (std::vector<float>* values :
         {&columns.x, &columns.y, &columns.z, &columns.farthest, &columns.nearest}) {
        values->resize(static_cast<std::size_t>(columns.stride) * columns.count.height);
    }
    const Lens lens = Lens::of(view);
    const int blocks = std::max(spacing / 8, 1);
    std::size_t at = 0;
    for (int row = 0; row < columns.count.height; ++row) {
        glm::vec3 direction{};
        LimitRange range;
        for (int column = 0; column < columns.stride; ++column, ++at) {
            if (column < columns.count.width) {
                direction = glm::normalize(lens.at(static_cast<float>(column * spacing) - 0.5F,
                                                   static_cast<float>(row * spacing) - 0.5F));
                range = limits_around(distances.blocks, {column * spacing / 8, row * spacing / 8}, blocks);
            }
            columns.x[at] = direction.x;
            columns.y[at] = direction.y;
            columns.z[at] = direction.z;
            columns.nearest[at] = range.nearest;
            columns.farthest[at] = range.farthest;
        }
    }
}

Columns columns_of(const Workers& workers, const View& view, ImageView<const float> depths) {
    Distances distances;
    measure_distances(workers, view, depths, {}, distances);
    Columns columns;
    place_columns(view, distances, columns);
    return columns;
}

}  // namespace rr::fx::atmos
