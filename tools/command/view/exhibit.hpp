#pragma once

#include <filesystem>

#include <retroraster/core/executor.hpp>
#include <retroraster/kit/model.hpp>
#include <retroraster/kit/scene.hpp>

namespace rr::cli {

/// What `view` shows: a model, or a picture on a card.
struct Exhibit {
    Model model;
    Model backdrop{};  ///< Behind a picture, a chequerboard that shows through its alpha.
    std::string summary{};

    /// Throws Error, naming the file, if it cannot be read.
    static Exhibit load(const std::filesystem::path& file, const Execution& execution);
};

/// Lights that move with the scene's camera, and show a surface that faces it in about its own colours.
void light_from_camera(Scene& scene);

}  // namespace rr::cli
