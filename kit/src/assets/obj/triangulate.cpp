#include "assets/obj/triangulate.hpp"

#include <algorithm>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace rr::assets {
namespace {

/// Above 0 if `point` is to the left of the way from `from` to `to`.
double leftness(glm::dvec2 from, glm::dvec2 to, glm::dvec2 point) {
    return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

/// Doubles, measured from the first corner, lose nothing however far from the origin the polygon is.
glm::dvec3 from_first(std::span<const glm::vec3> polygon, std::size_t corner) {
    return glm::dvec3(polygon[corner]) - glm::dvec3(polygon.front());
}

}  // namespace

glm::dvec3 area_normal(std::span<const glm::vec3> polygon) {
    glm::dvec3 sum(0);
    for (std::size_t corner = 2; corner < polygon.size(); ++corner) {
        sum += glm::cross(from_first(polygon, corner - 1), from_first(polygon, corner));
    }
    return sum;
}

std::span<const Triangulator::Triangle> Triangulator::cut(std::span<const glm::vec3> polygon) {
    triangles_.clear();
    if (polygon.size() == 3) {
        triangles_.push_back({0, 1, 2});
        return triangles_;
    }
    flatten(polygon);
    // Starting at the second corner makes a convex polygon a fan about the first, as exporters expect.
    int ear = 1;
    for (std::size_t left = polygon.size(); left >= 3; --left) {
        ear = next_ear(ear);
        const int before = corners_[ear].before;
        const int after = corners_[ear].after;
        triangles_.push_back({before, ear, after});
        corners_[before].after = after;
        corners_[after].before = before;
        corners_[before].rejected = false;
        corners_[after].rejected = false;
        std::erase_if(dents_, [&](int dent) {
            return dent == ear || ((dent == before || dent == after) && turn_at(dent) > 0);
        });
        ear = after;
    }
    return triangles_;
}

void Triangulator::flatten(std::span<const glm::vec3> polygon) {
    const glm::dvec3 normal = area_normal(polygon);
    int facing = 0;
    for (const int axis : {1, 2}) {
        facing = std::abs(normal[axis]) > std::abs(normal[facing]) ? axis : facing;
    }
    const double mirror = normal[facing] < 0 ? -1 : 1;
    const auto count = static_cast<int>(polygon.size());
    corners_.clear();
    for (int corner = 0; corner < count; ++corner) {
        const glm::dvec3 at = from_first(polygon, corner);
        corners_.push_back({{at[(facing + 1) % 3] * mirror, at[(facing + 2) % 3]},
                            (corner + count - 1) % count,
                            (corner + 1) % count});
    }
    dents_.clear();
    for (int corner = 0; corner < count; ++corner) {
        if (turn_at(corner) <= 0) {
            dents_.push_back(corner);
        }
    }
}

double Triangulator::turn_at(int corner) const {
    const Corner& middle = corners_[corner];
    return leftness(corners_[middle.before].at, middle.at, corners_[middle.after].at);
}

bool Triangulator::is_ear(int corner) const {
    const glm::dvec2 a = corners_[corners_[corner].before].at;
    const glm::dvec2 b = corners_[corner].at;
    const glm::dvec2 c = corners_[corners_[corner].after].at;
    // A corner that is written twice, or the tip of a spike without width, can go at once.
    if (a == b || b == c || a == c) {
        return true;
    }
    return turn_at(corner) > 0 && std::ranges::none_of(dents_, [&](int dent) {
               const glm::dvec2 point = corners_[dent].at;
               return leftness(a, b, point) >= 0 && leftness(b, c, point) >= 0 &&
                      leftness(c, a, point) >= 0 && point != a && point != b && point != c;
           });
}

int Triangulator::next_ear(int start) {
    int corner = start;
    do {
        if (!corners_[corner].rejected && is_ear(corner)) {
            return corner;
        }
        corners_[corner].rejected = true;
        corner = corners_[corner].after;
    } while (corner != start);

    // The outline crosses itself or has no area. The smallest triangle does the least harm.
    for (int other = corners_[start].after; other != start; other = corners_[other].after) {
        corner = std::abs(turn_at(other)) < std::abs(turn_at(corner)) ? other : corner;
    }
    return corner;
}

}  // namespace rr::assets
