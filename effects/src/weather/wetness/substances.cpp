#include "weather/wetness/substances.hpp"

#include <array>

namespace rr::fx::weather {

Substance substance_of(const Material& material, bool on_body) {
    const PhysicalMaterial& physical = material.physical;
    if (physical.substance != Substance::automatic && physical.substance <= Substance::terrain) {
        return physical.substance;
    }
    // With a map the factors are only upper limits, and usually 1.
    const bool mapped = static_cast<bool>(physical.metallic_roughness.texture);
    const bool metal = !mapped && physical.metallic > 0.5F;
    if (material.blending == Blending::cutout && material.two_sided && !metal) {
        return on_body ? Substance::hair : Substance::plant;
    }
    const bool pane = material.blending == Blending::alpha && physical.roughness < 0.25F;
    return pane || (on_body && (metal || physical.roughness < 0.45F)) ? Substance::vehicle
                                                                      : Substance::automatic;
}

const Uptake& uptake_of(Substance substance) {
    static constexpr std::array<Uptake, 12> uptakes{{
        {0.0F, 0.8F, 0.0F},                 // automatic
        {0.7F, 1.0F, 0.0F},                 // soil
        {0.05F, 0.7F, 0.0F},                // stone
        {0.1F, 0.85F, 0.0F},                // wood
        {0.6F, 0.95F, 0.42F},               // cloth
        {0.0F, 0.1F, 0.0F},                 // plastic
        {0.0F, 0.15F, 0.0F},                // metal
        {0.6F, 0.85F, 0.22F},               // hair
        {0.15F, 0.35F, 0.16F, 0.9F, 0.5F},  // skin
        {0.25F, 0.45F, 0.4F, 0.8F, 1.0F},   // plant
        {0.0F, 0.25F, 0.0F, 0.7F, 1.0F},    // vehicle
        {0.8F, 0.8F, 0.0F},                 // terrain, whose porosity is the Ground's
    }};
    static_assert(uptakes.size() == static_cast<std::size_t>(Substance::terrain) + 1);
    return uptakes[static_cast<std::size_t>(substance)];
}

}  // namespace rr::fx::weather
