#include <algorithm>

#include <retroraster/core/isa.hpp>

#include "support/errors.hpp"

namespace rr {
namespace {

TEST_CASE("instruction sets are named as their enumerators, and parsed back") {
    using enum Isa;
    for (const auto& [isa, name] : {std::pair{best, "best"},
                                    {portable, "portable"},
                                    {sse4, "sse4"},
                                    {avx2, "avx2"},
                                    {avx512, "avx512"},
                                    {neon, "neon"}}) {
        CHECK(std::string(isa_name(isa)) == name);
        CHECK(parse_isa(name) == isa);
    }
}

TEST_CASE("the available instruction sets go from the portable one to the best") {
    const std::vector<Isa> isas = available_isas();
    CHECK(isas.front() == Isa::portable);
    CHECK(isas.back() == resolve_isa(Isa::best));
    CHECK(std::ranges::all_of(isas, [](Isa isa) { return resolve_isa(isa) == isa; }));
}

TEST_CASE("an unknown or unavailable instruction set is refused with the choices") {
    const Isa foreign = resolve_isa(Isa::best) == Isa::neon ? Isa::avx2 : Isa::neon;
    CHECK_REFUSED(resolve_isa(foreign), "choose one of portable");
    CHECK_REFUSED(parse_isa("{mmx}"), "\"{mmx}\" is not an instruction set; choose one of portable");
    CHECK_REFUSED(resolve_isa(static_cast<Isa>(99)), "99");
}

}  // namespace
}  // namespace rr
