#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include <retroraster/classic/canvas.hpp>

namespace rr::fx {

struct WindLinesDescription {
    int count = 10;        ///< In a full wind, up to 30.
    float calm = 3;        ///< Metres a second below which none starts.
    float full_wind = 10;  ///< And from which all do.
    float lifetime = 4;    ///< Seconds.
    float travel = 26;     ///< Metres downwind in that time.
    float trail = 0.38F;   ///< The share of its path that a line covers at once.
    float width = 0.09F;   ///< Metres, at the widest.
    float swerve = 0.7F;   ///< Metres to each side.
    float loop_radius = 0.9F;
    float distance = 28;  ///< Metres ahead of the eye about which they pass.
    float spread = 14;    ///< Metres from there, on the level.
    float lowest = 0;     ///< Metres above the eye.
    float highest = 8;
    Rgba8 color{255, 255, 255, 220};
    std::uint32_t seed = 1;

    bool operator==(const WindLinesDescription&) const = default;
};

/// White trails that start upwind, swerve, loop once and fade. Each keeps the wind and the place that it
/// started with. Draw them with the translucent things.
class WindLines {
public:
    explicit WindLines(const WindLinesDescription& description = {});
    WindLines(WindLines&& other) noexcept;
    WindLines& operator=(WindLines&& other) noexcept;
    ~WindLines();

    [[nodiscard]] const WindLinesDescription& description() const;
    void set(const WindLinesDescription& description);
    void update(double time, const View& view, glm::vec3 wind);
    void draw(const Canvas& canvas) const;

    /// The points of line `index`, from its tail to its head; none while it rests, or if there is no such
    /// line.
    [[nodiscard]] std::span<const glm::vec3> line(std::size_t index) const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace rr::fx
