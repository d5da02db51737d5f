#pragma once

#include <memory>
#include <optional>

#include "weather/ocean/sea_state.hpp"
#include "weather/ocean/wave_map.hpp"

namespace rr::fx::weather::ocean {

inline constexpr int layer_side_bits = 6;
inline constexpr int layer_side = 1 << layer_side_bits;

/// Every wave makes a whole number of cycles in this many seconds, so none loses precision with time.
inline constexpr double wave_loop = 600;

/// A band of wavelengths, and the square in which they repeat.
struct LayerPlan {
    float span;    ///< Metres.
    float turn;    ///< Radians from x towards z, so that no two layers repeat along one line.
    float fewest;  ///< Waves to the span.
    float most;
    float warp;    ///< Metres by which noise of strength 1 moves it.
    bool cascade;  ///< Every wave of the band goes through an FFT. If not, a few sharp ones are summed.
};

/// From the longest waves to the shortest. Each band begins where the last ends.
inline constexpr std::array<LayerPlan, 4> layer_plans{{{233, 0.21F, 1, 18, 26, true},
                                                       {51.3F, 1.13F, 3.96F, 18, 14, true},
                                                       {11.3F, 0.58F, 3.96F, 15, 6, false},
                                                       {2.97F, 1.91F, 3.94F, 15, 3, false}}};
inline constexpr std::size_t cascade_count = 2;
/// The last is too fine for any triangle.
inline constexpr std::size_t displacing_layers = 3;

/// A layer's waves, an array to a member. The wind changes only their amplitudes, so no phase ever swims.
struct Waves {
    std::size_t count = 0;
    std::vector<float> across, down;  ///< Whole waves to the span, along the layer's axes.
    std::vector<float> way_x, way_z;  ///< Of length 1, along the world's.
    std::vector<float> wavenumber, cycles, first_phase, weight;
    /// As they are now: metres, turns, and the complex amplitude.
    std::vector<float> amplitude, phase, real, imaginary;
};

/// A layer's surface at one moment. Horizontal vectors are along the world's axes.
struct Relief {
    Field height{layer_side};
    Field sway_x{layer_side};
    Field sway_z{layer_side};
    Field squeeze{layer_side};  ///< Minus the divergence of the sway, at a choppiness of 1.
    Field foam{layer_side};     ///< From 0 to 1. It accumulates.
};

struct WaveKernels;
class Fourier;

class WaveLayer {
public:
    WaveLayer(const LayerPlan& layer_plan, std::uint32_t seed, float chop, const WaveKernels& kernels);
    ~WaveLayer();

    /// `step` is the seconds since the last call. Without it, the foam is made afresh from the moments
    /// before.
    void update(const SeaState& sea, double seconds, std::optional<float> step);

    LayerPlan plan;
    glm::vec2 axis;  ///< Its rows run this way.
    float choppiness;
    Waves waves;
    Relief relief;
    float deviation = 0;       ///< Of its height.
    float slope_variance = 0;  ///< Along both axes together.

    /// The sway along x, the height and the sway along z, with the first row and column again at the end.
    std::vector<Quartet> offsets;
    /// The slope along x and z, and of a cascade the sway, in these units to a byte's step.
    WaveMap slopes{layer_side_bits, plan.cascade ? 4U : 2U};
    float slope_unit = 0;
    float sway_unit = 0;
    WaveMap froth{layer_side_bits, 1};  ///< The foam, while the sea has any.

private:
    void shape(const SeaState& sea, double seconds);
    void break_crests(const SeaState& sea, float step);

    const WaveKernels& kernels_;
    std::unique_ptr<Fourier> fourier_;  ///< Only a cascade has one.
    Channels channels_ = channels_of_side(layer_side);
};

}  // namespace rr::fx::weather::ocean
