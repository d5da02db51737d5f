#include "psx_emu/traffic.hpp"

#include <cstring>
#include <span>

#include <retroraster/core/bits.hpp>

namespace rr::bench {

Traffic traffic_of(const psx::Recording& recording) {
    using Type = psx::Recording::Type;
    constexpr std::size_t signature_words = 4;
    const std::vector<std::byte> file = recording.serialize();
    std::vector<std::uint32_t> words(file.size() / sizeof(std::uint32_t));
    std::memcpy(words.data(), file.data(), file.size());

    Traffic traffic{.setup = {Burst{}}, .trace = {Burst{}}};
    std::vector<Burst>* part = &traffic.setup;
    for (auto rest = std::span(words).subspan(signature_words); !rest.empty();) {
        const Type type = field<24, 8, Type>(rest.front());
        const auto payload = rest.subspan(1, field<0, 24>(rest.front()));
        if (type == Type::gp0) {
            part->back().words.insert(part->back().words.end(), payload.begin(), payload.end());
        } else if (type == Type::gp1 && !payload.empty() && field<24, 8>(payload.front()) == 0) {
            part->push_back({.after_reset = true});
        } else if (type == Type::trace_begin) {
            part = &traffic.trace;
        }
        rest = rest.subspan(1 + payload.size());
    }
    return traffic;
}

}  // namespace rr::bench
