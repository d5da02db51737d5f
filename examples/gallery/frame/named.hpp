#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include <retroraster/core/error.hpp>

namespace gallery {

/// The index of the item called `name`. If there is none, throws rr::Error about a `kind` of that name.
template <typename Item>
std::size_t index_of(std::span<const Item> items, std::string_view name, std::string_view kind) {
    const auto found = std::ranges::find(items, name, &Item::name);
    if (found != items.end()) {
        return found - items.begin();
    }
    std::string choices;
    for (const Item& item : items) {
        choices.append(choices.empty() ? "" : ", ").append(item.name);
    }
    throw rr::Error(fmt::format("there is no {} called \"{}\"; choose from: {}", kind, name, choices));
}

}  // namespace gallery
