// Each function reduces its argument and sums a short Taylor series in double precision, using only
// operations that IEEE 754 defines to the bit.

#include <retroraster/kit/math.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>

namespace rr::math {
namespace {

using std::numbers::ln2;
using std::numbers::pi;
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

constexpr int series_terms = 10;
using Series = std::array<double, series_terms>;

/// 1 / first!, 1 / (first + step)!, and so on.
consteval Series inverse_factorials(int first, int step) {
    Series series{};
    for (int term = 0; term < series_terms; ++term) {
        double factorial = 1;
        for (int factor = 2; factor <= first + term * step; ++factor) {
            factorial *= factor;
        }
        series[term] = 1 / factorial;
    }
    return series;
}

constexpr Series sine_series = inverse_factorials(1, 2);
constexpr Series cosine_series = inverse_factorials(0, 2);
constexpr Series exp_series = inverse_factorials(0, 1);
/// Of atanh in x squared, and of atan in its negative.
constexpr Series inverse_odds{1.0,      1.0 / 3,  1.0 / 5,  1.0 / 7,  1.0 / 9,
                              1.0 / 11, 1.0 / 13, 1.0 / 15, 1.0 / 17, 1.0 / 19};

double sum(const Series& series, double x) {
    double total = 0;
    for (auto term = series.rbegin(); term != series.rend(); ++term) {
        total = total * x + *term;
    }
    return total;
}

/// The sine of `angle` plus a number of quarter turns.
double shifted_sine(double angle, int quarter_turns) {
    if (!std::isfinite(angle)) {
        return not_a_number;
    }
    // pi / 2 in two parts; the first has 33 bits, so its product with up to 2^20 quarters is exact.
    constexpr double quarter_high = 0x1.921fb544p0;
    constexpr double quarter_low = 0x1.0b4611a626331p-34;
    constexpr double largest_exact = 0x1p20;
    if (std::abs(angle) > largest_exact) {
        angle = std::fmod(angle, 2 * pi);
    }
    const double quarters = std::floor(angle * (2 / pi) + 0.5);
    const double rest = (angle - quarters * quarter_high) - quarters * quarter_low;
    const int quadrant = static_cast<int>(quarters) + quarter_turns;
    const double value =
        (quadrant & 1) == 0 ? rest * sum(sine_series, -rest * rest) : sum(cosine_series, -rest * rest);
    return (quadrant & 2) == 0 ? value : -value;
}

/// For slopes from 0 to 1. Halving the angle twice brings the slope under 0.2.
double shallow_angle(double slope) {
    const auto halve = [](double t) { return t / (1 + std::sqrt(1 + t * t)); };
    const double quarter = halve(halve(slope));
    return 4 * quarter * sum(inverse_odds, -quarter * quarter);
}

double angle_of(double y, double x) {
    if (std::isnan(x) || std::isnan(y)) {
        return not_a_number;
    }
    const double rise = std::abs(y);
    const double run = std::abs(x);
    double angle = rise == 0 ? 0 : pi / 4;
    if (rise != run) {
        angle = rise < run ? shallow_angle(rise / run) : pi / 2 - shallow_angle(run / rise);
    }
    return std::copysign(std::signbit(x) ? pi - angle : angle, y);
}

double power_of_two(double power) {
    if (std::isnan(power)) {
        return not_a_number;
    }
    constexpr double beyond_float = 200;
    power = std::clamp(power, -beyond_float, beyond_float);
    const double whole = std::floor(power + 0.5);
    return std::ldexp(sum(exp_series, (power - whole) * ln2), static_cast<int>(whole));
}

double binary_log(double value) {
    if (value == 0) {
        return -infinity;
    }
    if (!(value > 0 && value < infinity)) {
        return value > 0 ? infinity : not_a_number;
    }
    int exponent = 0;
    double mantissa = std::frexp(value, &exponent);
    if (mantissa < std::numbers::sqrt2 / 2) {
        mantissa *= 2;
        --exponent;
    }
    const double ratio = (mantissa - 1) / (mantissa + 1);
    return exponent + 2 / ln2 * ratio * sum(inverse_odds, ratio * ratio);
}

/// The cosine that goes with a sine, or the reverse.
double other_leg(double leg) {
    return std::sqrt((1 - leg) * (1 + leg));
}

/// Rounds to float. Processors disagree on the sign of a NaN that they make, so all become the same one.
float narrow(double value) {
    return static_cast<float>(std::isnan(value) ? not_a_number : value);
}

}  // namespace

float sin(float angle) {
    return narrow(shifted_sine(angle, 0));
}

float cos(float angle) {
    return narrow(shifted_sine(angle, 1));
}

float tan(float angle) {
    return narrow(shifted_sine(angle, 0) / shifted_sine(angle, 1));
}

float asin(float sine) {
    return narrow(angle_of(sine, other_leg(sine)));
}

float acos(float cosine) {
    return narrow(angle_of(other_leg(cosine), cosine));
}

float atan(float slope) {
    return narrow(angle_of(slope, 1));
}

float atan2(float y, float x) {
    return narrow(angle_of(y, x));
}

float exp(float power) {
    return narrow(power_of_two(power * std::numbers::log2e));
}

float exp2(float power) {
    return narrow(power_of_two(power));
}

float log(float value) {
    return narrow(binary_log(value) * ln2);
}

float log2(float value) {
    return narrow(binary_log(value));
}

float pow(float base, float power) {
    if (power == 0 || base == 1 || (base == -1 && std::isinf(power))) {
        return 1;
    }
    if (base < 0 && std::isfinite(base) && power != std::floor(power)) {
        return narrow(not_a_number);
    }
    const double magnitude = power_of_two(power * binary_log(std::abs(base)));
    const bool odd_power = std::abs(std::fmod(power, 2.0F)) == 1;
    return narrow(std::signbit(base) && odd_power ? -magnitude : magnitude);
}

float lerp(float from, float to, float amount) {
    return from * (1 - amount) + to * amount;
}

float smoothstep(float from, float to, float value) {
    if (from == to) {
        return value < from ? 0.0F : 1.0F;
    }
    const float amount = std::clamp((value - from) / (to - from), 0.0F, 1.0F);
    return amount * amount * (3 - 2 * amount);
}

float fract(float value) {
    // A tiny negative value would otherwise round up to 1.
    constexpr float below_one = 0x1.fffffep-1F;
    return std::min(value - std::floor(value), below_one);
}

}  // namespace rr::math
