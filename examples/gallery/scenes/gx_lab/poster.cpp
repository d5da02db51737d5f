#include "scenes/gx_lab/poster.hpp"

namespace gallery::lab {
namespace {

constexpr vec3 paper = hex(0xF3E7CB);
constexpr vec3 faded_ink = hex(0x386570);
constexpr vec3 red_ink = hex(0xD3452F);
constexpr int half_circle_sides = 28;

/// Starts from the first state, with positions in pixels and z from 0 (near) to -1 (far).
void begin_sheet(gx::Context& gpu, const Moment& moment) {
    const rr::Size size = gpu.efb_size();
    const Stage reset(gpu, moment, {.center = {}, .radius = 1, .scissor = rr::Rect::at({}, size)});
    gpu.set(gx::Projection::orthographic(0, static_cast<float>(size.height), 0,
                                         static_cast<float>(size.width), 0, 1));
    gpu.load_position_matrix(gx::identity);
    gpu.set(gx::Cull::none);
}

/// Calls `visit` round a porthole and back to the start, with a point of its edge and the way out there.
void trace(const Exhibit& exhibit, const auto& visit) {
    for (const int half : {0, 1}) {
        const vec2 center = exhibit.center + vec2(0, half == 0 ? exhibit.stretch : -exhibit.stretch);
        for (int side = 0; side <= half_circle_sides; ++side) {
            const vec2 way = around(ratio(half * half_circle_sides + side, 2 * half_circle_sides));
            visit(center + way * exhibit.radius, way);
        }
    }
    visit(exhibit.center + vec2(exhibit.radius, exhibit.stretch), vec2(1, 0));
}

/// A band from `inner` to `outer` units outside a porthole. Its edges fade over a pixel, to look smooth.
void draw_band(gx::Context& gpu, const Framing& framing, const Exhibit& exhibit, float inner, float outer,
               vec3 color) {
    const float from = inner * framing.scale();
    const float to = std::max(outer * framing.scale(), from + 1);
    const std::array<vec2, 4> profile{{{from - 0.5F, 0}, {from + 0.5F, 1}, {to - 0.5F, 1}, {to + 0.5F, 0}}};
    for (std::size_t step = 0; step + 1 < profile.size(); ++step) {
        gpu.begin(gx::Primitive::triangle_strip);
        trace(exhibit, [&](vec2 edge, vec2 way) {
            for (const vec2 level : {profile[step], profile[step + 1]}) {
                gpu.position(to_gx(vec3(framing.to_pixels(edge) + way * level.x, 0)))
                    .color(to_rgba8(color, level.y));
            }
        });
        gpu.end();
    }
}

/// A level or upright line, on whole pixels.
void draw_rule(gx::Context& gpu, const Framing& framing, vec2 from, vec2 to, float width, vec3 color) {
    const vec2 first = glm::floor(framing.to_pixels(from));
    const vec2 last = glm::floor(framing.to_pixels(to)) + std::max(std::floor(width * framing.scale()), 1.0F);
    gpu.begin(gx::Primitive::quads);
    for (const vec2 corner : {first, vec2(last.x, first.y), last, vec2(first.x, last.y)}) {
        gpu.position(to_gx(vec3(corner, 0))).color(to_rgba8(color));
    }
    gpu.end();
}

void draw_border(gx::Context& gpu, const Framing& framing, float margin, float width) {
    const vec2 first(margin);
    const vec2 last = poster_size - margin - width;
    for (const vec2 corner : {vec2(last.x, first.y), vec2(first.x, last.y)}) {
        draw_rule(gpu, framing, first, corner, width, deep);
        draw_rule(gpu, framing, corner, last, width, deep);
    }
}

float fitting_scale(rr::Size frame) {
    return std::min(static_cast<float>(frame.width) / poster_size.x,
                    static_cast<float>(frame.height) / poster_size.y);
}

}  // namespace

Framing::Framing(rr::Size frame, vec2 focus, float zoom)
    : frame_(frame),
      scale_(fitting_scale(frame) * zoom),
      dot_(fitting_scale(frame) < 1 ? scale_ : std::floor(fitting_scale(frame)) * zoom),
      origin_(vec2(frame.width, frame.height) / 2.0F - focus * scale_) {}

Porthole Framing::porthole(const Exhibit& exhibit) const {
    const vec2 first = to_pixels(exhibit.center - exhibit.half_size());
    const vec2 last = to_pixels(exhibit.center + exhibit.half_size());
    const rr::Rect area{nearest(first.x), nearest(first.y), nearest(last.x), nearest(last.y)};
    return {to_pixels(exhibit.center), exhibit.radius * scale_, intersection(area, rr::Rect::at({}, frame_))};
}

void draw_paper(gx::Context& gpu, const Moment& moment, const Framing& framing) {
    begin_sheet(gpu, moment);
    gpu.clear({.color = to_rgba8(paper, 0), .depth = 0});
    gpu.set(gx::ZMode{.compare = gx::Compare::always});
    for (const Exhibit& exhibit : all_exhibits()) {
        gpu.begin(gx::Primitive::triangle_fan);
        trace(exhibit, [&](vec2 edge, vec2 /*way*/) {
            const float down = (edge.y - exhibit.center.y) / exhibit.half_size().y / 2 + 0.5F;
            gpu.position(to_gx(vec3(framing.to_pixels(edge), -0.9999F)))
                .color(to_rgba8(glm::mix(exhibit.surface, exhibit.depths, down), 0));
        });
        gpu.end();
    }
}

void draw_print(gx::Context& gpu, const Moment& moment, const Framing& framing, const Lettering& lettering) {
    begin_sheet(gpu, moment);
    gpu.set(gx::ZMode{.test = false});
    gpu.set(translucent);
    gpu.set(gx::WriteMode{.alpha = false, .dither = false});
    for (const Exhibit& exhibit : all_exhibits()) {
        if (!framing.porthole(exhibit).scissor.empty()) {
            draw_band(gpu, framing, exhibit, -0.8F, 1.2F, ink);
        }
    }
    draw_border(gpu, framing, 4, 2);
    draw_border(gpu, framing, 8, 1);
    for (const float left : {22.0F, 528.0F}) {
        draw_rule(gpu, framing, {left, 27}, {left + 89, 27}, 1, red_ink);
    }
    if (!moment.settings.on("captions")) {
        return;
    }

    lettering.bind(gpu);
    const float dot = framing.dot();
    lettering.write(gpu, framing.to_pixels({320, 14}), "SPECIMENS OF THE GX", {ink, 3 * dot, 2});
    lettering.write(gpu, framing.to_pixels({320, 44}), "the GameCube's graphics processor, drawn from life",
                    {red_ink, dot});
    for (const Exhibit& exhibit : all_exhibits()) {
        const vec2 below = framing.to_pixels(exhibit.center + vec2(0, exhibit.half_size().y + 5));
        lettering.write(gpu, below, exhibit.title, {ink, dot});
        lettering.write(gpu, below + vec2(0, 11 * dot), exhibit.detail, {faded_ink, dot});
        for (const Label& label : exhibit.labels) {
            lettering.write(gpu, framing.to_pixels(exhibit.center + label.top * vec2(1, -1) * exhibit.radius),
                            label.text, {label.color, dot});
        }
    }
}

}  // namespace gallery::lab
