#include "weather/ocean/wave_layer.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

#include <retroraster/kit/math.hpp>
#include <retroraster/kit/random.hpp>

#include "common/cycles.hpp"
#include "weather/ocean/fourier.hpp"
#include "weather/ocean/wave_kernels.hpp"

namespace rr::fx::weather::ocean {
namespace {

/// Seconds in which foam thins to a half.
constexpr float foam_half_life = 0.7F;

/// `area` is the part of the plane of wavenumbers that it stands for.
void add_wave(WaveLayer& layer, glm::vec2 lattice, float area, Random& random) {
    Waves& waves = layer.waves;
    const float wavenumber = glm::length(lattice) * full_turn / layer.plan.span;
    const glm::vec2 own = glm::normalize(lattice);
    waves.across.push_back(lattice.x);
    waves.down.push_back(lattice.y);
    waves.way_x.push_back(own.x * layer.axis.x - own.y * layer.axis.y);
    waves.way_z.push_back(own.x * layer.axis.y + own.y * layer.axis.x);
    waves.wavenumber.push_back(wavenumber);
    waves.cycles.push_back(
        std::round(std::sqrt(gravity * wavenumber) / full_turn * static_cast<float>(wave_loop)));
    waves.first_phase.push_back(random.unit());
    waves.weight.push_back(std::sqrt(area * random.between(0.4F, 1.6F)) / (wavenumber * wavenumber));
    ++waves.count;
}

void fill_band(WaveLayer& layer, Random& random) {
    const int most = static_cast<int>(layer.plan.most);
    const float pitch = full_turn / layer.plan.span;
    for (int down = -most; down <= most; ++down) {
        for (int across = -most; across <= most; ++across) {
            const glm::vec2 lattice(across, down);
            if (const float length = glm::length(lattice);
                length >= layer.plan.fewest && length < layer.plan.most) {
                add_wave(layer, lattice, pitch * pitch, random);
            }
        }
    }
}

/// A fractional Brownian surface: every octave has as many waves, and they go all round the compass.
void scatter_over_band(WaveLayer& layer, Random& random) {
    constexpr int count = 96;
    constexpr float golden_turn = 0.381966F * full_turn;
    const float octaves = math::log(layer.plan.most / layer.plan.fewest);
    for (int i = 0; i < count; ++i) {
        const float length = layer.plan.fewest * math::exp(octaves * (static_cast<float>(i) + 0.5F) / count);
        const float angle = golden_turn * static_cast<float>(i);
        const float wavenumber = length * full_turn / layer.plan.span;
        add_wave(layer, {std::round(length * math::cos(angle)), std::round(length * math::sin(angle))},
                 wavenumber * wavenumber * octaves * full_turn / count, random);
    }
}

}  // namespace

WaveLayer::WaveLayer(const LayerPlan& layer_plan, std::uint32_t seed, float chop, const WaveKernels& kernels)
    : plan(layer_plan),
      axis(math::cos(plan.turn), math::sin(plan.turn)),
      choppiness(chop),
      offsets(std::size_t{layer_side + 1} * (layer_side + 1)),
      kernels_(kernels) {
    Random random(seed, static_cast<int>(plan.span));
    if (plan.cascade) {
        fourier_ = std::make_unique<Fourier>(plan.most);
        fill_band(*this, random);
    } else {
        scatter_over_band(*this, random);
    }
    for (std::vector<float>* member :
         {&waves.way_x, &waves.way_z, &waves.wavenumber, &waves.cycles, &waves.first_phase, &waves.weight,
          &waves.amplitude, &waves.phase, &waves.real, &waves.imaginary}) {
        member->resize(waves.count + atmos::widest_vector, 1);
    }
}

WaveLayer::~WaveLayer() = default;

void WaveLayer::shape(const SeaState& sea, double seconds) {
    kernels_.stir(sea, phase_of(seconds, wave_loop), waves);
    float variance = 0;
    slope_variance = 0;
    for (std::size_t i = 0; i < waves.count; ++i) {
        const float share = waves.amplitude[i] * waves.amplitude[i] / 2;
        variance += share;
        slope_variance += share * waves.wavenumber[i] * waves.wavenumber[i];
    }
    deviation = std::sqrt(variance);
    if (fourier_) {
        fourier_->sum(waves, choppiness, relief);
    } else {
        kernels_.sum_sharp_waves(waves, relief.height);
    }
}

void WaveLayer::break_crests(const SeaState& sea, float step) {
    kernels_.break_crests(sea, 1 / std::max(std::sqrt(slope_variance), 1e-6F),
                          math::exp2(-step / foam_half_life), relief);
}

void WaveLayer::update(const SeaState& sea, double seconds, std::optional<float> step) {
    constexpr float recalled_step = 0.2F;
    constexpr int recalled_steps = 36;
    const bool foams = plan.cascade && sea.whiteness > 0;
    if (plan.cascade && (!step || !foams)) {
        for (int y = 0; y < layer_side; ++y) {
            std::fill_n(relief.foam.row(y), layer_side, 0.0F);
        }
    }
    for (int back = foams && !step ? recalled_steps : 0; back > 0; --back) {
        shape(sea, seconds - back * double{recalled_step});
        break_crests(sea, recalled_step);
    }
    shape(sea, seconds);

    // The bytes hold about five standard deviations each way.
    slope_unit = std::max(std::sqrt(slope_variance), 1e-6F) / 26;
    sway_unit = std::max(deviation * choppiness, 1e-6F) / 28;
    relief.height.wrap(layer_side);
    kernels_.describe(*this, channels_);
    kernels_.pack(channels_, slopes);
    if (foams) {
        break_crests(sea, step.value_or(recalled_step));
        for (int y = 0; y < layer_side; ++y) {
            std::transform(relief.foam.row(y), relief.foam.row(y) + layer_side, channels_[0].row(y),
                           [](float foam) { return foam * 255; });
        }
        kernels_.pack(channels_, froth);
    }
}

}  // namespace rr::fx::weather::ocean
