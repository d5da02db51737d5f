#pragma once

#include <retroraster/core/error.hpp>

namespace rr::cli {

/// Wrong usage that the option parser cannot see. The program exits with 2 instead of 1.
class UsageError : public Error {
public:
    using Error::Error;
};

}  // namespace rr::cli
