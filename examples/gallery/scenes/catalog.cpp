#include <array>

#include "frame/named.hpp"
#include "frame/scene.hpp"
#include "scenes/gx_lab/lab.hpp"
#include "scenes/ps1_courtyard/courtyard.hpp"

namespace gallery {

std::span<const SceneInfo> all_scenes() {
    static const std::array scenes{courtyard::describe(), lab::describe()};
    return scenes;
}

const SceneInfo& find_scene(std::string_view name) {
    return all_scenes()[index_of(all_scenes(), name, "scene")];
}

}  // namespace gallery
