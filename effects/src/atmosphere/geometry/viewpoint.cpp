#include "atmosphere/geometry/viewpoint.hpp"

#include "kit/render/surface_rules.hpp"

namespace rr::fx::atmos {
namespace {

raster::CutOut cut_out_of(const Surface& surface, TextureStore& textures) {
    const Material& material = *surface.material;
    if (material.blending != Blending::cutout) {
        return {};
    }
    // A tint fades a cut-out without moving its edge.
    raster::CutOut cut{
        .cutoff = static_cast<float>(material.cutoff) / std::max(static_cast<float>(material.color.a), 0.5F),
        .colors = surface.geometry.colors.empty() ? nullptr : surface.geometry.colors.data()};
    if (is_textured(surface)) {
        TextureRecipe recipe = TextureRecipe::of(material.map);
        recipe.crop = crop_of(surface);
        const UvRows rows = uv_rows(material.map.transform);
        cut.mask = &textures.mask_of(material.map.texture, recipe);
        cut.uvs = reinterpret_cast<const float*>(surface.geometry.uvs.data());
        cut.uv_rows = {{{rows.u.x, rows.u.y, rows.u.z}, {rows.v.x, rows.v.y, rows.v.z}}};
    }
    return cut;
}

}  // namespace

Viewpoint Viewpoint::of(const View& view, glm::vec2 shift) {
    const Size size = view.viewport().size();
    const glm::vec2 center = glm::vec2(size.width, size.height) / 2.0F + shift;
    return {view.eye(),
            {view.right(), -view.up(), view.forward()},
            {.size = size,
             .center = {center.x, center.y},
             .focal = {view.focal_length().x, view.focal_length().y},
             .orthographic = view.orthographic(),
             .near_depth = view.near_depth(),
             .far_depth = view.far_depth()}};
}

raster::SurfaceDraw Viewpoint::draw_of(const Surface& surface, TextureStore& textures) const {
    static_assert(sizeof(glm::vec3) == 3 * sizeof(float) && sizeof(glm::vec2) == 2 * sizeof(float));
    const Geometry& geometry = surface.geometry;
    raster::SurfaceDraw draw{.positions = {reinterpret_cast<const float*>(geometry.positions.data()),
                                           3 * geometry.positions.size()},
                             .indices = geometry.indices,
                             .cut_out = cut_out_of(surface, textures)};
    const glm::mat4& to_world = surface.to_world;
    const glm::dvec3 offset = glm::dvec3(to_world[3]) - origin;
    for (int row = 0; row < 3; ++row) {
        const auto along = [&](int column) { return glm::dot(axes[row], glm::vec3(to_world[column])); };
        draw.to_eye[row] = {along(0), along(1), along(2),
                            static_cast<float>(glm::dot(glm::dvec3(axes[row]), offset))};
    }
    if (surface.culled != Winding::none) {
        draw.cull =
            surface.culled == Winding::clockwise ? raster::Cull::clockwise : raster::Cull::anticlockwise;
    }
    return draw;
}

}  // namespace rr::fx::atmos
