#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "command/held_interrupt.hpp"

namespace rr::cli {

/// Files that reach a folder all together or not at all. Failures throw Error with the path and the cause.
class StagedFolder {
public:
    /// Creates the folder if it is missing. Files in it that have other names are left alone.
    explicit StagedFolder(std::filesystem::path folder);
    StagedFolder(const StagedFolder&) = delete;
    StagedFolder& operator=(const StagedFolder&) = delete;
    /// Unless commit() was called, leaves no trace. Ctrl-C waits for that.
    ~StagedFolder();

    void add(const std::string& name, std::span<const std::byte> bytes);
    void commit();

private:
    void discard() noexcept;

    HeldInterrupt interrupt_;
    std::filesystem::path folder_;
    std::filesystem::path stage_;
    std::vector<std::filesystem::path> created_;  ///< The folders that were missing, innermost first.
    std::vector<std::string> names_;
};

}  // namespace rr::cli
