#include "atmosphere/geometry/surface_set.hpp"

#include <algorithm>
#include <utility>

#include <retroraster/room.hpp>

#include "atmosphere/geometry/linear_material.hpp"

namespace rr::fx::atmos {
namespace {

/// A decal is tested at this share of its depth.
constexpr float decal_depth_share = 0.998F;

const TextureMap* shown_map(const Surface& surface, const TextureMap& map, bool wanted = true) {
    return wanted && map.texture && !surface.geometry.uvs.empty() ? &map : nullptr;
}

MapBundle bundle_of(const Surface& surface, const SurfacePlanes& planes) {
    const Material& material = *surface.material;
    return {
        {shown_map(surface, material.map), shown_map(surface, material.physical.normal, planes.normal_maps),
         shown_map(surface, material.physical.metallic_roughness, planes.finish),
         shown_map(surface, material.physical.occlusion, planes.occlusion)},
        surface.crop,
        uses_own_alpha(surface)};
}

bool albedo_has_company(MapBundle bundle) {
    return bundle.maps[MapBundle::albedo] != nullptr &&
           std::ranges::count(bundle.take_alike().maps, nullptr) < MapBundle::slots - 1;
}

}  // namespace

SurfaceSet::SurfaceSet(const Workers& workers)
    : scheduler_(workers.scheduler),
      kernels_(resolve_kernels_for(workers.isa)),
      rasterizer_(workers.scheduler, workers.isa) {}

void SurfaceSet::begin(const Settings& settings) {
    settings_ = settings;
    paints_.clear();
    rasterizer_.begin(settings.from.projection);
}

Paint SurfaceSet::paint_of(const Surface& surface, TextureStore& textures) const {
    const Material& material = *surface.material;
    const bool linear = !settings_.encoded;
    const auto bind = [&](const TextureMap* map, bool srgb, bool alpha_counts = false) {
        if (map == nullptr) {
            return BoundMap{};
        }
        TextureRecipe recipe = TextureRecipe::of(*map);
        recipe.crop = surface.crop.empty() ? recipe.crop : surface.crop;
        recipe.srgb = srgb;
        recipe.alpha_counts = alpha_counts;
        return BoundMap{&textures.texels_of(map->texture, recipe), uv_rows(map->transform)};
    };
    const glm::vec3 color =
        linear ? albedo_of(material, surface.color.rgb()) : to_vector(surface.color.rgb());
    Paint paint{.surface = surface,
                .color = {color, to_vector(surface.color).w},
                .emission = emission_of(material),
                .lit = material.lit && !surface.geometry.normals.empty()};
    if (surface.flip_normals) {
        paint.back = mirrors(surface.to_world) ? -1 : 1;
    }
    if (paint.emission != glm::vec3(0)) {
        paint.emissive = bind(shown_map(surface, material.emissive_map), true);
    }
    const SurfacePlanes planes = paint.lit ? settings_.planes : SurfacePlanes{};
    MapBundle bundle = bundle_of(surface, planes);
    if (!paint.lit || !is_solid(surface.blending) || !albedo_has_company(bundle)) {
        paint.map = bind(std::exchange(bundle.maps[MapBundle::albedo], nullptr), linear, bundle.alpha_counts);
    }
    while (const TextureMap* const leader = bundle.leader()) {
        paint.packs[paint.pack_count++] = {&textures.packed(bundle.take_alike()), uv_rows(leader->transform)};
    }
    return paint;
}

void SurfaceSet::add(const Surface& surface, TextureStore& textures) {
    raster::SurfaceDraw draw = settings_.from.draw_of(surface, textures);
    if (!surface.material->depth_test) {
        draw.depth_share = 0;
    } else if (surface.material->decal) {
        draw.depth_share = decal_depth_share;
    }
    paints_.push_back(paint_of(surface, textures));
    paints_.back().first_vertex = rasterizer_.add(draw);
}

std::size_t SurfaceSet::set_up() {
    const std::size_t triangles = rasterizer_.set_up();
    const std::size_t count = rasterizer_.vertices().size();
    make_room_for(vertices_, count);
    scheduler_.for_each(static_cast<int>(paints_.size()), count > 4096, [this](int index, int /*thread*/) {
        kernels_.prepare_vertices(paints_[index], vertices_.data() + paints_[index].first_vertex);
    });
    return triangles;
}

void SurfaceSet::resolve(const raster::SurfaceTarget& target, Point corner, SurfaceTile& tile) const {
    raster::Fragments pixels;
    kernels_.list_pixels(target, corner, pixels);
    resolve(pixels, corner, tile);
    tile.whole = true;
}

void SurfaceSet::resolve(const raster::Fragments& fragments, Point corner, SurfaceTile& tile) const {
    tile.set = this;
    tile.corner = corner;
    tile.whole = false;
    tile.position.count = fragments.count;
    kernels_.resolve(*this, fragments, tile);
}

}  // namespace rr::fx::atmos
