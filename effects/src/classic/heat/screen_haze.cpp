#include <retroraster/classic/screen_haze.hpp>

#include <algorithm>
#include <cmath>
#include <span>

#include <glm/geometric.hpp>

#include <retroraster/checks.hpp>
#include <retroraster/kit/math.hpp>

#include "classic/heat/cards.hpp"
#include "classic/heat/sampling.hpp"

namespace rr::fx {
namespace {

float distance_to_path(std::span<const glm::vec3> path, glm::vec3 point) {
    float nearest = glm::distance(path.front(), point);
    for (std::size_t index = 1; index < path.size(); ++index) {
        const glm::vec3 leg = path[index] - path[index - 1];
        const glm::vec3 offset = point - path[index - 1];
        const float squared = glm::dot(leg, leg);
        const float along = squared > 0 ? std::clamp(glm::dot(offset, leg) / squared, 0.0F, 1.0F) : 0;
        nearest = std::min(nearest, glm::distance(offset, leg * along));
    }
    return nearest;
}

/// The plane of the cards, in which the picture is one unit tall and its middle is the origin.
glm::mat4 haze_card_plane(const View& view) {
    const float depth =
        std::min(std::max(1.0F, 2 * view.near_depth()), (view.near_depth() + view.far_depth()) / 2);
    const float height = view.pixel_size(depth) * static_cast<float>(view.viewport().height());
    return heat::space_at(view.eye() + view.forward() * depth, view.right() * height, view.up() * height,
                          -view.forward());
}

/// How the cards cross that plane.
struct HazeStream {
    glm::vec2 along;  ///< Of length 1.
    glm::vec2 across;
    float length;  ///< From where a card is just out of sight to where it is again.
    float width;
};

HazeStream haze_stream(const ScreenHazeDescription& haze, const View& view) {
    const float speed = glm::length(haze.flow);
    const glm::vec2 along = speed > 0 ? haze.flow / speed : glm::vec2(0, 1);
    const glm::vec2 extent =
        glm::vec2(view.viewport().width(), view.viewport().height()) / view.focal_length();
    const float aspect = extent.x / extent.y;
    return {.along = along,
            .across = {along.y, -along.x},
            .length = std::abs(along.x) * aspect + std::abs(along.y) + haze.card_size.y,
            .width = std::abs(along.y) * aspect + std::abs(along.x)};
}

}  // namespace

ScreenHaze::ScreenHaze(const ScreenHazeDescription& description) : noise_(heat::make_shimmer()) {
    set(description);
}

void ScreenHaze::set(const ScreenHazeDescription& description) {
    require_within("count", description.count, 0, heat::max_parts);
    require_positive("card_size.x", description.card_size.x);
    require_positive("card_size.y", description.card_size.y);
    require_finite("flow", glm::vec3(description.flow, 0));
    require_within("strength", description.strength, 0, heat::max_displacement);
    require_within("opacity", description.opacity, 0, 1);
    for (const glm::vec3 point : description.path) {
        require_finite("path", point);
    }
    require_not_negative("near_distance", description.near_distance);
    require_within("far_distance", description.far_distance, description.near_distance, largest_quantity);
    description_ = description;
}

void ScreenHaze::update(double time, const View& view, std::optional<glm::vec3> player) {
    require_finite("time", time);
    if (player) {
        require_finite("player", *player);
    }
    time_ = time;
    followed_ = view;
    player_ = player.value_or(view.eye());
}

float ScreenHaze::intensity() const {
    if (description_.path.empty()) {
        return 1;
    }
    const float distance = distance_to_path(description_.path, player_);
    if (distance >= description_.far_distance) {
        return 0;
    }
    return distance <= description_.near_distance
               ? 1
               : (description_.far_distance - distance) /
                     (description_.far_distance - description_.near_distance);
}

void ScreenHaze::draw(const Canvas& canvas, const Grab& grab) const {
    heat::require_taken(grab);
    const float level = intensity();
    const float strength = description_.strength * level;
    if (strength == 0) {
        return;
    }
    const View& followed = followed_ ? *followed_ : canvas.view;
    const glm::mat4 to_world = haze_card_plane(followed);
    const Brush brush(canvas);
    brush.use_world(to_world);
    brush->set(gx::ZMode{.test = false});
    gx::TexGen behind = heat::project_grab(brush, grab, canvas.view, to_world);
    if (description_.form == ScreenHazeForm::article) {
        // The normal carries a second position: the one whose background the vertex shows.
        behind.source = gx::TexGenSource::normal;
        brush->set_texgens({behind});
        brush->set_tev({heat::grab_stage()});
    } else {
        brush->set_texgens({behind, {}});
        brush->set_tev({heat::bent_grab_stage(brush, noise_, canvas.view, strength)});
        brush->set(gx::BlendMode{.op = gx::BlendOp::blend});
    }

    const HazeStream stream = haze_stream(description_, followed);
    const double crossings = time_ * glm::length(description_.flow) / stream.length;
    const Rgba8 color = to_rgba8({1, 1, 1, description_.opacity * level});
    brush->begin(gx::Primitive::quads);
    for (int index = 0; index < description_.count; ++index) {
        auto [age, lane, random] = heat::life_of(crossings, description_.seed, index, description_.count);
        const glm::vec2 center =
            stream.along * ((age - 0.5F) * stream.length) + stream.across * (lane.x * stream.width);
        const glm::vec2 half_size = description_.card_size * random.between(0.35F, 0.5F);
        // Looking upstream drags the picture along with the flow.
        const glm::vec2 lean{random.between(-0.5F, 0.5F), random.between(-0.85F, -0.4F)};
        const glm::vec2 shift = (stream.across * lean.x + stream.along * lean.y) * strength;
        const glm::vec2 noise{random.unit(), random.unit()};
        for (const glm::vec2 corner : heat::octagon_quads) {
            const glm::vec2 place =
                center + stream.across * (corner.x * half_size.x) + stream.along * (corner.y * half_size.y);
            brush->position({place.x, place.y, 0})
                .normal({place.x + shift.x, place.y + shift.y, 0})
                .color(color)
                .texcoord({noise.x + corner.x * 0.3F, noise.y + corner.y * 0.8F});
        }
    }
    brush->end();
}

}  // namespace rr::fx
