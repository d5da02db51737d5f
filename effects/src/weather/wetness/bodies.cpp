#include "weather/wetness/bodies.hpp"

#include <glm/matrix.hpp>

#include <retroraster/checks.hpp>
#include <retroraster/fail.hpp>
#include <retroraster/kit/math.hpp>

#include "kit/vectors.hpp"
#include "weather/wetness/rain_shadow.hpp"

namespace rr::fx::weather {
namespace {

constexpr std::size_t rays_per_body = 9;
constexpr std::size_t bodies_per_batch = atmos::batch_capacity / rays_per_body;

void check_wet_body(const WetBody& body) {
    if (body.bounds.empty()) {
        fail("WetBody::bounds of the body {} holds nothing; give the box round its model", body.id);
    }
    require_finite("WetBody::bounds", body.bounds.low);
    require_finite("WetBody::bounds", body.bounds.high);
    require_finite("WetBody::transform.position", body.transform.position);
    const glm::quat& turning = body.transform.rotation;
    require_within("the length of WetBody::transform.rotation",
                   glm::length(glm::vec4(turning.x, turning.y, turning.z, turning.w)), 0.9, 1.1);
    for (int axis = 0; axis < 3; ++axis) {
        require_within("the size of WetBody::transform.scale", std::abs(body.transform.scale[axis]), 1e-6,
                       1e6);
    }
    require_finite("WetBody::water_level", body.water_level.value_or(0));
    require_positive("WetBody::soak_seconds", body.soak_seconds);
    require_positive("WetBody::dry_seconds", body.dry_seconds);
    if (body.wipers.size() > max_wipers) {
        fail("WetBody::wipers has {} wipers, but a body may have at most {}", body.wipers.size(), max_wipers);
    }
    for (const Wiper& wiper : body.wipers) {
        check(wiper);
    }
}

/// The edges of its bounds in the world. None is nothing, even if it is flat.
glm::mat3 box_edges(const SoakedBody& body) {
    const glm::vec3 size = body.described.bounds.high - body.described.bounds.low;
    const glm::vec3 held = glm::max(size, 1e-3F / glm::abs(body.described.transform.scale));
    const glm::mat3 axes(body.to_world);
    return {axes[0] * held.x, axes[1] * held.y, axes[2] * held.z};
}

/// From `eye`.
glm::vec3 box_corner(const SoakedBody& body, glm::vec3 eye) {
    return glm::mat3(body.to_world) * body.described.bounds.low + (glm::vec3(body.to_world[3]) - eye);
}

void place_body(SoakedBody& body, glm::vec3 eye) {
    body.to_world = body.described.transform.matrix();
    body.to_box = glm::inverse(glm::dmat3(box_edges(body)));
    body.eye_in_box = body.to_box * -box_corner(body, eye);
    for (WipedArc& arc : std::span(body.arcs).first(body.arc_count)) {
        arc.place(body.to_world, eye);
    }
}

/// How many rays it has along x and z.
std::array<std::size_t, 2> ray_counts(const SoakedBody& body) {
    const glm::mat3 edges = box_edges(body);
    const auto count = [&](int axis) -> std::size_t { return glm::length(edges[axis]) > 1.5F ? 3 : 1; };
    return {count(0), count(2)};
}

/// Where a ray from a place in its box has left that, so that it cannot hit the body. It is from the eye.
glm::vec3 ray_start(const SoakedBody& body, glm::vec3 in_box, glm::vec3 to_rain, glm::vec3 eye) {
    const glm::vec3 way = body.to_box * to_rain;
    float exit = atmos::endless;
    for (int axis = 0; axis < 3; ++axis) {
        const float room = way[axis] > 0 ? 1 - in_box[axis] : in_box[axis];
        exit = std::min(exit, room / (std::abs(way[axis]) + 1e-20F));
    }
    return box_corner(body, eye) + box_edges(body) * in_box + to_rain * (exit + 0.15F);
}

void trace_to_rain(const RayTracer& tracer, const atmos::Points& starts, glm::vec3 eye, glm::vec3 to_rain,
                   atmos::Values& open) {
    std::array<Ray, atmos::batch_capacity> rays;
    std::array<RayHit, atmos::batch_capacity> hits;
    for (std::size_t i = 0; i < starts.count; ++i) {
        rays[i] = {eye + glm::vec3(starts.x[i], starts.y[i], starts.z[i]), to_rain};
    }
    tracer.trace(std::span(rays).first(starts.count), 1000, std::span(hits).first(starts.count));
    for (std::size_t i = 0; i < starts.count; ++i) {
        open[i] = hits[i].distance < Bounds::infinity ? 0 : 1;
    }
}

void expose_bodies(std::span<SoakedBody> bodies, const RayTracer* tracer, const atmos::Occluder& shadow,
                   glm::vec3 eye, glm::vec3 to_rain) {
    atmos::Points starts{};
    for (const SoakedBody& body : bodies) {
        const auto [columns, rows] = ray_counts(body);
        const auto middle = [](std::size_t index, std::size_t count) {
            return (static_cast<float>(index) + 0.5F) / static_cast<float>(count);
        };
        for (std::size_t i = 0; i < columns * rows; ++i, ++starts.count) {
            const glm::vec3 start = ray_start(
                body, {middle(i % columns, columns), 0.75F, middle(i / columns, rows)}, to_rain, eye);
            starts.x[starts.count] = start.x;
            starts.y[starts.count] = start.y;
            starts.z[starts.count] = start.z;
        }
    }
    atmos::Values open;
    open.fill(1);
    if (tracer != nullptr) {
        trace_to_rain(*tracer, starts, eye, to_rain, open);
    } else {
        shadow.shade(starts, open);
    }
    std::size_t first = 0;
    for (SoakedBody& body : bodies) {
        const auto [columns, rows] = ray_counts(body);
        for (std::size_t i = 0; i < rays_per_body; ++i) {
            body.exposure[i / 3][i % 3] =
                math::smoothstep(RainShadow::fringe, 1 - RainShadow::fringe,
                                 open[first + i / 3 % rows * columns + i % columns]);
        }
        first += columns * rows;
    }
}

float mean_of_thirds(const SoakedBody::Thirds& thirds) {
    float sum = 0;
    for (const std::array<float, 3>& row : thirds) {
        sum += row[0] + row[1] + row[2];
    }
    return sum / rays_per_body;
}

void rain_on(SoakedBody& body, const Weather& weather, float step) {
    const float rain = weather.parameters.rain;
    const float gain = step * (0.25F + 0.75F * rain) / body.described.soak_seconds;
    const float loss = step / body.described.dry_seconds;
    for (std::size_t i = 0; i < rays_per_body; ++i) {
        const float exposure = body.exposure[i / 3][i % 3];
        float& wetness = body.wetness[i / 3][i % 3];
        // In the open it dries no further than the ground has, which dew and damp air keep wet.
        const float floor = std::min(wetness, exposure * weather.wetness);
        const float target = std::max(exposure * std::min(4 * rain, 1.0F), floor);
        wetness =
            body.settled ? std::clamp(target, wetness - loss, wetness + gain) : exposure * weather.wetness;
    }
    for (WipedArc& arc : std::span(body.arcs).first(body.arc_count)) {
        arc.advance(weather.seconds, step, rain * mean_of_thirds(body.exposure));
    }
}

void wade(SoakedBody& body, float step) {
    const glm::mat3 edges = box_edges(body);
    const float foot = box_corner(body, {}).y + (edges[0].y + edges[2].y) / 2;
    const float thickness = std::max(std::abs(edges[1].y) / SoakedBody::bands, 1e-3F);
    for (int band = 0; band < SoakedBody::bands; ++band) {
        const float share = (static_cast<float>(band) + 0.5F) / SoakedBody::bands;
        const float depth =
            body.described.water_level.value_or(-Bounds::infinity) - (foot + share * edges[1].y);
        // Water drains downwards, so the higher parts dry first.
        const float left = body.soaking[band] - step * (1 + share) / body.described.dry_seconds;
        body.soaking[band] = std::max(left, std::clamp(depth / thickness + 0.5F, 0.0F, 1.0F));
    }
    body.most_soaking = std::ranges::max(body.soaking);
}

}  // namespace

bool Bodies::set(std::span<const WetBody> bodies) {
    if (bodies.size() > max_wet_bodies) {
        fail("there are {} wet bodies, but there may be at most {}", bodies.size(), max_wet_bodies);
    }
    order_.clear();
    for (const WetBody& body : bodies) {
        check_wet_body(body);
        order_.push_back(&body);
    }
    std::ranges::sort(order_, {}, &WetBody::id);
    if (const auto twin = std::ranges::adjacent_find(order_, {}, &WetBody::id); twin != order_.end()) {
        fail("WetBody::id is {} for two bodies; give each its own", (*twin)->id);
    }

    next_.clear();
    roaming_.clear();
    bool shelters_changed = false;
    for (const WetBody* given : order_) {
        const SoakedBody* const known = find(given->id);
        SoakedBody& body = next_.emplace_back(known != nullptr ? *known : SoakedBody{});
        shelters_changed = shelters_changed || given->shelters != body.described.shelters ||
                           (given->shelters && given->transform != body.described.transform);
        body.described = *given;
        body.described.wipers = {};
        body.arc_count = given->wipers.size();
        for (std::size_t i = 0; i < body.arc_count; ++i) {
            body.arcs[i].wiper = given->wipers[i];
        }
        if (!given->shelters) {
            roaming_.push_back(given->id);
        }
    }
    bodies_.swap(next_);
    next_.reserve(bodies_.size());
    return shelters_changed;
}

void Bodies::advance(const WetFrame& frame, glm::vec3 fall, const atmos::Occluder& shadow) {
    const Weather& weather = frame.weather;
    const glm::vec3 eye = frame.scene.surroundings.moment.view.eye();
    // Weather that changes while the clock stands still is another picture, and not the next moment.
    const bool restart =
        weather.seconds < seconds_ || (weather.seconds == seconds_ && weather.wetness != ground_wetness_);
    const auto step = static_cast<float>(restart ? 0 : weather.seconds - seconds_);
    seconds_ = weather.seconds;
    ground_wetness_ = weather.wetness;

    const auto batches = static_cast<int>((bodies_.size() + bodies_per_batch - 1) / bodies_per_batch);
    scheduler_.for_each(batches, true, [&](int batch, int /*thread*/) {
        const std::span rest = std::span(bodies_).subspan(batch * bodies_per_batch);
        const std::span some = rest.first(std::min(rest.size(), bodies_per_batch));
        for (SoakedBody& body : some) {
            place_body(body, eye);
        }
        expose_bodies(some, frame.tracer, shadow, eye, -fall);
        for (SoakedBody& body : some) {
            if (restart) {
                body.settled = false;
                body.soaking = {};
            }
            rain_on(body, weather, step);
            wade(body, step);
            body.settled = true;
        }
    });
    any_wet_ = std::ranges::any_of(bodies_, [](const SoakedBody& body) {
        return body.most_soaking > 0 || body.described.water_level || mean_of_thirds(body.wetness) > 0;
    });
}

const SoakedBody* Bodies::find(std::uint32_t id) const {
    const auto found =
        std::ranges::lower_bound(bodies_, id, {}, [](const SoakedBody& body) { return body.described.id; });
    return found != bodies_.end() && found->described.id == id ? &*found : nullptr;
}

std::optional<BodyWetness> Bodies::wetness_of(std::uint32_t id) const {
    const SoakedBody* const body = find(id);
    if (body == nullptr || !body->settled) {
        return {};
    }
    BodyWetness result{mean_of_thirds(body->exposure), mean_of_thirds(body->wetness), body->most_soaking};
    const Bounds& bounds = body->described.bounds;
    for (int band = 0; band < SoakedBody::bands; ++band) {
        if (body->soaking[band] > body->most_soaking / 2) {
            result.waterline =
                math::lerp(bounds.low.y, bounds.high.y, static_cast<float>(band + 1) / SoakedBody::bands);
        }
    }
    return result;
}

}  // namespace rr::fx::weather
