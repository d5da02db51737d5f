// The part of model_files.hpp that needs doctest, which the fuzzer does without.

#include <algorithm>
#include <ostream>

#include <doctest/doctest.h>

#include "support/model_files.hpp"

namespace rr::test {

const MeshData& first_mesh(const Model& model) {
    const auto node = std::ranges::find_if(model.nodes, [](const Node& each) { return !each.parts.empty(); });
    REQUIRE(node != model.nodes.end());
    return node->parts.front().mesh.data();
}

void check_warning(const Model& model, std::string_view text) {
    REQUIRE(model.warnings.size() == 1);
    CHECK_MESSAGE(model.warnings.front().find(text) != std::string::npos, model.warnings.front());
}

}  // namespace rr::test
