#pragma once

#include <vector>

#include <glm/ext/vector_double2.hpp>
#include <glm/ext/vector_double3.hpp>
#include <glm/ext/vector_double4.hpp>

#include <retroraster/kit/surface.hpp>

#include "kit/psx/lens.hpp"
#include "kit/psx/triangle_batch.hpp"

namespace rr {

/// Makes triangles that the GPU can draw out of those that it cannot, or would bend badly. It adds vertices
/// to the store, unprojected.
class Splitter {
public:
    explicit Splitter(VertexStore& store) : store_(store) {}

    void start(const Lens& lens);
    void use(const Subdivision& subdivision) { subdivision_ = subdivision; }

    /// A triangle as the only piece of itself.
    [[nodiscard]] Piece whole(const Corners<std::uint32_t>& corners) const;
    /// Whether it has an edge to halve.
    [[nodiscard]] bool bends(const Corners<std::uint32_t>& corners) const;

    /// Subdivides a triangle and clips it to the guard band. Nothing comes of one that is culled.
    void fit(const Piece& triangle, Winding culled, std::vector<Piece>& pieces);
    void cut(const Piece& triangle, TexelCut line, bool with_fillers, std::vector<Piece>& pieces);

private:
    /// In doubles, since a vertex near the eye may come from two that are a million times as far.
    struct Place {
        glm::dvec3 position;
        double depth;
    };
    struct Vertex {
        Place place;
        glm::vec4 color;
        glm::dvec2 texel;
        std::uint32_t index;
        std::uint32_t beyond;
    };

    [[nodiscard]] Place place_at(std::uint32_t index) const;
    [[nodiscard]] Vertex vertex_at(std::uint32_t index) const;
    Vertex add_between(const Vertex& from, const Vertex& to, double share);
    [[nodiscard]] glm::dvec2 pixel_of(const Place& place) const;
    void keep_on_grid(Vertex& vertex, const Vertex& from, const Vertex& to) const;
    Vertex add_crossing(int plane, const Vertex& inside, const Vertex& outside);
    [[nodiscard]] double height_over(int plane, const glm::dvec3& position) const;
    [[nodiscard]] double length_to_halve(const Place& a, const Place& b) const;
    void take_up(const Piece& triangle);
    void halve(const Vertex& a, const Vertex& b, const Vertex& c, int splits_left);
    void clip(const Corners<Vertex>& triangle);

    VertexStore& store_;
    std::array<glm::dvec4, 10> planes_{};  ///< Inwards, by the bit of lens.hpp.
    std::array<glm::dvec3, 2> screen_axes_{};
    glm::dvec2 center_{};
    glm::dvec3 forward_{};
    double near_depth_ = 0;
    bool orthographic_ = false;
    Subdivision subdivision_;
    Corners<Vertex> source_{};  ///< The triangle under way.
    Piece model_;               ///< For its pieces.
    std::vector<Piece>* pieces_ = nullptr;
};

}  // namespace rr
