#pragma once

// A strip of foam and dark reflection where flat water meets a rock, a wall or a hull.

#include <cstdint>
#include <memory>

#include <retroraster/classic/canvas.hpp>
#include <retroraster/classic/waterline.hpp>

namespace rr::fx {

class Sea;

struct WaterEdgeDescription {
    Waterline line = Waterline::ellipse({0, 0}, {1, 1});
    float level = 0;
    float width = 1.6F;  ///< Out over the water.
    float overlap =
        0.3F;          ///< Back under the object, so that no gap shows where the line is only roughly right.
    float repeat = 6;  ///< About this much of the line takes the pattern once.
    float speed = 0.35F;  ///< Metres a second at which each texture's two copies slide opposite ways.
    Rgba8 foam{255, 255, 255, 255};
    Rgba8 reflection{6, 72, 176, 190};  ///< Alpha is each one's opacity.
    std::uint32_t seed = 0;
};

/// It is blended and writes no depth. Draw it after the water and the object.
class WaterEdge {
public:
    explicit WaterEdge(const WaterEdgeDescription& description = {});
    WaterEdge(WaterEdge&& other) noexcept;
    WaterEdge& operator=(WaterEdge&& other) noexcept;
    ~WaterEdge();

    [[nodiscard]] const WaterEdgeDescription& description() const;
    /// Cheap enough for every frame, unless the seed changes. The shape follows at the next update().
    void set(const WaterEdgeDescription& description);

    /// `to_world` moves the line, as with a boat. With a sea, the strip lies on its swell, whatever the
    /// level.
    void update(double time, const Sea* sea = nullptr, const glm::mat4& to_world = glm::mat4(1));
    void draw(const Canvas& canvas) const;

    /// The masks, in I8: s runs along the line, and t out over the water.
    [[nodiscard]] const gx::Texture& foam_texture() const;
    [[nodiscard]] const gx::Texture& reflection_texture() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace rr::fx
