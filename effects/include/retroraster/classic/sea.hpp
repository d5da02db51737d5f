#pragma once

// The open sea: a grid of swell that follows the camera, a flat skirt out to the horizon, and foam.

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include <retroraster/classic/canvas.hpp>

namespace rr::fx {

/// One cosine of the swell.
struct SeaWave {
    float length = 100;     ///< From crest to crest.
    float period = 6;       ///< Seconds.
    float heading = 0;      ///< The way that it travels, in degrees from +x towards +z.
    float height = 0.025F;  ///< Above the level, for each unit of the sea state.
};

/// A rectangle without swell or crests, such as round an island. Like all points of the plan, these are (x,
/// z).
struct CalmArea {
    glm::vec2 low{0, 0};
    glm::vec2 high{0, 0};
    float margin = 32;  ///< The swell comes back over this distance.
};

/// White lines round cells, over a darker copy of themselves. They belong to the world, not to the grid.
struct SeaFoam {
    bool enabled = true;
    Rgb8 color{255, 255, 255};
    float cell_size = 4.5F;
    float strength = 1;   ///< The lines' opacity, from 0 to 1.
    float shade = 0.1F;   ///< How much darker the copy is, from 0 to 1. At 0 it is not read, which is faster.
    float wobble = 0.5F;  ///< How far the lines stray, up to `cell_size`.
    float period = 10;    ///< Seconds, of the wobble.
    float distance = 110;  ///< They have faded away this far from the camera, or by the grid's edge.
};

/// Far water turns into `color` by linear fog. While this is on, the canvas's fog is not used.
struct SeaHorizon {
    bool enabled = true;
    Rgb8 color = Rgb8::from_hex(0x8FD8F8);  ///< Match the sky just under the horizon.
    /// For an eye at the level. Both grow with its height, so that the pale band keeps its size in the
    /// picture.
    float start = 15;
    float end = 140;  ///< The sea's reach and the view's far depth limit it.
};

/// Billboards of small breaking waves, which rise and sink.
struct SeaCrests {
    int count = 300;  ///< Up to 10,000.
    float width = 4.5F;
    float height = 0.6F;
    float lifetime = 4;
    float distance = 160;  ///< They are scattered this far round the camera.
};

struct SeaDescription {
    Rgb8 color = Rgb8::from_hex(0x0F6FD6);
    float level = 0;
    float state = 10;  ///< Multiplies the waves' heights: 0 is flat, and 30 a storm.
    std::array<SeaWave, 4> waves{
        {{136, 200 / 30.F, 11}, {112, 190 / 30.F, 78}, {88, 210 / 30.F, 169}, {64, 180 / 30.F, 282}}};
    std::vector<CalmArea> calm{};  ///< Up to 1,024.
    int cells = 64;                ///< Along each side of the grid, from 2 to 240.
    float cell_size = 8;           ///< Metres.
    int border_cells = 6;          ///< The swell fades to the skirt over these.
    float reach = 20000;           ///< Of the skirt, from the camera.
    SeaFoam foam{};
    SeaHorizon horizon{};
    SeaCrests crests{};
    std::uint32_t seed = 0;
};

/// It is opaque and writes depth. Draw it after the sky, and best after the land, which then hides part of it
/// for free.
class Sea {
public:
    explicit Sea(const SeaDescription& description = {});
    Sea(Sea&& other) noexcept;
    Sea& operator=(Sea&& other) noexcept;
    ~Sea();

    [[nodiscard]] const SeaDescription& description() const;
    /// Cheap enough for every frame, unless the seed changes. The swell follows at the next update().
    void set(const SeaDescription& description);

    /// Centres the grid on the view's eye. Until the first call it lies round the origin, at time 0.
    void update(double time, const View& view);
    void draw(const Canvas& canvas) const;

    /// The y of the very triangles that are drawn, at (x, z).
    [[nodiscard]] float height_at(glm::vec2 place) const;
    /// For tilting a boat. It changes smoothly from one triangle to the next.
    [[nodiscard]] glm::vec3 normal_at(glm::vec2 place) const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace rr::fx
