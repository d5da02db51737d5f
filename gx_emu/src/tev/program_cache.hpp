#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <unordered_map>

#include "batch/tev_program.hpp"

namespace rr::gx {

/// Compiles each TEV setting once. Programs stay where they are until trim().
class ProgramCache {
public:
    /// The programs of one setting, by what they have to work out.
    class Family {
    public:
        explicit Family(const ProgramSource& source)
            : tev_(source.tev), channel_count_(source.channel_count), texgen_count_(source.texgen_count) {}

        [[nodiscard]] bool matches(const ProgramSource& source) const;
        const Program& program(unsigned wanted);

    private:
        Tev tev_;
        int channel_count_;
        int texgen_count_;
        std::array<std::optional<Program>, wanted::combinations> programs_;
    };

    Family& find(const ProgramSource& source);

    [[nodiscard]] bool overfull() const { return families_.size() > capacity; }
    void trim() {
        if (overfull()) {
            families_.clear();
        }
    }

private:
    static constexpr std::size_t capacity = 2048;

    std::unordered_multimap<std::size_t, Family> families_;  ///< By a hash of the setting.
};

}  // namespace rr::gx
