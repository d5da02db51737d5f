#include "weather/bake/probe_light.hpp"

#include "kit/vectors.hpp"
#include "weather/bake/kernels.hpp"

namespace rr::fx::weather {
namespace {

/// While the light changes slowly, one of this many slices of the probes follows it each frame.
constexpr std::size_t probe_slices = 8;

/// The two baked suns nearest to the key light. A sun's weight reaches 0 as it falls to third, so nothing
/// jumps.
std::array<FrameFactor, 2> nearest_suns(std::span<const glm::vec3> suns, const atmos::OutdoorLight& light) {
    std::array<std::pair<float, std::size_t>, most_suns> ranks{};
    for (std::size_t sun = 0; sun < suns.size(); ++sun) {
        ranks[sun] = {1 / (glm::distance(suns[sun], light.to_key) + 1e-4F), sun};
    }
    std::ranges::sort(ranks, std::greater{});
    const float first = ranks[0].first - ranks[2].first + 1e-6F;
    const float second = ranks[1].first - ranks[2].first;
    const float share = second / (first + second);
    // Most of the bounce is off the ground, which a higher or lower light than the baked one changes.
    const float baked_rise = glm::mix(suns[ranks[0].second].y, suns[ranks[1].second].y, share);
    const float rise = std::clamp((light.to_key.y + 0.1F) / (std::max(baked_rise, 0.0F) + 0.1F), 0.0F, 2.0F);
    const glm::vec4 direct{light.at_ground.direct * (light.key_through_clouds * rise), 0};
    return {FrameFactor{first_sun_frame + ranks[0].second, direct * (1 - share)},
            FrameFactor{first_sun_frame + ranks[1].second, direct * share}};
}

/// How brightly lamps shine where the baked ones stood, as a share of those.
glm::vec3 lamps_lit(std::span<const BakedLamp> baked, std::span<const Lamp> lamps) {
    constexpr float leeway = 0.5F;
    glm::vec3 then{1e-20F};
    for (const BakedLamp& lamp : baked) {
        then += lamp.color;
    }
    glm::vec3 now{0};
    for (const Lamp& lamp : lamps) {
        auto near = std::ranges::lower_bound(baked, lamp.position.x - leeway, {},
                                             [](const BakedLamp& other) { return other.position.x; });
        for (; near != baked.end() && near->position.x <= lamp.position.x + leeway; ++near) {
            if (glm::distance(near->position, lamp.position) <= leeway) {
                now += lamp.color;
                break;
            }
        }
    }
    return glm::min(now / then, 1000.0F);
}

/// Whether probes blended by one mix would show beside those blended by the other.
bool differ_visibly(const FrameMix& a, const FrameMix& b) {
    std::array<glm::vec3, first_sun_frame + most_suns> changes{};
    for (std::size_t i = 0; i < a.size(); ++i) {
        changes[a[i].frame] += glm::vec3(a[i].factor);
        changes[b[i].frame] -= glm::vec3(b[i].factor);
    }
    constexpr float faintest = 0.03F;
    const float daylight = glm::length(glm::vec3(a[0].factor + a[2].factor + a[3].factor));
    for (std::size_t frame = 0; frame < changes.size(); ++frame) {
        if (glm::length(changes[frame]) > faintest * (frame == lamp_frame ? 1 : daylight)) {
            return true;
        }
    }
    return false;
}

}  // namespace

struct ProbeLight::Parts final : atmos::AmbientSource {
    explicit Parts(const atmos::Workers& workers)
        : scheduler(workers.scheduler), kernels(bake_kernels_for(workers.isa)) {}
    virtual ~Parts() = default;

    void adjust(const atmos::Points& points, atmos::Colors& radiance) const override {
        atmos::Values openness;
        kernels.look_up(view, points, nullptr, radiance, openness);
    }

    void follow(const FrameMix& mix, bool at_once) {
        std::array<std::size_t, probe_slices> stale{};
        int count = 0;
        turn = at_once ? 0 : (turn + 1) % probe_slices;
        for (std::size_t slice = 0; slice < probe_slices; ++slice) {
            if (at_once || (slice == turn ? mix != mixes[slice] : differ_visibly(mix, mixes[slice]))) {
                mixes[slice] = mix;
                stale[count++] = slice;
            }
        }
        scheduler.for_each(count, true, [&](int i, int /*thread*/) {
            const std::size_t first = lights.size() * stale[i] / probe_slices;
            const std::size_t end = lights.size() * (stale[i] + 1) / probe_slices;
            kernels.blend(*bake.body(), mix, first, std::span(lights).subspan(first, end - first));
        });
    }

    raster::Scheduler& scheduler;
    BakeKernels kernels;
    LightBake bake;
    std::vector<BlendedLight> lights;
    std::array<FrameMix, probe_slices> mixes{};  ///< What each slice was last blended by.
    std::size_t turn = 0;
    ProbeView view;
};

ProbeLight::ProbeLight(const atmos::Workers& workers) : parts_(std::make_unique<Parts>(workers)) {}

ProbeLight::~ProbeLight() = default;

void ProbeLight::prepare(const WetFrame& frame) {
    prepare(frame.techniques.probes ? frame.bake : LightBake{}, frame.scene.surroundings);
}

void ProbeLight::prepare(const LightBake& bake, const atmos::Surroundings& surroundings) {
    Parts& parts = *parts_;
    const bool is_new = bake.body() != parts.bake.body();
    parts.bake = bake;
    if (!bake) {
        return;
    }
    const LightBake::Body& body = *bake.body();
    const atmos::OutdoorLight& light = surroundings.light;
    const std::array<FrameFactor, 2> suns = nearest_suns(body.suns, light);
    parts.lights.resize(body.sights.size());
    parts.follow({FrameFactor{sky_frame, {light.at_ground.above, 1}},
                  FrameFactor{lamp_frame, {lamps_lit(body.lamps, surroundings.lamps), 0}}, suns[0], suns[1]},
                 is_new || !surroundings.moment.previous);
    const ProbeGrid& grid = body.lattice.grid;
    parts.view = {&body.lattice,
                  parts.lights.data(),
                  grid.to_steps(surroundings.moment.view.eye()),
                  {grid.to_steps(body.bounds.low), grid.to_steps(body.bounds.high)},
                  light.at_ground.below};
}

void ProbeLight::light(const atmos::Points& points, const atmos::Triples& normals, atmos::Colors& ambient,
                       atmos::Values& openness) const {
    if (parts_->bake) {
        parts_->kernels.look_up(parts_->view, points, &normals, ambient, openness);
    } else {
        openness.fill(1);
    }
}

void ProbeLight::light(const atmos::SurfaceTile& tile, const Scouts& scouts, atmos::Colors& ambient,
                       atmos::Values& openness) const {
    if (parts_->bake) {
        parts_->kernels.look_up_scouted(parts_->view, scouts, tile, ambient, openness);
    } else {
        openness.fill(1);
    }
}

const atmos::AmbientSource* ProbeLight::on_fog() const {
    return parts_->bake ? parts_.get() : nullptr;
}

}  // namespace rr::fx::weather
