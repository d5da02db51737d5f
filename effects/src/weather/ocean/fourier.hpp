#pragma once

#include <memory>
#include <vector>

#include <kiss_fft.h>

#include "weather/ocean/wave_layer.hpp"

namespace rr::fx::weather::ocean {

/// Sums a cascade's waves at every texel, after Tessendorf's "Simulating ocean water". Each transform gives
/// two real fields, as its real and imaginary parts.
class Fourier {
public:
    /// No wave has more than `most` to the span.
    explicit Fourier(float most);

    void sum(const Waves& waves, float choppiness, Relief& relief);

private:
    using Grid = std::vector<kiss_fft_cpx>;
    struct PlanDeleter {
        void operator()(kiss_fft_state* plan) const;
    };

    void transform(const Grid& spectrum, Field& real, Field& imaginary);

    int most_;
    std::unique_ptr<kiss_fft_state, PlanDeleter> plan_;
    Grid heights_, sways_, columns_;
};

}  // namespace rr::fx::weather::ocean
