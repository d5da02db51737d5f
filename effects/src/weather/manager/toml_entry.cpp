#include "weather/manager/toml_entry.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <retroraster/fail.hpp>

#include "weather/manager/climate_body.hpp"

namespace rr::fx::weather {
namespace {

/// The limit on a line also bounds how deeply tables nest, and so the parser's recursion.
void check_lengths(const ClimateSource& source) {
    const std::string& text = source.text;
    // An editor leaves it so in the middle of saving, and that must not bring back the built-in weather.
    if (text.empty()) {
        fail("{}: it is empty; to change nothing, give it a comment", source.name);
    }
    if (text.size() > Climate::max_file_bytes) {
        fail("{}: it has {} bytes, but a weather file may have {}", source.name, text.size(),
             Climate::max_file_bytes);
    }
    for (std::size_t start = 0, line = 1; start < text.size(); ++line) {
        const std::size_t end = std::min(text.find('\n', start), text.size());
        if (end - start > Climate::max_line_bytes) {
            fail("{}:{}: the line has {} bytes, but may have {}; break it up", source.name, line, end - start,
                 Climate::max_line_bytes);
        }
        start = end + 1;
    }
}

}  // namespace

toml::table parse_toml(const ClimateSource& source) {
    check_lengths(source);
    try {
        return toml::parse(std::string_view(source.text), std::string_view(source.name));
    } catch (const toml::parse_error& error) {
        fail("{}:{}: {} (the file must be TOML in UTF-8, with quotes round any name that is not plain ASCII)",
             source.name, error.source().begin.line, error.description());
    }
}

Entry::Entry(const toml::node& node, std::string key) : node_(&node), key_(std::move(key)) {}

void Entry::refuse(std::string_view reason) const {
    const toml::source_region& place = node_->source();
    // It may quote a name that has line breaks in it.
    std::string one_line(reason);
    std::ranges::replace_if(one_line, [](unsigned char letter) { return letter < ' '; }, '?');
    fail("{}:{}: {}", place.path ? *place.path : "the weather file", place.begin.line, one_line);
}

std::vector<Entry> Entry::members() const {
    if (!node_->is_table()) {
        refuse(fmt::format("\"{}\" must be a table", key_));
    }
    std::vector<Entry> result;
    for (const auto& [key, value] : *node_->as_table()) {
        result.emplace_back(value, std::string(key.str()));
    }
    std::ranges::sort(result, [](const Entry& a, const Entry& b) {
        return a.node_->source().begin < b.node_->source().begin;
    });
    std::set<std::string> seen;
    for (const Entry& member : result) {
        if (!seen.insert(plain_name(member.key_)).second) {
            member.refuse(fmt::format("\"{}\" is given twice, in two spellings; keep one", member.key_));
        }
    }
    return result;
}

std::vector<Entry> Entry::items() const {
    if (!node_->is_array()) {
        refuse(fmt::format("\"{}\" must be a list, in square brackets", key_));
    }
    std::vector<Entry> result;
    for (const toml::node& item : *node_->as_array()) {
        result.emplace_back(item, key_);
    }
    return result;
}

std::size_t Entry::key_among(std::span<const std::string> names) const {
    const auto found = std::ranges::find(names, plain_name(key_), plain_name);
    if (found == names.end()) {
        refuse(fmt::format("there is no key \"{}\" here; the keys are {}", key_, listed(names)));
    }
    return static_cast<std::size_t>(found - names.begin());
}

void Entry::allow_only(std::initializer_list<std::string> keys) const {
    for (const Entry& member : members()) {
        static_cast<void>(member.key_among(keys));
    }
}

std::optional<Entry> Entry::find(std::string_view key) const {
    for (Entry& member : members()) {
        if (plain_name(member.key_) == plain_name(key)) {
            return std::move(member);
        }
    }
    return std::nullopt;
}

Entry Entry::at(std::string_view key) const {
    std::optional<Entry> member = find(key);
    if (!member) {
        refuse(fmt::format(R"("{}" needs the key "{}")", key_, key));
    }
    return std::move(*member);
}

std::string Entry::text() const {
    if (!node_->is_string()) {
        refuse(fmt::format("\"{}\" must be a name, in quotes", key_));
    }
    return node_->as_string()->get();
}

float Entry::number(float least, float most) const {
    const std::optional<double> value = node_->is_number() ? node_->value<double>() : std::nullopt;
    if (!value) {
        refuse(fmt::format("\"{}\" must be a number from {:g} to {:g}, without quotes", key_, least, most));
    }
    if (!(*value >= least && *value <= most)) {
        refuse(fmt::format("\"{}\" is {:g}, but must be from {:g} to {:g}", key_, *value, least, most));
    }
    return static_cast<float>(*value);
}

std::vector<Entry> Entry::tuple(std::size_t count) const {
    std::vector<Entry> result = items();
    if (result.size() != count) {
        refuse(fmt::format("\"{}\" has a list of {} where it needs {} numbers", key_, result.size(), count));
    }
    return result;
}

}  // namespace rr::fx::weather
