#pragma once

// The clouds' kernels in GLSL: the same field, steps and light, for an eye below 10 km and with no terrain.
// Each cell is one fetch from a buffer, and an inner loop steps until there is a point to light, so that
// fragments reach the lighting together; without it the shader takes over twice as long.

namespace rr::bench {

inline constexpr const char* covering_vertex_shader = R"(#version 330
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); })";

inline constexpr const char* cloud_march_shader = R"(
uniform samplerBuffer rays;
uniform usamplerBuffer map, envelopes, overheads, billows, details;
layout(location = 0) out vec4 light_and_opacity;
layout(location = 1) out vec2 distance_and_scattering;

const float radius = 6360e3, curvature = 0.5 / radius, usual = 0.42, slight = 0.25;

float saturate(float x) { return clamp(x, 0., 1.); }
vec4 bytes(uint word) { return vec4(ivec4(uvec4(word, word >> 8, word >> 16, word >> 24) & 255u)); }

float noise(usamplerBuffer table, vec3 at) {
    ivec3 cell = ivec3(floor(at)) & 63;
    vec3 part = fract(at);
    uvec2 words = texelFetch(table, cell.z << 12 | cell.y << 6 | cell.x).xy;
    vec4 square = mix(bytes(words.x), bytes(words.y), part.x);
    vec2 edge = mix(square.xz, square.yw, part.y);
    return mix(edge.x, edge.y, part.z) * (1. / 255.);
}

float profile(usamplerBuffer table, float level, float height) {
    vec2 at = vec2(level * 0.25, clamp(height * (64. / thickness), 0., 63.995));
    ivec2 words = ivec2(texelFetch(table, int(at.y) << 6 | int(at.x)).xy);
    vec2 rows = mix(vec2(words << 16 >> 16), vec2(words >> 16), fract(at.x));
    return mix(rows.x, rows.y, fract(at.y)) * 0.5;
}

float wave(float turns) {
    float rest = turns - roundEven(turns);
    return rest * (8. - 16. * abs(rest));
}

struct Probe { float level, full, firm, sharpness, envelope, inside, base, billow, detail; };

Probe probe(vec3 place, bool fine) {
    Probe p;
    vec2 at = place.xz * map_frequency + map_origin.xz;
    ivec2 cell = ivec2(floor(at)) & ((1 << map_bits) - 1);
    uvec2 words = texelFetch(map, cell.y << map_bits | cell.x).xy;
    vec4 across = mix(bytes(words.x), bytes(words.y), fract(at.x));
    vec2 channels = mix(across.xz, across.yw, fract(at.y));
    p.level = clamp(dot(vec3(channels, 1), level_weights), 0., 255.);
    p.full = dot(vec3(p.level, channels.y, 1), density_weights * extinction);
    p.envelope = profile(envelopes, p.level, place.y);

    p.firm = saturate(min(place.y * (1. / firm_height), (p.level - shore_level) * (1. / firm_levels)));
    float away = min(length(place.xz) * (1. / softening_distance), 5.);
    float crisp = p.firm * saturate(p.envelope * (2.4 / (usual * (billow_depth + detail_depth) + 1.)) - 0.75);
    p.sharpness = crisp * crisp * (firm_sharpness - wispy_sharpness) / (away + 1.) + wispy_sharpness;

    p.billow = p.detail = slight;
    if (p.envelope > 0.) p.billow = noise(billows, place * billow_frequency + billow_origin);
    p.inside = p.envelope - p.billow * billow_depth;
    if (fine) {
        if (p.inside > 0.) {
            float turns = place.y * (1. / 900.) + p.billow * 0.55;
            vec3 way = vec3(wave(turns), 2. * p.billow, wave(turns + 0.25));
            float read = noise(details, (place + way * swirl * (1. - 0.75 * p.firm)) * detail_frequency + detail_origin);
            p.detail = mix(max(1.75 - 2.7 * read, 0.), read, saturate(p.firm * 3. - 0.8));
            vec3 offset = place - vec3(0, eye_height, 0);
            float closeness = 1. - dot(offset, offset) * (1. / (close_distance * close_distance));
            if (closeness > 0. && p.inside > p.detail * detail_depth) {
                read = noise(details, (place * detail_frequency + detail_origin) * 3.);
                p.detail += max(read - 0.2, 0.) * closeness * 0.33;
            }
        }
        p.inside -= p.detail * detail_depth;
    }
    p.base = (place.y + (p.level - 255.) * base_lift) * base_slope + p.inside - p.envelope;
    return p;
}

float mean_fullness(float from, float to) {
    float high = max(from, to), low = min(min(from, to), high - 0.004);
    float a = saturate(low), b = saturate(high);
    return ((b - a) * (1. / 3.) * (b * (b + a) + a * a) + max(high, 1.) - max(low, 1.)) / (high - low);
}

float lobe(float cosine, float g) {
    float base = 1. + g * g - 2. * g * cosine;
    return (1. - g * g) / (base * sqrt(base));
}

float diffused(float depth) { return 1. / ((1. + 0.11 * depth) * (1. + absorption * depth)); }

struct KeyPath { float exit, inside, reached, fill, metres, facing; };

void tap(vec3 place, float far, bool fine, inout KeyPath path) {
    float reach = min(far, path.exit), softness = 1. / (1. + far / 500.);
    Probe p = probe(place + to_key * reach, fine);
    float fill = (min(p.inside, p.base) - (fine ? 0. : usual * detail_depth)) * p.sharpness;
    path.metres += mean_fullness(path.fill * softness, fill * softness) * max(reach - path.reached, 0.);
    if (fine) path.facing += (path.inside - p.inside) * (0.5 / far);
    path.fill = fill;
    path.reached = far;
}

vec4 light_point(vec3 place, float cosine) {
    Probe p = probe(place, true);
    float overhead = profile(overheads, p.level, place.y);
    float unburied = saturate(1.6 - overhead * burial * extinction);
    KeyPath path = KeyPath(max((top - place.y) / to_key.y, 0.), p.inside, 0., min(p.inside, p.base) * p.sharpness, 0., 0.);
    // Loops, since llvmpipe runs even a branch that no fragment takes.
    for (float far = 24.; far < 100. && unburied > 0.; far += 66.) tap(place, far, true, path);
    for (float far = 290.; far < 2001. && unburied > 0.; far = far < 800. ? 800. : far * 2.5) tap(place, far, false, path);
    float open = mix(0.7, saturate(1.25 - 1.3 * (p.billow * 0.55 + p.detail * 0.45)), p.firm);
    float underside = (1. - 0.7 * p.firm * p.firm) / (length(place.xz) * (1. / softening_distance) + 1.);
    float hollow = (p.detail * 0.25 + p.billow - 0.6) * underside;
    float depth_up = overhead * p.full * exp2((p.level - 115.) * heap_relief - hollow * billow_relief);
    float from_above = diffused(depth_up), depth = path.metres * p.full;

    float once = exp(-depth) * (0.7 * lobe(cosine, 0.7) + 0.3 * lobe(cosine, -0.25)) * 0.25;
    float caught = mix(1., saturate(path.facing * 0.75 + 0.35), p.firm * 0.8);
    float few = exp(-0.33 * depth) * (lobe(cosine, 0.5) * 0.08 + 0.43) * (open * 0.5 + 0.55) * caught;
    float many = diffused(depth) / (depth * 0.17 + 3.3);
    float key = (once + few) * unburied + max(many * unburied, from_above * depth_up / (depth_up + 6.) * seeping);
    float up = saturate(place.y / top);
    vec3 ambient = sky * from_above + sides * (p.firm * 0.55 + 0.45) + ground * (1. - up);
    return vec4(mix(direct_at_bottom, direct_at_top, up) * key + ambient * (open * 0.7 + 0.3), saturate(open + 0.8 * hollow));
}

// The two distances, and whether there are any.
vec3 cross_sphere(float upward, float height) {
    float excess = (eye_height - height) * (2. * (radius + bottom) + eye_height + height);
    float middle = -upward * (radius + bottom + eye_height), squared = middle * middle - excess;
    float larger = middle + (middle < 0. ? -1. : 1.) * sqrt(max(squared, 1e-6));
    return vec3(min(larger, excess / larger), max(larger, excess / larger), squared);
}

float fine_step(float far) { return min(far * growth + nearest, longest); }

void main() {
    vec4 ray = texelFetch(rays, int(gl_FragCoord.y) * width + int(gl_FragCoord.x));
    vec3 outer = cross_sphere(ray.y, top), inner = cross_sphere(ray.y, 0.);
    float entry = eye_height < 0. ? inner.y : eye_height > top ? outer.x : 0.;
    float end = ray.y < 0. && cross_sphere(ray.y, -bottom).z > 0. ? inner.x : outer.y;
    float reached = max(entry, 200.), entry_height = clamp(eye_height, 0., top);
    float slope = (ray.y * (radius + bottom + eye_height) + entry) / (radius + bottom + entry_height) - 2. * curvature * entry;
    float start_height = entry_height - (entry * curvature + slope) * entry;
    bool live = outer.z > 0. && reached < end, first = true;

    vec2 way = ray.xz;
    float distant = smoothstep(0., 1., entry * length(way) * (1. / 2.5e5) - 0.2);
    if (distant > 0.) {
        vec2 cell = (way * entry * system_frequency + system_origin.xz) * 3.;
        vec2 bend = vec2(noise(billows, vec3(cell.x, 0, cell.y)), noise(billows, vec3(cell.x, 21, cell.y))) - usual;
        way += bend * distant * system_bend / (entry + 1.);
    }

    float span = fine_step(reached) * (ray.w + 0.05), jittered = ray.w * 0.693 + 0.65;
    float left = 1., before = 0., weight = 0., moment = 0.;
    vec4 sum = vec4(0);
    vec2 opacity_and_moment = vec2(0);
    while (live) {
        bool closes;
        do {
            float to = min(reached + span, end), fine = fine_step(to), stretch = to - reached;
            float height = (to * curvature + slope) * to + start_height;
            Probe p = probe(vec3(way.x * to, height, way.y * to), true);
            float inside = min(p.inside, p.base) + min(fine * swelling, (p.envelope - p.inside) * 0.3);
            float fill = inside * p.sharpness;
            if (first) before = fill;
            first = closes = false;
            if (before <= 0. && fill > 0. && stretch > fine * 2.5) {
                span = stretch * 0.5;
            } else {
                if (max(before, fill) > 0.) {
                    float depth = p.full * mean_fullness(before, fill) * stretch;
                    float after = left * exp(-depth), crossing = saturate(before / (before - fill));
                    if (after < 0.02) after = 0.;
                    float middle = (before > 0. ? 0.55 : 0.75) * inversesqrt(depth * 0.3 + 1.);
                    weight += left - after;
                    moment += (left - after) * (reached + stretch * mix(before > 0. ? 0. : crossing, fill > 0. ? 1. : crossing, middle));
                    left = after;
                }
                float beside = p.inside * 0.6 + min(p.envelope, 0.) * 0.5;
                float clearance = -min(min(beside, p.base * (1.2 / base_slope)), height * 12.);
                span = inside > 0. ? fine * ((1. - left) * 1.5 + min(inside * 0.02, 3.) + 1.) : clearance * stride + fine * jittered;
                reached = to;
                before = fill;
                live = left > 0. && to < end;
                if (!live || weight >= lit_weight || (to - 7. * fine) * weight >= moment) {
                    closes = weight > 0.004 * lit_weight;
                    if (!closes) weight = moment = 0.;
                }
            }
        } while (live && !closes);
        if (closes) {
            float far = moment / weight;
            vec3 place = vec3(way.x * far, (far * curvature + slope) * far + start_height, way.y * far);
            sum += weight * light_point(place, dot(ray.xyz, to_key));
            opacity_and_moment += vec2(weight, moment);
            weight = moment = 0.;
        }
    }
    light_and_opacity = vec4(sum.rgb, opacity_and_moment.x);
    distance_and_scattering = vec2(opacity_and_moment.y / (opacity_and_moment.x + 1e-6), sum.a);
})";

}  // namespace rr::bench
