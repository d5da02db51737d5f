#pragma once

#include <utility>

#include <fmt/format.h>

#include <retroraster/core/error.hpp>

namespace rr {

/// Throws Error with a formatted message.
template <typename... Args>
[[noreturn]] void fail(fmt::format_string<Args...> message, Args&&... args) {
    throw Error(fmt::format(message, std::forward<Args>(args)...));
}

}  // namespace rr
