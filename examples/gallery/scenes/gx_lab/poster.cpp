#include "scenes/gx_lab/poster.hpp"

namespace gallery::lab {
namespace {

constexpr vec3 paper = hex(0xF3E7CB);
constexpr vec3 faded_ink = hex(0x386570);
constexpr vec3 red_ink = hex(0xD3452F);
constexpr int half_circle_sides = 24;

/// Starts from the first state, with positions in pixels and z from 0 (near) to -1 (far).
void begin_sheet(gx::Context& gpu, const Moment& moment) {
    const rr::Size size = gpu.efb_size();
    const Stage reset(gpu, moment, {.center = {}, .radius = 1, .scissor = rr::Rect::at({}, size)});
    gpu.set(gx::Projection::orthographic(0, static_cast<float>(size.height), 0,
                                         static_cast<float>(size.width), 0, 1));
    gpu.load_position_matrix(gx::identity);
    gpu.set(gx::Cull::none);
}

/// A point of a porthole's edge, in the poster's units, and the way out there.
struct EdgePoint {
    vec2 position;
    vec2 outwards;
};

/// The steps from the top of a porthole to its bottom. The one in the middle is its straight side.
constexpr int edge_steps = half_circle_sides + 1;

/// `side` is -1 for the left and 1 for the right.
EdgePoint edge_of(const Exhibit& exhibit, int step, float side) {
    static const std::array ways = [] {
        std::array<vec2, half_circle_sides + 1> table{};
        for (int index = 0; index <= half_circle_sides; ++index) {
            table[index] = around(ratio(index, 2 * half_circle_sides) - 0.25F);
        }
        return table;
    }();
    const bool lower = step > half_circle_sides / 2;
    const vec2 way = ways[lower ? step - 1 : step] * vec2(side, 1);
    return {exhibit.center + vec2(0, lower ? exhibit.stretch : -exhibit.stretch) + way * exhibit.radius, way};
}

/// A level or upright line, on whole pixels.
rr::Sprite rule(const Framing& framing, vec2 from, vec2 to, float width, vec3 color) {
    const vec2 first = glm::floor(framing.to_pixels(from));
    const vec2 last = glm::floor(framing.to_pixels(to)) + std::max(std::floor(width * framing.scale()), 1.0F);
    return {.position = first, .size = last - first, .color = to_rgba8(color)};
}

void add_rules(rr::Scene& print, const Framing& framing, Report& report) {
    const auto add = [&](vec2 from, vec2 to, float width, vec3 color) {
        report.name(print.add(rule(framing, from, to, width, color)), "rule");
    };
    for (const auto& [margin, width] : {std::pair(4.0F, 2.0F), {8.0F, 1.0F}}) {
        const vec2 first(margin);
        const vec2 last = poster_size - margin - width;
        for (const vec2 corner : {vec2(last.x, first.y), vec2(first.x, last.y)}) {
            add(first, corner, width, deep);
            add(corner, last, width, deep);
        }
    }
    for (const float left : {21.0F, 520.0F}) {
        add({left, 26}, {left + 98, 26}, 2, red_ink);
        add({left, 30}, {left + 99, 30}, 1, red_ink);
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
      zoom_(zoom),
      origin_(vec2(frame.width, frame.height) / 2.0F - focus * scale_) {}

float Framing::dot(float size) const {
    const float pixels = size * fitting_scale(frame_);
    return (pixels < 1 ? pixels : std::floor(pixels)) * zoom_;
}

Porthole Framing::porthole(const Exhibit& exhibit) const {
    const vec2 first = to_pixels(exhibit.center - exhibit.half_size());
    const vec2 last = to_pixels(exhibit.center + exhibit.half_size());
    const rr::Rect area{nearest(first.x), nearest(first.y), nearest(last.x), nearest(last.y)};
    return {to_pixels(exhibit.center), exhibit.radius * scale_, intersection(area, rr::Rect::at({}, frame_))};
}

Poster::Poster(rr::GxRenderer& renderer)
    : title_(renderer, "SPECIMENS OF THE GX", 2),
      subtitle_(renderer, "the GameCube's graphics processor, drawn from life") {
    for (const Exhibit& exhibit : all_exhibits()) {
        captions_.push_back({Lettering(renderer, exhibit.title), Lettering(renderer, exhibit.detail), {}});
        for (const Label& label : exhibit.labels) {
            captions_.back().labels.emplace_back(renderer, label.text);
        }
    }
}

void Poster::draw_paper(gx::Context& gpu, const Moment& moment, const Framing& framing, Report& report) {
    begin_sheet(gpu, moment);
    gpu.set_draw_id(report.id_of("paper"));
    gpu.clear({.color = to_rgba8(paper, 0), .depth = 0});
    gpu.set_draw_id(report.id_of("water"));
    gpu.set(gx::ZMode{.compare = gx::Compare::always});
    for (const Exhibit& exhibit : all_exhibits()) {
        gpu.begin(gx::Primitive::triangle_strip);
        for (int step = 0; step <= edge_steps; ++step) {
            for (const float side : {-1.0F, 1.0F}) {
                const vec2 edge = edge_of(exhibit, step, side).position;
                const float down = (edge.y - exhibit.center.y) / exhibit.half_size().y / 2 + 0.5F;
                gpu.position(to_gx(vec3(framing.to_pixels(edge), -0.9999F)))
                    .color(to_rgba8(glm::mix(exhibit.surface, exhibit.depths, down), 0));
            }
        }
        gpu.end();
    }
}

void Poster::draw_print(rr::GxRenderer& renderer, const Moment& moment, const Framing& framing,
                        Report& report) {
    gx::Context& gpu = renderer.context();
    begin_sheet(gpu, moment);
    gpu.set(gx::ZMode{.test = false});
    gpu.set(gx::WriteMode{.alpha = false, .dither = false});
    gpu.set(translucent);
    gpu.set_draw_id(report.id_of("porthole's rim"));
    draw_rims(gpu, framing);

    print_.clear();
    add_rules(print_, framing, report);
    if (moment.settings.on("captions")) {
        add_words(framing, report);
    }
    renderer.draw(print_);
}

// The TEV steepens the ridge until it rises within a pixel, which gives the rims smooth edges at any zoom.
void Poster::draw_rims(gx::Context& gpu, const Framing& framing) const {
    constexpr float steepest = 16;
    const float reach = framing.scale() + 0.6F;
    gpu.set_texgens({{}});
    gpu.set_texture(0, ridge_, {.mip = gx::MipFilter::none});
    gpu.set_konst(0, to_rgba8(ink, reach / steepest));
    gpu.set_tev({{.alpha = {.b = Alpha::texture, .c = Alpha::konst, .scale = gx::TevScale::four},
                  .texture = 0,
                  .alpha_konst = gx::Konst::k0_alpha},
                 {.color = {.d = Color::konst},
                  .alpha = {.d = Alpha::previous, .scale = gx::TevScale::four},
                  .color_konst = gx::Konst::k0}});
    for (const Exhibit& exhibit : all_exhibits()) {
        for (const float side : {-1.0F, 1.0F}) {
            gpu.begin(gx::Primitive::triangle_strip);
            for (int step = 0; step <= edge_steps; ++step) {
                const EdgePoint edge = edge_of(exhibit, step, side);
                for (const float across : {0.0F, 1.0F}) {
                    const vec2 pixel =
                        framing.to_pixels(edge.position) + edge.outwards * (2 * across - 1) * reach;
                    gpu.position(to_gx(vec3(pixel, 0))).texcoord({across, 0});
                }
            }
            gpu.end();
        }
    }
}

void Poster::add_words(const Framing& framing, Report& report) {
    const vec2 top = framing.to_pixels({320, 16});
    const float dot = framing.dot();
    add_lines({title_.sprite(top + 2 * dot, framing.dot(3), gold), title_.sprite(top, framing.dot(3), ink)},
              framing, report);
    add_lines({subtitle_.sprite(framing.to_pixels({320, 45}), dot, red_ink)}, framing, report);
    for (std::size_t index = 0; index < captions_.size(); ++index) {
        const Exhibit& exhibit = all_exhibits()[index];
        const Caption& caption = captions_[index];
        const vec2 below = framing.to_pixels(exhibit.center + vec2(0, exhibit.half_size().y + 5));
        add_lines({caption.title.sprite(below, dot, ink),
                   caption.detail.sprite(below + vec2(0, 11 * dot), dot, faded_ink)},
                  framing, report);
        for (std::size_t label = 0; label < caption.labels.size(); ++label) {
            const vec2 place = exhibit.center + exhibit.labels[label].top * vec2(1, -1) * exhibit.radius;
            add_lines({caption.labels[label].sprite(framing.to_pixels(place), dot, cream)}, framing, report);
        }
    }
}

void Poster::add_lines(std::initializer_list<rr::Sprite> lines, const Framing& framing, Report& report) {
    const vec2 frame(framing.frame().width, framing.frame().height);
    vec2 margin = frame;
    for (const rr::Sprite& line : lines) {
        margin = glm::min(margin, glm::min(line.position, frame - line.position - *line.size));
    }
    const float strength = math::smoothstep(0, 6 * framing.dot(), std::min(margin.x, margin.y));
    if (strength == 0) {
        return;
    }
    for (rr::Sprite line : lines) {
        line.color.a = to_rgba8({}, strength).a;
        report.name(print_.add(line), line.texture.name());
    }
}

}  // namespace gallery::lab
