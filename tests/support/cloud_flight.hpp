#pragma once

// Flights among the clouds, on which the tests and the benchmark judge moving frames.

#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <string_view>

#include <retroraster/atmosphere/atmosphere.hpp>
#include <retroraster/kit/math.hpp>

namespace rr::test {

/// Decibels, over red, green and blue.
inline double peak_signal_to_noise(ImageView<const Rgba8> a, ImageView<const Rgba8> b) {
    double squares = 1e-9;
    for (int y = 0; y < a.height(); ++y) {
        for (int x = 0; x < a.width(); ++x) {
            for (const auto channel : {&Rgba8::r, &Rgba8::g, &Rgba8::b}) {
                const int error = a(x, y).*channel - b(x, y).*channel;
                squares += error * error;
            }
        }
    }
    return 10 * std::log10(255.0 * 255 * 3 * static_cast<double>(a.size().area()) / squares);
}

/// A frame with nothing in it, until something is put there.
struct OpenFrame {
    explicit OpenFrame(Size size) : colors(size), depths(size, std::numeric_limits<float>::infinity()) {}

    [[nodiscard]] Image<Rgba8> drawn(fx::Atmosphere& atmosphere, const View& view) const {
        Image<Rgba8> picture(colors.size());
        atmosphere.draw({colors, depths, view}, PixelBuffer::of(picture));
        return picture;
    }

    [[nodiscard]] Image<Rgba8> still(fx::Atmosphere& atmosphere, const View& view) const {
        Image<Rgba8> picture(colors.size());
        atmosphere.draw_still({colors, depths, view}, PixelBuffer::of(picture));
        return picture;
    }

    Image<Rgba8> colors;
    Image<float> depths;
};

/// Northwards at 100 m/s, turning 10 degrees a second, in the usual wind.
struct CloudFlight {
    static constexpr double frame_time = 1.0 / 60;

    std::string_view name;
    float height = 0;
    float pitch = 0;  ///< The view's rise over its run.
    fx::Conditions conditions{};

    /// A smaller frame is the middle of one of 640x360, so that clouds and their motion are as many pixels.
    [[nodiscard]] View view(int frame, Size size) const {
        const auto time = static_cast<float>(frame * frame_time);
        constexpr float degree = std::numbers::pi_v<float> / 180;
        const glm::vec3 eye{0, height, -100 * time};
        const glm::vec3 ahead{math::sin(10 * degree * time), pitch, -math::cos(10 * degree * time)};
        const float field =
            2 * math::atan(math::tan(25 * degree) * static_cast<float>(size.height) / 360) / degree;
        return {{.position = eye, .target = eye + ahead * 1000.0F, .field_of_view = field},
                Rect::at({}, size)};
    }

    /// The last of the frames from 0 to `last`.
    Image<Rgba8> fly(fx::Atmosphere& atmosphere, const OpenFrame& open, int last) const {
        Image<Rgba8> picture;
        for (int frame = 0; frame <= last; ++frame) {
            atmosphere.update(frame * frame_time, conditions);
            picture = open.drawn(atmosphere, view(frame, open.colors.size()));
        }
        return picture;
    }
};

inline std::array<CloudFlight, 4> cloud_flights() {
    return {{{"noon", 300, 0.35F, {}},
             {"dawn",
              2900,
              -0.15F,
              {.heavens = {.sun = {-0.7F, 0.14F, -0.7F}}, .clouds = {.cover = 0.75F, .thickness = 1600}}},
             {"among", 1500, 0.05F, {}},
             {"overcast", 20, 0.3F, {.clouds = {.cover = 1, .bottom = 700, .gloom = 0.6F}}}}};
}

}  // namespace rr::test
