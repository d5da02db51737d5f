#include "command/file_window.hpp"

#include <fmt/format.h>

#include <retroraster/core/file.hpp>

namespace rr::cli {

Window open_file_window(const std::filesystem::path& file) {
    try {
        return Window({.title = path_text(file.filename()) + " - retroraster"});
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {} (--out needs no window)", path_text(file), error.what()));
    }
}

}  // namespace rr::cli
