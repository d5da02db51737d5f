#include <retroraster/gx/describe.hpp>

#include <algorithm>

#include <fmt/format.h>

#include "api/parts.hpp"
#include "api/words.hpp"

namespace rr::gx {
namespace {

void append_item(std::string& list, const std::string& item) {
    list.append(list.empty() ? "" : ", ").append(item);
}

template <typename T>
std::string in_words(const T& value) {
    std::string list;
    if constexpr (std::is_arithmetic_v<T>) {
        return fmt::format("{}", value);
    } else if constexpr (std::is_enum_v<T>) {
        const std::string_view word = word_at(words<T>, static_cast<int>(value));
        return word.empty() ? in_words(static_cast<int>(value)) : std::string(word);
    } else if constexpr (requires { value.raw(); }) {
        return in_words(value.raw() / static_cast<double>(T::scale));
    } else if constexpr (requires { value.has_value(); }) {
        return value ? in_words(*value) : "none";
    } else if constexpr (requires { value.all; }) {
        return in_words(value.all.first(std::clamp(value.count, 0, static_cast<int>(value.all.size()))));
    } else if constexpr (requires { value[0]; }) {
        for (const auto& element : value) {
            append_item(list, in_words(element));
        }
        return fmt::format("[{}]", list);
    } else if constexpr (std::same_as<T, Texture>) {
        const TextureLayout layout = value.layout();
        return value ? fmt::format("{{size: {}x{}, format: {}, levels: {}}}", layout.size.width,
                                   layout.size.height, in_words(layout.format), layout.levels)
                     : "none";
    } else if constexpr (std::same_as<T, State>) {
        for_each_part([&](const auto& part) {
            list += fmt::format("{}: {}\n", part.name, in_words(value.*part.member));
        });
        return list;
    } else {
        fields(value, [&](const char* name, const auto& member, Range = {}) {
            append_item(list, fmt::format("{}: {}", name, in_words(member)));
        });
        return fmt::format("{{{}}}", list);
    }
}

}  // namespace

std::string describe(const Describable& value) {
    return std::visit([](const auto& held) { return in_words(held); }, value);
}

}  // namespace rr::gx
