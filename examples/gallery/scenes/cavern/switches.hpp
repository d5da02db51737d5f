#pragma once

#include <array>

#include "frame/settings.hpp"

namespace gallery::cavern {

inline constexpr std::string_view light_group = "Light";
inline constexpr std::string_view shadow_group = "Shadows";
inline constexpr std::string_view heat_group = "Heat";

constexpr Switch technique(std::string_view name, std::string_view group, std::string_view summary,
                           std::string_view how, bool initial = true) {
    return {.name = name, .summary = summary, .group = group, .initial = initial, .how = how};
}

// The ten techniques come first, and so have the digits.
inline constexpr std::array switches{
    technique("light-volumes", light_group, "Torches make faceted pools of light",
              "Two draws of each spinning sphere leave destination alpha only on what is inside it. One "
              "quad then adds orange times that alpha, and clears it."),
    technique("depth-light", light_group, "The crystal makes a round pool that fades with distance",
              "Each pixel's position is rebuilt from the depth buffer, and lit by its distance from the "
              "crystal. The console could not do this."),
    technique("light-capture", light_group, "The nearest torch shades the robot and aims its shadow",
              "An actor has just one light, which is the nearest that has it in range. When another takes "
              "over, the light's position eases across, so the shadow swings."),
    technique("toon-ramp", light_group, "The robot and the jars have two flat tones",
              "The lit colour of each vertex is used as the coordinate of a ramp texture. The step in the "
              "ramp draws a crisp border through the triangles."),
    technique("blob-shadows", shadow_group, "Jars have round shadows that stop at an edge",
              "A shallow box marks the floor in destination alpha, and a disc texture trims the mark. Black "
              "is blended through what is left."),
    technique("cast-shadows", shadow_group, "The robot casts its own outline",
              "The robot is drawn from its light and copied to a small texture. That is projected on to the "
              "collision triangles nearby, and thresholded to one tone."),
    technique("lava", heat_group, "The lake boils",
              "Opaque domes rise through a flat lake, sink, and come up elsewhere. Colour goes by height "
              "alone, so they merge without a seam."),
    technique("heat-haze", heat_group, "Air shimmers over the torches and the lake",
              "The finished frame is copied at half size. Rising discs show that copy through an indirect "
              "texture of noise."),
    technique("screen-haze", heat_group, "Hot wind crosses the whole picture",
              "Fast cards in front of the camera show the copy a little out of place. They grow stronger as "
              "the robot nears the middle of the lake."),
    technique("mist", heat_group, "Fumes drift past the camera",
              "A few large, faint cards spin and blow along with the camera. They have no depth test, so "
              "they tint even a near wall."),
    technique("dark-room", light_group, "Only the torches lift the darkness",
              "Destination alpha starts at an ambient level, and the spheres add to it. The picture is then "
              "multiplied by it.",
              false),
    technique("light-volumes-article", light_group, "Light volumes as the article guessed them",
              "Only the back of each sphere is drawn, wherever it is hidden. That also lights what stands in "
              "front of the sphere.",
              false),
    technique("light-capture-article", light_group, "Light capture as the article guessed it",
              "The last light whose range the robot entered keeps it. It does so however far the robot then "
              "walks.",
              false),
    technique("blob-shadows-article", shadow_group, "Blob shadows as the article guessed them",
              "A disc is pushed back in depth, and drawn wherever it is hidden. From the side it can hang "
              "over an edge.",
              false),
    technique("lava-article", heat_group, "Lava as the article guessed it",
              "The blobs are octagons of 16 vertices. No mask of crust drifts over them.", false),
    technique("screen-haze-article", heat_group, "Full-screen haze as the article guessed it",
              "The cards are opaque, and each is a pure shift of the copy. With no noise, their motion alone "
              "gives the wind its direction.",
              false),
};

inline constexpr std::array<Parameter, 14> parameters{{
    {"torch-radius", "Metres that a torch lights", light_group, 2, 1, 6, "light-volumes"},
    {"torch-brightness", "The share of orange that each sphere adds", light_group, 0.19F, 0, 0.4F,
     "light-volumes"},
    {"torch-flicker", "How far a torch's brightness strays", light_group, 0.2F, 0, 1, "light-volumes"},
    {"crystal-radius", "Metres that the crystal lights", light_group, 3.3F, 1, 9, "depth-light"},
    {"capture-range", "Metres within which a torch takes the robot", light_group, 4.5F, 1, 9,
     "light-capture"},
    {"toon-border", "The cosine at which shade turns to light", light_group, 0.05F, -0.8F, 0.8F, "toon-ramp"},
    {"blob-darkness", "How dark the jars' shadows are", shadow_group, 0.45F, 0, 1, "blob-shadows"},
    {"shadow-darkness", "How dark the robot's shadow is", shadow_group, 0.48F, 0, 0.5F, "cast-shadows"},
    {"lava-height", "Metres that the tallest blob rises", heat_group, 0.8F, 0.1F, 1.4F, "lava"},
    {"lava-period", "Seconds in which a blob rises and sinks", heat_group, 5.5F, 1, 12, "lava"},
    {"lava-crust", "How much crust covers the lake", heat_group, 0.6F, 0, 1, "lava"},
    {"shimmer", "The most that local haze moves the picture, in percent", heat_group, 0.8F, 0, 4,
     "heat-haze"},
    {"hot-wind", "The most that full-screen haze moves it, in percent", heat_group, 0.4F, 0, 3,
     "screen-haze"},
    {"mist-opacity", "Of one card at its thickest", heat_group, 0.08F, 0, 0.4F, "mist"},
}};

}  // namespace gallery::cavern
