#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <toml++/toml.h>

#include <retroraster/weather/climate.hpp>

namespace rr::fx::weather {

/// Throws Error with the file and the line.
toml::table parse_toml(const ClimateSource& source);

/// A value in a file, with the key that names it. Whatever asks it for the wrong thing throws Error with the
/// file and the line. Keys are compared by plain_name().
class Entry {
public:
    /// `node` must outlive it.
    Entry(const toml::node& node, std::string key);

    [[nodiscard]] const std::string& key() const { return key_; }
    [[noreturn]] void refuse(std::string_view reason) const;

    /// A table's entries, in the order of the file. No two may have the same name.
    [[nodiscard]] std::vector<Entry> members() const;
    /// A list's.
    [[nodiscard]] std::vector<Entry> items() const;
    /// Which of `names` its key is.
    [[nodiscard]] std::size_t key_among(std::span<const std::string> names) const;
    /// Refuses a table that has any other key.
    void allow_only(std::initializer_list<std::string> keys) const;
    [[nodiscard]] std::optional<Entry> find(std::string_view key) const;
    [[nodiscard]] Entry at(std::string_view key) const;

    [[nodiscard]] std::string text() const;
    [[nodiscard]] float number(float least, float most) const;
    /// A list of exactly `count`.
    [[nodiscard]] std::vector<Entry> tuple(std::size_t count) const;

private:
    const toml::node* node_;
    std::string key_;
};

}  // namespace rr::fx::weather
