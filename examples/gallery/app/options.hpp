#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/program.hpp"

namespace gallery {

/// The command line as it was typed.
struct Options {
    std::optional<std::string> scene;
    std::optional<std::string> size;
    std::vector<std::string> off;
    std::vector<std::string> on;
    std::vector<std::string> set;
    std::vector<std::string> weather;
    double start = 0;
    std::optional<int> frames;
    std::optional<std::string> out;
    std::optional<std::string> record;
    std::optional<std::string> pixel;
    std::optional<std::string> view;
    std::optional<int> draws;
    std::vector<float> camera;  ///< The eye, then what it looks at.
    bool unfiltered = false;
    bool freeze = false;
    bool passes = false;
    bool still = false;
    bool list = false;
    rr::Execution execution;
};

Options read_options(rr::cli::CommandLine& command_line);

}  // namespace gallery
