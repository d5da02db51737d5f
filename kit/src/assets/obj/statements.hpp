#pragma once

// The lines of OBJ and MTL files. tinyobjloader takes a wrong number for 0, cuts names at spaces and counts a
// face's corners in a byte, so it is given only statements that have been checked and tidied with these.

#include <functional>
#include <string_view>

namespace rr::assets {

struct Statement {
    int line = 0;
    std::string_view keyword;
    std::string_view rest;  ///< Trimmed. Any comment is still there, since names may hold "#".
};

/// Visits every line that is not blank or a comment. Any line break will do, and a backslash continues a
/// line.
void for_each_statement(std::string_view text, const std::function<void(const Statement&)>& visit);

/// Up to a "#" that starts a word.
std::string_view without_comment(std::string_view text);

/// Removes the first word from `text`, which starts with one or is empty.
std::string_view take_word(std::string_view& text);

/// Whether it is a decimal number, such as "-1.5e3".
bool is_number(std::string_view word);

/// How many numbers follow the keyword. Throws Error, naming the line, if they are under `least` or one is
/// wrong.
int count_numbers(const Statement& statement, int least);

}  // namespace rr::assets
