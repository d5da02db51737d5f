#pragma once

#include <deque>
#include <span>
#include <vector>

#include <retroraster/arena.hpp>
#include <retroraster/kit/renderer.hpp>
#include <retroraster/kit/surface.hpp>

#include "kit/render/depth_order.hpp"
#include "kit/render/light_picker.hpp"
#include "kit/render/vertex_work.hpp"
#include "kit/scene/contents.hpp"

namespace rr {

/// What surfaces are wanted for.
enum class Purpose : std::uint8_t {
    console,
    /// Lighting by the pixel, with true shadows. So they carry no lights, both sides and any glow are one
    /// surface, and nothing is flattened into a shadow.
    pixel_lighting,
    /// Only those that write depth, without outlines.
    shadow_casting,
};

inline void count_surfaces(std::span<const Surface> surfaces, FrameStats& stats) {
    stats.surfaces += surfaces.size();
    for (const Surface& surface : surfaces) {
        stats.triangles += surface.geometry.indices.size() / 3;
    }
}

/// Turns the things of a scene into the surfaces that a camera sees, in the order to draw them.
class Composer {
public:
    explicit Composer(const Execution& execution, Purpose purpose = Purpose::console)
        : purpose_(purpose), work_(execution) {}

    /// `jitter` is for materials that have none. Both references must last until the next call.
    void start(const Scene& scene, const View& view, float jitter);
    /// From the lowest. 0 is always among them.
    [[nodiscard]] std::span<const int> layers() const { return layers_; }
    /// The span lasts until the next call, and what the surfaces refer to until the next start().
    std::span<const Surface> surfaces_of(int layer, FrameStats& stats);

private:
    /// The groups of a pass, in order.
    enum class Stage : std::uint8_t { backdrop, solid, decal, blended };

    struct Entry {
        Surface surface;
        Stage stage;
        float depth;
        bool sort_triangles;
    };

    /// Geometry with all that decides its look.
    struct Patch {
        const SceneThing& thing;
        const Material& material;
        VertexWork::Result shape;
        Bounds bounds;  ///< In the world.
        bool mirrored = false;
        std::optional<float> card_depth{};  ///< Set if it is made of billboards.
    };

    void add_things(int layer);
    [[nodiscard]] bool is_wanted(std::size_t thing, std::size_t material, int layer) const;
    void add_shape(const SceneShape& shape);
    void add_part(const SceneShape& shape, VertexWork::Order order, const Bounds& bounds);
    void add_cards(const SceneCards& cards);
    void add_patch(const Patch& patch);
    void add_glow(const Patch& patch, Entry base);
    void add_outline(const Patch& patch, float width);
    void add_shadow(const Patch& patch, const glm::mat4& flattening);
    [[nodiscard]] std::optional<glm::mat4> flattening_of(const SceneThing& thing) const;
    [[nodiscard]] Entry entry_of(const Patch& patch, const Material& material) const;
    const Material& keep(const Material& material);
    void sort_triangles(Surface& surface);

    Purpose purpose_;
    const Scene* scene_ = nullptr;
    const View* view_ = nullptr;
    float jitter_ = 0;
    std::size_t culled_ = 0;

    std::vector<int> layers_;
    std::vector<Entry> entries_;
    std::vector<Surface> surfaces_;
    std::vector<std::uint32_t> visible_cards_;
    /// Those of outlines, shadows and glows. It never shrinks, so that it allocates only to grow.
    std::deque<Material> made_materials_;
    std::size_t made_count_ = 0;
    Arena arena_;
    DepthOrder order_;
    LightPicker lights_;
    VertexWork work_;
};

}  // namespace rr
