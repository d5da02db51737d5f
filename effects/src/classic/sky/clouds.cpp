#include <retroraster/classic/clouds.hpp>

#include <algorithm>
#include <cmath>

#include <retroraster/checks.hpp>
#include <retroraster/classic/drift.hpp>

#include "classic/sky/cloud_art.hpp"

namespace rr::fx {
namespace {

/// Where each card of a cloud lies, in half widths, from the back to the front.
struct CloudLayer {
    glm::vec2 offset;
    float scale;
};
constexpr std::array<CloudLayer, 3> cloud_layers{
    {{{0, 0}, 1}, {{0.25F, -0.21F}, 0.8F}, {{-0.4F, -0.34F}, 0.55F}}};

void check_clouds(const CloudsDescription& description) {
    require_within("CloudsDescription::count", description.count, 0, 1000);
    require_within("CloudsDescription::cover", description.cover, 0, 1);
    require_within("CloudsDescription::layers", description.layers, 1, 3);
    require_within("CloudsDescription::radius", description.radius, 1, 1e6);
    require_within("CloudsDescription::size", description.size, 0, 60);
    require_within("CloudsDescription::speed", description.speed, 0, 1000);
    require_within("CloudsDescription::clear_within", description.clear_within, 0, 1);
    require_positive("CloudsDescription::solid_from less clear_within",
                     description.solid_from - description.clear_within);
}

/// `place` is within the drift's circle of radius 1, whose middle is the zenith and whose rim is low in the
/// sky.
glm::vec3 cloud_direction(glm::vec2 place) {
    const float inwards = std::max(1 - glm::length(place), 0.0F);
    const float height = math::lerp(15, 90, inwards * std::sqrt(inwards)) * air::degree;
    const glm::vec3 level = air::direction_of({place.x, 0, place.y}, {1, 0, 0});
    return level * math::cos(height) + air::zenith * math::sin(height);
}

void draw_cloud_card(const Brush& brush, const air::CloudSheet& sheet, const air::Card& card, float opacity) {
    air::use_cloud_sheet(brush, sheet);
    const auto corner = [&](float u, float v) {
        brush->position(card.at({2 * u - 1, (2 * v - 1) / air::sheet_aspect}))
            .color(air::faded(white, opacity))
            .texcoord({u, 1 - v});
    };
    const float step = 1 / static_cast<float>(sheet.columns.size());
    brush->begin(gx::Primitive::quads);
    for (std::size_t column = 0; column < sheet.columns.size(); ++column) {
        if (!sheet.columns[column].empty()) {
            const float u = static_cast<float>(column) * step;
            const air::CloudSheet::Extent left = sheet.left_edge(column);
            const air::CloudSheet::Extent right = sheet.left_edge(column + 1);
            corner(u, left.low);
            corner(u, left.high);
            corner(u + step, right.high);
            corner(u + step, right.low);
        }
    }
    brush->end();
}

}  // namespace

struct Clouds::Parts {
    CloudsDescription description;
    air::CloudCards cards;
    std::vector<Cloud> clouds;
    Drift drift;  ///< In radii.
    glm::vec3 eye{0, 0, 0};
    Rgb8 lit;
    Rgb8 shade;
};

Clouds::Clouds(const CloudsDescription& description) : parts_(std::make_unique<Parts>()) {
    set(description);
}

Clouds::Clouds(Clouds&& other) noexcept = default;
Clouds& Clouds::operator=(Clouds&& other) noexcept = default;
Clouds::~Clouds() = default;

const CloudsDescription& Clouds::description() const {
    return parts_->description;
}

void Clouds::set(const CloudsDescription& description) {
    check_clouds(description);
    if (!parts_->cards.heaps[0].texture || description.seed != parts_->description.seed) {
        parts_->cards = air::paint_cloud_cards(description.seed);
    }
    parts_->clouds.resize(static_cast<std::size_t>(description.count));
    parts_->description = description;
}

void Clouds::update(double time, const View& view, glm::vec3 wind, const Daylight& daylight) {
    require_finite("the wind", wind);
    const CloudsDescription& description = parts_->description;
    parts_->drift.update(time, wind * (description.speed / description.radius));
    parts_->eye = view.eye();
    parts_->shade = daylight.colors.cloud_shade;
    // Rain clouds are seen from beneath.
    parts_->lit = rr::blend(daylight.colors.cloud, parts_->shade, 0.5F * daylight.rain);

    // Steps by the plastic number's powers leave no clumps, however many of the clouds show.
    constexpr glm::dvec3 spacing{0.7548776662466927, 0, 0.5698402909980532};
    const double first = Random(description.seed).below(10'000);
    int index = 0;
    for (Cloud& cloud : parts_->clouds) {
        Random random(description.seed, index, 4);
        const glm::dvec3 travel = parts_->drift.travel() + spacing * (2 * (first + index));
        const glm::vec2 place{air::wrapped(travel.x + random.between(0, 0.1F), 1),
                              air::wrapped(travel.z + random.between(0, 0.1F), 1)};
        const float out = glm::length(place);
        const float grown =
            air::presence(description.cover, index++, description.count) * math::smoothstep(1, 0.94F, out);
        const float size = random.between(0.75F, 1.35F) * math::lerp(1.9F, 0.7F, std::min(out, 1.0F));
        cloud = {.direction = cloud_direction(place),
                 .opacity = math::smoothstep(0, 0.6F, grown) *
                            math::smoothstep(description.clear_within, description.solid_from, out),
                 .scale = size * math::lerp(0.5F, 1, grown) * (1 + 0.75F * daylight.rain)};
    }
}

void Clouds::draw(const Canvas& canvas) const {
    const CloudsDescription& description = parts_->description;
    const air::Dome dome{parts_->eye, description.radius};
    const Brush brush(canvas);
    dome.use(brush, canvas.view);
    air::use_cloud_colors(brush, parts_->lit, parts_->shade);
    for (std::size_t index = 0; index < parts_->clouds.size(); ++index) {
        const Cloud& cloud = parts_->clouds[index];
        const float half_width = cloud.scale * description.size * air::degree / 2;
        if (!(cloud.opacity > 0) || !dome.shows(canvas.view, cloud.direction, 1.2F * half_width)) {
            continue;
        }
        const air::Card whole = air::Card::on_dome(cloud.direction, half_width);
        const auto& [heaps, streamers] = parts_->cards;
        const float hand = index / heaps.size() % 2 == 0 ? 1.0F : -1.0F;
        for (std::size_t layer = 0; layer < static_cast<std::size_t>(description.layers); ++layer) {
            const auto [offset, scale] = cloud_layers[layer];
            const air::Card card{whole.middle + whole.right * (offset.x * hand) + whole.up * offset.y,
                                 whole.right * scale, whole.up * scale};
            draw_cloud_card(brush, layer == 0 ? heaps[index % heaps.size()] : streamers[layer - 1], card,
                            cloud.opacity);
        }
    }
}

std::span<const Cloud> Clouds::clouds() const {
    return parts_->clouds;
}

}  // namespace rr::fx
