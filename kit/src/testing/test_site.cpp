#include <retroraster/testing/test_site.hpp>

#include <optional>
#include <string>
#include <system_error>

#include <retroraster/fail.hpp>

namespace rr {
namespace {

namespace fs = std::filesystem;

fs::path working_folder() {
    std::error_code deleted;
    return fs::current_path(deleted);
}

/// Taken before main(), since a test may change the working folder.
const fs::path starting_folder = working_folder();

std::optional<fs::path> find_source(const fs::path& source, const fs::path& program) {
    if (source.is_absolute()) {
        return source;
    }
    std::error_code absent;
    for (fs::path folder = fs::canonical(starting_folder / program, absent); folder.has_relative_path();) {
        folder = folder.parent_path();
        if (fs::is_regular_file(folder / source, absent)) {
            return (folder / source).lexically_normal();
        }
    }
    if (fs::is_regular_file(starting_folder / source, absent)) {
        return (starting_folder / source).lexically_normal();
    }
    return std::nullopt;
}

/// Letters and digits that every file system takes, with a dash for each run of anything else.
std::string file_name_from(std::string_view text) {
    constexpr std::size_t longest = 120;
    std::string name;
    for (const char c : text.substr(0, longest)) {
        if ((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9')) {
            name += c;
        } else if (!name.empty() && name.back() != '-') {
            name += '-';
        }
    }
    return name.ends_with('-') ? name.substr(0, name.size() - 1) : name;
}

}  // namespace

fs::path TestSite::locate(const fs::path& path) const {
    if (path.is_absolute()) {
        return path;
    }
    const std::optional<fs::path> found = find_source(source, program);
    if (!found) {
        fail(
            "{}: cannot find this source file, from which goldens are looked for; run the tests from the "
            "folder "
            "where it was compiled, or give the golden's absolute path",
            source);
    }
    return found->parent_path() / path;
}

fs::path TestSite::picture_name() const {
    // Comparing two pictures needs no file, so it must work without the sources too.
    fs::path name = find_source(source, program).value_or(starting_folder / fs::path(source).filename());
    return name.replace_extension(file_name_from(test_name));
}

}  // namespace rr
