#include "assets/gltf/json_outline.hpp"

#include <algorithm>

#include <retroraster/fail.hpp>

namespace rr::assets {
namespace {

constexpr int max_json_depth = 200;

/// The place of the quotation mark that closes the one at `open`, or the end of the text.
std::size_t closing_quote(std::string_view json, std::size_t open) {
    for (auto quote = json.find('"', open + 1); quote != std::string_view::npos;
         quote = json.find('"', quote + 1)) {
        const std::size_t backslashes = quote - 1 - json.find_last_not_of('\\', quote - 1);
        if (backslashes % 2 == 0) {
            return quote;
        }
    }
    return json.size();
}

std::string line_breaks_of(std::string_view text) {
    return std::string(std::ranges::count(text, '\n'), '\n');
}

/// glTF lets an integer be written as 2.0, which tinygltf would pass over as if it were absent.
void blank_zero_fraction(std::string& json, std::size_t point) {
    const std::size_t end = json.find_first_not_of('0', point + 1);
    if (end != std::string::npos && end > point + 1 &&
        std::string_view(",]} \t\r\n").find(json[end]) != std::string_view::npos) {
        std::fill_n(&json[point], end - point, ' ');
    }
}

}  // namespace

SplitJson split_json(std::string text) {
    const std::string_view json = text;
    SplitJson split{.scene = {}, .resources = R"({"extras":{"":0)"};
    std::size_t done = 0;
    const auto move_array = [&](std::string_view key, std::size_t start, std::size_t end) {
        const std::string_view before = json.substr(done, start - done);
        const std::string_view array = json.substr(start, end - start);
        split.scene.append(before).append("[]").append(line_breaks_of(array));
        split.resources.append(line_breaks_of(before)).append(",").append(key).append(":").append(array);
        done = end;
    };

    int depth = 0;
    std::string_view key;   // The last string directly in the root,
    std::size_t start = 0;  // and where the array or object after it starts.
    for (std::size_t at = 0; at < json.size() && depth >= 0; ++at) {
        const char c = json[at];
        if (c == '"') {
            const std::size_t close = closing_quote(json, at);
            key = depth == 1 ? json.substr(at, close + 1 - at) : key;
            at = close;
        } else if (c == '.') {
            blank_zero_fraction(text, at);
        } else if (c == '{' || c == '[') {
            start = ++depth == 2 ? at : start;
            if (depth > max_json_depth) {
                fail("its JSON is nested more than {} deep; export it again", max_json_depth);
            }
        } else if ((c == '}' || c == ']') && --depth == 1 &&
                   (key == R"("buffers")" || key == R"("images")")) {
            move_array(key, start, at + 1);
        }
    }
    split.scene.append(json.substr(done));
    split.resources.append("}}");
    return split;
}

}  // namespace rr::assets
