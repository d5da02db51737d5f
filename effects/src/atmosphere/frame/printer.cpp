#include "atmosphere/frame/printer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <retroraster/fail.hpp>

namespace rr::fx::atmos {
namespace {

/// The mean green of a few thousand pixels, from 0 to 255.
float sampled_brightness(const PackedPlane& picture) {
    constexpr int samples = 64;
    const Size size = picture.size();
    int sum = 0;
    for (int row = 0; row < samples; ++row) {
        for (int column = 0; column < samples; ++column) {
            // Sheared, so that an upright edge crosses the samples one at a time.
            const int x = (column * samples + row) * size.width / (samples * samples);
            sum += (*picture.at(x, row * size.height / samples) >> 8) & 0xFF;
        }
    }
    return static_cast<float>(sum) / (samples * samples);
}

}  // namespace

PixelWriter writer_for(const PixelBuffer& target, const Rect& viewport, Isa isa) {
    if (viewport.left < 0 || viewport.top < 0) {
        fail("the viewport starts at ({}, {}), outside the frame; move it inside", viewport.left,
             viewport.top);
    }
    [[maybe_unused]] const PixelWriter checked(target, {viewport.right, viewport.bottom}, isa);
    const std::ptrdiff_t pixel_bytes = bytes_per_pixel(target.format);
    const std::ptrdiff_t pitch = target.pitch != 0 ? target.pitch : target.size.width * pixel_bytes;
    std::uint8_t* const corner =
        static_cast<std::uint8_t*>(target.pixels) + viewport.top * pitch + viewport.left * pixel_bytes;
    return {{corner, viewport.size(), pitch, target.format}, viewport.size(), isa};
}

Printer::Printer(const Workers& workers) : workers_(workers), kernels_(darkroom_kernels(workers.isa)) {
    retouches_.reserve(2);
}

void Printer::begin(Size size, float exposure, const BlueNoise& noise, std::optional<int> still_frame) {
    picture_.resize(size);
    if (still_frame) {
        for (PixelPlane<float>& sum : sums_) {
            sum.resize(size);
        }
    }
    job_.emplace(
        DevelopJob{exposure, noise, picture_, still_frame ? &sums_ : nullptr, still_frame.value_or(0)});
}

void Printer::print(const Moment& moment, const Distances& distances, const Movers* movers,
                    OutputColors colors, const Rect& viewport, const PixelWriter& writer) {
    const Size size = picture_.size();
    const bool antialiased = movers != nullptr;
    const View& earlier = moment.previous ? *moment.previous : moment.view;
    MoverParallaxes parallaxes{};
    for (int number = 0; antialiased && number <= movers->count(); ++number) {
        const glm::vec3 travel = number > 0 ? movers->travel_of(number) : glm::vec3(0);
        const glm::vec3 parallax = Reprojection::between(earlier, moment.view, travel, 1).parallax;
        for (int axis = 0; axis < 3; ++axis) {
            parallaxes[axis][number] = parallax[axis];
        }
    }
    float steadiness = 1;
    if (antialiased) {
        // When the whole picture changes, as in a flash or on leaving a cloud, history would outline every
        // edge.
        const float before = std::exchange(brightness_, sampled_brightness(picture_));
        steadiness = std::clamp(1.2F - 0.4F * std::abs(brightness_ - before), 0.0F, 1.0F);
        std::swap(smoothed_[0], smoothed_[1]);
        smoothed_[0].resize(size);
        smoothed_[1].resize(size);
    }
    picture_.extend_edges(viewport.size());
    const PrintJob job{.picture = picture_,
                       .distances = distances,
                       .smoothed = antialiased ? smoothed_.data() : nullptr,
                       .history = antialiased && has_history_ && moment.previous ? &smoothed_[1] : nullptr,
                       .steadiness = steadiness,
                       .lens = Lens::of(moment.view),
                       .reprojection = Reprojection::between(earlier, moment.view, {}, 1),
                       .parallaxes = parallaxes,
                       .retouches = retouches_,
                       .colors = colors,
                       .viewport = viewport,
                       .writer = writer};
    for (Retouch* retouch : retouches_) {
        retouch->prepare_bands();
    }
    const std::ptrdiff_t stride = picture_.stride();
    const std::ptrdiff_t band_pixels = stride * (PrintBand::height + PackedPlane::border.height);
    bands_.resize(band_pixels * workers_.scheduler.thread_count());
    const int bands = (viewport.height() + PrintBand::height - 1) / PrintBand::height;
    workers_.scheduler.for_each(bands, size.area() > 16384, [&](int band, int thread) {
        const int top = band * PrintBand::height;
        kernels_.print(job, {&bands_[band_pixels * thread + PackedPlane::border.width], stride,
                             viewport.width(), top, std::min(top + PrintBand::height, viewport.height())});
    });
    has_history_ = antialiased;
    if (antialiased) {
        smoothed_[0].extend_edges(viewport.size());
    }
}

}  // namespace rr::fx::atmos
