#include "frame/parallel.hpp"
#include "scenes/storm/art/stuff.hpp"
#include "scenes/storm/art/textures.hpp"

namespace gallery::storm {
namespace {

using rr::Substance;

struct Recipe {
    Stuff stuff;
    const char* name;
    Pattern pattern;
    int side;
    Substance substance;
    bool two_sided = false;
};

constexpr auto recipes = std::to_array<Recipe>({
    {Stuff::ground, "grit", patterns::grit, 256, Substance::terrain},
    {Stuff::plaster, "plaster", patterns::plaster, 256, Substance::stone},
    {Stuff::water, "wavelets", patterns::wavelets, 256, Substance::plastic},
    {Stuff::boards, "boards", patterns::boards, 128, Substance::wood},
    {Stuff::tin, "tin", patterns::tin, 128, Substance::metal, true},
    {Stuff::shrub, "sprig", patterns::sprig, 128, Substance::plant},
    {Stuff::jungle, "canopy", patterns::canopy, 128, Substance::soil},
    {Stuff::cloth, "weave", patterns::weave, 128, Substance::cloth, true},
    {Stuff::bark, "bark", patterns::bark, 64, Substance::wood},
    {Stuff::leaf, "leaf", patterns::leaf, 64, Substance::plant, true},
    {Stuff::hair, "strands", patterns::strands, 64, Substance::hair},
});

}  // namespace

Materials::Materials(const rr::Execution& execution) {
    in_parallel(execution, recipes.size(), [this](std::size_t index) {
        const Recipe& recipe = recipes[index];
        rr::Material& material = of(recipe.stuff);
        material = material_of(recipe.pattern, recipe.side, recipe.name);
        material.two_sided = recipe.two_sided;
        material.physical.substance = recipe.substance;
    });
    of(Stuff::jungle).physical.normal_scale = 0.5F;
    of(Stuff::water).color = {222, 222, 222, 255};
    of(Stuff::tin).physical.metallic = 0.25F;
    of(Stuff::zinc).physical = {.metallic = 1, .roughness = 0.85F, .substance = Substance::metal};
    of(Stuff::skin).physical = {.roughness = 0.55F, .substance = Substance::skin};
    of(Stuff::enamel).physical = {.roughness = 0.45F, .substance = Substance::plastic};
    of(Stuff::coachwork).physical = {.roughness = 0.22F, .substance = Substance::vehicle};
    of(Stuff::windscreen) = {.color = {255, 255, 255, 90},
                             .blending = rr::Blending::alpha,
                             .physical = {.roughness = 0.05F, .substance = Substance::vehicle}};
    const rr::TextureMap room{texture_of(patterns::curtains, {32, 32}, "curtains")};
    of(Stuff::pane) = {.map = room,
                       .emissive = {255, 255, 255},
                       .emissive_map = room,
                       .physical = {.roughness = 0.1F, .substance = Substance::plastic}};
    of(Stuff::bulb) = {.emissive = rr::Rgb8::from_hex(0xFFC46B),
                       .physical = {.roughness = 0.2F, .substance = Substance::plastic}};
}

void Materials::animate(double time, float lit) {
    const auto drift = [time](double period) { return static_cast<float>(std::fmod(time, period) / period); };
    of(Stuff::water).physical.normal.transform.offset = {-drift(31), drift(140)};
    of(Stuff::water).map.transform.offset = {-drift(90), -drift(110)};
    of(Stuff::pane).emissive_strength = 1.6F * lit;
    of(Stuff::bulb).emissive_strength = 8 * lit;
}

}  // namespace gallery::storm
