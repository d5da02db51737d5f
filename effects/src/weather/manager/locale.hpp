#pragma once

#include <vector>

#include "weather/manager/climate_body.hpp"

namespace rr::fx::weather {

const Region& nearest_region(const Climate::Body& climate, glm::vec3 position);
/// The preset that a region's forecast names for an hour.
std::uint32_t preset_at(const Region& region, double hour);

/// What a climate means at one place: which regions count there, and which bounds.
class Locale {
public:
    /// `climate` must outlive the result's use. With the same climate as before, it allocates nothing.
    void move_to(const Climate::Body& climate, glm::vec3 position);

    /// The regions' forecasts, blended and bounded.
    [[nodiscard]] WeatherParameters forecast(double hour, float change_hours) const;

private:
    struct RegionShare {
        const Region* region;
        float weight;
    };
    struct BoundShare {
        Bound bound;
        float weight;
    };

    const Climate::Body* climate_ = nullptr;
    std::vector<RegionShare> regions_;
    std::vector<BoundShare> bounds_;
};

}  // namespace rr::fx::weather
