#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <retroraster/kit/scene.hpp>

namespace rr::fx::atmos {

/// The things of a scene that have moved since the last frame, so that antialiasing can follow them.
class Movers {
public:
    /// Their numbers share a byte with how solid a pixel is.
    static constexpr int most = 63;

    /// If there are too many, those that move most in the view are kept.
    void update(const Scene& scene, const View& view);

    /// From 1, for a Surface::id; 0 if it has not moved.
    [[nodiscard]] std::uint8_t number_of(std::uint32_t id) const;
    [[nodiscard]] int count() const { return static_cast<int>(moved_.size()); }
    /// Metres since the last frame.
    [[nodiscard]] glm::vec3 travel_of(int number) const { return moved_[number - 1].travel; }

private:
    struct Place {
        std::uint32_t id;
        /// Of its first mesh. It tells a thing from another that has come by its place in the scene.
        std::size_t triangles;
        glm::vec3 origin;
    };
    struct Move {
        std::uint32_t id;
        glm::vec3 travel;
        float pixels;  ///< At most.
    };

    std::vector<Place> places_, earlier_;  ///< In the order of their ids, as is `moved_`.
    std::vector<Move> moved_;
};

}  // namespace rr::fx::atmos
