#pragma once

#include <stdexcept>

namespace rr {

/// What every bad file and every misuse throws. The message is one line that names the cause and the mend.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace rr
