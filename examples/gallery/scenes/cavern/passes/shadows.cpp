#include "scenes/cavern/passes/shadows.hpp"

#include "scenes/cavern/art/robot.hpp"

namespace gallery::cavern {

namespace fx = rr::fx;

Shadows::Shadows(const Level& level) : level_(level) {
    for (const Slab& slab : level.slabs) {
        const auto corner = [&](std::size_t index) {
            return at_height(slab.outline[index], slab.height_at(slab.outline[index]));
        };
        for (std::size_t index = 2; slab.kind != Slab::Kind::prop && index < slab.outline.size(); ++index) {
            floors_.push_back({corner(0), corner(index - 1), corner(index)});
        }
    }
    std::vector<fx::Blob> blobs;
    blobs.reserve(level.jars.size());
    for (const Jar& jar : level.jars) {
        blobs.push_back({jar.foot, jar.height * 0.58F});
    }
    blobs_.update(blobs);
}

void Shadows::draw_silhouette(const Shot& shot, rr::GxRenderer& renderer, rr::Scene& robot,
                              const Stance& stance, const rr::Light& light) {
    if (!shot.settings.on("cast-shadows")) {
        return;
    }
    const Slab* const floor = level_.under(stance.feet + upwards * 0.1F, 0.2F);
    const float ground = floor != nullptr ? floor->height_at(on_map(stance.feet)) : 0;
    const fx::ShadowCaster caster{.scene = &robot,
                                  .center = stance.feet + upwards * Robot::center_height,
                                  .radius = Robot::radius,
                                  .light = light,
                                  .height = std::max(stance.feet.y - ground, 0.0F),
                                  .climbing = stance.climbing > 0.5F};
    cast_.set({.darkness = shot.settings.value("shadow-darkness"),
               .resolution = 128,
               .reach = 3,
               .least_elevation = 0.62F,
               .overhead_height = 0.9F});
    cast_.update({&caster, 1}, floors_);
    cast_.draw_silhouettes(renderer);
}

void Shadows::draw_cast(const Shot& shot, const fx::Canvas& canvas) const {
    if (shot.settings.on("cast-shadows")) {
        cast_.draw(canvas);
    }
}

void Shadows::draw_blobs(const Shot& shot, const fx::Canvas& canvas) {
    using Form = fx::BlobShadowsDescription::Form;
    if (shot.settings.on("blob-shadows")) {
        const bool article = shot.settings.on("blob-shadows-article");
        // A disc goes back along the view, so it needs more room than a box to stay under the floor.
        blobs_.set({.form = article ? Form::article : Form::game,
                    .darkness = shot.settings.value("blob-darkness"),
                    .thickness = article ? 0.5F : 0.1F});
        blobs_.draw(canvas);
    }
}

}  // namespace gallery::cavern
