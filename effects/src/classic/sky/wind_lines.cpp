#include <retroraster/classic/wind_lines.hpp>

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include <retroraster/checks.hpp>
#include <retroraster/kit/random.hpp>

#include "classic/sky/open_air.hpp"
#include "common/cycles.hpp"

namespace rr::fx {
namespace {

constexpr int max_wind_lines = 30;
constexpr std::size_t wind_path_steps = 255;
constexpr std::size_t wind_line_points = 56;

/// What a line keeps from its start.
struct WindLineStart {
    double life = 0;  ///< Which of its lives this is.
    glm::vec3 eye{0, 0, 0};
    glm::vec3 heading{0, 0, -1};
    glm::vec3 wind{0, 0, 0};
};

struct WindLine {
    std::optional<WindLineStart> start;
    bool blowing = false;
    std::array<glm::vec3, wind_path_steps + 1> path{};
    std::array<glm::vec3, wind_line_points> points{};
    float opacity = 0;
    float length = 0;  ///< As a share of its full length.

    void plan(const WindLinesDescription& description, int index);
    void advance(const WindLinesDescription& description, float age);
    void draw(const Brush& brush, const View& view, const WindLinesDescription& description) const;
};

void WindLine::plan(const WindLinesDescription& description, int index) {
    const glm::vec3 level{start->wind.x, 0, start->wind.z};
    const float speed = glm::length(level);
    const float strength = (speed - description.calm) / (description.full_wind - description.calm);
    blowing = speed > 0 && strength * static_cast<float>(description.count) >= static_cast<float>(index);
    if (!blowing) {
        return;
    }
    Random random(description.seed, index, air::cycle_key(start->life));
    const glm::vec3 along = level / speed;
    const glm::vec3 across = glm::cross(along, air::zenith);
    // The pitch eases through its turn, and is then fastest at half as much again as its mean.
    const float loop = 1.5F * air::full_turn * description.loop_radius * random.between(0.7F, 1.2F);
    const float loop_start = description.travel * random.between(0.4F, 0.65F);
    const float step = (description.travel + loop) / wind_path_steps;
    const float phase = random.between(0, air::full_turn);

    glm::vec3 at{0, 0, 0};
    float looped = 0;
    glm::vec2 pitch{1, 0};
    for (std::size_t point = 0; point < path.size(); ++point) {
        const float run = step * static_cast<float>(point);
        const float swing = phase + 1.5F * air::full_turn * static_cast<float>(point) / wind_path_steps;
        path[point] =
            at + (across * math::sin(swing) + air::zenith * (0.5F * math::cos(swing))) * description.swerve;
        if (const float now = math::smoothstep(loop_start, loop_start + loop, run); now != looped) {
            looped = now;
            pitch = air::on_circle(air::full_turn * looped);
        }
        at += (along * pitch.x + air::zenith * pitch.y) * step;
    }
    const glm::vec3 scatter{random.between(-1, 1) * description.spread,
                            random.between(description.lowest, description.highest),
                            random.between(-1, 1) * description.spread};
    const glm::vec3 origin = start->eye + start->heading * description.distance + scatter - at / 2.0F;
    for (glm::vec3& point : path) {
        point += origin;
    }
}

void WindLine::advance(const WindLinesDescription& description, float age) {
    const float lead = age * (1 + description.trail);
    const float head = std::min(lead, 1.0F);
    const float tail = std::max(lead - description.trail, 0.0F);
    for (std::size_t point = 0; point < points.size(); ++point) {
        const float steps =
            math::lerp(tail, head, static_cast<float>(point) / (wind_line_points - 1)) * wind_path_steps;
        const std::size_t before = std::min(static_cast<std::size_t>(steps), wind_path_steps - 1);
        points[point] = glm::mix(path[before], path[before + 1], steps - static_cast<float>(before));
    }
    length = (head - tail) / description.trail;
    opacity = math::smoothstep(0, 0.2F, age) * math::smoothstep(1, 0.75F, age);
}

void WindLine::draw(const Brush& brush, const View& view, const WindLinesDescription& description) const {
    // Across the ribbon lie a solid core and, to each side, a pixel that fades out and so smooths its edge.
    std::array<std::array<gx::Vec3, 4>, wind_line_points> ribs;
    std::array<Rgba8, wind_line_points> colors;
    for (std::size_t point = 0; point < points.size(); ++point) {
        const glm::vec3 at = points[point];
        const glm::vec3 tangent =
            points[std::min(point + 1, points.size() - 1)] - points[std::max(point, std::size_t{1}) - 1];
        const glm::vec3 side = air::direction_of(glm::cross(tangent, at - view.eye()), view.up());
        const float along = static_cast<float>(point) / (wind_line_points - 1);
        const float width =
            description.width * length * math::sin(air::full_turn / 2 * along * std::sqrt(along));
        const float depth = std::max(view.depth_of(at), view.near_depth());
        const float pixel = view.pixel_size(depth);
        const float core = std::max(width - pixel, 0.0F) / 2;
        ribs[point] = {to_gx(at - side * (core + pixel)), to_gx(at - side * core), to_gx(at + side * core),
                       to_gx(at + side * (core + pixel))};
        colors[point] = air::faded(description.color,
                                   opacity * std::min(width / pixel, 1.0F) * math::smoothstep(1, 5, depth));
    }
    for (std::size_t band = 0; band < 3; ++band) {
        brush->begin(gx::Primitive::triangle_strip);
        for (std::size_t point = 0; point < points.size(); ++point) {
            brush->position(ribs[point][band]).color(air::faded(colors[point], band == 0 ? 0 : 1));
            brush->position(ribs[point][band + 1]).color(air::faded(colors[point], band == 2 ? 0 : 1));
        }
        brush->end();
    }
}

void check_wind_lines(const WindLinesDescription& description) {
    require_within("WindLinesDescription::count", description.count, 0, max_wind_lines);
    require_not_negative("WindLinesDescription::calm", description.calm);
    require_positive("WindLinesDescription::full_wind less calm", description.full_wind - description.calm);
    require_positive("WindLinesDescription::lifetime", description.lifetime);
    require_positive("WindLinesDescription::travel", description.travel);
    require_within("WindLinesDescription::trail", description.trail, 0.01F, 1);
    require_within("WindLinesDescription::width", description.width, 0, 100);
    require_not_negative("WindLinesDescription::swerve", description.swerve);
    require_positive("WindLinesDescription::loop_radius", description.loop_radius);
    require_finite("WindLinesDescription::distance", description.distance);
    require_not_negative("WindLinesDescription::spread", description.spread);
    require_finite("WindLinesDescription::lowest", description.lowest);
    require_not_negative("WindLinesDescription::highest less lowest",
                         description.highest - description.lowest);
}

}  // namespace

struct WindLines::Parts {
    WindLinesDescription description;
    std::vector<WindLine> lines;
    double time = 0;
    bool replan = false;
};

WindLines::WindLines(const WindLinesDescription& description) : parts_(std::make_unique<Parts>()) {
    set(description);
}

WindLines::WindLines(WindLines&& other) noexcept = default;
WindLines& WindLines::operator=(WindLines&& other) noexcept = default;
WindLines::~WindLines() = default;

const WindLinesDescription& WindLines::description() const {
    return parts_->description;
}

void WindLines::set(const WindLinesDescription& description) {
    check_wind_lines(description);
    parts_->lines.resize(static_cast<std::size_t>(description.count));
    parts_->replan = parts_->replan || description != parts_->description;
    parts_->description = description;
}

void WindLines::update(double time, const View& view, glm::vec3 wind) {
    require_finite("the time", time);
    require_finite("the wind", wind);
    const WindLinesDescription& description = parts_->description;
    int index = 0;
    for (WindLine& line : parts_->lines) {
        // Steps of the golden ratio spread the starts evenly, however many lines blow.
        const double lives = time / description.lifetime + index * (std::numbers::phi - 1);
        const bool reborn = !line.start || time < parts_->time || line.start->life != std::floor(lives);
        if (reborn) {
            line.start = {std::floor(lives), view.eye(), air::heading_of(view), wind};
        }
        if (reborn || parts_->replan) {
            line.plan(description, index);
        }
        if (line.blowing) {
            line.advance(description, phase_of(lives, 1));
        }
        ++index;
    }
    parts_->time = time;
    parts_->replan = false;
}

void WindLines::draw(const Canvas& canvas) const {
    const Brush brush(canvas);
    brush->set(gx::ZMode{.write = false});
    brush->set(gx::BlendMode{.op = gx::BlendOp::blend});
    for (const WindLine& line : parts_->lines) {
        const auto seen = [&](glm::vec3 point) {
            return canvas.view.sees(point, 1 + parts_->description.width);
        };
        if (line.blowing && std::ranges::any_of(line.points, seen)) {
            line.draw(brush, canvas.view, parts_->description);
        }
    }
}

std::span<const glm::vec3> WindLines::line(std::size_t index) const {
    if (index >= parts_->lines.size() || !parts_->lines[index].blowing) {
        return {};
    }
    return parts_->lines[index].points;
}

}  // namespace rr::fx
