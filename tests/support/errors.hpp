#pragma once

#include <string>

#include <doctest/doctest.h>

#include <retroraster/core/error.hpp>

/// Checks that `expression` throws rr::Error, with a message of one line that contains `text`.
#define CHECK_REFUSED(expression, text) \
    rr::test::check_refused([&] { static_cast<void>(expression); }, text, #expression)

namespace rr::test {

void check_refused(auto action, const std::string& text, const std::string& expression) {
    CAPTURE(expression);
    CAPTURE(text);
    try {
        action();
        FAIL_CHECK("nothing was thrown");
    } catch (const Error& error) {
        const std::string message = error.what();
        CAPTURE(message);
        CHECK(message.find(text) != std::string::npos);
        CHECK(message.find('\n') == std::string::npos);
    }
}

}  // namespace rr::test
