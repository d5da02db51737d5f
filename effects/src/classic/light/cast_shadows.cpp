#include <retroraster/classic/cast_shadows.hpp>

#include <algorithm>
#include <numbers>
#include <utility>

#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <retroraster/checks.hpp>
#include <retroraster/fail.hpp>
#include <retroraster/kit/math.hpp>
#include <retroraster/kit/surface.hpp>

#include "classic/light/glow.hpp"
#include "classic/light/receivers.hpp"
#include "classic/light/volume_mark.hpp"

namespace rr::fx {
namespace {

/// The map is wider than the actor's ball, since filtering widens the outline.
constexpr float shadow_map_margin = 1.04F;
/// In the light's space. What is nearer the light than this shades the actor, rather than the reverse.
constexpr float shadow_start = 0.5F;
/// A third of full: a bilinear map cut here has diagonal edges in place of steps.
constexpr std::uint8_t shadow_threshold = 85;

void check_caster(const ShadowCaster& caster) {
    if (caster.scene == nullptr) {
        fail("ShadowCaster::scene is null; point it at a scene that holds the actor");
    }
    require_finite("ShadowCaster::center", caster.center);
    require_within("ShadowCaster::radius", caster.radius, 1e-3, 1e6);
    require_finite("ShadowCaster::light.position", caster.light.position);
    require_finite("ShadowCaster::light.direction", caster.light.direction);
    require_finite("ShadowCaster::height", caster.height);
}

glm::vec3 shadow_ray(const ShadowCaster& caster, const CastShadowsDescription& description) {
    const Light& light = caster.light;
    const glm::vec3 down{0, -1, 0};
    const glm::vec3 ray =
        light.kind == Light::Kind::directional ? light.direction : caster.center - light.position;
    const glm::vec3 level{ray.x, 0, ray.z};
    if (caster.climbing || !(glm::length(level) > 0)) {
        return down;
    }
    const float elevation = std::max(math::atan2(-ray.y, glm::length(level)), description.least_elevation);
    const float grounded = std::clamp(1 - caster.height / description.overhead_height, 0.0F, 1.0F);
    const float slant = (std::numbers::pi_v<float> / 2 - elevation) * grounded;
    return glm::normalize(level) * math::sin(slant) + down * math::cos(slant);
}

/// Puts a scene's solid triangles into destination alpha, and nowhere else.
class SilhouetteShading final : public GxShading {
public:
    void adjust(gx::Context& context, const Surface& surface) override {
        const bool casts = is_solid(surface.material->blending) &&
                           (is_solid(surface.blending) || surface.blending == Blending::alpha);
        if (!casts) {
            context.set(gx::Cull::all);
        }
        if (surface.material->blending != Blending::cutout) {
            context.set_texgens({});
            context.set_tev({{.color = {}, .alpha = {}}});
            context.set(gx::AlphaTest{});
        }
        // The map is square in the world even if the frame's pixels are not.
        gx::Projection projection = context.state().projection;
        projection.scale.x = projection.scale.y;
        context.set(projection);
        context.set_color_control(0, {});
        context.set(gx::Fog{});
        context.set(gx::BlendMode{});
        context.set(gx::ZMode{.test = false});
        context.set(gx::WriteMode{.color = false, .constant_alpha = 255});
    }
};

/// Shows a scene from another camera for as long as it lasts.
class BorrowedScene {
public:
    BorrowedScene(Scene& scene, const Camera& camera, const Rect& viewport)
        : scene_(scene),
          camera_(std::exchange(scene.camera, camera)),
          viewport_(std::exchange(scene.viewport, viewport)) {}
    BorrowedScene(const BorrowedScene&) = delete;
    BorrowedScene& operator=(const BorrowedScene&) = delete;
    ~BorrowedScene() {
        scene_.camera = camera_;
        scene_.viewport = viewport_;
    }

private:
    Scene& scene_;
    Camera camera_;
    std::optional<Rect> viewport_;
};

void draw_receivers(const Brush& brush, std::span<const glm::vec3> receivers, const gx::Texture& map) {
    brush->load_texture_matrix({{{0.5F, 0, 0, 0.5F}, {0, -0.5F, 0, 0.5F}, {0, 0, 0, 1}}},
                               gx::texture_slot(0));
    brush->set_texgens({{.source = gx::TexGenSource::position, .matrix = gx::texture_slot(0)}});
    brush->set_texture(0, map);
    brush->set_tev({{.color = {}, .alpha = {.d = gx::AlphaInput::texture}, .texture = 0}});
    brush->set(gx::AlphaTest{gx::Compare::greater, shadow_threshold});
    brush->set(gx::Cull::front);
    brush->set(gx::ZMode{.write = false});
    brush->set(blend_by_mark);
    brush->draw(gx::Primitive::triangles, gx_vertices({.positions = receivers}));
}

}  // namespace

CastShadows::CastShadows(const CastShadowsDescription& description) {
    set(description);
}

void CastShadows::set(const CastShadowsDescription& description) {
    require_within("CastShadowsDescription::darkness", description.darkness, 0, 0.5);
    require_within("CastShadowsDescription::resolution", description.resolution, 16, 1024);
    require_not_negative("CastShadowsDescription::reach", description.reach);
    require_within("CastShadowsDescription::least_elevation", description.least_elevation, 0,
                   std::numbers::pi_v<float> / 2);
    require_positive("CastShadowsDescription::overhead_height", description.overhead_height);
    require_within("CastShadowsDescription::least_facing", description.least_facing, 0, 1);
    require_not_negative("CastShadowsDescription::lift", description.lift);
    require_within("CastShadowsDescription::max_receivers", description.max_receivers, 0, 65536);
    description_ = description;
}

void CastShadows::pick_receivers(std::span<const CollisionTriangle> ground, Shadow& shadow) {
    const float unit = *shadow.camera.orthographic_height / 2;
    const glm::mat3 to_light = glm::transpose(glm::mat3(shadow.to_world) / unit) / unit;
    const glm::vec3 center = shadow.camera.target;
    const Bounds box{{-1, -1, -1 - description_.reach / unit}, {1, 1, shadow_start}};
    const auto in_light = [&](const CollisionTriangle& triangle) {
        return CollisionTriangle{to_light * (triangle[0] - center), to_light * (triangle[1] - center),
                                 to_light * (triangle[2] - center)};
    };

    candidates_.clear();
    for (std::size_t index = 0; index < ground.size(); ++index) {
        const auto [a, b, c] = in_light(ground[index]);
        if (std::min({a.x, b.x, c.x}) > 1 || std::max({a.x, b.x, c.x}) < -1 ||
            std::min({a.y, b.y, c.y}) > 1 || std::max({a.y, b.y, c.y}) < -1) {
            continue;
        }
        // A triangle that is not finite fails this too.
        const glm::vec3 normal = glm::cross(b - a, c - a);
        if (!(normal.z > description_.least_facing * glm::length(normal))) {
            continue;
        }
        const Receiver receiver({a, b, c}, box);
        float distance = Bounds::infinity;
        for (const glm::vec3 corner : receiver.corners()) {
            distance = std::min(distance, glm::length(corner));
        }
        if (distance < Bounds::infinity) {
            candidates_.push_back({distance, index});
        }
    }
    if (std::ssize(candidates_) > description_.max_receivers) {
        std::ranges::sort(candidates_);
        candidates_.resize(description_.max_receivers);
    }

    shadow.receiver_count = static_cast<int>(candidates_.size());
    shadow.receivers.clear();
    for (const Candidate& candidate : candidates_) {
        const Receiver receiver(in_light(ground[candidate.triangle]), box);
        const std::span<const glm::vec3> corners = receiver.corners();
        for (std::size_t last = 2; last < corners.size(); ++last) {
            shadow.receivers.insert(shadow.receivers.end(), {corners[0], corners[last - 1], corners[last]});
        }
    }
}

void CastShadows::update(std::span<const ShadowCaster> casters, std::span<const CollisionTriangle> ground) {
    require_within("the number of casters", static_cast<double>(casters.size()), 0, max_shadow_casters);
    std::ranges::for_each(casters, check_caster);
    count_ = 0;
    shadows_.resize(std::max(shadows_.size(), casters.size()));
    for (const ShadowCaster& caster : casters) {
        Shadow& shadow = shadows_[count_];
        const float unit = caster.radius * shadow_map_margin;
        shadow.scene = caster.scene;
        shadow.camera = {.position = caster.center - shadow_ray(caster, description_) * (4 * unit),
                         .target = caster.center,
                         .up = {0, 0, -1},
                         .orthographic_height = 2 * unit};
        const View light(shadow.camera, {0, 0, 1, 1});
        shadow.to_world = {glm::vec4(light.right() * unit, 0), glm::vec4(light.up() * unit, 0),
                           glm::vec4(-light.forward() * unit, 0), glm::vec4(caster.center, 1)};
        pick_receivers(ground, shadow);
        has_silhouettes_ = false;
        ++count_;
    }
}

void CastShadows::draw_silhouettes(GxRenderer& renderer) {
    require_alpha_to_mark(renderer, "cast shadows");
    gx::Context& context = renderer.context();
    const gx::ScopedState restore(context);
    // With these masks a copy clears the silhouette and nothing else.
    renderer.use_plain_state();
    context.set(gx::WriteMode{.color = false});
    context.set(gx::ZMode{.write = false});

    // A map that is whole tiles of 8 texels wide fills the memory that a console copies it to.
    const int room = std::min({description_.resolution, renderer.size().width, renderer.size().height});
    const int side = room < 16 ? room : room / 16 * 16;
    const Rect area{0, 0, side, side};
    SilhouetteShading shading;
    for (Shadow& shadow : std::span(shadows_).first(count_)) {
        const BorrowedScene borrowed(*shadow.scene, shadow.camera, area);
        renderer.draw(*shadow.scene, shading);
        context.copy_to_texture(shadow.map, {.source = area,
                                             .format = gx::CopyFormat::a8,
                                             .half_scale = true,
                                             .clear = gx::Clear{.color = {0, 0, 0, 0}}});
    }
    has_silhouettes_ = true;
}

void CastShadows::draw(const Canvas& canvas) const {
    require_alpha_to_mark(canvas.renderer, "cast shadows");
    if (count_ > 0 && !has_silhouettes_) {
        fail("the cast shadows have no silhouettes; call draw_silhouettes() between update() and draw()");
    }
    const Brush brush(canvas);
    for (const Shadow& shadow : std::span(shadows_).first(count_)) {
        Bounds reached;
        for (const glm::vec3 corner : shadow.receivers) {
            reached.include(corner);
        }
        const std::uint8_t level = mark_level(
            std::min(description_.darkness * share_through_fog(canvas, shadow.camera.target), 0.49F));
        if (level == 0 || !canvas.view.sees(reached, shadow.to_world)) {
            continue;
        }

        // The box is no larger than the receivers need, since it is drawn three times.
        const float lift = description_.lift * 2 / *shadow.camera.orthographic_height;
        const glm::vec3 half = (reached.high - reached.low) / 2.0F + glm::vec3(0, 0, lift + 0.1F);
        const glm::mat4 box =
            shadow.to_world * Transform{.position = reached.center(), .scale = half}.matrix();
        brush.use_world(box);
        mark_volume(brush, solid_cube(), level);

        brush.use_world(shadow.to_world * Transform{.position = {0, 0, lift}}.matrix());
        spend_marks(brush, canvas);
        draw_receivers(brush, shadow.receivers, shadow.map);

        brush.use_world(box);
        clear_marks(brush, solid_cube());
    }
}

const CastShadows::Shadow& CastShadows::shadow_at(int caster) const {
    if (caster < 0 || std::cmp_greater_equal(caster, count_)) {
        fail("there is no caster {}, since the last update had {}", caster, count_);
    }
    return shadows_[caster];
}

glm::vec3 CastShadows::direction(int caster) const {
    return -glm::normalize(glm::vec3(shadow_at(caster).to_world[2]));
}

int CastShadows::receiver_count(int caster) const {
    return shadow_at(caster).receiver_count;
}

const gx::Texture& CastShadows::map(int caster) const {
    return shadow_at(caster).map;
}

}  // namespace rr::fx
