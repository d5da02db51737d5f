#include <algorithm>

#include "assets/gltf/accessors.hpp"
#include "assets/gltf/readers.hpp"

namespace rr::assets {
namespace {

std::optional<Track::Property> property_named(const std::string& path) {
    if (path == "translation") {
        return Track::Property::position;
    }
    if (path == "rotation") {
        return Track::Property::rotation;
    }
    if (path == "scale") {
        return Track::Property::scale;
    }
    return path == "weights" ? std::optional(Track::Property::morph_weights) : std::nullopt;
}

Track::Interpolation interpolation_named(const std::string& name) {
    if (name == "LINEAR") {
        return Track::Interpolation::linear;
    }
    if (name == "STEP") {
        return Track::Interpolation::step;
    }
    if (name == "CUBICSPLINE") {
        return Track::Interpolation::cubic;
    }
    fail("an animation has the unknown interpolation {}; export it again", cited(name));
}

void read_keys(const Document& document, const tinygltf::AnimationSampler& sampler, const Node& node,
               Track& track) {
    const bool morphs = track.property == Track::Property::morph_weights;
    const int vector_width = track.property == Track::Property::rotation ? 4 : 3;
    track.interpolation = interpolation_named(sampler.interpolation);
    track.times = read_floats(document, sampler.input, 1);
    track.values = read_floats(document, sampler.output, morphs ? 1 : vector_width);
    if (track.times.empty() || !std::ranges::is_sorted(track.times)) {
        fail("the times in accessor {} are missing or out of order; export it again", sampler.input);
    }
    const std::size_t needed = track.times.size() * (morphs ? node.morph_weights.size() : vector_width) *
                               (track.interpolation == Track::Interpolation::cubic ? 3 : 1);
    if (track.values.size() != needed) {
        fail("accessor {} has {} numbers, but its {} keys need {}; export it again", sampler.output,
             track.values.size(), track.times.size(), needed);
    }
}

}  // namespace

std::vector<Clip> read_clips(const Document& document, const NodePlaces& places,
                             std::span<const Node> nodes) {
    std::vector<Clip> clips;
    for (const tinygltf::Animation& animation : document.json().animations) {
        Clip clip{.name = animation.name.empty() ? fmt::format("clip{}", clips.size()) : animation.name};
        for (const tinygltf::AnimationChannel& channel : animation.channels) {
            const std::optional<Track::Property> property = property_named(channel.target_path);
            const std::optional<int> node =
                property ? listed(places, channel.target_node, "node") : std::nullopt;
            if (!node || (property == Track::Property::morph_weights && nodes[*node].morph_weights.empty())) {
                continue;
            }
            Track track{.node = *node, .property = *property};
            read_keys(document, listed(animation.samplers, channel.sampler, "animation sampler"),
                      nodes[*node], track);
            clip.tracks.push_back(std::move(track));
        }
        clips.push_back(std::move(clip));
    }
    return clips;
}

}  // namespace rr::assets
