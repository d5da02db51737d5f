#include "scenes/ps1_courtyard/life.hpp"

#include <utility>

#include <retroraster/kit/noise.hpp>
#include <retroraster/kit/random.hpp>

namespace gallery::courtyard {
namespace {

constexpr float orb_radius = 0.38F;
constexpr float longest_shadow = 2.2F;
constexpr rr::Size orb_cells{12, 8};

/// One life of a particle that is reborn over and over.
struct Particle {
    Particle(std::uint32_t seed, int index, float lives)
        : clock(lives + static_cast<float>(index) * 0.618034F),
          age(math::fract(clock)),
          random(seed, index, static_cast<int>(clock)) {}

    float clock;
    float age;          ///< From 0 to 1.
    rr::Random random;  ///< Its own for this life.
};

/// Joins the last (`cells.width` + 1) by (`cells.height` + 1) vertices of `mesh`, which are in reading order.
template <typename TexelAt>
void join_grid(Mesh& mesh, rr::Size cells, const Finish& finish, TexelAt texel) {
    const int stride = cells.width + 1;
    const int first = static_cast<int>(mesh.positions.size()) - stride * (cells.height + 1);
    const auto index = [&](int x, int y) { return static_cast<std::uint16_t>(first + y * stride + x); };
    for (int y = 0; y < cells.height; ++y) {
        for (int x = 0; x < cells.width; ++x) {
            mesh.add_face({index(x, y), index(x + 1, y), index(x, y + 1), index(x + 1, y + 1)},
                          {texel(x, y), texel(x + 1, y), texel(x, y + 1), texel(x + 1, y + 1)}, finish);
        }
    }
}

vec3 moth_position(float time) {
    const float radius = 2.1F + 0.4F * math::sin(time * 0.9F);
    const float height = 1.6F + 0.45F * math::sin(time * 1.3F + 2) + 0.16F * math::sin(time * 7);
    return heading(time * 0.14F + 0.84F) * radius + heading(time * 0.8F) * 0.25F + upwards * height;
}

}  // namespace

float flicker(int group, float time) {
    return 1 + 0.42F * rr::Noise{121}.fractal(time * 5, static_cast<float>(group) * 7.5F, 2);
}

Life::Life(const Textures& textures, Fixtures fixtures)
    : textures_(textures),
      fixtures_(std::move(fixtures)),
      sphere_({orb_cells.width + 1, orb_cells.height + 1}) {
    for (int y = 0; y <= orb_cells.height; ++y) {
        const vec3 tilt = heading(ratio(y, 2 * orb_cells.height));
        for (int x = 0; x <= orb_cells.width; ++x) {
            sphere_(x, y) = heading(ratio(x % orb_cells.width, orb_cells.width)) * tilt.x + upwards * tilt.z;
        }
    }
}

void Life::draw(Painter& painter, const Pose& camera, float time) {
    const Moment now{time, camera.right(), camera.up(), camera.eye};
    for (int index = 0; index < std::ssize(fixtures_.flames); ++index) {
        const Flame& flame = fixtures_.flames[index];
        if (painter.lens().sees(flame.position, 2 * flame.size)) {
            add_flame(flame, index, now);
            flush(painter);
        }
    }
    for (const BannerPole& pole : fixtures_.banners) {
        add_banner(pole, time);
        flush(painter);
    }
    add_spray(time);
    add_orb(now);
    add_hoops(time);
    add_moth(now);
    flush(painter);
}

void Life::draw_shadows(Painter& painter, float time) {
    const Finish shadow{.blend = psx::Blend::subtract, .layer = Layer::shadows, .two_sided = true};
    const std::array strengths{flicker(0, time), flicker(1, time)};
    for (const Post& post : fixtures_.posts) {
        if (!painter.lens().sees(post.foot, longest_shadow + post.radius)) {
            continue;
        }
        const float reach = post.radius * 2.8F;
        mesh_.add_glow(post.foot, {vec3(reach, 0, 0), vec3(0, 0, reach)}, hex(0x383430), shadow);
        for (const Flame& flame : fixtures_.flames) {
            const vec3 away = (post.foot - flame.position) * vec3(1, 0, 1);
            const float distance = glm::length(away);
            if (distance < 1 || distance > 3.2F) {
                continue;
            }
            // Only the flame's light is taken away, so the shadow is blue; and it sways as the flame does.
            const float strength = strengths[flame.group];
            const vec3 side = glm::cross(away / distance, upwards) * post.radius;
            const vec3 tip = post.foot + away / distance * longest_shadow + side * (strength - 1);
            const vec3 lost = flame_color * (strength * 0.55F / (1 + 0.45F * distance * distance));
            mesh_.add_face(
                {mesh_.add_vertex(tip - side * 1.6F, vec3(0)), mesh_.add_vertex(tip + side * 1.6F, vec3(0)),
                 mesh_.add_vertex(post.foot - side, lost), mesh_.add_vertex(post.foot + side, lost)},
                {}, shadow);
        }
        flush(painter);
    }
}

void Life::add_flame(const Flame& flame, int index, const Moment& now) {
    const float strength = flicker(flame.group, now.time);
    const vec3 side = now.right * (0.17F * flame.size);
    const vec3 rise = glm::normalize(upwards + now.up) * (0.56F * flame.size * (0.5F + strength / 2));
    const vec3 foot = flame.position - upwards * 0.05F;
    const int frame = (static_cast<int>(now.time * 20) + index * 5) % flame_frames;
    const vec2 first{frame * flame_size.width, 0};
    add_quad({foot + rise - side, foot + rise + side, foot - side, foot + side},
             texel_rect(first, first + vec2(flame_size.width - 1, flame_size.height - 1)), hex(0x807060),
             {.texture = &textures_.flames, .blend = psx::Blend::add, .nearer = 0.3F, .two_sided = true});

    // The halo is sorted behind the flame, or it would wipe out the mask bits that the trails are made from.
    const float halo = 0.45F + 0.3F * flame.size;
    mesh_.add_glow(foot + rise * 0.3F, {now.right * halo, now.up * halo}, hex(0x502006) * strength,
                   {.blend = psx::Blend::add, .nearer = 0.12F});

    for (int spark = 0; spark < 4; ++spark) {
        Particle ember(122, index * 4 + spark, now.time * 0.6F);
        const vec3 drift{ember.random.between(-0.2F, 0.4F), ember.random.between(0.7F, 1.2F),
                         ember.random.between(-0.3F, 0.3F)};
        const vec3 at = foot + rise * 0.4F + drift * vec3(ember.age, 1, ember.age) * (ember.age * flame.size);
        mesh_.dots.push_back({mesh_.add_vertex(at, gradient({0xFFE8A0, 0xFF9030, 0x401000}, ember.age))});
    }
}

void Life::add_spray(float time) {
    constexpr int drops = 150;
    for (int index = 0; index < drops; ++index) {
        Particle drop(123, index, time * 1.7F);
        const vec3 way = heading(drop.random.unit());
        const float radius = pool_radius * splash_radius + drop.age * drop.random.between(-0.1F, 0.5F);
        const float height = pool_level + 4 * drop.age * (1 - drop.age) * drop.random.between(0.1F, 0.5F);
        mesh_.dots.push_back(
            {mesh_.add_vertex(way * radius + upwards * height, hex(0x90C0C8) * (1 - 0.6F * drop.age))});
    }
}

// The texture is a sphere map: each vertex looks it up by its normal as the eye sees it.
void Life::add_orb(const Moment& now) {
    const vec3 to_eye = glm::normalize(now.eye - orb_center + vec3(0, 0, 1e-4F));
    const vec3 right = glm::normalize(glm::cross(now.up, to_eye) + now.right * 0.01F);
    const vec3 up = glm::cross(to_eye, right);
    const vec3 firelight = untinted * (0.6F + 0.5F * flicker(0, now.time));
    for (const vec3 normal : sphere_.pixels()) {
        mesh_.add_vertex(orb_center + normal * orb_radius, firelight);
    }
    const float half = whole(textures_.brass)[3].x / 2;
    join_grid(mesh_, orb_cells, {.texture = &textures_.brass}, [&](int x, int y) {
        return half + vec2(glm::dot(sphere_(x, y), right), -glm::dot(sphere_(x, y), up)) * (half - 1);
    });
    mesh_.add_glow(orb_center, {now.right * 0.95F, now.up * 0.95F}, hex(0x704010),
                   {.blend = psx::Blend::add, .nearer = -0.2F});
}

/// Two bands that turn about the orb, as on an armillary sphere.
void Life::add_hoops(float time) {
    constexpr int segments = 16;
    for (const auto& [radius, speed] : {std::pair(0.52F, 0.11F), {0.62F, -0.07F}}) {
        const vec3 axis = glm::normalize(heading(time * speed + radius * 5) * 0.9F + upwards);
        const vec3 first = glm::normalize(glm::cross(axis, upwards));
        const vec3 second = glm::cross(axis, first);
        for (const float edge : {0.018F, -0.018F}) {
            for (int i = 0; i <= segments; ++i) {
                const vec3 way = heading(ratio(i % segments, segments));
                const vec3 outwards = first * way.x + second * way.z;
                mesh_.add_vertex(orb_center + outwards * radius + axis * edge,
                                 gradient({0x70441C, 0xB88028, 0xFFE090}, 0.5F + outwards.x * outwards.z));
            }
        }
        join_grid(mesh_, {segments, 1}, {.two_sided = true}, [](int, int) { return vec2(0); });
    }
}

void Life::add_banner(const BannerPole& pole, float time) {
    constexpr rr::Size cells{2, 6};
    constexpr vec2 size{0.85F, 2.5F};
    const vec3 right = glm::cross(upwards, pole.facing);
    const vec3 firelight = flame_color * (0.4F * flicker(0, time));
    for (int y = 0; y <= cells.height; ++y) {
        for (int x = 0; x <= cells.width; ++x) {
            const vec2 share{ratio(x, cells.width) - 0.5F, ratio(y, cells.height)};
            const float wave = math::sin(time * 2.2F - share.y * 5 + share.x * 2.5F + pole.position.x);
            const vec3 blown = (pole.facing * (1 + wave) + right * (wave * 0.5F)) * (0.11F * share.y);
            mesh_.add_vertex(
                pole.position + right * (share.x * size.x) - upwards * (share.y * size.y) + blown,
                (hex(0x504868) + firelight * share.y) * (1 + 0.2F * wave));
        }
    }
    const vec2 cell_texels = whole(textures_.banner)[3] / vec2(cells.width, cells.height);
    join_grid(mesh_, cells, {.texture = &textures_.banner, .sort = SortBy::front, .two_sided = true},
              [&](int x, int y) { return vec2(x, y) * cell_texels; });
}

void Life::add_moth(const Moment& now) {
    constexpr float span = 0.17F;
    const vec3 body = moth_position(now.time);
    const vec3 course =
        glm::normalize((moth_position(now.time + 0.1F) - body) * vec3(1, 0, 1) + vec3(1e-4F, 0, 0));
    const vec3 head = glm::normalize(course + upwards) * (span * 0.65F);
    const vec3 flap = heading(0.17F + 0.13F * math::sin(now.time * 34));
    for (const float side : {-1.0F, 1.0F}) {
        const vec3 wing =
            (glm::cross(course, upwards) * (side * flap.x) + glm::normalize(upwards - course) * flap.z) *
            span;
        add_quad(
            {body + head, body + head + wing, body - head, body - head + wing}, whole(textures_.moth_wing),
            hex(0x586860),
            {.texture = &textures_.moth_wing, .blend = psx::Blend::add, .nearer = 0.3F, .two_sided = true});
    }
    mesh_.add_glow(body, {now.right * 0.3F, now.up * 0.3F}, hex(0x183028), {.blend = psx::Blend::add});

    constexpr float dust_seconds = 1.4F;
    for (int index = 0; index < 24; ++index) {
        Particle dust(124, index, now.time / dust_seconds);
        const vec3 sink{dust.random.between(-0.1F, 0.1F), dust.random.between(-0.4F, 0),
                        dust.random.between(-0.1F, 0.1F)};
        const vec3 at = moth_position(now.time - dust.age * dust_seconds) + sink * dust.age;
        mesh_.dots.push_back({mesh_.add_vertex(at, hex(0xB0F0D0) * (1 - dust.age))});
    }
}

void Life::add_quad(const Corners& corners, const Texels& texels, vec3 color, const Finish& finish) {
    std::array<std::uint16_t, 4> indices{};
    for (std::size_t i = 0; i < corners.size(); ++i) {
        indices[i] = mesh_.add_vertex(corners[i], color);
    }
    mesh_.add_face(indices, texels, finish);
}

void Life::flush(Painter& painter) {
    mesh_.update_bounds();
    painter.draw(mesh_);
    mesh_.clear();
}

}  // namespace gallery::courtyard
