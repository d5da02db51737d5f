#pragma once

#include <cstdint>
#include <vector>

#include <retroraster/classic/grab.hpp>

namespace rr::fx {

enum class ScreenHazeForm : std::uint8_t {
    article,  ///< Opaque cards, each a pure shift of the grab.
    game,     ///< Cards of one flat alpha, bent by an indirect texture.
};

struct ScreenHazeDescription {
    ScreenHazeForm form = ScreenHazeForm::game;
    int count = 16;  ///< Cards, up to 4096.
    /// A card's width, and its length along the flow, in heights of the viewport.
    glm::vec2 card_size{0.16F, 0.5F};
    /// Heights of the viewport a second, to the right and upwards.
    glm::vec2 flow{0.35F, 1.6F};
    /// The most that the picture moves, as a share of the viewport's height: up to 0.25.
    float strength = 0.007F;
    float opacity = 0.6F;  ///< In the game's form, from 0 to 1.
    /// A line through the hot places. The haze grows as the player comes from `far_distance` to
    /// `near_distance` of it. Without one it is always full.
    std::vector<glm::vec3> path{};
    float near_distance = 5;
    float far_distance = 15;
    std::uint32_t seed = 0;
};

/// Hot wind over the whole picture: fast cards in front of the camera show the grab a little out of place.
class ScreenHaze {
public:
    explicit ScreenHaze(const ScreenHazeDescription& description = {});

    [[nodiscard]] const ScreenHazeDescription& description() const { return description_; }
    void set(const ScreenHazeDescription& description);

    /// The cards hang in front of `view`. Without a `player`, the path is measured from the eye.
    void update(double time, const View& view, std::optional<glm::vec3> player = {});
    /// From 0 far from the path to 1 near it.
    [[nodiscard]] float intensity() const;
    /// Throws Error unless `grab` has been taken. Before the first update it follows the canvas's view.
    void draw(const Canvas& canvas, const Grab& grab) const;

private:
    ScreenHazeDescription description_;
    double time_ = 0;
    std::optional<View> followed_;
    glm::vec3 player_{0, 0, 0};
    gx::Texture noise_;
};

}  // namespace rr::fx
