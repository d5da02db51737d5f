#include "tev/program_cache.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>

namespace rr::gx {
namespace {

std::span<const TevStage> stages_of(const Tev& tev) {
    return std::span(tev.stages).first(tev.stage_count);
}

std::span<const IndirectStage> indirect_stages_of(const Tev& tev) {
    return std::span(tev.indirect_stages).first(tev.indirect_count);
}

class Hash {
public:
    /// Every byte of `value` must have a meaning.
    template <typename T>
    void add(const T& value) {
        static_assert(std::has_unique_object_representations_v<T>);
        std::array<std::uint64_t, (sizeof(T) + 7) / 8> words{};
        std::memcpy(words.data(), &value, sizeof(T));
        for (const std::uint64_t word : words) {
            sum_ = (std::rotl(sum_, 23) ^ word) * 0x9E3779B97F4A7C15;
        }
    }
    [[nodiscard]] std::size_t value() const { return static_cast<std::size_t>(sum_ ^ (sum_ >> 32)); }

private:
    std::uint64_t sum_ = 0;
};

std::size_t hash_of(const ProgramSource& source) {
    Hash hash;
    hash.add(std::array{source.channel_count, source.texgen_count});
    hash.add(source.tev.swap_tables);
    for (const TevStage& stage : stages_of(source.tev)) {
        hash.add(stage.color);
        hash.add(stage.alpha);
        hash.add(stage.indirect);
        hash.add(
            std::array{stage.texture.value_or(max_texture_units), stage.texcoord,
                       static_cast<std::uint8_t>(stage.raster), static_cast<std::uint8_t>(stage.color_konst),
                       static_cast<std::uint8_t>(stage.alpha_konst), stage.texture_swap, stage.raster_swap});
    }
    for (const IndirectStage& stage : indirect_stages_of(source.tev)) {
        hash.add(stage);
    }
    return hash.value();
}

}  // namespace

bool ProgramCache::Family::matches(const ProgramSource& source) const {
    return channel_count_ == source.channel_count && texgen_count_ == source.texgen_count &&
           tev_.swap_tables == source.tev.swap_tables &&
           std::ranges::equal(stages_of(tev_), stages_of(source.tev)) &&
           std::ranges::equal(indirect_stages_of(tev_), indirect_stages_of(source.tev));
}

const Program& ProgramCache::Family::program(unsigned wanted) {
    std::optional<Program>& program = programs_[wanted];
    if (!program) {
        program = compile({tev_, channel_count_, texgen_count_}, wanted);
    }
    return *program;
}

ProgramCache::Family& ProgramCache::find(const ProgramSource& source) {
    const std::size_t hash = hash_of(source);
    for (auto [entry, end] = families_.equal_range(hash); entry != end; ++entry) {
        if (entry->second.matches(source)) {
            return entry->second;
        }
    }
    return families_.emplace(hash, Family(source))->second;
}

}  // namespace rr::gx
