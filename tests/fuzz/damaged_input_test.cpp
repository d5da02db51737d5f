#include <ostream>

#include <doctest/doctest.h>

#include <retroraster/core/error.hpp>

#include "fuzz/formats/format.hpp"

namespace rr::fuzz {
namespace {

bool accepts(const Format& format, Input input) {
    try {
        format.use(input);
        return true;
    } catch (const Error& error) {
        CHECK(std::string_view(error.what()).find('\n') == std::string_view::npos);
        return false;
    }
}

TEST_CASE("damaged input of every format is used, or refused in one line") {
    constexpr int rounds = 40;
    for (const Format* format : all_formats()) {
        CAPTURE(format->name);
        const std::vector<Bytes> seeds = format->seeds();
        for (const Bytes& seed : seeds) {
            CHECK_NOTHROW(format->use(seed));
        }
        test::Random random(1);
        int accepted = 0;
        for (int round = 0; round < rounds; ++round) {
            CAPTURE(round);
            const Bytes once = format->damage(seeds[round % seeds.size()], random);
            accepted += accepts(*format, format->damage(once, random)) ? 1 : 0;
        }
        // Otherwise the damage would never get past the first check.
        CHECK(accepted > 0);
    }
}

}  // namespace
}  // namespace rr::fuzz
