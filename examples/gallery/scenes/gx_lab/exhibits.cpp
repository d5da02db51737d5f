#include "scenes/gx_lab/exhibits.hpp"

#include <array>

namespace gallery::lab {
namespace {

constexpr vec2 place(int column, int row) {
    return {std::array{73, 191, 320, 449, 567}[column], 113 + 136 * row};
}

constexpr std::array<Label, 4> formats{{{{-0.41F, 0.17F}, "RGBA8"},
                                        {{0.41F, 0.17F}, "CMPR"},
                                        {{-0.36F, -0.55F}, "C4"},
                                        {{0.41F, -0.55F}, "IA4"}}};

constexpr std::array<Exhibit, 14> exhibits{{
    {"urchin", "DIFFUSE LIGHT", "spot and specular", make_urchin, place(0, 0), ink, deep},
    {"pufferfish", "TOON SHADING", "from lit colour", make_pufferfish, place(1, 0), aqua, teal},
    {"octopus", "SIX TEV STAGES", "lerp, compare, konst", make_octopus, place(3, 0), teal, deep},
    {"nautilus", "SPHERE MAP", "by dual transform", make_nautilus, place(4, 0), ink, deep},
    {"starfish", "PROJECTED TEXTURE", "two nets of light", make_starfish, place(0, 1), deep, ink},
    {"clownfish", "TEXTURE FORMATS", "and a live palette", make_shoal, place(1, 1), deep, ink, formats},
    {"anglerfish", "LIGHT VOLUMES", "in destination alpha", make_anglerfish, place(3, 1), ink, deep},
    {"kelp", "ALPHA TEST, FOG", "cut-out cards", make_kelp, place(4, 1), teal, teal},
    {"waves", "MIPMAPS", "off, trilinear, aniso", make_waves, place(0, 2), gold, cream},
    {"trilobite", "EMBOSS BUMPS", "on a flat stone", make_trilobite, place(1, 2), deep, ink},
    {"moonrise", "INDIRECT WARP", "RGBA6 dither: off, on", make_moonrise, place(2, 2), deep, ink},
    {"diatoms", "BLEND MODES", "add, subtract, xor", make_diatoms, place(3, 2), hex(0x18696D), hex(0x18696D)},
    {"roe", "Z TEXTURES", "sprites with depth", make_roe, place(4, 2), ink, deep},
    {"jellyfish",
     "SKINNING, GRAB PASS",
     "with lines and points",
     make_jellyfish,
     {320, 181},
     hex(0x145468),
     ink,
     {},
     66,
     54},
}};

}  // namespace

std::span<const Exhibit> all_exhibits() {
    return exhibits;
}

}  // namespace gallery::lab
