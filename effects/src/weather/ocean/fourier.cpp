#include "weather/ocean/fourier.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>

namespace rr::fx::weather::ocean {
namespace {

constexpr int spectrum_mask = layer_side - 1;
constexpr std::size_t spectrum_size = std::size_t{layer_side} * layer_side;

void add_product(kiss_fft_cpx& sum, glm::vec2 a, glm::vec2 b) {
    sum.r += a.x * b.x - a.y * b.y;
    sum.i += a.x * b.y + a.y * b.x;
}

}  // namespace

void Fourier::PlanDeleter::operator()(kiss_fft_state* plan) const {
    kiss_fft_free(plan);
}

Fourier::Fourier(float most)
    : most_(static_cast<int>(most)),
      plan_(kiss_fft_alloc(layer_side, 1, nullptr, nullptr)),
      heights_(spectrum_size),
      sways_(spectrum_size),
      columns_(spectrum_size) {
    if (!plan_) {
        throw std::bad_alloc();
    }
}

void Fourier::sum(const Waves& waves, float choppiness, Relief& relief) {
    std::ranges::fill(heights_, kiss_fft_cpx{});
    std::ranges::fill(sways_, kiss_fft_cpx{});
    for (std::size_t i = 0; i < waves.count; ++i) {
        // A real wave is half of its complex amplitude, and half of the conjugate going the other way.
        for (const int sign : {1, -1}) {
            const int cell = (sign * static_cast<int>(waves.across[i]) & spectrum_mask) * layer_side +
                             (sign * static_cast<int>(waves.down[i]) & spectrum_mask);
            const glm::vec2 half(waves.real[i] / 2, static_cast<float>(sign) * waves.imaginary[i] / 2);
            add_product(heights_[cell], half, {1, waves.wavenumber[i]});
            add_product(sways_[cell], half,
                        glm::vec2(-waves.way_z[i], waves.way_x[i]) * (static_cast<float>(sign) * choppiness));
        }
    }
    transform(heights_, relief.height, relief.squeeze);
    transform(sways_, relief.sway_x, relief.sway_z);
}

void Fourier::transform(const Grid& spectrum, Field& real, Field& imaginary) {
    // The columns past the band stay 0.
    for (int column = -most_; column <= most_; ++column) {
        const int first = (column & spectrum_mask) * layer_side;
        kiss_fft(plan_.get(), &spectrum[first], &columns_[first]);
    }
    std::array<kiss_fft_cpx, layer_side> row{};
    for (int y = 0; y < layer_side; ++y) {
        kiss_fft_stride(plan_.get(), &columns_[y], row.data(), layer_side);
        std::ranges::transform(row, real.row(y), &kiss_fft_cpx::r);
        std::ranges::transform(row, imaginary.row(y), &kiss_fft_cpx::i);
    }
}

}  // namespace rr::fx::weather::ocean
