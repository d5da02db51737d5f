#pragma once

#include <filesystem>
#include <memory>

#include "frame/scene.hpp"

namespace gallery {

/// A scene, set up as the command line asks.
struct Show {
    const SceneInfo& info;
    std::unique_ptr<Scene> scene;
    Settings settings;
    double start_time = 0;
    std::filesystem::path record;  ///< Empty if nothing is recorded.
};

/// Plays `show` in a window until the user closes it.
void show_in_window(Show& show);

}  // namespace gallery
