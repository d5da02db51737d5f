#include "scenes/ps1_courtyard/life/life.hpp"

#include <utility>

#include <retroraster/kit/shapes.hpp>

namespace gallery::courtyard {
namespace {

constexpr vec3 flame_color = hex(0xFF9A3C);
constexpr float orb_radius = 0.38F;
constexpr float longest_shadow = 2.2F;
/// More vertices than any moving thing has, from wherever it is seen.
constexpr std::size_t most_vertices = 512;

vec3 moth_position(float time) {
    const float radius = 2.3F + 0.35F * math::sin(time * 0.9F);
    const float height = 2.3F + 0.35F * math::sin(time * 1.3F + 2) + 0.06F * math::sin(time * 7);
    return heading(time * 0.07F + 0.85F) * radius + heading(time * 0.4F) * 0.2F + upwards * height;
}

}  // namespace

Life::Life(const Site& site, rr::Isa isa)
    : textures_(site.textures),
      fixtures_(site.fixtures),
      specks_(fixtures_.flames, isa),
      ball_(rr::shapes::sphere(orb_radius, 12, 8)) {
    cards_.reserve(fixtures_.flames.size());
    quads_.positions.reserve(most_vertices);
    quads_.uvs.reserve(most_vertices);
    quads_.colors.reserve(most_vertices);
    quads_.indices.reserve(3 * most_vertices);
}

void Life::add_to(Composer& composer, float time) {
    add_flames(composer, time);
    add_banners(composer, time);
    add_orb(composer, time);
    add_hoops(composer, time);
    add_moth(composer, time);
    specks_.move_to(time, moth_position(time));
    specks_.add_to(composer);
}

void Life::add_shadows(Composer& composer, float time) {
    const Finish shadow{
        .blend = Blending::subtract, .layer = Layer::shadows, .two_sided = true, .name = "shadow"};
    const std::array strengths{flicker(0, time), flicker(1, time)};
    for (const Post& post : fixtures_.posts) {
        if (!composer.sees(post.foot, longest_shadow + post.radius)) {
            continue;
        }
        composer.add(glow_, shadow, {post.foot, rr::facing(upwards), vec3(post.radius * 2.8F)},
                     hex(0x383430));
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
            quads_.join(
                {quads_.add_vertex(tip - side * 1.6F, vec3(0)), quads_.add_vertex(tip + side * 1.6F, vec3(0)),
                 quads_.add_vertex(post.foot - side, lost), quads_.add_vertex(post.foot + side, lost)});
        }
    }
    flush(composer, shadow);
}

void Life::add_flames(Composer& composer, float time) {
    const rr::View& view = composer.view();
    const std::array strengths{flicker(0, time), flicker(1, time)};
    cards_.clear();
    for (int index = 0; index < std::ssize(fixtures_.flames); ++index) {
        const Flame& flame = fixtures_.flames[index];
        if (!composer.sees(flame.position, flame.size)) {
            continue;
        }
        const float strength = strengths[flame.group];
        const vec3 axis = glm::normalize(upwards + view.up());
        const vec2 size = vec2(0.34F, 0.28F * (1 + strength)) * flame.size;
        const vec3 foot = flame.position - upwards * 0.05F;
        const int frame = (static_cast<int>(time * 20) + index * 5) % flame_frames;
        const vec2 first{frame * flame_size.width, 0};
        cards_.push_back(
            {.position = foot,
             .size = size,
             .anchor = {0.5F, 1},
             .color = rr::Rgba8::from_hex(0x807060),
             .uv_low = uv_of(&textures_.flames, first),
             .uv_high = uv_of(&textures_.flames, first + vec2(flame_size.width - 1, flame_size.height - 1)),
             .axis = axis,
             .facing = rr::Billboard::Facing::about_axis});

        // The halo is sorted behind the flame, or it would wipe out the mask bits that the trails are made
        // from.
        composer.add(glow_, {.blend = Blending::add, .nearer = 0.12F, .name = "flame's halo"},
                     composer.towards_eye(foot + axis * (size.y * 0.3F), 0.45F + 0.3F * flame.size),
                     hex(0x502006) * strength);
    }
    composer.add(cards_, {.texture = &textures_.flames, .blend = Blending::add, .nearer = 0.3F});
}

// The texture is a sphere map: each vertex looks it up by its normal as the eye sees it.
void Life::add_orb(Composer& composer, float time) {
    const rr::View& view = composer.view();
    const vec3 to_eye = glm::normalize(view.eye() - orb_center + vec3(0, 0, 1e-4F));
    const vec3 right = glm::normalize(glm::cross(view.up(), to_eye) + view.right() * 0.01F);
    const vec3 up = glm::cross(to_eye, right);
    const vec3 firelight = untinted * (0.6F + 0.5F * flicker(0, time));
    for (const vec3 normal : ball_.normals) {
        quads_.add_vertex(orb_center + normal * orb_radius, firelight,
                          0.5F + vec2(glm::dot(normal, right), -glm::dot(normal, up)) * 0.48F);
    }
    for (const std::uint32_t index : ball_.indices) {
        quads_.indices.push_back(static_cast<std::uint16_t>(index));
    }
    flush(composer, {.texture = &textures_.brass});
    composer.add(glow_, {.blend = Blending::add, .nearer = -0.2F, .name = "orb's halo"},
                 composer.towards_eye(orb_center, 0.95F), hex(0x704010));
}

/// Two bands that turn about the orb, as on an armillary sphere.
void Life::add_hoops(Composer& composer, float time) {
    constexpr int segments = 16;
    for (const auto& [radius, speed] : {std::pair(0.52F, 0.11F), {0.62F, -0.07F}}) {
        const vec3 axis = glm::normalize(heading(time * speed + radius * 5) * 0.9F + upwards);
        const vec3 first = glm::normalize(glm::cross(axis, upwards));
        const vec3 second = glm::cross(axis, first);
        for (const float edge : {0.018F, -0.018F}) {
            for (int i = 0; i <= segments; ++i) {
                const vec3 way = heading(ratio(i % segments, segments));
                const vec3 outwards = first * way.x + second * way.z;
                quads_.add_vertex(orb_center + outwards * radius + axis * edge,
                                  gradient({0x70441C, 0xB88028, 0xFFE090}, 0.5F + outwards.x * outwards.z));
            }
        }
        quads_.join_grid({segments, 1});
    }
    flush(composer, {.two_sided = true, .name = "hoop"});
}

void Life::add_banners(Composer& composer, float time) {
    constexpr rr::Size cells{2, 6};
    constexpr vec2 size{0.85F, 2.5F};
    const vec3 firelight = flame_color * (0.4F * flicker(0, time));
    const vec2 last = whole(textures_.banner)[3];
    for (const BannerPole& pole : fixtures_.banners) {
        const vec3 right = glm::cross(upwards, pole.facing);
        for (int y = 0; y <= cells.height; ++y) {
            for (int x = 0; x <= cells.width; ++x) {
                const vec2 share{ratio(x, cells.width) - 0.5F, ratio(y, cells.height)};
                const float wave = math::sin(time * 2.2F - share.y * 5 + share.x * 2.5F + pole.position.x);
                const vec3 blown = (pole.facing * (1 + wave) + right * (wave * 0.5F)) * (0.11F * share.y);
                quads_.add_vertex(
                    pole.position + right * (share.x * size.x) - upwards * (share.y * size.y) + blown,
                    (hex(0x504868) + firelight * share.y) * (1 + 0.2F * wave),
                    uv_of(&textures_.banner, (share + vec2(0.5F, 0)) * last));
            }
        }
        quads_.join_grid(cells);
    }
    flush(composer, {.texture = &textures_.banner, .sort = SortBy::front, .two_sided = true});
}

// It keeps its back to the eye, since from the side a moth is a sliver.
void Life::add_moth(Composer& composer, float time) {
    constexpr vec2 wing{0.25F, 0.4F};
    const vec3 body = moth_position(time);
    const vec3 course = (moth_position(time + 0.4F) - moth_position(time - 0.4F)) * vec3(1, 0, 1);
    const vec3 back = glm::normalize(upwards * 0.3F - composer.view().forward());
    const vec3 across = glm::normalize(glm::cross(composer.view().up() + course * 0.55F, back) +
                                       composer.view().right() * 0.01F);
    const vec3 head = glm::cross(back, across) * (wing.y / 2);
    const float beat = math::sin(time * 15);
    const vec3 flap = heading(0.17F + 0.075F * beat);
    const Texels texels = whole(textures_.moth);
    for (const float side : {-1.0F, 1.0F}) {
        const vec3 reach = (across * (side * flap.x) + back * flap.z) * wing.x;
        const vec3 shade = untinted * (0.92F + 0.08F * beat + 0.06F * side);
        const Corners corners{body + head, body + head + reach, body - head, body - head + reach};
        for (std::size_t i = 0; i < corners.size(); ++i) {
            quads_.add_vertex(corners[i], shade, uv_of(&textures_.moth, texels[i]));
        }
        quads_.join_grid({1, 1});
    }
    flush(composer, {.texture = &textures_.moth, .two_sided = true});
    composer.add(glow_, {.blend = Blending::add, .name = "moth's halo"},
                 composer.towards_eye(body - back * 0.15F, 0.42F), hex(0x142C20));
}

void Life::flush(Composer& composer, const Finish& finish) {
    composer.add(quads_.geometry(), finish);
    quads_.clear();
}

}  // namespace gallery::courtyard
