#pragma once

// Elementary functions that give the same bits on every processor, compiler and C library, so that a golden
// image made on one machine matches on another. Each is within one unit in the last place of the true value,
// and treats NaN and infinity as <cmath> does. Angles are in radians.
//
// Arithmetic, std::sqrt, std::floor, std::fmod and std::abs are exact in IEEE 754 and need no replacement.
// Compile code that must travel with -ffp-contract=off.

namespace rr::math {

/// Past a million radians these lose accuracy, but stay repeatable and, for sin and cos, within -1 to 1.
float sin(float angle);
float cos(float angle);
float tan(float angle);

float asin(float sine);
float acos(float cosine);
float atan(float slope);
/// The angle of the point (x, y), from -pi to pi.
float atan2(float y, float x);

float exp(float power);
float exp2(float power);
float log(float value);
float log2(float value);
float pow(float base, float power);

/// `from` at `amount` 0 and `to` at 1; not clamped.
float lerp(float from, float to, float amount);
/// 0 up to `from` and 1 from `to` on, easing between. `to` may be below `from`.
float smoothstep(float from, float to, float value);
/// What is left above the whole number below: at least 0 and under 1.
float fract(float value);
/// `value`, held from 0 to `most`. NaN gives 0.
constexpr float saturate(float value, float most = 1) {
    const float positive = value > 0 ? value : 0;
    return most < positive ? most : positive;
}

}  // namespace rr::math
