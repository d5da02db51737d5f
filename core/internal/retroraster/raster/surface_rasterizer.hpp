#pragma once

// The surface back end: which triangle is nearest at each pixel, and how far away it is.
//
// Eye space has x to the right, y down and the depth as z. Depths are floats in its units, worked out from
// the plane of the whole triangle, so their relative precision is the same near and far.

#include <array>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include <retroraster/raster/alpha_mask.hpp>
#include <retroraster/raster/scheduler.hpp>

namespace rr::raster {

inline constexpr float no_depth = std::numeric_limits<float>::infinity();
inline constexpr std::int32_t no_triangle = -1;

/// A point lands at `center + focal * (x, y) / z`, or without perspective at `center + focal * (x, y)`.
struct Projection {
    Size size;  ///< Up to 4096 a side.
    std::array<float, 2> center{};
    std::array<float, 2> focal{1, 1};
    bool orthographic = false;
    float near_depth = 0.1F;  ///< Above 0 if there is perspective.
    float far_depth = std::numeric_limits<float>::max();
    /// Each triangle is pushed back by what its depth changes over this many pixels, for shadow maps.
    float slope_bias = 0;
};

/// Which triangles are left out, by how they run on the screen.
enum class Cull : std::uint8_t { none, clockwise, anticlockwise };

/// There are holes where the product of the mask's and the vertices' alpha is under `cutoff`.
struct CutOut {
    float cutoff = 0;  ///< From 0, which cuts nothing, to 1.
    const AlphaMask* mask = nullptr;
    const float* uvs = nullptr;  ///< Two to a vertex, if there is a mask.
    /// The mask is read at the products of these with (u, v, 1).
    std::array<std::array<float, 3>, 2> uv_rows{{{1, 0, 0}, {0, 1, 0}}};
    const Rgba8* colors = nullptr;
};

/// Its arrays must last as long as the batch is used. Triangles with a corner that is not finite are left
/// out.
struct SurfaceDraw {
    std::span<const float> positions;        ///< Three to a vertex.
    std::span<const std::uint16_t> indices;  ///< Three to a triangle, and all in range.
    /// The rows of the matrix into eye space.
    std::array<std::array<float, 4>, 3> to_eye{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    Cull cull = Cull::none;
    CutOut cut_out{};
    /// Its depths are multiplied by this for the depth test alone. Under 1 it is a decal, and at 0 it passes.
    float depth_share = 1;
};

struct alignas(16) EyeVertex {
    float x, y, z;
    float divisor;  ///< z, or without perspective 1.
};

/// What a triangle's id stands for.
struct alignas(16) TriangleSource {
    std::array<std::int32_t, 3> vertices;  ///< Among those of the whole batch.
    std::int32_t draw;
};

/// A depth and, if asked for, a triangle's id for each pixel. The memory behind it holds whole tiles.
class SurfaceTarget {
public:
    static constexpr int tile_side = 32;

    /// Leaves any values in the pixels, and allocates only to grow.
    void resize(Size size, bool with_ids);

    [[nodiscard]] ImageView<float> depths() { return view_of<float>(depths_); }
    [[nodiscard]] ImageView<const float> depths() const { return view_of<const float>(depths_); }
    /// Its data is null if there are none.
    [[nodiscard]] ImageView<std::int32_t> ids() { return view_of<std::int32_t>(ids_); }
    [[nodiscard]] ImageView<const std::int32_t> ids() const { return view_of<const std::int32_t>(ids_); }

private:
    static constexpr int line_length = 16;

    /// So that no vector straddles two lines of the cache, and no two threads share one.
    template <typename Pixel>
    struct alignas(64) Line {
        std::array<Pixel, line_length> pixels;
    };

    template <typename Pixel, typename Lines>
    [[nodiscard]] ImageView<Pixel> view_of(Lines& lines) const {
        return {lines.empty() ? nullptr : reinterpret_cast<Pixel*>(lines.data()), size_, stride_};
    }

    Size size_;
    std::ptrdiff_t stride_ = 0;
    std::vector<Line<float>> depths_;
    std::vector<Line<std::int32_t>> ids_;
};

/// Pixels of triangles, in the order that those were drawn.
struct Fragments {
    static constexpr std::size_t capacity = 256;
    static constexpr std::size_t slack = 16;  ///< For whole vectors.

    std::size_t count = 0;
    /// Each pixel's row times tile_side, plus its column, both counted from the area's corner.
    std::array<std::int32_t, capacity + slack> places;
    std::array<std::int32_t, capacity + slack> ids;
    std::array<float, capacity + slack> depths;
};

class FragmentSink {
public:
    virtual void take(Fragments& fragments) = 0;

protected:
    ~FragmentSink() = default;
};

struct SurfaceBatch;

/// Takes a batch of any number of triangles. Its results are the same bytes on every instruction set and
/// thread count, and once it has grown it allocates nothing.
class SurfaceRasterizer {
public:
    SurfaceRasterizer(Scheduler& scheduler, Isa isa);
    ~SurfaceRasterizer();

    /// Forgets the last batch.
    void begin(const Projection& projection);
    /// Returns the number of its first vertex. Throws Error past 2^30 vertices or triangles.
    std::int32_t add(const SurfaceDraw& draw);
    /// Transforms, clips, culls and bins all that was added, and returns how many triangles are left. The
    /// calls below need it.
    std::size_t set_up();

    enum class Start : std::uint8_t { empty, from_depths };
    /// `target` is at least the projection's size. Of equal depths the later wins. Pixels that no triangle
    /// wins get no_triangle.
    void draw(SurfaceTarget& target, Start start = Start::empty) const;
    /// The same for depths alone, which start empty. Their memory must hold whole tiles.
    void draw(ImageView<float> depths) const;

    /// False only if no triangle covers a pixel of `area`.
    [[nodiscard]] bool may_touch(const Rect& area) const;
    /// Hands over the fragments in `area`, which lies within one tile, that pass the test against `behind`,
    /// or all of them if that is null. Any thread may call at once.
    void gather(const Rect& area, const SurfaceTarget* behind, FragmentSink& sink) const;

    [[nodiscard]] const Projection& projection() const;
    [[nodiscard]] std::span<const EyeVertex> vertices() const;
    /// By id. Ids rise in the order that triangles were added, with gaps.
    [[nodiscard]] const TriangleSource* sources() const;

private:
    Scheduler& scheduler_;
    std::unique_ptr<SurfaceBatch> batch_;
};

}  // namespace rr::raster
