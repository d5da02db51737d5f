#include "scenes/ps1_courtyard/render/painter.hpp"

#include <utility>

namespace gallery::courtyard {
namespace {

constexpr int units_per_bucket = 8;
constexpr int solid_buckets = 4096;
constexpr int busiest_frame = 12000;  // In packets.

/// An edge is halved while affine mapping would put its middle more than this many pixels from its place.
/// It is lax on purpose: what is left is the console's swimming floor.
constexpr float tolerated_warp = 3;
constexpr float shortest_split_edge = 0.12F * units_per_metre;
/// Depths this close may differ by rounding alone, which no split would mend.
constexpr int depth_rounding = 4;
/// Far more than any edge needs.
constexpr int max_splits = 32;

template <std::size_t Count>
std::pair<int, int> depth_range(const std::array<Corner, Count>& corners) {
    std::pair<int, int> range{corners[0].depth, corners[0].depth};
    for (const Corner& corner : corners) {
        range = {std::min<int>(range.first, corner.depth), std::max<int>(range.second, corner.depth)};
    }
    return range;
}

}  // namespace

psx::OrderingTable make_ordering_table() {
    psx::OrderingTable table(bucket_of(Layer::sky) + 1);
    const psx::Packet largest = encode(psx::Quad{.texture = psx::TexturePage{}});
    for (int packet = 0; packet < busiest_frame; ++packet) {
        table.add(0, largest);
    }
    table.clear();
    return table;
}

int bucket_of(Layer layer) {
    return solid_buckets + static_cast<int>(layer);
}

void VertexCache::fit(std::size_t vertices) {
    if (projected.size() < vertices) {
        projected.resize(vertices);
        colors.resize(vertices);
        outside.resize(vertices);
    }
}

Painter::Painter(const psx::Gte& gte, const Lens& lens, const Techniques& techniques,
                 psx::OrderingTable& table, VertexCache& cache)
    : gte_(gte), lens_(lens), techniques_(techniques), table_(table), cache_(cache) {
    lens.configure(gte_);
}

void Painter::draw(const Mesh& mesh) {
    cache_.fit(mesh.positions.capacity());
    if (!lens_.sees(mesh.center, mesh.radius)) {
        return;
    }
    transform(mesh);
    for (const Face& face : mesh.faces) {
        draw_face(mesh, face);
    }
    for (const Dot& dot : mesh.dots) {
        draw_dot(dot);
    }
}

void Painter::transform(const Mesh& mesh) {
    const std::size_t count = mesh.positions.size();
    const std::span projected(cache_.projected.data(), count);
    const std::span colors(cache_.colors.data(), count);
    gte_.project(mesh.positions, projected);
    if (techniques_.lighting && !mesh.light.empty()) {
        gte_.light(mesh.light, mesh.colors, projected, colors);
    } else {
        gte_.depth_cue(mesh.colors, projected, colors);
    }
    for (std::size_t i = 0; i < count; ++i) {
        cache_.outside[i] = lens_.classify(mesh.positions[i], projected[i]);
    }
}

void Painter::draw_face(const Mesh& mesh, const Face& face) {
    const auto [a, b, c, d] = face.corners;
    const std::vector<std::uint8_t>& outside = cache_.outside;
    if ((outside[a] & outside[b] & outside[c] & outside[d] & Lens::off_screen) != 0) {
        return;
    }
    const bool intact = ((outside[a] | outside[b] | outside[c] | outside[d]) & Lens::needs_clipping) == 0;
    const auto clockwise = [&](int first, int second, int third) {
        const std::vector<psx::Projected>& at = cache_.projected;
        return gte_.normal_clip(at[first].position, at[second].position, at[third].position) > 0;
    };
    if (intact && !face.finish.two_sided && !clockwise(a, b, c) && !clockwise(b, d, c)) {
        return;
    }

    const auto corner = [&](int i) -> Corner {
        const int index = face.corners[i];
        const psx::Projected& projected = cache_.projected[index];
        return {mesh.positions[index],
                {projected.position, cache_.colors[index], face.uvs[i]},
                projected.depth,
                outside[index]};
    };
    const std::array quad{corner(0), corner(1), corner(2), corner(3)};
    const auto [front, back] = depth_range(quad);
    // No edge can be longer than the span, nor warp more than one that starts at the front.
    const bool flat_enough = warp(static_cast<float>(face.span), back - front, 2 * front) <= tolerated_warp;
    if (intact && flat_enough) {
        add(quad, face.finish);
        return;
    }
    for (const std::array<Corner, 3>& half :
         {std::array{quad[0], quad[1], quad[2]}, {quad[1], quad[3], quad[2]}}) {
        if (intact || face.finish.two_sided || faces_eye(half)) {
            draw_in_pieces(half, face.finish, max_splits);
        }
    }
}

void Painter::draw_dot(const Dot& dot) {
    if (cache_.outside[dot.vertex] == 0) {
        const psx::Projected& at = cache_.projected[dot.vertex];
        table_.add(bucket(dot.layer, at.depth),
                   psx::Sprite{.position = at.position,
                               .size = {1, 1},
                               .color = cache_.colors[dot.vertex],
                               .blend = techniques_.blending ? psx::Blend::add : psx::Blend::opaque});
    }
}

// Whether an edge is halved depends on its two ends alone. So the triangles on either side agree, and there
// are no T-junctions to open into cracks when vertices snap to whole pixels.
void Painter::draw_in_pieces(const std::array<Corner, 3>& triangle, const Finish& finish, int splits_left) {
    if ((triangle[0].outside & triangle[1].outside & triangle[2].outside & Lens::off_screen) != 0) {
        return;
    }
    const std::array lengths{length_to_split(triangle[0], triangle[1]),
                             length_to_split(triangle[1], triangle[2]),
                             length_to_split(triangle[2], triangle[0])};
    const auto longest = std::ranges::max_element(lengths) - lengths.begin();
    if (lengths[longest] == 0 || splits_left == 0) {
        draw_clipped(triangle, finish);
        return;
    }
    const Corner& from = triangle[longest];
    const Corner& to = triangle[(longest + 1) % 3];
    const Corner& apex = triangle[(longest + 2) % 3];
    const Corner middle = midpoint(from, to);
    draw_in_pieces({from, middle, apex}, finish, splits_left - 1);
    draw_in_pieces({middle, to, apex}, finish, splits_left - 1);
}

void Painter::draw_clipped(const std::array<Corner, 3>& triangle, const Finish& finish) {
    if (((triangle[0].outside | triangle[1].outside | triangle[2].outside) & Lens::needs_clipping) == 0) {
        add(triangle, finish);
        return;
    }
    Lens::Clipped room;
    const std::span<const Corner> outline = lens_.clip(triangle, room);
    for (std::size_t i = 2; i < outline.size(); ++i) {
        add(std::array{outline[0], outline[i - 1], outline[i]}, finish);
    }
}

bool Painter::faces_eye(const std::array<Corner, 3>& triangle) const {
    const vec3 first = to_vec3(triangle[0].position);
    const vec3 normal =
        glm::cross(to_vec3(triangle[2].position) - first, to_vec3(triangle[1].position) - first);
    return glm::dot(normal, lens_.eye() - first) > 0;
}

float Painter::warp(float length, int depth_difference, int depth_sum) const {
    if (!techniques_.subdivision) {
        return 0;
    }
    const auto sum = static_cast<float>(depth_sum + 1);
    return static_cast<float>(lens_.projection_distance() * depth_difference) * length / (sum * sum);
}

float Painter::length_to_split(const Corner& a, const Corner& b) const {
    const float length = glm::distance(to_vec3(a.position), to_vec3(b.position));
    const int depth_difference = std::abs(a.depth - b.depth);
    const bool bent = depth_difference > depth_rounding &&
                      warp(length, depth_difference, a.depth + b.depth) > tolerated_warp;
    return bent && length >= shortest_split_edge ? length : 0;
}

Corner Painter::midpoint(const Corner& a, const Corner& b) {
    const auto mean = []<typename T>(T first, T second) { return static_cast<T>((first + second + 1) >> 1); };
    const psx::ShortVector position{mean(a.position.x, b.position.x), mean(a.position.y, b.position.y),
                                    mean(a.position.z, b.position.z)};
    const psx::Vertex& p = a.vertex;
    const psx::Vertex& q = b.vertex;
    const psx::Projected projected = gte_.project(position);
    return {position,
            {projected.position,
             {mean(p.color.r, q.color.r), mean(p.color.g, q.color.g), mean(p.color.b, q.color.b)},
             {mean(p.uv.u, q.uv.u), mean(p.uv.v, q.uv.v)}},
            projected.depth,
            lens_.classify(position, projected)};
}

template <std::size_t Count>
void Painter::add(const std::array<Corner, Count>& corners, const Finish& finish) {
    psx::Polygon<Count> polygon{.blend = techniques_.blending ? finish.blend : psx::Blend::opaque};
    // A flame without its texture, or a shadow or glow without blending, would only be a slab in the way.
    const bool textured = finish.texture != nullptr && techniques_.textures;
    if (!textured && finish.blend != psx::Blend::opaque &&
        (finish.texture != nullptr || !techniques_.blending)) {
        return;
    }
    if (textured) {
        polygon.texture = finish.texture->page;
    }
    int depth_sum = 0;
    for (std::size_t i = 0; i < Count; ++i) {
        polygon.vertices[i] = corners[i].vertex;
        depth_sum += corners[i].depth;
    }
    int depth = depth_sum / static_cast<int>(Count);
    if (finish.sort != SortBy::middle) {
        const auto [front, back] = depth_range(corners);
        depth = finish.sort == SortBy::front ? front : back;
    }
    table_.add(bucket(finish.layer, depth - static_cast<int>(finish.nearer * units_per_metre)), polygon);
}

int Painter::bucket(Layer layer, int depth) const {
    if (layer != Layer::solid) {
        return bucket_of(layer);
    }
    // The first buckets are for whatever is sorted nearer than the eye itself.
    constexpr int lead = 128;
    return techniques_.sorting ? std::min(lead + depth / units_per_bucket, solid_buckets - 1) : 0;
}

}  // namespace gallery::courtyard
