#include "kit/psx/splitter.hpp"

#include <algorithm>
#include <tuple>

#include "kit/vectors.hpp"

namespace rr {
namespace {

/// Far more than any triangle needs.
constexpr int most_splits = 96;

}  // namespace

void Splitter::start(const Lens& lens) {
    screen_axes_ = {lens.across, lens.down};
    center_ = lens.center;
    forward_ = lens.forward;
    near_depth_ = lens.near_depth;
    orthographic_ = lens.orthographic;

    const glm::dvec4 w = orthographic_ ? glm::dvec4(0, 0, 0, 1) : glm::dvec4(forward_, 0);
    const std::array<glm::dvec4, 2> axes{glm::dvec4(lens.across, 0), glm::dvec4(lens.down, 0)};
    for (int side = 0; side < 4; ++side) {
        const double inwards = side < 2 ? 1 : -1;
        planes_[beyond::visible_sides + side] = (axes[side % 2] - w * double{lens.visible[side]}) * inwards;
        planes_[beyond::guard_sides + side] = (axes[side % 2] - w * double{lens.guard[side]}) * inwards;
    }
    planes_[std::countr_zero(beyond::near_depth)] = {forward_, -near_depth_};
    planes_[std::countr_zero(beyond::far_depth)] = {-forward_, lens.far_depth};
}

Splitter::Place Splitter::place_at(std::uint32_t index) const {
    return {{store_.position[0][index], store_.position[1][index], store_.position[2][index]},
            store_.screen[index].depth};
}

Splitter::Vertex Splitter::vertex_at(std::uint32_t index) const {
    const Rgb8 color = store_.lit[index];
    return {place_at(index),
            {color.r, color.g, color.b, store_.alpha[index]},
            {store_.on_surface[index].texel[0], store_.on_surface[index].texel[1]},
            index,
            store_.screen[index].beyond};
}

Splitter::Vertex Splitter::add_between(const Vertex& from, const Vertex& to, double share) {
    const glm::dvec3 position = glm::mix(from.place.position, to.place.position, share);
    Vertex vertex{{position, glm::dot(position, forward_)},
                  glm::mix(from.color, to.color, static_cast<float>(share)),
                  glm::mix(from.texel, to.texel, share),
                  static_cast<std::uint32_t>(store_.count),
                  0};
    keep_on_grid(vertex, from, to);
    // It can be beyond only what an end is beyond.
    for (std::uint32_t rest = from.beyond | to.beyond; rest != 0; rest &= rest - 1) {
        const int plane = std::countr_zero(rest);
        vertex.beyond |= height_over(plane, vertex.place.position) < 0 ? 1U << plane : 0;
    }

    store_.resize(store_.count + 1);
    for (int axis = 0; axis < 3; ++axis) {
        store_.position[axis][vertex.index] = static_cast<float>(vertex.place.position[axis]);
    }
    const glm::vec<4, std::uint8_t> levels(vertex.color + 0.5F);
    store_.lit[vertex.index] = {levels.x, levels.y, levels.z};
    store_.alpha[vertex.index] = levels.w;
    const glm::vec<2, std::int32_t> texel(glm::floor(vertex.texel + 0.5));
    store_.on_surface[vertex.index] = {{texel.x, texel.y}, store_.position[1][vertex.index], 0};
    return vertex;
}

glm::dvec2 Splitter::pixel_of(const Place& place) const {
    const glm::dvec2 across{glm::dot(screen_axes_[0], place.position),
                            glm::dot(screen_axes_[1], place.position)};
    return center_ + across / (orthographic_ ? 1 : place.depth);
}

/// A vertex on an edge that is parallel to the screen and joins two whole pixels moves to a whole pixel too,
/// and takes the texel that lies there. So flat artwork keeps its texels in line when it is split, and looks
/// the same with snapping and without.
void Splitter::keep_on_grid(Vertex& vertex, const Vertex& from, const Vertex& to) const {
    const auto miss = [this](const Place& place) {
        return glm::floor(pixel_of(place) + 0.5) - pixel_of(place);
    };
    const auto on_grid = [&](const Place& place) { return glm::length(miss(place)) < 1.0 / 64; };
    if (!(std::abs(from.place.depth - to.place.depth) <= from.place.depth * parallel_share) ||
        !on_grid(from.place) || !on_grid(to.place)) {
        return;
    }
    const glm::dvec2 shift = miss(vertex.place) * (orthographic_ ? 1 : vertex.place.depth);
    for (int axis = 0; axis < 2; ++axis) {
        vertex.place.position +=
            screen_axes_[axis] * (shift[axis] / glm::dot(screen_axes_[axis], screen_axes_[axis]));
    }
    const auto& [a, b, c] = source_;
    const glm::dvec3 to_b = b.place.position - a.place.position;
    const glm::dvec3 to_c = c.place.position - a.place.position;
    const glm::dvec3 to_vertex = vertex.place.position - a.place.position;
    const glm::dvec3 normal = glm::cross(to_b, to_c);
    const glm::dvec2 shares = glm::dvec2(glm::dot(glm::cross(to_vertex, to_c), normal),
                                         glm::dot(glm::cross(to_b, to_vertex), normal)) /
                              glm::dot(normal, normal);
    if (std::isfinite(shares.x + shares.y)) {
        vertex.texel = glm::clamp(a.texel + (b.texel - a.texel) * shares.x + (c.texel - a.texel) * shares.y,
                                  glm::min(glm::min(a.texel, b.texel), c.texel),
                                  glm::max(glm::max(a.texel, b.texel), c.texel));
    }
}

/// Always from the inside out, so that both triangles on an edge cut it at one point.
Splitter::Vertex Splitter::add_crossing(int plane, const Vertex& inside, const Vertex& outside) {
    const double height = height_over(plane, inside.place.position);
    const double drop = height - height_over(plane, outside.place.position);
    return add_between(inside, outside, height > 0 ? height / std::max(drop, height) : 0);
}

double Splitter::height_over(int plane, const glm::dvec3& position) const {
    return glm::dot(glm::dvec3(planes_[plane]), position) + planes_[plane].w;
}

/// The square of the edge's length if it should be halved, and else 0. That depends on its two ends alone, so
/// the triangles on either side agree, and no vertex is left in the middle of an edge to open a crack.
double Splitter::length_to_halve(const Place& a, const Place& b) const {
    const double nearer = std::max(std::min(a.depth, b.depth), near_depth_);
    const double farther = std::max({a.depth, b.depth, near_depth_});
    // A little over the limit by which triangles are sifted, which is worked out less precisely.
    if (!(farther - nearer > nearer * subdivision_.least_recession * 1.01)) {
        return 0;
    }
    const glm::dvec3 edge = b.position - a.position;
    const double length_squared = glm::dot(edge, edge);
    const double bend = (farther - nearer) / ((farther + nearer) * (farther + nearer));
    const double tolerated = subdivision_.tolerated_bend;
    return length_squared * bend * bend > tolerated * tolerated ? length_squared : 0;
}

bool Splitter::bends(const Corners<std::uint32_t>& corners) const {
    const Place a = place_at(corners[0]);
    const Place b = place_at(corners[1]);
    const Place c = place_at(corners[2]);
    return length_to_halve(a, b) > 0 || length_to_halve(b, c) > 0 || length_to_halve(c, a) > 0;
}

Piece Splitter::whole(const Corners<std::uint32_t>& corners) const {
    Piece piece{corners};
    for (int axis = 0; axis < 2; ++axis) {
        const auto texel = [&](int corner) { return store_.on_surface[corners[corner]].texel[axis]; };
        std::tie(piece.whole_low[axis], piece.whole_high[axis]) = range_of(texel(0), texel(1), texel(2));
    }
    return piece;
}

void Splitter::take_up(const Piece& triangle) {
    source_ = {vertex_at(triangle.corners[0]), vertex_at(triangle.corners[1]),
               vertex_at(triangle.corners[2])};
    model_ = triangle;
}

void Splitter::fit(const Piece& triangle, Winding culled, std::vector<Piece>& pieces) {
    take_up(triangle);
    const auto& [a, b, c] = source_;
    const glm::dvec3& first = a.place.position;
    const double facing = glm::dot(glm::cross(b.place.position - first, c.place.position - first),
                                   orthographic_ ? forward_ : first);
    const Winding winding = facing > 0 ? Winding::clockwise : Winding::anticlockwise;
    if (!std::isfinite(facing) || facing == 0 || winding == culled) {
        return;
    }
    pieces_ = &pieces;
    halve(a, b, c, most_splits);
}

void Splitter::halve(const Vertex& a, const Vertex& b, const Vertex& c, int splits_left) {
    if ((a.beyond & b.beyond & c.beyond & beyond::view) != 0) {
        return;
    }
    const std::array lengths{length_to_halve(a.place, b.place), length_to_halve(b.place, c.place),
                             length_to_halve(c.place, a.place)};
    const auto longest = std::ranges::max_element(lengths) - lengths.begin();
    if (lengths[longest] == 0 || splits_left == 0) {
        clip({a, b, c});
        return;
    }
    const std::array corners{&a, &b, &c};
    const Vertex& from = *corners[longest];
    const Vertex& to = *corners[(longest + 1) % 3];
    const Vertex& apex = *corners[(longest + 2) % 3];
    const Vertex middle = add_between(from, to, 0.5);
    halve(from, middle, apex, splits_left - 1);
    halve(middle, to, apex, splits_left - 1);
}

/// Sutherland and Hodgman's way.
void Splitter::clip(const Corners<Vertex>& triangle) {
    // Each of the six planes adds one corner to a convex outline, and rounding might add more.
    constexpr std::size_t most_corners = 16;
    std::array<std::array<Vertex, most_corners>, 2> outlines;
    Vertex* outline = outlines[0].data();
    Vertex* kept = outlines[1].data();
    std::size_t size = std::ranges::copy(triangle, outline).out - outline;

    for (std::uint32_t rest = (triangle[0].beyond | triangle[1].beyond | triangle[2].beyond) & beyond::reach;
         rest != 0; rest &= rest - 1) {
        const int plane = std::countr_zero(rest);
        const auto is_inside = [plane](const Vertex& vertex) { return (vertex.beyond >> plane & 1) == 0; };
        std::size_t kept_size = 0;
        for (std::size_t i = 0; i < size && kept_size + 2 <= most_corners; ++i) {
            const Vertex& from = outline[i];
            const Vertex& to = outline[(i + 1) % size];
            if (is_inside(from)) {
                kept[kept_size++] = from;
            }
            if (is_inside(from) != is_inside(to)) {
                kept[kept_size++] =
                    is_inside(from) ? add_crossing(plane, from, to) : add_crossing(plane, to, from);
            }
        }
        std::swap(outline, kept);
        size = kept_size;
    }
    for (std::size_t i = 2; i < size; ++i) {
        model_.corners = {outline[0].index, outline[i - 1].index, outline[i].index};
        pieces_->push_back(model_);
    }
}

void Splitter::cut(const Piece& triangle, TexelCut line, bool with_fillers, std::vector<Piece>& pieces) {
    take_up(triangle);
    const double at = line.before_texel << texel_fraction_bits;
    // The outlines before and after the line. A corner on the line is in both.
    std::array<std::array<std::uint32_t, 4>, 2> sides{};
    std::array<std::size_t, 2> sizes{};
    const auto keep = [&](std::uint32_t index, double coordinate) {
        if (coordinate <= at) {
            sides[0][sizes[0]++] = index;
        }
        if (coordinate >= at) {
            sides[1][sizes[1]++] = index;
        }
    };
    for (int corner = 0; corner < 3; ++corner) {
        const Vertex& from = source_[corner];
        const Vertex& to = source_[(corner + 1) % 3];
        keep(from.index, from.texel[line.axis]);
        const auto [low, high] =
            from.texel[line.axis] < to.texel[line.axis] ? std::tie(from, to) : std::tie(to, from);
        if (low.texel[line.axis] < at && at < high.texel[line.axis]) {
            const double share = (at - low.texel[line.axis]) / (high.texel[line.axis] - low.texel[line.axis]);
            const std::uint32_t crossing = add_between(low, high, share).index;
            store_.on_surface[crossing].texel[line.axis] = line.before_texel << texel_fraction_bits;
            keep(crossing, at);
            if (with_fillers) {
                pieces.push_back(
                    {{crossing, from.index, to.index}, true, model_.whole_low, model_.whole_high});
            }
        }
    }
    for (int side = 0; side < 2; ++side) {
        // Four corners are split along the shorter diagonal.
        const auto diagonal = [&](int corner) {
            return glm::distance(place_at(sides[side][corner]).position,
                                 place_at(sides[side][corner + 2]).position);
        };
        if (sizes[side] == 4 && diagonal(1) < diagonal(0)) {
            std::ranges::rotate(sides[side], sides[side].begin() + 1);
        }
        for (std::size_t i = 2; i < sizes[side]; ++i) {
            model_.corners = {sides[side][0], sides[side][i - 1], sides[side][i]};
            pieces.push_back(model_);
        }
    }
}

}  // namespace rr
