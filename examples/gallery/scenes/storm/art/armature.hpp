#pragma once

// Skeletons for things that the wind bends.

#include <retroraster/kit/model.hpp>

#include "scenes/storm/art/stuff.hpp"

namespace gallery::storm {

/// A run of evenly spaced joints.
struct Stem {
    int base = 0;  ///< The joint that it grows from.
    int first = 0;
    int count = 0;

    [[nodiscard]] int last() const { return first + count - 1; }
    /// For a vertex that is `along` it, from 0 to 1.
    [[nodiscard]] rr::JointWeights weights_at(float along) const;
    /// Gives those to the vertices that have none yet.
    void bind(MeshData& mesh, float along) const {
        mesh.joints.resize(mesh.positions.size(), weights_at(along));
    }
};

/// Joint 0 stays where it is.
class Armature {
public:
    /// `curve` goes from 0 to 1.
    Stem add_stem(int base, int count, const auto& curve) {
        const Stem stem{base, static_cast<int>(pivots_.size()), count};
        for (int joint = 0; joint < count; ++joint) {
            pivots_.emplace_back(joint == 0 ? base : stem.first + joint - 1, curve(ratio(joint, count)));
        }
        return stem;
    }

    [[nodiscard]] rr::Model skin(const Workbench& bench, const Materials& materials) const;

private:
    std::vector<std::pair<int, vec3>> pivots_{{0, vec3(0)}};  ///< Each after its parent's index.
};

/// With one node and no skeleton.
rr::Model model_of(const Workbench& bench, const Materials& materials);

}  // namespace gallery::storm
