#pragma once

#include <array>

#include "frame/atmosphere_layer.hpp"

namespace gallery::courtyard {

inline constexpr std::string_view look_group = "The console's look";
inline constexpr std::string_view light_group = "Light";
inline constexpr std::string_view effects_group = "Textures and effects";
inline constexpr std::string_view camera_group = "Camera";

inline constexpr std::array<Switch, 15> switches{{
    {"dither", "A 4x4 pattern hides the steps of 15-bit colour", look_group},
    {"depth-cue", "The GTE fades vertex colours into the dusk", light_group},
    {"subdivision", "Near polygons are split, so that their textures bend less", look_group},
    {"palette-cycling", "The water moves by turning its palette", effects_group},
    {"semi-transparency", "Flames, glows, clouds and shadows blend with what is behind them", effects_group},
    {"trails", "Flames and the moth are fed back from the last frame", effects_group},
    {"lighting", "Sky and flickering flames light each vertex", light_group},
    {"shadows", "Columns cast swaying shadows", light_group},
    {"textures", "4- and 8-bit textures, unfiltered", effects_group},
    {.name = "ordering-table",
     .summary = "Polygons are sorted whole; off, there is a Z buffer",
     .group = look_group,
     .beyond_console = true},
    {.name = "vertex-snapping",
     .summary = "Vertices land on whole pixels",
     .group = look_group,
     .beyond_console = true},
    {.name = "affine-textures",
     .summary = "Textures ignore perspective",
     .group = look_group,
     .beyond_console = true},
    {.name = "split-screen",
     .summary = "The PS1 beside a corrected picture",
     .group = look_group,
     .initial = false,
     .key = 'C',
     .beyond_console = true},
    {.name = "widescreen",
     .summary = "The same pixels show a 16:9 view",
     .group = camera_group,
     .initial = false},
    atmosphere_switch(light_group),
}};

inline constexpr std::array<Parameter, 4> parameters{{
    {"fov", "Degrees across a 4:3 picture", camera_group, 70, 30, 100},
    {"fog", "Metres to where the depth cue begins", light_group, 10, 2, 20},
    {"firelight", "How brightly the flames light the stone", light_group, 1, 0, 2},
    {"jitter", "Millimetres between the places that a vertex can take in view space", look_group, 0, 0, 200},
}};

}  // namespace gallery::courtyard
