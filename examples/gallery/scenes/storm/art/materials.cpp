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
    rr::Size size;
    Substance substance;
    float roughness;  ///< The rougher it is, the more water it takes up, and the darker that makes it.
    bool two_sided = false;
};

constexpr auto recipes = std::to_array<Recipe>({
    // Finer across than along, since it is mostly seen along, where mipmaps would blur it.
    {Stuff::road, "road", patterns::road, {512, 1024}, Substance::terrain, 0.9F},
    {Stuff::turf, "turf", patterns::turf, {256, 512}, Substance::terrain, 0.95F},
    {Stuff::sand, "sand", patterns::sand, {256, 256}, Substance::terrain, 0.95F},
    {Stuff::plaster, "plaster", patterns::plaster, {256, 256}, Substance::stone, 0.5F},
    {Stuff::jungle, "canopy", patterns::canopy, {256, 256}, Substance::plant, 1},
    {Stuff::boards, "boards", patterns::boards, {128, 128}, Substance::wood, 0.6F},
    {Stuff::tin, "tin", patterns::tin, {128, 128}, Substance::metal, 0.5F, true},
    {Stuff::shrub, "sprig", patterns::sprig, {128, 128}, Substance::plant, 0.7F},
    {Stuff::skin, "face", patterns::face, {128, 128}, Substance::skin, 0.55F},
    {Stuff::pane, "sashes", patterns::sashes, {64, 64}, Substance::plastic, 0.12F},
    {Stuff::cloth, "weave", patterns::weave, {64, 64}, Substance::cloth, 0.6F, true},
    {Stuff::bark, "bark", patterns::bark, {64, 64}, Substance::wood, 0.7F},
    {Stuff::leaf, "leaf", patterns::leaf, {64, 64}, Substance::plant, 0.55F, true},
    {Stuff::hair, "strands", patterns::strands, {64, 64}, Substance::hair, 0.55F},
});

}  // namespace

Materials::Materials(const rr::Execution& execution) {
    in_parallel(execution, recipes.size(), [this](std::size_t index) {
        const Recipe& recipe = recipes[index];
        rr::Material& material = of(recipe.stuff);
        material.map.texture = texture_of(recipe.pattern, recipe.size, recipe.name);
        material.two_sided = recipe.two_sided;
        material.physical = {.roughness = recipe.roughness, .substance = recipe.substance};
    });
    // Every map is read for every pixel, so only these have a relief.
    of(Stuff::road).physical.normal = {.texture = normal_map_of(patterns::grit, 128, "grit"),
                                       .transform = {.scale = {5, 5}}};
    of(Stuff::sand).physical.normal.texture = normal_map_of(patterns::sand, 128, "sand");
    of(Stuff::tin).physical.normal.texture = normal_map_of(patterns::tin, 128, "tin");

    of(Stuff::shrub).blending = rr::Blending::cutout;
    of(Stuff::tin).physical.metallic = 0.25F;
    of(Stuff::zinc).physical = {.metallic = 1, .roughness = 0.85F, .substance = Substance::metal};

    of(Stuff::whitewash) = {.emissive = rr::Rgb8::from_hex(0xFFF4F0),
                            .physical = {.roughness = 0.5F, .substance = Substance::wood}};
    of(Stuff::enamel).physical = {.roughness = 0.45F, .substance = Substance::plastic};
    of(Stuff::coachwork).physical = {.roughness = 0.22F, .substance = Substance::vehicle};
    of(Stuff::windscreen) = {.color = {255, 255, 255, 90},
                             .blending = rr::Blending::alpha,
                             .physical = {.roughness = 0.05F, .substance = Substance::vehicle}};
    of(Stuff::pane).emissive = {255, 255, 255};
    of(Stuff::pane).emissive_map.texture = texture_of(patterns::curtains, {64, 64}, "curtains");
    of(Stuff::bulb) = {.emissive = rr::Rgb8::from_hex(0xFFC46B),
                       .physical = {.roughness = 0.2F, .substance = Substance::plastic}};
}

void Materials::animate(float lit, float fill) {
    of(Stuff::pane).emissive_strength = 1.6F * lit;
    of(Stuff::whitewash).emissive_strength = 0.07F * fill;
    of(Stuff::bulb).emissive_strength = 8 * lit;
}

}  // namespace gallery::storm
