#include <retroraster/classic/light_volumes.hpp>

#include <algorithm>
#include <numbers>

#include <retroraster/checks.hpp>
#include <retroraster/kit/colors.hpp>
#include <retroraster/kit/random.hpp>
#include <retroraster/kit/shapes.hpp>

#include "classic/light/glow.hpp"
#include "classic/light/volume_mark.hpp"
#include "common/cycles.hpp"

namespace rr::fx {
namespace {

constexpr float shell_spacing = 0.2F;
/// How much of the brightness's flicker the radius has.
constexpr float radius_flicker = 0.25F;

/// Each shell spins about an axis of its own, so that their corners never line up for long.
glm::quat shell_rotation(const LightVolumesDescription& description, double time, std::size_t light,
                         int shell) {
    constexpr float full_turn = 2 * std::numbers::pi_v<float>;
    Random random(description.seed, static_cast<int>(light), shell);
    const glm::vec3 axis{random.between(-1, 1), shell % 2 == 0 ? 1 : -1, random.between(-1, 1)};
    return turn((phase_of(time * description.spin, full_turn) + random.unit()) * full_turn, axis);
}

/// What one shell of a steady light adds.
float shell_share(const LightVolumesDescription& description) {
    if (description.dark_room && description.form == LightVolumesDescription::Form::game) {
        return (1 - *description.dark_room) / static_cast<float>(description.shells);
    }
    return description.brightness;
}

/// Multiplies the picture by `level` plus what is marked.
void dim_room(const Brush& brush, float level, gx::BlendFactor marked) {
    use_flat_color(brush, Rgba8::from_rgb(to_rgb8(glm::vec3(level))));
    brush->set(gx::BlendMode{gx::BlendOp::blend, gx::BlendFactor::other_color, marked});
    brush->set(gx::ZMode{.test = false});
    brush->set(gx::Cull::none);
    brush.fill_screen();
}

void add_marked_light(const Brush& brush, Rgb8 color, const Rect& area) {
    use_flat_color(brush, Rgba8::from_rgb(color));
    brush->set(gx::BlendMode{gx::BlendOp::blend, gx::BlendFactor::destination_alpha, gx::BlendFactor::one});
    brush->set(gx::ZMode{.test = false});
    brush->set(gx::Cull::none);
    brush->set(gx::Scissor{.area = area});
    brush.fill_screen();
}

}  // namespace

LightVolumes::LightVolumes(const LightVolumesDescription& description) : sphere_(shapes::icosphere(1, 1)) {
    set(description);
}

void LightVolumes::set(const LightVolumesDescription& description) {
    require_within("LightVolumesDescription::brightness", description.brightness, 0, 0.5);
    require_within("LightVolumesDescription::shells", description.shells, 1, 4);
    require_within("LightVolumesDescription::flicker", description.flicker, 0, 1);
    require_finite("LightVolumesDescription::spin", description.spin);
    require_within("LightVolumesDescription::dark_room", description.dark_room.value_or(0), 0, 1);
    description_ = description;
}

void LightVolumes::update(double time, std::span<const LightVolume> lights) {
    require_finite("the time", time);
    check_light_volumes(lights);
    time_ = time;
    lights_.assign(lights.begin(), lights.end());
}

void LightVolumes::draw(const Canvas& canvas) const {
    const bool marks = description_.form == LightVolumesDescription::Form::game;
    if (marks) {
        require_alpha_to_mark(canvas.renderer, "light volumes in the game's form");
    }
    const Brush brush(canvas);
    if (description_.dark_room && !marks) {
        dim_room(brush, *description_.dark_room, gx::BlendFactor::zero);
    }

    const Solid sphere{sphere_.data().positions, sphere_.data().indices};
    // Another light's sphere behind a lit surface adds and takes away, which needs room for one more.
    const float most_marked = 1 / static_cast<float>(description_.shells + 1);
    Rect lit;
    for (std::size_t index = 0; index < lights_.size(); ++index) {
        const LightVolume& light = lights_[index];
        const float waver = description_.flicker * flame_waver(time_, description_.seed, index);
        const float radius = light.radius * (1 + radius_flicker * waver);
        const float share = shell_share(description_) * light.strength * (1 + waver) *
                            share_through_fog(canvas, light.position);
        const Rect area = area_of_ball(canvas, light.position, radius);
        if (area.empty() || share <= 0) {
            continue;
        }
        lit = bounding(lit, area);
        for (int shell = 0; shell < description_.shells; ++shell) {
            const glm::vec3 size(radius * (1 - shell_spacing * static_cast<float>(shell)));
            brush.use_world(
                Transform{light.position, shell_rotation(description_, time_, index, shell), size}.matrix());
            if (marks) {
                mark_volume(brush, sphere, mark_level(std::min(share, most_marked)));
            } else {
                use_flat_color(brush, Rgba8::from_rgb(to_rgb8(to_vector(description_.color) * share)));
                draw_side(brush, sphere, {SidePass::Side::back, gx::Compare::greater, adding_blend});
            }
        }
    }

    spend_marks(brush, canvas);
    if (marks && description_.dark_room) {
        dim_room(brush, *description_.dark_room, gx::BlendFactor::destination_alpha);
    } else if (marks && !lit.empty()) {
        add_marked_light(brush, description_.color, lit);
    }
}

}  // namespace rr::fx
