#include "scenes/island/world/land.hpp"

#include <array>
#include <limits>

#include <retroraster/kit/noise.hpp>

namespace gallery::island {
namespace {

constexpr std::array<vec2, 23> coast_corners{
    {{-15.5F, -20}, {-21, -16}, {-25, -7}, {-25, 6},    {-18, 19}, {-2, 25},     {14, 23},     {28, 12},
     {33, -6},      {33, -24},  {28, -36}, {19, -39},   {12, -35}, {10.5F, -27}, {12, -19},    {12, -11},
     {9.5F, -4},    {4, 1},     {-3, 2},   {-9.5F, -1}, {-13, -7}, {-13, -13},   {-11.5F, -19}}};

constexpr std::array<Mesa, 6> hill_table{{
    {{16.5F, -34}, {10.5F, 8}, 4.6F, 0.12F, 0.3F},
    {{24, -21}, {7, 9}, 2.7F},
    {{23, -2}, {6.5F, 12}, 1.25F, 0.03F, 0.4F},
    {{11, 13}, {9, 5.5F}, 1.05F, 0.02F, 0.4F},
    {{-10, 13}, {8.5F, 5.5F}, 1.05F, 0.02F, 0.4F},
    {{-19.2F, -3}, {2.4F, 7}, 0.85F, 0.03F, 0.2F},
}};

constexpr std::array<Mesa, 11> stack_table{{
    {{-42, -122}, {4.4F, 4.4F}, 28, 0.8F, 1.6F},
    {{-32, -114}, {2.7F, 2.7F}, 15, 0.8F, 1},
    {{-51, -114}, {3.5F, 3}, 8, 0.5F, 1},
    {{-14, -230}, {4.5F, 4.5F}, 25, 0.9F, 1.6F},
    {{-1, -238}, {3.5F, 3.5F}, 13, 0.8F, 1.2F},
    {{42, -330}, {15, 12}, 11, 0.35F, 3},
    {{2.8F, -42.5F}, {1.3F, 1.2F}, 2.2F, 0.5F, 0.25F},
    {{-135, -40}, {7, 7}, 24, 0.5F, 1.4F},
    {{-122, -22}, {4, 4}, 11, 0.6F, 0.8F},
    {{120, 60}, {8, 7}, 21, 0.5F, 1.5F},
    {{-50, 150}, {15, 10}, 13, 0.4F, 2.5F},
}};

/// The corners of a mesa's cliff. Its turf has three times as many.
int sides_of(const Mesa& mesa) {
    return mesa.flare > 0.3F ? 10 : 24;
}

/// The radius at `height`, from 0 at the sea to 1 at the top, as a share of the rim's.
float girth(const Mesa& mesa, float turns, float height) {
    const int sides = sides_of(mesa);
    const rr::Noise crags{3, {sides / 2, 0}};
    const float crag =
        crags.smooth(turns * static_cast<float>(sides) / 2 + 0.25F, height * 2.6F + mesa.middle.x);
    const float below = 1 - height;
    // It widens in steps, which make ledges.
    const float steps = 0.5F * below * below + 0.25F * (math::smoothstep(0.33F, 0.45F, below) +
                                                        math::smoothstep(0.72F, 0.85F, below));
    return 0.97F + mesa.flare * (steps + 0.6F * crag * math::smoothstep(0, 0.3F, below));
}

float turf_height(const Mesa& mesa, float share_of_radius) {
    return mesa.top + mesa.dome * (1 - share_of_radius * share_of_radius);
}

/// Each corner of a closed line is cut off, which rounds it.
std::vector<vec2> rounded(std::span<const vec2> line) {
    std::vector<vec2> cut;
    for (std::size_t index = 0; index < line.size(); ++index) {
        const vec2 next = line[(index + 1) % line.size()];
        cut.push_back(glm::mix(line[index], next, 0.25F));
        cut.push_back(glm::mix(line[index], next, 0.75F));
    }
    return cut;
}

float height_at(float inland) {
    constexpr float even = 4;
    const float beyond = std::max(inland - even, 0.0F);
    return beach_slope * (std::min(inland, even) + beyond / (1 + beyond / 3));
}

}  // namespace

vec2 Mesa::rim(float turns) const {
    const float lobes = rr::Noise{9, {7, 0}}.smooth(turns * 7 + 0.3F, middle.x + middle.y + 0.4F);
    return on_map(heading(turns)) * radii * (1 + 0.16F * lobes);
}

std::vector<vec2> Mesa::waterline() const {
    std::vector<vec2> line;
    for (int side = 0; side < sides_of(*this); ++side) {
        const float turns = ratio(side, sides_of(*this));
        line.push_back(middle + rim(turns) * girth(*this, turns, 0.05F));
    }
    return line;
}

MeshData Mesa::cliff() const {
    constexpr float footing = -1;
    const int rows = top > 2 ? 3 + nearest(top / 4) : 1;
    MeshData mesh = shapes::surface({sides_of(*this), rows}, [&](vec2 at) {
        const float height = math::lerp(top, footing, at.y);
        const vec2 place = middle + rim(at.x) * girth(*this, at.x, height / top);
        const vec3 color = gradient({0xA08C90, 0xDDB48C, 0xF6D6A2, 0xEAC08A}, height / top);
        return shapes::SurfacePoint{raised(place, height), to_rgba8(color)};
    });
    const float tile = std::max(top / 2, 4.5F);
    const vec2 repeats{std::ceil((radii.x + radii.y) * 3 / tile), (top - footing) / tile};
    return shapes::smoothed(game::repeated(std::move(mesh), repeats), 0.45F);
}

MeshData Mesa::turf() const {
    static constexpr std::array<float, 5> rings{0, 0.55F, 0.9F, 1.02F, 1.035F};
    const int sides = sides_of(*this) * (top > 2 ? 3 : 4);
    const float overhang = std::clamp(top * 0.11F, 0.22F, 1.7F);
    return draped(shapes::surface({sides, 4},
                                  [&](vec2 at) {
                                      const int ring = nearest(at.y * 4);
                                      const bool tip = nearest(at.x * static_cast<float>(sides)) % 2 == 0;
                                      float height = turf_height(*this, std::min(rings[ring], 1.0F));
                                      if (ring == 4) {
                                          height -= overhang * (tip ? 1.3F : 0.6F);
                                      }
                                      const vec3 color =
                                          gradient({0x8ADB48, 0x7AD442, 0x74D040, 0x6CCB3E, 0x3E9E3C}, at.y);
                                      return shapes::SurfacePoint{
                                          raised(middle + rim(at.x) * rings[ring], height), to_rgba8(color)};
                                  }),
                  7);
}

std::span<const Mesa> hills() {
    return hill_table;
}

std::span<const Mesa> sea_stacks() {
    return stack_table;
}

Land::Land() : coast_(rounded(rounded(coast_corners))) {}

float Land::inland(vec2 place) const {
    float least = std::numeric_limits<float>::max();
    bool inside = false;
    vec2 from = coast_.back();
    for (const vec2 to : coast_) {
        const vec2 edge = to - from;
        const vec2 offset = place - from;
        const vec2 gap =
            offset - edge * std::clamp(glm::dot(offset, edge) / glm::dot(edge, edge), 0.0F, 1.0F);
        least = std::min(least, glm::dot(gap, gap));
        if ((from.y > place.y) != (to.y > place.y) && offset.x < edge.x * offset.y / edge.y) {
            inside = !inside;
        }
        from = to;
    }
    return inside ? std::sqrt(least) : -std::sqrt(least);
}

float Land::sand_height(vec2 place) const {
    return height_at(inland(place));
}

vec3 Land::ground(vec2 place) const {
    float height = sand_height(place);
    for (const Mesa& hill : hills()) {
        const vec2 round = (place - hill.middle) / hill.radii;
        const float turns = math::fract(math::atan2(round.x, round.y) / full_turn);
        const float share = glm::distance(place, hill.middle) / glm::length(hill.rim(turns));
        if (share < 1) {
            height = std::max(height, turf_height(hill, share));
        }
    }
    return raised(place, height);
}

MeshData Land::sand() const {
    constexpr vec2 corner{-30, -45};
    constexpr vec2 extent{67.5F, 75};
    MeshData mesh = shapes::surface({34, 38}, [&](vec2 at) {
        const vec2 place = corner + at * extent;
        const float distance = inland(place);
        const vec3 color = gradient({0xF0D894, 0xF6E5A5, 0xFCEFB9, 0xF8E6A6}, distance / 9);
        return shapes::SurfacePoint{raised(place, height_at(distance)), to_rgba8(color)};
    });
    // Triangles that the sea always covers are left out.
    std::vector<std::uint32_t> kept;
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        const std::span corners = std::span(mesh.indices).subspan(first, 3);
        if (std::ranges::any_of(corners,
                                [&](std::uint32_t index) { return mesh.positions[index].y > -0.1F; })) {
            kept.insert(kept.end(), corners.begin(), corners.end());
        }
    }
    mesh.indices = std::move(kept);
    return draped(std::move(mesh), 7);
}

MeshData Land::shallows() const {
    static constexpr std::array<float, 4> offshore{-0.6F, 2, 5.5F, 9.5F};
    static constexpr std::array<float, 4> opacity{0.95F, 0.78F, 0.4F, 0};
    const int count = static_cast<int>(coast_.size());
    return shapes::surface({count / 2, 3}, [&](vec2 at) {
        const int index = nearest(at.x * static_cast<float>(count));
        const int ring = nearest(at.y * 3);
        const vec2 ahead = glm::normalize(coast_[(index + 3) % count] - coast_[(index + count - 3) % count]);
        const vec2 place = coast_[index % count] + vec2(-ahead.y, ahead.x) * offshore[ring];
        const vec3 color = gradient({0x8CF0DC, 0x45DCDC, 0x1FBCE0, 0x14A0E0, 0x1290E0}, at.y);
        return shapes::SurfacePoint{raised(place, 0), to_rgba8(color, opacity[ring])};
    });
}

}  // namespace gallery::island
