#include "atmosphere/geometry/layering.hpp"

#include <algorithm>

namespace rr::fx::atmos {
namespace {

Rect area_of_tile(const LightTile& tile) {
    return Rect::at({tile.left, tile.top}, {LightTile::width, LightTile::height});
}

/// Calls `take(fragments)`.
template <typename Take>
class FragmentTaker final : public raster::FragmentSink {
public:
    explicit FragmentTaker(const Take& action) : action_(action) {}
    void take(raster::Fragments& fragments) override { action_(fragments); }

private:
    const Take& action_;
};

template <typename Take>
void gather_fragments(const SurfaceSet& set, const Rect& area, const raster::SurfaceTarget* behind,
                      const Take& take) {
    FragmentTaker<Take> taker(take);
    set.rasterizer().gather(area, behind, taker);
}

}  // namespace

bool Scenery::covers(std::int32_t surface, Point pixel) const {
    const std::int32_t id = target.ids()(pixel.x, pixel.y);
    return id != raster::no_triangle && solids.rasterizer().sources()[id].draw >= hidden_from[surface];
}

void Layering::shade(LightTile& tile) const {
    SurfaceTile pixels;
    scenery_.solids.resolve(scenery_.target, {tile.left, tile.top}, pixels);
    tile.has_movers = scenery_.any_mover;
    if (tile.has_movers) {
        const std::uint8_t* const movers = scenery_.movers.data() - no_surface;
        std::transform(pixels.surface.begin(), pixels.surface.begin() + batch_capacity, tile.movers.begin(),
                       [movers](std::int32_t surface) { return movers[surface]; });
    }
    lighting_->shade(pixels, tile.light);
}

void Layering::light_and_blend(SurfaceTile& fragments, LightTile& tile) const {
    if (lighting_ == nullptr) {
        kernels_.blend(settings_, fragments, fragments.emission, tile);
        return;
    }
    Colors light;
    lighting_->shade(fragments, light);
    kernels_.blend(settings_, fragments, light, tile);
}

void Layering::draw(LightTile& tile) const {
    const Point corner{tile.left, tile.top};
    gather_fragments(scenery_.blended, area_of_tile(tile), behind(), [&](raster::Fragments& fragments) {
        for (std::size_t i = 0; i < fragments.count && scenery_.any_backdrop; ++i) {
            const Point offset{fragments.places[i] % LightTile::width,
                               fragments.places[i] / LightTile::width};
            if (scenery_.covers(scenery_.blended.rasterizer().sources()[fragments.ids[i]].draw,
                                corner + offset)) {
                fragments.ids[i] = raster::no_triangle;
            }
        }
        SurfaceTile resolved;
        scenery_.blended.resolve(fragments, corner, resolved);
        light_and_blend(resolved, tile);
    });
}

void Layering::draw_over(ImageView<Rgba8> picture, const Rect& area, raster::Scheduler& scheduler) const {
    const int first_row = area.top / LightTile::height;
    scheduler.for_each(
        (area.bottom - 1) / LightTile::height + 1 - first_row, true, [&](int row, int /*thread*/) {
            LightTile tile;
            tile.top = (first_row + row) * LightTile::height;
            for (tile.left = area.left / LightTile::width * LightTile::width; tile.left < area.right;
                 tile.left += LightTile::width) {
                const Rect shared = intersection(area_of_tile(tile), area);
                const bool solid = lighting_ != nullptr && scenery_.solids.rasterizer().may_touch(shared);
                if (!solid && !scenery_.blended.rasterizer().may_touch(shared)) {
                    continue;
                }
                const ImageView<Rgba8> pixels = picture.crop(shared.moved(Point{} - area.origin()));
                const Point offset = shared.origin() - area_of_tile(tile).origin();
                kernels_.load_levels(pixels, offset, tile.light);
                if (solid) {
                    SurfaceTile resolved;
                    scenery_.solids.resolve(scenery_.target, {tile.left, tile.top}, resolved);
                    light_and_blend(resolved, tile);
                }
                draw(tile);
                kernels_.store_levels(tile.light, offset, pixels);
            }
        });
}

void Layering::note(Point pixel, Rgba8 before, Rgba8 after, std::vector<PixelEvent>& events) const {
    const auto ids_at = [&](const SurfaceSet& set, const raster::SurfaceTarget* target) {
        std::vector<std::int32_t> ids;
        gather_fragments(set, Rect::at(pixel, {1, 1}), target, [&](const raster::Fragments& fragments) {
            ids.insert(ids.end(), fragments.ids.begin(),
                       fragments.ids.begin() + static_cast<std::ptrdiff_t>(fragments.count));
        });
        return ids;
    };
    const auto add = [&](const SurfaceSet& set, std::int32_t id, bool shows) {
        const Surface& surface = set.paints()[set.rasterizer().sources()[id].draw].surface;
        events.push_back(
            {surface.id, shows ? PixelFate::written : PixelFate::depth_test, before, shows ? after : before});
    };
    if (lighting_ != nullptr) {
        for (const std::int32_t id : ids_at(scenery_.solids, nullptr)) {
            add(scenery_.solids, id, id == scenery_.target.ids()(pixel.x, pixel.y));
        }
    }
    const std::vector<std::int32_t> passing = ids_at(scenery_.blended, behind());
    for (const std::int32_t id : ids_at(scenery_.blended, nullptr)) {
        const bool covered =
            scenery_.any_backdrop && scenery_.covers(scenery_.blended.rasterizer().sources()[id].draw, pixel);
        add(scenery_.blended, id, std::ranges::binary_search(passing, id) && !covered);
    }
}

}  // namespace rr::fx::atmos
