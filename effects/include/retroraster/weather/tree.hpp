#pragma once

// Plants whose skeletons bend with the wind, in any renderer. The world is in metres, and a model grows up
// +y.

#include <cstdint>
#include <memory>

#include <retroraster/core/isa.hpp>
#include <retroraster/kit/model.hpp>
#include <retroraster/kit/scene.hpp>
#include <retroraster/weather/weather.hpp>

namespace rr::fx {

/// The wind that a plant at `position` feels, in metres a second: that of the weather's parameters, with
/// gusts whose fronts travel downwind. Throws Error if the time, the position or the wind is out of range.
glm::vec3 wind_at(const Weather& weather, glm::vec3 position);

/// With a skeleton that follows its trunk and branches, which are found from its shape. Its lowest vertices
/// are its roots. A model that is skinned already comes back as it is; any other loses its clips. Throws
/// Error if it has no surface, or more than max_rigged_triangles.
Model rigged(Model model);
Model rigged(const Mesh& mesh, const Material& material = {});
inline constexpr std::size_t max_rigged_triangles = 500'000;

struct TreeDescription {
    /// These multiply how far the wind bends the trunk, and all that grows from it; from 0 to 4.
    float trunk_bend = 1;
    float branch_bend = 1;
    /// Metres from the eye. The bending fades out between the two, and farther trees are not skinned at all.
    float fade_from = 70;
    float fade_to = 120;
    Isa isa = Isa::best;  ///< It changes no bit.
};

/// One kind of plant, to be drawn at any number of places. Its shape depends only on the weather, the place
/// and the eye, so it keeps nothing from frame to frame, and allocates nothing. The position and scale of
/// `place` choose a tree's own rhythm, so move a tree by its parent. Misuse throws Error.
class Tree {
public:
    /// Any skeleton will do. A model that has none is rigged().
    explicit Tree(Model model, const TreeDescription& description = {});
    Tree(Tree&& other) noexcept;
    Tree& operator=(Tree&& other) noexcept;
    ~Tree();

    /// From `distance` metres on, add_to() draws `simpler`, which has the nodes of model() and other meshes.
    void simplify_beyond(float distance, Model simpler);

    /// Adds one tree as the scene's camera should see it, so set that first. Returns the draw id.
    std::uint32_t add_to(Scene& scene, const Weather& weather, const Transform& place = {},
                         const Style& style = {});
    /// The pose of one tree, to draw it twice or to hang things on it. It lasts until the next call.
    const Pose& bend(const Weather& weather, const Transform& place, glm::vec3 eye,
                     const glm::mat4& parent = glm::mat4(1));

    [[nodiscard]] const Model& model() const;
    /// Around all that any wind can make of model(), in its space: for a game's own culling.
    [[nodiscard]] Bounds bounds() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace rr::fx
