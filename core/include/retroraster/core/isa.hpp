#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace rr {

/// The instruction sets that kernels are compiled for. The consoles draw the same bytes with each.
enum class Isa : std::uint8_t { best, portable, sse4, avx2, avx512, neon };

/// Those that this machine can run, slowest first. `portable` is always among them; `best` never is.
std::vector<Isa> available_isas();

/// `isa` itself, or the fastest available one for `best`. Throws Error if this machine lacks it.
Isa resolve_isa(Isa isa);

/// The enumerator's own name, such as "avx2".
std::string_view isa_name(Isa isa);

/// The inverse of isa_name(). Throws Error on any other text.
Isa parse_isa(std::string_view name);

}  // namespace rr
