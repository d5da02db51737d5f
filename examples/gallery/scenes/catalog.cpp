#include <array>

#include "frame/named.hpp"
#include "frame/scene.hpp"
#include "scenes/cavern/cavern.hpp"
#include "scenes/gx_lab/lab.hpp"
#include "scenes/island/island.hpp"
#include "scenes/peaks/peaks.hpp"
#include "scenes/ps1_courtyard/courtyard.hpp"
#include "scenes/storm/storm.hpp"

namespace gallery {

void check_sides(rr::Size size, int least, int most) {
    if (std::min(size.width, size.height) < least || std::max(size.width, size.height) > most) {
        throw rr::Error(fmt::format("this scene cannot be drawn at {}x{}; make each side from {} to {}",
                                    size.width, size.height, least, most));
    }
}

std::span<const SceneInfo> all_scenes() {
    static const std::array scenes{island::describe(), cavern::describe(),    peaks::describe(),
                                   storm::describe(),  courtyard::describe(), lab::describe()};
    return scenes;
}

const SceneInfo& find_scene(std::string_view name) {
    return all_scenes()[index_of(all_scenes(), name, "scene")];
}

}  // namespace gallery
