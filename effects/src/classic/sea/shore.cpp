#include <algorithm>
#include <array>
#include <numbers>
#include <utility>

#include <retroraster/checks.hpp>
#include <retroraster/classic/sea.hpp>
#include <retroraster/classic/shore.hpp>
#include <retroraster/kit/colors.hpp>
#include <retroraster/kit/math.hpp>

#include "classic/sea/patterns.hpp"
#include "classic/sea/strip.hpp"
#include "common/cycles.hpp"

namespace rr::fx {
namespace {

/// The strip's rows: in run-ups on the land, and then in widths on the water.
constexpr std::array<float, 10> shore_rows{-1.55F, -1.26F, -0.85F, -0.4F, 0, 0.15F, 0.38F, 0.62F, 0.85F, 1};

/// In run-ups inland. It is where the wave is half way back.
constexpr float breaker_limit = 0.5F;
/// How far through a swing a breaker leaves its strip. Its trail follows before the wave is back there.
constexpr float breaker_exit = 0.75F - breaker_length;

}  // namespace

struct Shore::Parts {
    ShoreDescription description;
    GroundHeight ground;
    gx::Texture wet_sand;
    gx::Texture wash;
    gx::Texture ripples;
    gx::Texture breaker;
    Strip strip;
    std::vector<float> floor;  ///< The ground under each vertex, if there is a GroundHeight.

    // As of the last update.
    double time = 0;
    float run_up = 0;
    float width = 0;
    float swing = 0;  ///< From 0 to 1, with the wave furthest inland at a half.

    [[nodiscard]] float risen() const {
        return 0.5F - 0.5F * math::cos(2 * std::numbers::pi_v<float> * swing);
    }

    [[nodiscard]] float reach() const { return run_up * risen(); }

    [[nodiscard]] float drifted(double pace) const {
        return phase_of(time * pace * static_cast<double>(description.drift), description.repeat);
    }

    void shape() {
        std::array<float, shore_rows.size()> offsets{};
        std::ranges::transform(shore_rows, offsets.begin(),
                               [&](float row) { return row * (row < 0 ? run_up : width); });
        const bool reshaped = strip.shape(description.line, offsets, description.repeat);
        if (ground && (reshaped || floor.size() != strip.plan().size())) {
            floor.clear();
            for (const glm::vec2 place : strip.plan()) {
                const float height = ground(place);
                require_finite("the shore's ground height", height);
                floor.push_back(height);
            }
        }
    }

    [[nodiscard]] float floor_at(std::size_t index) const {
        if (ground) {
            return floor[index];
        }
        const float row = shore_rows[index * shore_rows.size() / strip.plan().size()];
        return description.level - row * (row < 0 ? run_up : width) * description.slope;
    }

    /// It appears under the wave at its full reach, and then spreads and dries until the next one.
    void draw_wet_sand(const Brush& brush) {
        const float age = math::fract(swing + 0.5F);
        Rgba8 color = description.wet;
        color.a = static_cast<std::uint8_t>(static_cast<float>(color.a) * math::smoothstep(1, 0.3F, age));
        const float length = run_up * wet_length * (1 + 0.2F * age);
        use_strip_mappings(brush, {{.shift = drifted(1), .length = -length}});
        brush->set_texture(0, wet_sand, band_sampler);
        brush->set_tev(
            {{.alpha = {.b = gx::AlphaInput::texture, .c = gx::AlphaInput::raster}, .texture = 0}});
        // What the wave hides is left out.
        const float hidden_from = description.wave ? -reach() : 0;
        strip.draw(brush, -length, hidden_from, [&](float) { return color; });
    }

    [[nodiscard]] float shallowness(float offset) const {
        return math::smoothstep(width, 0.15F * width, offset);
    }

    /// The front and its lace. Near full reach, two nets of ripples cross in it and pale it towards the sand.
    void draw_wash(const Brush& brush, const StripMapping& swung) {
        using enum gx::ColorInput;
        gx::TevStage cut{.color = cut_color, .alpha = cut_alpha, .texture = 0, .texture_swap = grey_swap};
        cut.color.output = gx::TevRegister::reg2;
        constexpr gx::AlphaCombiner faded{.b = gx::AlphaInput::previous, .c = gx::AlphaInput::raster};
        constexpr gx::AlphaCombiner same{.d = gx::AlphaInput::previous};
        brush->set_texture(0, wash, band_sampler);
        brush->set_tev_color(gx::TevRegister::reg0, Rgba8::from_rgb(description.water));
        brush->set_tev_color(gx::TevRegister::reg1, Rgba8::from_rgb(description.foam));

        const float thinness = math::smoothstep(0.45F, 1, risen());
        if (thinness > 0) {
            const float tile = description.repeat / 4;
            use_strip_mappings(brush,
                               {swung,
                                {.along = 4, .shift = drifted(5), .start = swung.start / 2, .length = tile},
                                {.along = 3, .shift = drifted(-4), .length = tile}});
            brush->set_texture(1, ripples, tiled_sampler);
            brush->set_konst(0, Rgba8::from_rgb(blend(description.sand, description.foam, 0.4F)));
            brush->set_tev({cut,
                            {.color = {.b = texture, .c = raster},
                             .alpha = faded,
                             .texture = 1,
                             .texcoord = 1,
                             .texture_swap = grey_swap,
                             .raster_swap = grey_swap},
                            {.color = {.b = texture, .c = raster, .d = previous},
                             .alpha = same,
                             .texture = 1,
                             .texcoord = 2,
                             .texture_swap = grey_swap,
                             .raster_swap = grey_swap},
                            {.color = {.a = reg0, .b = konst, .c = previous},
                             .alpha = same,
                             .color_konst = gx::Konst::k0},
                            {.color = {.a = previous, .b = reg1, .c = reg2}, .alpha = same}});
        } else {
            use_strip_mappings(brush, {swung});
            brush->set_tev({cut, {.color = {.a = reg0, .b = reg1, .c = reg2}, .alpha = faded}});
        }
        const float end = swung.start + swung.length;
        strip.draw(brush, swung.start, end, [&](float offset) {
            const float rippled = thinness * (end - offset) / swung.length;
            return to_rgba8({rippled, rippled, rippled, shallowness(offset)});
        });
    }

    void draw_wave(const Brush& brush) {
        const float length = run_up * wash_length;
        const float front = -reach() - wash_front * length;
        brush->set_texgens({});
        brush->set_tev({gx::TevStage{}});
        strip.draw(brush, front + length, width, [&](float offset) {
            return to_rgba8({to_vector(description.water), shallowness(offset)});
        });
        draw_wash(brush, {.shift = drifted(1), .start = front, .length = length});
    }

    void draw_breakers(const Brush& brush) {
        const float end = -breaker_limit * run_up;
        // Any closer together, they would be so slow as to be up the beach before the wave.
        const float spacing = std::max((width - end) / 2, 1.3F * run_up);
        const float first = end + (breaker_exit - swing) * spacing;
        use_strip_mappings(brush, {{.shift = drifted(-0.6), .start = first, .length = spacing}});
        brush->set_texture(0, breaker, tiled_sampler);
        brush->set_tev({{.alpha = cut_alpha, .texture = 0},
                        {.alpha = {.b = gx::AlphaInput::previous, .c = gx::AlphaInput::raster}}});
        const auto color = [&](float offset) {
            const float shown =
                math::smoothstep(width, 0.85F * width, offset) * math::smoothstep(end, 0.8F * end, offset);
            return to_rgba8({to_vector(description.foam), shown});
        };
        // Most of each repeat is empty, and is left out.
        for (const float repeat : {0.0F, 1.0F, 2.0F}) {
            const float front = first + repeat * spacing;
            strip.draw(brush, std::max(front, end), front + breaker_length * spacing, color);
        }
    }
};

Shore::Shore(const ShoreDescription& description, GroundHeight ground) : parts_(std::make_unique<Parts>()) {
    parts_->ground = std::move(ground);
    set(description);
    update(0);
}

Shore::Shore(Shore&& other) noexcept = default;
Shore& Shore::operator=(Shore&& other) noexcept = default;
Shore::~Shore() = default;

const ShoreDescription& Shore::description() const {
    return parts_->description;
}

void Shore::set(const ShoreDescription& description) {
    check_waterline("shore.line", description.line);
    require_finite("shore.level", description.level);
    require_within("shore.slope", description.slope, 0, 100);
    require_positive("shore.run_up", description.run_up);
    require_positive("shore.width", description.width);
    require_positive("shore.period", description.period);
    require_positive("shore.repeat", description.repeat);
    require_finite("shore.drift", description.drift);
    if (!parts_->wash || description.seed != parts_->description.seed) {
        parts_->wet_sand = make_wet_sand(description.seed);
        parts_->wash = make_wash(description.seed);
        parts_->ripples = make_ripples(description.seed);
        parts_->breaker = make_breaker(description.seed);
    }
    parts_->description = description;
}

void Shore::update(double time, const Sea* sea) {
    require_finite("the shore's time", time);
    Parts& parts = *parts_;
    const ShoreDescription& shore = parts.description;
    parts.time = time;
    parts.run_up = shore.run_up;
    parts.width = shore.width;
    parts.swing = phase_of(2 * time, shore.period);
    parts.shape();
    parts.strip.place([&](std::size_t index) {
        const glm::vec2 place = parts.strip.plan()[index];
        const float water = sea != nullptr ? sea->height_at(place) : shore.level;
        return glm::vec3(place.x, std::max(water, parts.floor_at(index)), place.y);
    });
}

void Shore::draw(const Canvas& canvas) const {
    Parts& parts = *parts_;
    if (!canvas.view.sees(parts.strip.bounds())) {
        return;
    }
    const Brush brush(canvas);
    use_water_decal(brush, canvas.view);
    if (parts.description.wet_sand) {
        parts.draw_wet_sand(brush);
    }
    if (parts.description.wave) {
        parts.draw_wave(brush);
    }
    if (parts.description.breakers) {
        parts.draw_breakers(brush);
    }
}

float Shore::reach() const {
    return parts_->reach();
}

}  // namespace rr::fx
