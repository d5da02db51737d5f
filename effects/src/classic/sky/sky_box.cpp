#include <retroraster/classic/sky_box.hpp>

#include <algorithm>
#include <span>
#include <utility>

#include <retroraster/checks.hpp>
#include <retroraster/classic/drift.hpp>

#include "classic/sky/cloud_art.hpp"
#include "classic/sky/heavens.hpp"
#include "common/cycles.hpp"

namespace rr::fx {
namespace {

constexpr std::size_t dome_sides = 48;
/// Degrees. They crowd where the colour changes fastest.
constexpr std::array<float, 13> dome_heights{0, 2.5F, 5, 8, 11, 15, 20, 26, 33, 42, 54, 70, 90};

constexpr int strip_repeats = 4;
constexpr std::array strip_speeds{1.0F, 0.8F, 0.6F};
/// How far each strip has faded into the sky.
constexpr std::array strip_distances{0.0F, 0.02F, 0.04F};

struct DomeMesh {
    std::vector<glm::vec3> directions;  ///< Ring by ring, from the horizon up.
    std::vector<std::uint16_t> quads;

    DomeMesh() {
        for (const float height : dome_heights) {
            for (std::size_t side = 0; side < dome_sides; ++side) {
                directions.push_back(air::direction_at(air::full_turn * static_cast<float>(side) / dome_sides,
                                                       height * air::degree));
            }
        }
        for (std::size_t corner = 0; corner + dome_sides < directions.size(); ++corner) {
            const std::size_t next = corner - corner % dome_sides + (corner + 1) % dome_sides;
            for (const std::size_t index : {corner, next, next + dome_sides, corner + dome_sides}) {
                quads.push_back(static_cast<std::uint16_t>(index));
            }
        }
    }
};

/// Colours a ring of `directions`, which are all at one height.
void color_ring(std::span<const glm::vec3> directions, const Daylight& daylight, std::span<Rgba8> out) {
    const SkyPalette& colors = daylight.colors;
    const float height = directions.front().y;
    const float clear = 1 - std::min(height / 0.34F, 1.0F);
    glm::vec3 color =
        glm::mix(to_vector(colors.sky), to_vector(colors.zenith), math::smoothstep(0.16F, 0.8F, height));
    color = glm::mix(color, to_vector(colors.haze), clear * clear);
    const Rgb8 plain = to_rgb8(color);

    // A low sun spreads its colour along the horizon.
    const float low =
        math::smoothstep(0.3F, 0.05F, daylight.to_sun.y) * math::smoothstep(-0.3F, 0, daylight.to_sun.y);
    const float level = math::smoothstep(0.5F, 0, height);
    std::ranges::transform(directions, out.begin(), [&](glm::vec3 direction) {
        const float near = math::smoothstep(0.55F, 1, glm::dot(direction, daylight.to_sun));
        const float glow = 0.7F * low * near * near * level * (1 - daylight.rain);
        return Rgba8::from_rgb(glow == 0 ? plain : to_rgb8(glm::mix(color, to_vector(colors.glow), glow)));
    });
}

void check_sky_box(const SkyBoxDescription& description) {
    require_within("SkyBoxDescription::radius", description.radius, 1, 1e6);
    require_finite("SkyBoxDescription::sea_level", description.sea_level);
    require_within("SkyBoxDescription::sink", description.sink, 0, 1);
    require_within("SkyBoxDescription::haze_height", description.haze_height, 0, 30);
    require_within("SkyBoxDescription::cloud_strips", description.cloud_strips, 0, 3);
    require_within("SkyBoxDescription::cloud_height", description.cloud_height, 0.25, 2);
    require_within("SkyBoxDescription::cloud_speed", description.cloud_speed, 0, 1000);
    require_within("SkyBoxDescription::sun_size", description.sun_size, 0, 30);
    require_within("SkyBoxDescription::moon_size", description.moon_size, 0, 30);
    require_within("SkyBoxDescription::stars", description.stars, 0, 10'000);
}

}  // namespace

struct SkyBox::Parts {
    SkyBoxDescription description;
    DomeMesh mesh;
    std::array<air::CloudSheet, 3> strips;
    std::vector<air::Star> stars;

    double time = 0;
    Daylight daylight = daylight_at(12);
    glm::vec3 eye{0, 0, 0};
    Drift scroll;  ///< Its x is the nearest strip's turn, in radians.
    std::vector<Rgba8> colors = std::vector<Rgba8>(mesh.directions.size());

    void color_dome() {
        for (std::size_t first = 0; first < colors.size(); first += dome_sides) {
            color_ring(std::span(mesh.directions).subspan(first, dome_sides), daylight,
                       std::span(colors).subspan(first));
        }
    }

    void draw_dome(const Brush& brush) const;
    void draw_strip(const Brush& brush, const View& view, const air::Dome& dome, std::size_t strip) const;
    void draw_haze(const Brush& brush) const;
    void draw_false_sea(const Brush& brush) const;
};

void SkyBox::Parts::draw_dome(const Brush& brush) const {
    brush->set(gx::BlendMode{});
    brush->draw(gx::Primitive::quads,
                {.positions = {mesh.directions.data(), sizeof(glm::vec3), mesh.directions.size()},
                 .colors = {colors}},
                mesh.quads);
}

void SkyBox::Parts::draw_strip(const Brush& brush, const View& view, const air::Dome& dome,
                               std::size_t strip) const {
    constexpr float repeat_angle = air::full_turn / strip_repeats;
    const air::CloudSheet& sheet = strips[strip];
    const float height = description.cloud_height * repeat_angle / air::sheet_aspect;
    const float scrolled = repeat_angle * phase_of(scroll.travel().x * strip_speeds[strip], repeat_angle);
    const SkyPalette& palette = daylight.colors;
    air::use_cloud_colors(brush, rr::blend(palette.cloud, palette.sky, strip_distances[strip]),
                          rr::blend(palette.cloud_shade, palette.sky, strip_distances[strip]));
    air::use_cloud_sheet(brush, sheet);

    // The mesh fits the clouds' outline, so it turns with them in place of the texture sliding over it.
    const std::size_t count = sheet.columns.size();
    const float step = 1 / static_cast<float>(count);
    const auto foot_of = [&](std::size_t column) {
        const float along = static_cast<float>(column % (count * strip_repeats)) * step;
        const glm::vec2 level = air::on_circle(scrolled + along * repeat_angle);
        return glm::vec3(level.y, 0, -level.x);
    };
    const auto add_column = [&](std::size_t column, glm::vec3 left, glm::vec3 right) {
        const float left_top = sheet.left_edge(column).high;
        const float right_top = sheet.left_edge(column + 1).high;
        const float half_height = std::max(left_top, right_top) * height / 2;
        if (!sheet.columns[column % count].empty() &&
            dome.shows(view, left + air::zenith * half_height, half_height + step * repeat_angle)) {
            const float u = static_cast<float>(column % count) * step;
            brush->position(to_gx(left)).color(white).texcoord({u, 1});
            brush->position(to_gx(left + air::zenith * (left_top * height))).texcoord({u, 1 - left_top});
            brush->position(to_gx(right + air::zenith * (right_top * height)))
                .texcoord({u + step, 1 - right_top});
            brush->position(to_gx(right)).texcoord({u + step, 1});
        }
    };

    // Most of the circle is out of view, so runs of columns are culled first.
    constexpr std::size_t run = 8;
    const float run_reach = height / 2 + (run + 1) * step * repeat_angle;
    brush->begin(gx::Primitive::quads);
    for (std::size_t first = 0; first < count * strip_repeats; first += run) {
        glm::vec3 right = foot_of(first);
        if (!dome.shows(view, right + air::zenith * (height / 2), run_reach)) {
            continue;
        }
        for (std::size_t column = first; column < std::min(first + run, count * strip_repeats); ++column) {
            const glm::vec3 left = std::exchange(right, foot_of(column + 1));
            add_column(column, left, right);
        }
    }
    brush->end();
}

void SkyBox::Parts::draw_haze(const Brush& brush) const {
    // The band takes the colours of the dome's lowest ring, and so glows under a low sun as that does.
    constexpr std::array<glm::vec2, 3> profile{{{0, 0.95F}, {0.35F, 0.4F}, {1, 0}}};
    const float height = math::tan(description.haze_height * air::degree);
    for (std::size_t band = 0; band + 1 < profile.size(); ++band) {
        brush->begin(gx::Primitive::triangle_strip);
        for (std::size_t side = 0; side <= dome_sides; ++side) {
            for (const glm::vec2 edge : {profile[band], profile[band + 1]}) {
                brush->position(to_gx(mesh.directions[side % dome_sides] + air::zenith * (edge.x * height)))
                    .color(air::faded(colors[side % dome_sides], edge.y));
            }
        }
        brush->end();
    }
}

void SkyBox::Parts::draw_false_sea(const Brush& brush) const {
    brush->set(gx::BlendMode{});
    brush->begin(gx::Primitive::triangle_fan);
    brush->position({0, -1, 0}).color(Rgba8::from_rgb(daylight.colors.false_sea));
    for (std::size_t side = 0; side <= dome_sides; ++side) {
        // It overlaps the dome and the strips' feet by a hair, so that no crack opens.
        brush->position(to_gx(mesh.directions[side % dome_sides] + air::zenith * 0.0005F));
    }
    brush->end();
}

SkyBox::SkyBox(const SkyBoxDescription& description) : parts_(std::make_unique<Parts>()) {
    set(description);
}

SkyBox::SkyBox(SkyBox&& other) noexcept = default;
SkyBox& SkyBox::operator=(SkyBox&& other) noexcept = default;
SkyBox::~SkyBox() = default;

const SkyBoxDescription& SkyBox::description() const {
    return parts_->description;
}

void SkyBox::set(const SkyBoxDescription& description) {
    check_sky_box(description);
    Parts& sky = *parts_;
    const bool fresh = !sky.strips[0].texture;
    const bool reseeded = fresh || description.seed != sky.description.seed;
    if (fresh) {
        sky.color_dome();
    }
    if (reseeded) {
        sky.strips = air::paint_cloud_strips(description.seed);
    }
    if (reseeded || description.stars != sky.description.stars) {
        sky.stars = air::scatter_stars(description.stars, description.seed);
    }
    sky.description = description;
}

void SkyBox::update(double time, const View& view, glm::vec3 wind, const Daylight& daylight) {
    require_finite("the wind", wind);
    Parts& sky = *parts_;
    const float crosswind = glm::dot(wind, glm::cross(air::heading_of(view), air::zenith));
    sky.scroll.update(time, {crosswind * sky.description.cloud_speed / sky.description.radius, 0, 0});
    sky.time = time;
    sky.eye = view.eye();
    const bool recolored = daylight.colors != sky.daylight.colors || daylight.to_sun != sky.daylight.to_sun ||
                           daylight.rain != sky.daylight.rain;
    sky.daylight = daylight;
    if (recolored) {
        sky.color_dome();
    }
}

void SkyBox::draw(const Canvas& canvas) const {
    const Parts& sky = *parts_;
    const SkyBoxDescription& description = sky.description;
    const View& view = canvas.view;
    const float sunk = std::clamp((sky.eye.y - description.sea_level) * description.sink,
                                  -description.radius / 2, description.radius / 2);
    const air::Dome box{sky.eye - air::zenith * sunk, description.radius};
    const air::Dome heavens{sky.eye, description.radius};

    const Brush brush(canvas);
    box.use(brush, view);
    sky.draw_dome(brush);

    heavens.use(brush, view);
    air::draw_stars(brush, view, heavens, sky.stars, sky.daylight, sky.time);
    air::draw_moon(brush, view, heavens, sky.daylight, description.moon_size);
    air::draw_sun(brush, view, heavens, sky.daylight, description.sun_size);

    box.use(brush, view);
    for (auto strip = static_cast<std::size_t>(description.cloud_strips); strip-- > 0;) {
        sky.draw_strip(brush, view, box, strip);
    }
    brush->set_texgens({});
    brush->set_tev({gx::TevStage{}});
    if (description.haze_height > 0) {
        sky.draw_haze(brush);
    }
    sky.draw_false_sea(brush);
}

}  // namespace rr::fx
