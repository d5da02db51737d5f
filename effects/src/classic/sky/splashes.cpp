#include <retroraster/classic/splashes.hpp>

#include <algorithm>
#include <cmath>

#include <retroraster/checks.hpp>
#include <retroraster/kit/random.hpp>

#include "classic/sky/open_air.hpp"
#include "common/cycles.hpp"

namespace rr::fx {
namespace {

/// A bold ring with a faint one inside it.
gx::Texture paint_splash() {
    constexpr int side = 32;
    Image<Rgba8> image({side, side});
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const float radius = glm::length((glm::vec2(x, y) + 0.5F) * (2.0F / side) - 1.0F);
            const float ring = math::smoothstep(0.24F, 0.08F, std::abs(radius - 0.73F)) +
                               0.5F * math::smoothstep(0.12F, 0.02F, std::abs(radius - 0.28F));
            image(x, y) = to_rgba8({ring, ring, ring, 1});
        }
    }
    return gx::Texture(image, {.format = gx::TextureFormat::i8});
}

void check_splashes(const SplashesDescription& description) {
    require_within("SplashesDescription::amount", description.amount, 0, 1);
    require_within("SplashesDescription::count", description.count, 0, 4000);
    require_positive("SplashesDescription::lifetime", description.lifetime);
    require_within("SplashesDescription::radius", description.radius, 0, 100);
    require_within("SplashesDescription::reach", description.reach, 0.125, 10'000);
    require_within("SplashesDescription::depth", description.depth, 0.125, 10'000);
    air::require_shelters("SplashesDescription::shelters", description.shelters);
}

}  // namespace

struct Splashes::Parts {
    SplashesDescription description;
    gx::Texture ring = paint_splash();
    double time = 0;
    glm::vec3 box_middle{0, 0, 0};
    float opacity = 0;
};

Splashes::Splashes(const SplashesDescription& description) : parts_(std::make_unique<Parts>()) {
    set(description);
}

Splashes::Splashes(Splashes&& other) noexcept = default;
Splashes& Splashes::operator=(Splashes&& other) noexcept = default;
Splashes::~Splashes() = default;

const SplashesDescription& Splashes::description() const {
    return parts_->description;
}

void Splashes::set(const SplashesDescription& description) {
    check_splashes(description);
    parts_->description = description;
}

void Splashes::update(double time, const View& view) {
    require_finite("the time", time);
    const SplashesDescription& description = parts_->description;
    parts_->time = time;
    parts_->box_middle =
        view.eye() + air::heading_of(view) * description.reach - air::zenith * (description.depth / 2);
    // From below, the rings would show on walls and ceilings.
    parts_->opacity =
        air::exposure(view.eye(), description.shelters) * math::smoothstep(0.5F, 0.1F, view.forward().y);
}

void Splashes::draw(const Canvas& canvas) const {
    const SplashesDescription& description = parts_->description;
    const Brush brush(canvas);
    brush->set(gx::ZMode{.compare = gx::Compare::greater_equal, .write = false});
    brush->set(gx::BlendMode{.op = gx::BlendOp::blend});
    brush->set_texture(0, parts_->ring);
    brush->set_texgens({gx::TexGen{}});
    brush->set_tev({{.alpha = {.b = gx::AlphaInput::texture, .c = gx::AlphaInput::raster}, .texture = 0}});

    const glm::vec3 reach{description.reach, description.depth / 2, description.reach};
    brush->begin(gx::Primitive::quads);
    for (int index = 0; index < description.count; ++index) {
        const double lives = parts_->time / description.lifetime + Random(description.seed + 1, index).unit();
        Random random(description.seed, index, air::cycle_key(lives));
        // A ring keeps its place in the world, and the box wraps round it.
        glm::vec3 place = parts_->box_middle;
        for (int axis = 0; axis < 3; ++axis) {
            place[axis] += air::wrapped(
                static_cast<double>(random.between(-1, 1) * reach[axis]) - place[axis], reach[axis]);
        }
        const float age = phase_of(lives, 1);
        const float radius = description.radius * math::lerp(0.4F, 1, age);
        const float opacity =
            parts_->opacity * (1 - age * age) * air::presence(description.amount, index, description.count);
        if (!(opacity > 0) || !canvas.view.sees(place, 1.5F * radius)) {
            continue;
        }
        const air::Card card{place, {radius, 0, 0}, {0, 0, radius}};
        for (const glm::vec2 corner : {glm::vec2(0, 0), {1, 0}, {1, 1}, {0, 1}}) {
            brush->position(card.at(corner * 2.0F - 1.0F))
                .color(air::faded(description.color, opacity))
                .texcoord({corner.x, corner.y});
        }
    }
    brush->end();
}

}  // namespace rr::fx
