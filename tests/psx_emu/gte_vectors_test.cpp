#include <fstream>
#include <string>

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <retroraster/psx/gte.hpp>

#include "support/shared_data.hpp"

namespace rr::psx {
namespace {

std::uint32_t word_of(const nlohmann::json& hex) {
    return static_cast<std::uint32_t>(std::stoul(hex.get<std::string>(), nullptr, 16));
}

/// Runs one vector and lists the registers that end up wrong.
std::string mismatches(const nlohmann::json& vector) {
    Gte gte;
    for (int index = 0; index < gte_register::count; ++index) {
        gte.write(index, word_of(vector.at("input").at(index)));
    }
    if (!vector.at("opcode").is_null()) {
        gte.execute(word_of(vector.at("opcode")));
    }
    std::string wrong;
    for (int index = 0; index < gte_register::count; ++index) {
        const std::uint32_t expected = word_of(vector.at("output").at(index));
        if (gte.read(index) != expected) {
            wrong += fmt::format("register {} is {:08x}, not {:08x}; ", index, gte.read(index), expected);
        }
    }
    return wrong;
}

TEST_CASE("the GTE matches every conformance vector" * doctest::test_suite("conformance") *
          test::needs_shared("conformance/psx/gte")) {
    std::ifstream file(test::shared_path("conformance/psx/gte/vectors.jsonl"));
    int count = 0;
    for (std::string line; std::getline(file, line); ++count) {
        const auto vector = nlohmann::json::parse(line);
        INFO(vector.at("name").get<std::string>());
        CHECK(mismatches(vector) == "");
    }
    CHECK(count >= 1280);
}

}  // namespace
}  // namespace rr::psx
