#include "kit/gx/gx_painter.hpp"

#include <algorithm>
#include <utility>

#include "kit/gx/gx_view.hpp"
#include "kit/render/surface_rules.hpp"

namespace rr {
namespace {

/// A decal is drawn at this share of its distance, where it covers the same pixels.
constexpr float gx_decal_share = 0.998F;

template <typename To, typename From>
gx::Attribute<To> attribute_of(std::span<const From> values) {
    static_assert(sizeof(To) == sizeof(From));
    return {values.empty() ? nullptr : values.data(), sizeof(From), values.size()};
}

gx::BlendMode gx_blend(Blending blending) {
    switch (blending) {
    case Blending::alpha:
    case Blending::shadow:
        return {.op = gx::BlendOp::blend};
    case Blending::add:
        return {.op = gx::BlendOp::blend, .destination = gx::BlendFactor::one};
    case Blending::subtract:
        return {.op = gx::BlendOp::subtract};
    default:
        return {};
    }
}

/// The GameCube's front faces run clockwise.
gx::Cull gx_cull(Winding culled) {
    if (culled == Winding::none) {
        return gx::Cull::none;
    }
    return culled == Winding::clockwise ? gx::Cull::front : gx::Cull::back;
}

}  // namespace

gx::Vertices gx_vertices(const Geometry& geometry) {
    return {.positions = attribute_of<gx::Vec3>(geometry.positions),
            .normals = attribute_of<gx::Vec3>(geometry.normals),
            .colors = {attribute_of<Rgba8>(geometry.colors)},
            .texcoords = {attribute_of<gx::Vec2>(geometry.uvs)}};
}

GxPainter::GxPainter(gx::Context& context, GxTextures& textures, const Pass& pass, FrameStats& stats)
    : context_(context), textures_(textures), pass_(pass), stats_(stats) {
    set_gx_view(context, pass.view);
    if (pass.fog) {
        fog_ = gx::Fog::between(gx::FogCurve::linear, pass.fog->start, pass.fog->end, {},
                                context.state().projection);
    }
}

void GxPainter::draw_shaded(const Surface& surface, GxShading& shading) {
    const gx::ScopedState restore(context_);
    paint(surface, &shading);
    last_ = nullptr;
    frozen_ = nullptr;
}

void GxPainter::paint(const Surface& surface, GxShading* shading) {
    const bool frozen = surface.single_coat != nullptr && lay_down_plane(*surface.single_coat);
    frozen_ = frozen ? surface.single_coat : nullptr;
    const bool untinted =
        shading == nullptr && surface.lights.empty() &&
        std::ranges::all_of(surface.geometry.colors, [](Rgba8 color) { return color == white; });
    if (std::exchange(untinted_, untinted) != untinted || last_ == nullptr || !look_alike(*last_, surface)) {
        // A channel's light stops at 1, so to reach 2 it is halved here and doubled in the TEV.
        const bool doubled = !surface.lights.empty() || surface.material->brightness > 1;
        set_lighting(surface, doubled ? 0.5F : 1);
        set_shading(surface, doubled);
        set_pixel_engine(surface);
        set_fog(surface);
    }
    last_ = &surface;

    const glm::mat4 matrix = to_eye(surface.to_world, surface.material->decal);
    load_gx_positions(context_, matrix);
    const Geometry& geometry = surface.geometry;
    if (!surface.lights.empty() || shading != nullptr) {
        load_gx_normals(context_, normal_matrix(matrix) * (surface.flip_normals ? -1.0F : 1.0F));
    }
    context_.set(gx::RasterMode{.cull = gx_cull(surface.culled), .freeze_depth = frozen});
    context_.set_draw_id(surface.id);
    if (shading != nullptr) {
        shading->adjust(context_, surface);
    }
    context_.draw(gx::Primitive::triangles, gx_vertices(geometry), geometry.indices);
    stats_.primitives += geometry.indices.size() / 3;
}

bool GxPainter::look_alike(const Surface& a, const Surface& b) {
    return a.material == b.material && a.color == b.color && a.blending == b.blending &&
           a.ambient == b.ambient && a.lights.data() == b.lights.data() &&
           a.lights.size() == b.lights.size() && a.geometry.uvs.empty() == b.geometry.uvs.empty() &&
           a.geometry.colors.empty() == b.geometry.colors.empty() && a.crop == b.crop &&
           a.single_coat == b.single_coat;
}

glm::mat4 GxPainter::to_eye(const glm::mat4& to_world, bool decal) const {
    glm::mat4 matrix = pass_.view.to_eye(to_world);
    if (decal) {
        const float sideways = pass_.view.orthographic() ? 1 : gx_decal_share;
        for (int column = 0; column < 4; ++column) {
            matrix[column] *= glm::vec4(sideways, sideways, gx_decal_share, 1);
        }
    }
    return matrix;
}

gx::Light GxPainter::light_of(const Light& light, glm::vec3 factor) const {
    // The colour has only 8 bits, so it is made as bright as can be, and the falloff takes its strength.
    const glm::vec3 color = to_vector(light.color) * factor;
    const float peak = std::max({color.x, color.y, color.z, 1e-9F});
    const float strength = peak * light.intensity;
    const glm::mat3 turning(pass_.view.to_eye());
    const glm::vec3 backwards = turning * -light.direction;
    gx::Light result = gx::Light::directional(to_gx(backwards), Rgba8::from_rgb(to_rgb8(color / peak), 0));
    const SpotRamp ramp = spot_ramp(light);
    result.angle_falloff = {ramp.offset * strength, ramp.slope * strength, 0};
    if (light.kind != Light::Kind::directional) {
        result.position = to_gx(turning * (light.position - pass_.view.eye()));
        result.direction = to_gx(backwards);
        result.distance_falloff = {1, 0, 1 / light.half_distance / light.half_distance};
    }
    return result;
}

/// The vertex colour is the channel's material, and the surface's own colour goes into the light.
void GxPainter::set_lighting(const Surface& surface, float headroom) {
    const glm::vec3 factor = light_factor(surface) * headroom;
    for (int index = 0; index < std::ssize(surface.lights); ++index) {
        context_.set_light(index, light_of(surface.lights[index], factor));
    }
    const auto lights = static_cast<std::uint8_t>((1U << surface.lights.size()) - 1);
    // The transform unit rounds down twice, which one more level of ambient light makes up for.
    const glm::vec3 ambient = surface.ambient * factor + (lights != 0 ? 1.0F / 255 : 0);
    gx::Channel channel{.ambient = Rgba8::from_rgb(to_rgb8(ambient), surface.color.a)};
    channel.color = {.lit = lights != 0 || channel.ambient.rgb() != white.rgb(), .lights = lights};
    channel.alpha = {.lit = surface.color.a != 255};
    // Where nothing varies, the colour goes through as it is.
    const bool colored = !surface.geometry.colors.empty();
    if (lights == 0 && !colored) {
        channel.color = {.material = gx::LightSource::constant};
        channel.material = channel.ambient;
    }
    if (!colored || !uses_own_alpha(surface)) {
        channel.alpha = {.material = gx::LightSource::constant};
        channel.material.a = surface.color.a;
    }
    context_.set_channel(0, channel);
}

void GxPainter::set_shading(const Surface& surface, bool doubled) {
    std::array<gx::TevStage, 2> stages{};
    if (is_textured(surface)) {
        const gx::TextureUnit unit = textures_.unit_for(surface, stats_);
        context_.set_texture(0, unit.texture, unit.sampler);
        const UvRows rows = uv_rows(surface.material->map.transform);
        context_.load_texture_matrix(
            {{{rows.u.x, rows.u.y, 0, rows.u.z}, {rows.v.x, rows.v.y, 0, rows.v.z}, {0, 0, 1, 0}}},
            gx::texture_slot(0));
        context_.set_texgens({{.matrix = gx::texture_slot(0)}});
        // White leaves a texel as it is, and most sprites are white.
        const gx::Channel& channel = context_.state().channels[0];
        const bool stays_white =
            untinted_ && !channel.color.lit && !channel.alpha.lit && channel.material == white;
        stages[0] = stays_white && !doubled ? gx::TevStage::replace() : gx::TevStage::modulate();
        if (!uses_own_alpha(surface)) {
            stages[0].alpha = {.d = gx::AlphaInput::raster};
        }
    } else {
        context_.set_texgens({});
    }
    stages[0].color.scale = doubled ? gx::TevScale::two : gx::TevScale::one;
    if (surface.blending == Blending::shadow) {
        stages[0].color = {};
    }
    // Subtraction has no blend factors, so a second stage multiplies by alpha.
    stages[1] = {.color = {.b = gx::ColorInput::previous, .c = gx::ColorInput::previous_alpha},
                 .alpha = {.d = gx::AlphaInput::previous}};
    context_.set_tev(std::span(stages).first(surface.blending == Blending::subtract ? 2 : 1));
}

void GxPainter::set_pixel_engine(const Surface& surface) {
    const Material& material = *surface.material;
    gx::AlphaTest test;
    if (surface.blending == Blending::cutout) {
        test = {gx::Compare::greater_equal, material.cutoff};
    } else if (material.blending == Blending::cutout) {
        test = {gx::Compare::greater_equal,
                static_cast<std::uint8_t>(material.cutoff * surface.color.a / 255)};
    } else if (surface.blending != Blending::opaque && is_textured(surface)) {
        test = {gx::Compare::greater, 0};
    }
    context_.set(test);
    context_.set(gx_blend(surface.blending));
    // A single coat has one depth at each pixel, so after its first triangle there, the rest fail.
    const bool once = surface.single_coat != nullptr;
    context_.set(gx::ZMode{.test = material.depth_test,
                           .compare = once ? gx::Compare::less : gx::Compare::less_equal,
                           .write = once || surface.writes_depth()});
}

void GxPainter::set_fog(const Surface& surface) {
    const std::optional<Fog> fog = fog_of(pass_, surface);
    fog_.color = fog.value_or(Fog{}).color;
    context_.set(fog ? fog_ : gx::Fog{});
}

/// Draws a culled triangle in the plane, whose depth later triangles can take. The plane must come into the
/// viewport, and the triangle goes in the corner where it is nearest.
bool GxPainter::lay_down_plane(const Plane& plane) {
    if (frozen_ != nullptr && frozen_->point == plane.point && frozen_->normal == plane.normal) {
        return true;
    }
    const View& view = pass_.view;
    const Rect area = intersection(view.viewport(), Rect::at({}, context_.efb_size()));
    const bool right = glm::dot(plane.normal, view.right()) < 0;
    const bool low = glm::dot(plane.normal, view.up()) > 0;
    const glm::vec2 corner{right ? area.right : area.left, low ? area.bottom : area.top};
    glm::vec2 legs{right ? -area.width() : area.width(), low ? -area.height() : area.height()};
    for (; std::abs(legs.x) >= 2 && std::abs(legs.y) >= 2; legs /= 2) {
        std::array<gx::Vec3, 3> points;
        const std::array pixels{corner, corner + glm::vec2(legs.x, 0), corner + glm::vec2(0, legs.y)};
        bool all_meet = true;
        for (std::size_t i = 0; i < points.size(); ++i) {
            const Ray ray = view.ray_through(pixels[i]);
            const float distance =
                glm::dot(plane.point - ray.origin, plane.normal) / glm::dot(ray.direction, plane.normal);
            const glm::vec3 point = ray.origin - view.eye() + ray.direction * distance;
            const float depth = glm::dot(point, view.forward());
            all_meet = all_meet && depth > view.near_depth() && depth < view.far_depth();
            points[i] = to_gx(point);
        }
        if (all_meet) {
            load_gx_positions(context_, to_eye(Transform{.position = view.eye()}.matrix(), true));
            context_.set(gx::RasterMode{.cull = gx::Cull::all});
            context_.set_channel(0, {});
            context_.set_tev({gx::TevStage{}});
            context_.draw(gx::Primitive::triangles, {.positions = points});
            last_ = nullptr;
            return true;
        }
    }
    return false;
}

}  // namespace rr
