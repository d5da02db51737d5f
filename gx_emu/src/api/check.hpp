#pragma once

// Checks of single values. A name is put together only once a check has failed.

#include <array>
#include <cmath>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include "api/fields.hpp"
#include "api/words.hpp"

namespace rr::gx {

/// The way to a field, such as `tev.stages[2].texcoord`. It must not outlive the path that it came from.
class Path {
public:
    constexpr Path(const char* name) : name_(name) {}

    constexpr Path operator/(const char* member) const { return {this, member, 0}; }
    constexpr Path operator[](std::size_t index) const { return {this, nullptr, index}; }

    [[nodiscard]] std::string text() const;

private:
    constexpr Path(const Path* parent, const char* name, std::size_t index)
        : parent_(parent), name_(name), index_(index) {}

    const Path* parent_ = nullptr;
    const char* name_;
    std::size_t index_ = 0;
};

/// Throws Error with the path and then `complaint`. These take a copy, so that a check that passes never
/// builds the path in memory.
[[noreturn]] void refuse(Path path, const char* complaint);
[[noreturn]] void refuse_integer(Path path, std::int64_t value, Range range);
[[noreturn]] void refuse_float(Path path, float value);
[[noreturn]] void refuse_enumerator(Path path, int value, std::string_view names);

/// Whether they have the same bytes, for a type where that is much quicker to tell than equality.
template <typename T>
bool is_large_copy(const T& a, const T& b) {
    if constexpr (std::is_trivially_copyable_v<T> && sizeof(T) > 16) {
        return std::memcmp(static_cast<const void*>(&a), static_cast<const void*>(&b), sizeof(T)) == 0;
    } else {
        return false;
    }
}

/// What a struct's ranges cannot say.
inline void check_rules(const Path&, const auto&) {}

inline void check_rules(const Path& path, const Scissor& scissor) {
    if (((scissor.offset.x | scissor.offset.y) & 1) != 0) {
        refuse(path / "offset", "is odd; make both coordinates even");
    }
}

inline void check_rules(const Path& path, const Sampler& sampler) {
    if (sampler.min_lod > sampler.max_lod) {
        refuse(path / "min_lod", "is above max_lod; lower it, or raise max_lod");
    }
}

inline void check_rules(const Path& path, const TevStage& stage) {
    if (stage.alpha_konst >= Konst::k0 && stage.alpha_konst <= Konst::k3) {
        refuse(path / "alpha_konst", "is a whole colour; name one of its channels, such as k0_alpha");
    }
}

template <typename Array>
void check_elements(const Path& path, const Array& values, Range range);

/// Throws an Error that names the first field of `value` that is out of range.
template <typename T>
inline void check(const Path& path, const T& value, Range range = {}) {
    if constexpr (std::integral<T>) {
        const auto number = static_cast<std::int64_t>(+value);
        if (number < range.least || number > range.most) {
            refuse_integer(path, number, range);
        }
    } else if constexpr (std::floating_point<T>) {
        if (!std::isfinite(value)) {
            refuse_float(path, value);
        }
    } else if constexpr (Worded<T>) {
        const auto number = static_cast<int>(value);
        if (number >= 64 || (named_numbers<T> >> number & 1) == 0) {
            refuse_enumerator(path, number, words<T>);
        }
    } else if constexpr (std::same_as<T, MatrixSlot> || std::same_as<T, PostMatrixSlot>) {
        check(path, static_cast<int>(value), below(matrix_rows));
    } else if constexpr (requires { value.raw(); }) {
        check(path / "raw()", value.raw(), range);
    } else if constexpr (requires { value.has_value(); }) {
        if (value) {
            check(path, *value, range);
        }
    } else if constexpr (requires { value.all; }) {
        check(path, value.all, range);
    } else if constexpr (requires { value[0]; }) {
        check_elements(path, value, range);
    } else if constexpr (!std::same_as<T, Texture>) {
        fields(value, [&](const char* name, const auto& member, Range allowed = {}) {
            check(path / name, member, allowed);
        });
        check_rules(path, value);
    }
}

template <typename Array>
void check_elements(const Path& path, const Array& values, Range range) {
    for (std::size_t index = 0; index < values.size(); ++index) {
        // Most of a TEV's stages are unused, and alike.
        if (index == 0 || !is_large_copy(values[index], values[index - 1])) {
            check(path[index], values[index], range);
        }
    }
}

}  // namespace rr::gx
