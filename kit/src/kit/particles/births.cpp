#include "kit/particles/births.hpp"

#include <algorithm>
#include <cmath>

#include <glm/gtc/quaternion.hpp>

#include <retroraster/kit/math.hpp>

#include "kit/vectors.hpp"

namespace rr {

Births::Births(const Emitter& emitter, const EmitterTravel& travel, Random& random, ParticleStore& store)
    : emitter_(emitter),
      travel_(travel),
      random_(random),
      store_(store),
      shape_axes_(glm::mat3_cast(glm::normalize(emitter.rotation))),
      cone_axes_(axes_along(unit_or(shape_axes_ * emitter.direction, shape_axes_[1]), {0, 1, 0})),
      cone_depth_(1 - math::cos(std::min(emitter.spread, std::numbers::pi_v<float>))),
      earliest_(std::max(travel.start, travel.end - std::max(emitter.lifetime.low, emitter.lifetime.high))),
      latest_(std::min<double>(travel.end, emitter.duration)) {}

void Births::add(std::size_t count, double time) {
    const double seconds = travel_.end - travel_.start;
    const double age = std::clamp(travel_.end - time, 0.0, seconds);
    const glm::vec3 origin =
        age > 0 ? travel_.to - (travel_.to - travel_.from) * static_cast<float>(age / seconds) : travel_.to;
    for (count = std::min(count, store_.room()); count > 0; --count) {
        const float lifetime = draw(emitter_.lifetime);
        if (lifetime <= age) {
            continue;
        }
        const glm::vec3 offset = shape_axes_ * (in_shape() * emitter_.size * 0.5F);
        const glm::vec3 heading = in_cone();
        glm::vec3 velocity = heading * draw(emitter_.speed) + travel_.velocity * emitter_.inherit;
        if (const float outward = draw(emitter_.outward_speed); outward != 0) {
            velocity += unit_or(offset, heading) * outward;
        }
        store_.add({origin + offset, velocity, lifetime, draw(emitter_.width), draw(emitter_.angle),
                    draw(emitter_.spin), draw_color()},
                   static_cast<float>(age));
    }
}

double Births::first_that_fits(double end, double size) const {
    // Some will have died by the end of the step, but not most. This keeps any step's cost within the
    // capacity's.
    constexpr double tries_for_each_place = 4;
    return end - std::ceil(tries_for_each_place * static_cast<double>(store_.room()) / size);
}

void Births::add_at_rate(double& owed) {
    const double rate = emitter_.rate;
    if (rate == 0 || latest_ <= travel_.start) {
        return;
    }
    // Birth n, from 0, comes when the total reaches n + 1.
    const double total = owed + rate * (latest_ - travel_.start);
    const double end = std::floor(total);
    const double first =
        std::max(std::floor(owed + rate * (earliest_ - travel_.start)), first_that_fits(end, 1));
    for (int birth = 0; birth < end - first && store_.room() > 0; ++birth) {
        add(1, travel_.start + (first + birth + 1 - owed) / rate);
    }
    owed = total - end;
}

void Births::add_bursts() {
    for (const ParticleBurst& burst : emitter_.bursts) {
        if (burst.count == 0) {
            continue;
        }
        const bool repeats = burst.every != forever;
        const auto times_before = [&](double time) {
            return repeats ? std::max(std::ceil((time - burst.time) / burst.every), 0.0)
                           : static_cast<double>(burst.time < time);
        };
        const double end = times_before(latest_);
        const double first = std::max(times_before(earliest_), first_that_fits(end, burst.count));
        for (int repeat = 0; repeat < end - first; ++repeat) {
            add(burst.count, burst.time + (repeats ? (first + repeat) * burst.every : 0));
        }
    }
}

float Births::draw(Between range) {
    return range.low == range.high ? range.low : random_.between(range.low, range.high);
}

glm::vec2 Births::in_disc() {
    while (true) {
        const glm::vec2 point{random_.between(-1, 1), random_.between(-1, 1)};
        if (glm::dot(point, point) <= 1) {
            return point;
        }
    }
}

glm::vec3 Births::in_ball() {
    while (true) {
        const glm::vec3 point{random_.between(-1, 1), random_.between(-1, 1), random_.between(-1, 1)};
        if (glm::dot(point, point) <= 1) {
            return point;
        }
    }
}

glm::vec3 Births::in_box() {
    glm::vec3 point{random_.between(-1, 1), random_.between(-1, 1), random_.between(-1, 1)};
    if (emitter_.hollow) {
        const glm::vec3 size = emitter_.size;
        const glm::vec3 areas{size.y * size.z, size.z * size.x, size.x * size.y};
        const float pick = random_.unit() * (areas.x + areas.y + areas.z);
        const int axis = static_cast<int>(pick >= areas.x) + static_cast<int>(pick >= areas.x + areas.y);
        point[axis] = std::copysign(1.0F, point[axis]);
    }
    return point;
}

/// For a shape that reaches from -1 to 1.
glm::vec3 Births::in_shape() {
    switch (emitter_.shape) {
    case Emitter::Shape::box:
        return in_box();
    case Emitter::Shape::sphere:
        return emitter_.hollow ? unit_or(in_ball(), {0, 1, 0}) : in_ball();
    case Emitter::Shape::disc:
    case Emitter::Shape::cylinder: {
        const glm::vec2 flat = in_disc();
        glm::vec3 point{flat.x, 0, flat.y};
        point = emitter_.hollow ? unit_or(point, {1, 0, 0}) : point;
        point.y = emitter_.shape == Emitter::Shape::cylinder ? random_.between(-1, 1) : 0;
        return point;
    }
    default:
        return {0, 0, 0};
    }
}

/// A disc maps on to a cap of the sphere with areas kept in proportion, and with no trigonometry.
glm::vec3 Births::in_cone() {
    const glm::vec2 point = in_disc();
    const float drop = glm::dot(point, point) * cone_depth_;
    return cone_axes_ * glm::vec3(point * std::sqrt(cone_depth_ * (2 - drop)), 1 - drop);
}

Rgba8 Births::draw_color() {
    if (!emitter_.other_color) {
        return emitter_.color;
    }
    const float amount = random_.unit();
    const auto mixed = [&](std::uint8_t Rgba8::* channel) {
        return to_level(math::lerp(emitter_.color.*channel, *emitter_.other_color.*channel, amount) / 255);
    };
    return {mixed(&Rgba8::r), mixed(&Rgba8::g), mixed(&Rgba8::b), mixed(&Rgba8::a)};
}

}  // namespace rr
