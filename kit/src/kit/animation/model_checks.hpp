#pragma once

#include <cstddef>

#include <retroraster/kit/model.hpp>

namespace rr {

/// Throws Error if a node or skin refers to something that the model lacks. It allocates nothing.
void check_nodes_and_skins(const Model& model);
/// Throws Error if a track is for a node that the model lacks.
void check_track_node(const Clip& clip, const Track& track, std::size_t nodes);
/// Throws Error unless the times of every track are finite and in order.
void check_track_times(const Clip& clip);

/// As many as the node lists, or as any of its parts has targets.
std::size_t morph_weight_count(const Node& node);

}  // namespace rr
