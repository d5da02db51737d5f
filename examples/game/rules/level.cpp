#include "rules/level.hpp"

#include <algorithm>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace game {

glm::vec3 Piece::nearest(glm::vec2 place) const {
    if (end == top) {
        return top;
    }
    const glm::vec2 span = on_map(end - top);
    return glm::mix(top, end, glm::clamp(dot(place - on_map(top), span) / dot(span, span), 0.0F, 1.0F));
}

float Piece::distance(glm::vec2 place) const {
    return length(place - on_map(nearest(place))) - radius;
}

bool Piece::fills(glm::vec2 place, float y) const {
    const float depth = nearest(place).y - y;
    return depth > 0 && (kind != Kind::bridge || depth < 0.3F);
}

Ground Level::ground_below(glm::vec3 point, float reach) const {
    Ground ground;
    for (const Piece& piece : pieces) {
        const float height = piece.nearest(on_map(point)).y;
        if (height <= point.y && height > ground.height && piece.distance(on_map(point)) < reach) {
            ground = {height, &piece};
        }
    }
    return ground;
}

bool Level::blocked(glm::vec3 point, float reach, float least_radius) const {
    return std::ranges::any_of(pieces, [&](const Piece& piece) {
        return piece.radius >= least_radius && piece.fills(on_map(point), point.y) &&
               piece.distance(on_map(point)) < reach;
    });
}

Level lantern_cove() {
    using enum Piece::Kind;
    return {
        .pieces =
            {
                // Home.
                {beach, {2.5F, 0.3F, 5}, 6},
                {meadow, {0, 1, 0}, 6},
                {meadow, {6, 2.1F, -2}, 2.8F},
                {tree, {7.5F, 5.6F, -0.4F}, 0.3F},
                {blossom, {-4.6F, 4.9F, 2.8F}, 0.3F},
                {palm, {6.6F, 4.6F, 5.2F}, 0.22F},
                {palm, {-0.8F, 4.1F, 8.8F}, 0.22F},
                {lamp, {-3.2F, 3, -3.9F}, 0.12F},
                // Stepping stones to the mill.
                {rock, {-7.3F, 1, -3.6F}, 1.15F},
                {rock, {-9.6F, 1.4F, -6.2F}, 1.15F},
                {rock, {-9.4F, 1.9F, -9.6F}, 1.15F},
                {beach, {-12.5F, 0.3F, -15.5F}, 6},
                {meadow, {-11, 2.4F, -17}, 5},
                {windmill, {-12.6F, 7, -18.8F}, 1.6F},
                {blossom, {-14.4F, 5.6F, -15}, 0.3F},
                {lamp, {-7.2F, 4.4F, -17.4F}, 0.12F},
                // Over the bridge, and up by the toadstool.
                {bridge, {-7, 2.42F, -19.6F}, 0.85F, {-2.2F, 3.22F, -23.6F}},
                {meadow, {1, 3.2F, -26}, 4.4F},
                {tree, {-1.2F, 7.4F, -28.6F}, 0.3F},
                {toadstool, {2.8F, 4.1F, -24.6F}, 1},
                {beach, {4, 0.3F, -23.5F}, 4},
                {palm, {5.4F, 3.8F, -21}, 0.22F},
                {meadow, {9, 6.4F, -28}, 5.2F},
                {lighthouse, {9.8F, 14, -29.8F}, 1.6F},
                {blossom, {6.4F, 9.4F, -31}, 0.3F},
                {lamp, {12.6F, 8.4F, -27}, 0.12F},
                // Sea stacks lead home again.
                {rock, {13.6F, 5.3F, -21.6F}, 1.3F},
                {rock, {15.4F, 4.2F, -18}, 1.3F},
                {meadow, {15, 3.1F, -12.4F}, 2.8F},
                {tree, {16.6F, 6.6F, -12}, 0.3F},
                {rock, {11.6F, 2.7F, -8.6F}, 1.2F},
                {rock, {9, 2.3F, -6}, 1.1F},
            },
        .stars = {{0.7F, 1.8F, 2.6F},
                  {3.6F, 1.1F, 7.6F},
                  {5.4F, 2.9F, -2.4F},
                  {14.2F, 3.9F, -12.2F},
                  {-9.6F, 2.2F, -6.2F},
                  {-10.6F, 4.5F, -14.6F},
                  {-4.6F, 3.6F, -21.6F},
                  {0.4F, 4, -25.6F},
                  {2.8F, 7.8F, -24.6F},
                  {13.6F, 6.1F, -21.6F}},
        .start = {-1, 1, -1.7F},
        .goal = {9.6F, 6.4F, -27},
    };
}

}  // namespace game
