#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace gallery {

/// A technique that can be turned off and on.
struct Switch {
    std::string_view name;
    std::string_view summary;
    std::string_view group;  ///< Its heading in the panel.
    bool initial = true;
    char key = 0;  ///< A capital letter that toggles it. Without one, the first ten have a digit.
    /// Its other state takes more than the console has, and so cannot be recorded.
    bool beyond_console = false;
    std::string_view how{};  ///< Two sentences on how it works, for the panel.
};

/// A number that can be set, from `least` to `most`.
struct Parameter {
    std::string_view name;
    std::string_view summary;
    std::string_view group;
    float initial;
    float least;
    float most;
    std::string_view technique{};  ///< The switch that the panel shows it under, if any.
    /// If it picks among things, the names of 0, 1 and so on up to `most`.
    std::span<const std::string_view> choices{};
};

/// A scene's own switches or parameters, followed by those that it shares.
template <typename Item, std::size_t Own, std::size_t Shared>
constexpr std::array<Item, Own + Shared> followed_by(const std::array<Item, Own>& own,
                                                     const std::array<Item, Shared>& shared) {
    std::array<Item, Own + Shared> all{};
    std::ranges::copy(shared, std::ranges::copy(own, all.begin()).out);
    return all;
}

/// The capital letter or digit that toggles one of `switches`, or 0.
char key_of_switch(std::span<const Switch> switches, std::size_t index);

/// The state of one scene's switches and parameters. A name that the scene lacks throws rr::Error, which
/// lists the choices.
class Settings {
public:
    /// Both spans must outlive it.
    Settings(std::span<const Switch> switches, std::span<const Parameter> parameters);

    [[nodiscard]] bool on(std::string_view name) const;
    void turn(std::string_view name, bool on);

    [[nodiscard]] float value(std::string_view name) const;
    /// Throws rr::Error if `value` is out of the parameter's range.
    void set(std::string_view name, float value);

private:
    std::span<const Switch> switches_;
    std::span<const Parameter> parameters_;
    std::vector<bool> on_;
    std::vector<float> values_;
};

}  // namespace gallery
