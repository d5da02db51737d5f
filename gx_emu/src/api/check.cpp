#include "api/check.hpp"

#include <retroraster/fail.hpp>

namespace rr::gx {

std::string Path::text() const {
    if (parent_ == nullptr) {
        return name_;
    }
    return name_ != nullptr ? fmt::format("{}.{}", parent_->text(), name_)
                            : fmt::format("{}[{}]", parent_->text(), index_);
}

void refuse(Path path, const char* complaint) {
    fail("{} {}", path.text(), complaint);
}

void refuse_integer(Path path, std::int64_t value, Range range) {
    fail("{} is {}; make it from {} to {}", path.text(), value, range.least, range.most);
}

void refuse_float(Path path, float value) {
    fail("{} is {}; make it a finite number", path.text(), value);
}

void refuse_enumerator(Path path, int value, std::string_view names) {
    std::string choices;
    for (int number = 0; number < 64; ++number) {
        if (const std::string_view word = word_at(names, number); !word.empty()) {
            choices.append(choices.empty() ? "" : ", ").append(word);
        }
    }
    fail("{} is {}, which has no meaning; make it one of {}", path.text(), value, choices);
}

}  // namespace rr::gx
