#pragma once

#include "frame/report.hpp"
#include "scenes/storm/art/plants.hpp"
#include "scenes/storm/world/lawn.hpp"

namespace gallery::storm {

/// The plants, and whatever else the wind moves as it does them.
class Grove {
public:
    explicit Grove(const Materials& materials);

    void hang(const Bunting& bunting);
    /// As they stand in a calm.
    void add_at_rest(rr::Scene& scene, Report& names);
    void add_to(rr::Scene& scene, const rr::fx::Weather& weather, Report& names);

    bool bends = true;

private:
    struct Species {
        std::string_view name;
        rr::fx::Tree tree;
        std::vector<rr::Transform> places{};
        Thing hearts{};  ///< Of a Bush.

        void plant(vec2 place, float turns, float size = 1);
    };

    /// Returns its index.
    std::size_t add_species(std::string_view name, rr::fx::Tree tree);
    std::size_t add_species(std::string_view name, Bush bush);
    void plant_palms();
    void plant_gardens(rr::Random& random);
    void plant_woods(rr::Random& random);
    void plant_ferns(rr::Random& random);
    /// The leaves of bushes go in `low_layer`. What is in a layer under 0 is left out of the shadow maps.
    void add_trees(rr::Scene& scene, const rr::fx::Weather& weather, int low_layer, Report& names);

    const Materials* materials_;
    std::vector<Species> species_;
    Lawn lawn_;
};

}  // namespace gallery::storm
