#include "assets/obj/statements.hpp"

#include <algorithm>
#include <string>

#include "assets/files.hpp"

namespace rr::assets {
namespace {

bool is_blank(char c) {
    return static_cast<unsigned char>(c) <= ' ';
}

/// Removes the characters at the start of `text` that `belong`.
std::string_view take_while(std::string_view& text, auto belong) {
    const std::string_view taken(text.begin(), std::ranges::find_if_not(text, belong));
    text.remove_prefix(taken.size());
    return taken;
}

std::string_view trimmed(std::string_view text) {
    take_while(text, is_blank);
    while (!text.empty() && is_blank(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

std::string_view take_line(std::string_view& text) {
    const std::string_view line = take_while(text, [](char c) { return c != '\n' && c != '\r'; });
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    return trimmed(line);
}

}  // namespace

void for_each_statement(std::string_view text, const std::function<void(const Statement&)>& visit) {
    std::string joined;
    for (int number = 1; !text.empty(); ++number) {
        const int first_line = number;
        std::string_view line = take_line(text);
        if (line.empty() || line.starts_with('#')) {
            continue;
        }
        if (line.ends_with('\\')) {
            for (joined = line; joined.ends_with('\\'); ++number) {
                joined.back() = ' ';
                joined += take_line(text);
            }
            line = trimmed(joined);
        }
        const std::string_view keyword = take_word(line);
        visit({first_line, keyword, line});
    }
}

std::string_view without_comment(std::string_view text) {
    for (auto at = text.find('#'); at != std::string_view::npos; at = text.find('#', at + 1)) {
        if (at == 0 || is_blank(text[at - 1])) {
            return trimmed(text.substr(0, at));
        }
    }
    return text;
}

std::string_view take_word(std::string_view& text) {
    const std::string_view word = take_while(text, [](char c) { return !is_blank(c); });
    take_while(text, is_blank);
    return word;
}

bool is_number(std::string_view word) {
    const auto skip = [&word](char one, char other) {
        const bool found = word.starts_with(one) || word.starts_with(other);
        word.remove_prefix(found ? 1 : 0);
        return found;
    };
    const auto digits = [&word] {
        return take_while(word, [](char c) { return c >= '0' && c <= '9'; }).size();
    };
    skip('-', '+');
    const std::size_t whole = digits();
    const std::size_t fraction = skip('.', '.') ? digits() : 0;
    if (skip('e', 'E')) {
        skip('-', '+');
        if (const std::size_t exponent = digits(); exponent == 0 || exponent > 3) {
            return false;
        }
    }
    return whole + fraction > 0 && word.empty();
}

int count_numbers(const Statement& statement, int least) {
    int count = 0;
    for (std::string_view rest = without_comment(statement.rest); !rest.empty(); ++count) {
        if (const std::string_view word = take_word(rest); !is_number(word)) {
            fail("line {}: {} is not a number; write numbers such as -1.5, with spaces between them",
                 statement.line, cited(word));
        }
    }
    if (count < least) {
        fail("line {}: \"{}\" needs {} numbers, but has {}; the file may be cut short", statement.line,
             statement.keyword, least, count);
    }
    return count;
}

}  // namespace rr::assets
