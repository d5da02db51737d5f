#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <retroraster/weather/climate.hpp>

namespace rr::fx {
namespace weather {

struct Region {
    std::string name;
    glm::vec2 center{0, 0};  ///< x and z.
    /// Metres inside its border from which it alone counts.
    float fade = 200;
    std::vector<std::uint32_t> hours;  ///< A preset for each, over whole days.
};

/// A least or a most for one parameter.
struct Bound {
    float WeatherParameters::* member = nullptr;
    bool is_most = true;
    float value = 0;
};

/// A bound whose value follows straight lines along an axis, and stays level past their ends.
struct LimitCurve {
    Bound bound;
    int axis = 0;
    std::vector<glm::vec2> points;  ///< Position and value, with the positions rising.
};

/// A box in which bounds hold. They let go over `fade` metres outside it.
struct Zone {
    Bounds box;
    float fade = 3;
    std::vector<Bound> bounds;
};

/// How a name is compared: in lower case, with one hyphen between its words.
std::string plain_name(std::string_view name);

/// The names with commas between, cut short if there are very many.
std::string listed(std::span<const std::string> names);

}  // namespace weather

struct Climate::Body {
    std::vector<std::string> preset_names;
    std::vector<WeatherParameters> presets;
    std::map<std::string, std::uint32_t, std::less<>> preset_by_plain_name;
    std::vector<weather::Region> regions;  ///< At least one.
    std::vector<weather::LimitCurve> curves;
    std::vector<weather::Zone> zones;
};

namespace weather {

/// Adds the sources to `climate`, together, so that each may use the others' presets. If they have regions,
/// those replace its regions, limits and zones.
void read_climate(std::span<const ClimateSource> sources, Climate::Body& climate);

}  // namespace weather
}  // namespace rr::fx
