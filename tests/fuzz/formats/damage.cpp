#include "fuzz/formats/damage.hpp"

#include <algorithm>
#include <array>
#include <string>

#include <nlohmann/json.hpp>

namespace rr::fuzz {
namespace {

/// Integers at the edges of their types, then floats: 1, tiny, a billion, huge, infinite and NaN.
constexpr auto extreme_words = std::to_array<std::uint32_t>(
    {0,          1,          0x7F,       0xFF,       0x3FF,      0x400,      0x7FFF,
     0x8000,     0xFFFF,     0xFFFFFF,   0x7FFFFFFF, 0x80000000, 0xFFFFFFFF, 0x3F800000,
     0x00800000, 0x4E6E6B28, 0xCE6E6B28, 0x7F7FFFFF, 0xFF7FFFFF, 0x7F800000, 0x7FC00000});

constexpr auto extreme_numbers = std::to_array<std::string_view>(
    {"0",     "1",        "2",          "3",           "-1",         "-3",
     "0.5",   "24",       "255",        "5120",        "5125",       "65535",
     "65536", "16777216", "2147483647", "-2147483648", "4294967295", "9223372036854775807",
     "1e-45", "1e-20",    "1e9",        "1e19",        "3e38",       "-3e38",
     "1e300"});

std::size_t place_in(std::size_t size, test::Random& random) {
    return random.bits() % size;
}

const auto& any_of(const auto& choices, test::Random& random) {
    return choices[place_in(choices.size(), random)];
}

void list_values(nlohmann::json& tree, std::vector<std::pair<nlohmann::json*, nlohmann::json*>>& found) {
    for (nlohmann::json& value : tree) {
        found.emplace_back(&tree, &value);
        if (value.is_structured()) {
            list_values(value, found);
        }
    }
}

}  // namespace

Bytes damage_binary(Input input, test::Random& random) {
    std::string bytes(text_of(input));
    if (bytes.empty()) {
        return {};
    }
    // Headers are at the front, and hold most of the sizes.
    const std::size_t reach = random.one_in(3) ? std::min<std::size_t>(bytes.size(), 128) : bytes.size();
    const std::size_t at = place_in(reach, random) & (random.one_in(2) ? ~std::size_t{3} : ~std::size_t{0});
    const std::size_t run = random.between(1, 64);
    if (random.one_in(8)) {
        bytes.insert(place_in(bytes.size(), random), bytes.substr(at, run));
    } else if (random.one_in(8)) {
        bytes.erase(at, random.one_in(4) ? std::string::npos : run);
    } else {
        std::string word(text_of(test::file_bytes("", {any_of(extreme_words, random)})));
        word.resize(std::size_t{1} << random.between(0, 2));
        if (random.one_in(2)) {
            std::ranges::reverse(word);
        }
        bytes.replace(at, word.size(), word);
    }
    return test::file_bytes(bytes);
}

Bytes damage_text(Input input, test::Random& random) {
    std::string text(text_of(input));
    if (text.empty()) {
        return {};
    }
    const std::size_t at = place_in(text.size(), random);
    const std::size_t number = text.find_first_of("0123456789", at);
    if (number != std::string::npos && !random.one_in(3)) {
        const std::string_view extreme = random.one_in(12) ? any_of(std::array{"nan", "inf", "-inf"}, random)
                                                           : any_of(extreme_numbers, random);
        text.replace(number, text.find_first_not_of("0123456789.e", number) - number, extreme);
        return test::file_bytes(text);
    }
    const auto line_start = [&](std::size_t within) { return text.rfind('\n', within) + 1; };
    const std::size_t start = line_start(at);
    const std::string line = text.substr(start, text.find('\n', start) - start) + '\n';
    if (random.one_in(2)) {
        text.erase(start, line.size());
    } else {
        text.insert(line_start(place_in(text.size(), random)), line);
    }
    return test::file_bytes(text);
}

Bytes damage_json(Input input, test::Random& random) {
    constexpr int deepest = 300;
    const bool shallow = std::ranges::count_if(text_of(input), [](char c) { return c == '['; }) < deepest;
    nlohmann::json tree = shallow ? nlohmann::json::parse(text_of(input), nullptr, false) : nlohmann::json();
    if (!tree.is_structured() || tree.empty()) {
        return damage_binary(input, random);
    }
    std::vector<std::pair<nlohmann::json*, nlohmann::json*>> values;
    list_values(tree, values);
    const auto [parent, value] = any_of(values, random);
    if (value->is_number() && !random.one_in(4)) {
        *value = random.one_in(2) ? nlohmann::json(random.between(0, 16))
                                  : nlohmann::json::parse(any_of(extreme_numbers, random));
    } else if (value->is_array() && !value->empty() && random.one_in(2)) {
        value->push_back(nlohmann::json(any_of(*value, random)));
    } else if (random.one_in(2)) {
        *value = nlohmann::json(*any_of(values, random).second);
    } else {
        parent->erase(std::find_if(parent->begin(), parent->end(),
                                   [doomed = value](const nlohmann::json& each) { return &each == doomed; }));
    }
    return test::file_bytes(tree.dump());
}

}  // namespace rr::fuzz
