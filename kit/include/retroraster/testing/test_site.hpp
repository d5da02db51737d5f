#pragma once

#include <filesystem>
#include <string_view>

namespace rr {

/// Where a check is written, which decides where its files are. It serves macros such as CHECK_GOLDEN.
struct TestSite {
    std::string_view source;     ///< __FILE__
    std::string_view program;    ///< argv[0]
    std::string_view test_name;  ///< Any text.

    /// `path` if it is absolute, and otherwise that path from the source file's folder.
    ///
    /// Some builds, such as those with ccache, make __FILE__ relative to the folder where the compiler ran.
    /// It is then looked for from the program's folder, those above it, and the folder that the program
    /// started in. Throws Error if it is in none.
    [[nodiscard]] std::filesystem::path locate(const std::filesystem::path& path) const;

    /// A name for the pictures of this test's failures, beside the source file: `menu_test.the-title-fades`.
    [[nodiscard]] std::filesystem::path picture_name() const;
};

}  // namespace rr
