#include "assets/files.hpp"

#include <algorithm>

namespace rr::assets {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_name_length = 4096;

fs::path utf8_path(std::string_view name) {
    return std::u8string(name.begin(), name.end());
}

/// The entry of `folder` that is `name` in any letter case; of several, the first in byte order.
std::optional<fs::path> find_entry(const fs::path& folder, const fs::path& name) {
    std::error_code error;
    if (fs::exists(folder / name, error)) {
        return folder / name;
    }
    const std::string wanted = lower_case(path_text(name));
    std::optional<fs::path> found;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, error);
         !error && entry != fs::directory_iterator(); entry.increment(error)) {
        const fs::path spelling = entry->path().filename();
        if (lower_case(path_text(spelling)) == wanted && (!found || folder / spelling < *found)) {
            found = folder / spelling;
        }
    }
    return found;
}

std::optional<fs::path> follow_path(const fs::path& folder, const fs::path& relative) {
    std::optional<fs::path> found = folder;
    for (auto step = relative.begin(); found && step != relative.end(); ++step) {
        found = find_entry(*found, *step);
    }
    std::error_code error;
    return found && fs::is_regular_file(*found, error) ? found : std::nullopt;
}

}  // namespace

std::string_view checked_text(Bytes bytes) {
    const std::string_view text = as_text(bytes);
    // Some exporters pad the end with zeros.
    const std::string_view unpadded = text.substr(0, text.find_last_not_of('\0') + 1);
    if (unpadded.find('\0') != std::string_view::npos) {
        fail("it holds zero bytes, as binary and UTF-16 files do; save it as UTF-8 text");
    }
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    return unpadded.substr(unpadded.starts_with(mark) ? mark.size() : 0);
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return lower;
}

std::string cited(std::string_view text) {
    constexpr std::size_t longest = 200;
    std::string line(text.substr(0, longest));
    std::ranges::replace_if(line, [](unsigned char c) { return c < ' '; }, '?');
    return fmt::format("\"{}{}\"", line, text.size() > longest ? "..." : "");
}

std::optional<fs::path> find_file(const fs::path& folder, std::string_view name) {
    if (name.empty() || name.size() > max_name_length || name.find('\0') != std::string_view::npos) {
        return std::nullopt;
    }
    std::string slashed(name);
    std::ranges::replace(slashed, '\\', '/');
    if (!slashed.starts_with('/') && slashed.find(":/") == std::string::npos) {
        return follow_path(folder, utf8_path(slashed));
    }
    // On Windows, two slashes would reach over the network.
    std::error_code error;
    if (fs::path whole = utf8_path(slashed);
        !slashed.starts_with("//") && whole.is_absolute() && fs::is_regular_file(whole, error)) {
        return whole;
    }
    for (auto slash = slashed.find('/'); slash != std::string::npos; slash = slashed.find('/', slash + 1)) {
        const fs::path ending = utf8_path(slashed.substr(slash + 1));
        if (auto found = ending.has_root_path() ? std::nullopt : follow_path(folder, ending)) {
            return found;
        }
    }
    return std::nullopt;
}

}  // namespace rr::assets
