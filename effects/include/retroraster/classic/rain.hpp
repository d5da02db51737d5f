#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <retroraster/classic/canvas.hpp>

namespace rr::fx {

struct RainDescription {
    float amount = 1;    ///< The share of the clusters that falls, from 0 to 1. They fade as it changes.
    int clusters = 250;  ///< Up to 4,000.
    int streaks = 4;     ///< To a cluster, from 1 to 32.
    float cluster_radius = 1.5F;
    float speed = 14;     ///< Metres a second, downwards.
    float length = 1.3F;  ///< Of a streak, in metres.
    float width = 0.02F;  ///< One that would be under a pixel wide is drawn that wide, and fainter.
    float reach = 11;     ///< Half the side of the box ahead of the eye in which it falls.
    Rgba8 color{225, 238, 255, 120};
    std::vector<Bounds> shelters{};  ///< The spaces under roofs. Streaks fade out as they near one.
    std::uint32_t seed = 1;
};

struct RainStreak {
    glm::vec3 position{0, 0, 0};
    float opacity = 0;  ///< From 0 to 1.
};

/// Thin streaks that fall in rigid clusters, tilted by the wind. Draw it with the translucent things.
class Rain {
public:
    explicit Rain(const RainDescription& description = {});
    Rain(Rain&& other) noexcept;
    Rain& operator=(Rain&& other) noexcept;
    ~Rain();

    [[nodiscard]] const RainDescription& description() const;
    void set(const RainDescription& description);
    /// Changes that field alone, with no copy of the shelters.
    void set_amount(float amount);
    void update(double time, const View& view, glm::vec3 wind);
    void draw(const Canvas& canvas) const;

    /// Cluster by cluster as of the last update, the unseen ones too.
    [[nodiscard]] std::span<const RainStreak> streaks() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace rr::fx
