#pragma once

// Every format that retroraster parses, with good inputs and a way to put any input to full use. The fuzzer
// (`make fuzz`) and a quick test both damage those inputs.

#include <span>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "support/bytes.hpp"
#include "support/random.hpp"

namespace rr::fuzz {

using Input = std::span<const std::byte>;
using test::Bytes;

struct Format {
    std::string_view name;
    std::vector<Bytes> (*seeds)();
    /// Parses the input and draws with the result. It may throw Error, and must do nothing worse.
    void (*use)(Input input);
    /// A change that suits the format better than a flipped bit does.
    Bytes (*damage)(Input input, test::Random& random);
};

extern const Format gp0_format;
extern const Format psxgpu_format;
extern const Format tim_format;
extern const Format gx_format;
extern const Format dff_format;
extern const Format gltf_format;
extern const Format obj_format;
extern const Format climate_format;
extern const Format saved_weather_format;
extern const Format bake_format;

inline std::vector<const Format*> all_formats() {
    return {&gp0_format, &psxgpu_format,  &tim_format,           &gx_format,  &dff_format, &gltf_format,
            &obj_format, &climate_format, &saved_weather_format, &bake_format};
}

/// Throws something other than Error, so that it counts as a fault.
inline void expect(bool holds, const char* promise) {
    if (!holds) {
        throw std::logic_error(promise);
    }
}

inline std::string_view text_of(Input input) {
    return {reinterpret_cast<const char*>(input.data()), input.size()};
}

}  // namespace rr::fuzz
