#pragma once

#include "fuzz/formats/format.hpp"

namespace rr::fuzz {

/// Makes some bytes an extreme integer or float, in either byte order, or repeats or drops a run of them.
Bytes damage_binary(Input input, test::Random& random);
/// Makes a number an extreme one, or repeats or drops a line.
Bytes damage_text(Input input, test::Random& random);
/// Drops a member, or gives it an extreme number or another's value. What is not JSON is damaged as binary.
Bytes damage_json(Input input, test::Random& random);

}  // namespace rr::fuzz
