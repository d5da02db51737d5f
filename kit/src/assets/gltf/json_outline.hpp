#pragma once

#include <string>
#include <string_view>

namespace rr::assets {

/// A glTF's JSON as two documents, whose lines keep their numbers.
///
/// tinygltf would read buffers and images itself, but it takes "+" in a name for a space, refuses padded
/// buffers and unfamiliar data URIs, and gives up on the model for one bad image. Moved into "extras", they
/// come back as plain values.
struct SplitJson {
    std::string scene;      ///< Without "buffers" and "images".
    std::string resources;  ///< With only those, as members of "extras".
};

/// Throws Error if it is nested deeply enough to exhaust a parser's stack. Syntax is left to the parser.
SplitJson split_json(std::string text);

}  // namespace rr::assets
