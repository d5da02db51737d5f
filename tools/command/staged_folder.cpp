#include "command/staged_folder.hpp"

#include <utility>

#include <fmt/format.h>

#include <retroraster/core/error.hpp>
#include <retroraster/core/file.hpp>

namespace rr::cli {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_to_write(const fs::path& path, const std::string& cause) {
    throw Error(fmt::format("{}: cannot write there: {}", path_text(path), cause));
}

}  // namespace

StagedFolder::StagedFolder(fs::path folder) : folder_(std::move(folder)) {
    std::error_code error;
    for (fs::path path = folder_; path.has_relative_path() && !fs::exists(fs::symlink_status(path, error));
         path = path.parent_path()) {
        created_.push_back(path);
    }
    fs::create_directories(folder_, error);
    for (int attempt = 0; !error && stage_.empty(); ++attempt) {
        const fs::path candidate = folder_ / fmt::format(".retroraster-{}", attempt);
        if (fs::create_directory(candidate, error)) {
            stage_ = candidate;
        }
    }
    if (error) {
        discard();
        fail_to_write(folder_, error.message());
    }
}

StagedFolder::~StagedFolder() {
    discard();
}

void StagedFolder::discard() noexcept {
    std::error_code ignored;
    if (!stage_.empty()) {
        fs::remove_all(stage_, ignored);
    }
    // This removes empty folders only.
    for (const fs::path& folder : created_) {
        fs::remove(folder, ignored);
    }
}

void StagedFolder::add(const std::string& name, std::span<const std::byte> bytes) {
    HeldInterrupt::check();
    if (std::error_code missing; fs::is_directory(folder_ / name, missing)) {
        fail_to_write(folder_ / name, "it is a folder");
    }
    write_file(stage_ / name, bytes);
    names_.push_back(name);
}

void StagedFolder::commit() {
    for (const std::string& name : names_) {
        std::error_code error;
        fs::rename(stage_ / name, folder_ / name, error);
        if (error) {
            fail_to_write(folder_ / name, error.message());
        }
    }
    names_.clear();
    created_.clear();
}

}  // namespace rr::cli
