#pragma once

// Surf on a beach, in three layers: wet sand, a wave that washes up and back, and foam that rolls in from the
// deep.

#include <cstdint>
#include <functional>
#include <memory>

#include <retroraster/classic/canvas.hpp>
#include <retroraster/classic/waterline.hpp>

namespace rr::fx {

class Sea;

/// The y of the ground at (x, z).
using GroundHeight = std::function<float(glm::vec2)>;

struct ShoreDescription {
    /// Where still water meets the beach. Its bays should be rounder than `width`, and its capes than
    /// `run_up`.
    Waterline line = Waterline::ellipse({0, 0}, {12, 12});
    float level = 0;
    float slope = 0.12F;  ///< The beach's rise for each metre inland, if no GroundHeight is given.
    float run_up = 2.6F;  ///< How far inland the wave gets.
    float width = 9;      ///< How far out the surf begins.
    float period = 9;     ///< A cycle, in which the wave swings twice and two fronts of foam come in.
    float repeat = 14;    ///< About this much of the line takes the pattern once.
    float drift = 0.3F;   ///< Metres a second of the pattern along the line.

    bool wet_sand = true;
    bool wave = true;
    bool breakers = true;

    Rgb8 water = Rgb8::from_hex(0x2CB8E6);  ///< The shallows. They fade out towards the open sea.
    Rgb8 sand = Rgb8::from_hex(0xF4E3A1);   ///< What the wave brightens towards where it runs thin.
    Rgb8 foam{255, 255, 255};
    Rgba8 wet = Rgba8::from_hex(0xA8741E, 84);  ///< Blended over the beach by its alpha.
    std::uint32_t seed = 0;
};

/// It is blended and writes no depth. Draw it after the sea and the land.
class Shore {
public:
    /// The layers are draped over `ground`. It is kept, and asked again only when the strip changes shape.
    explicit Shore(const ShoreDescription& description = {}, GroundHeight ground = {});
    Shore(Shore&& other) noexcept;
    Shore& operator=(Shore&& other) noexcept;
    ~Shore();

    [[nodiscard]] const ShoreDescription& description() const;
    /// Cheap enough for every frame, unless the seed changes. The shape follows at the next update().
    void set(const ShoreDescription& description);

    /// With a sea, the surf lies on its swell, whatever the level.
    void update(double time, const Sea* sea = nullptr);
    void draw(const Canvas& canvas) const;

    /// How far inland the wave's front is now, from 0 to `run_up`: for sounds and wet feet.
    [[nodiscard]] float reach() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace rr::fx
