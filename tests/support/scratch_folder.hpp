#pragma once

#include <filesystem>
#include <iterator>
#include <random>
#include <string>

namespace rr::test {

/// An empty folder that is deleted with all it holds. Its name has a space, as a user's may.
class ScratchFolder {
public:
    ScratchFolder() { std::filesystem::create_directories(path_); }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

    [[nodiscard]] std::ptrdiff_t file_count() const {
        return std::distance(std::filesystem::directory_iterator(path_), {});
    }

private:
    std::filesystem::path path_ = std::filesystem::temp_directory_path() /
                                  ("retroraster test " + std::to_string(std::random_device{}()));
};

}  // namespace rr::test
