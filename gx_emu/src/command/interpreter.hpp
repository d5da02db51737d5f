#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "command/chip.hpp"

namespace rr::gx {

/// Cuts a stream of bytes into commands, follows display lists, and hands the rest to the Chip.
class Interpreter {
public:
    /// A stretch in which commands run and no typed call is made.
    class Turn {
    public:
        /// Throws Error if one is under way.
        explicit Turn(Interpreter& interpreter);
        Turn(const Turn&) = delete;
        Turn& operator=(const Turn&) = delete;
        ~Turn() { interpreter_.in_turn_ = false; }

        void run(std::span<const std::byte> bytes) { interpreter_.run(bytes); }
        /// Draws what is waiting. Only an exception skips this.
        void finish() { interpreter_.chip_.pause(); }

    private:
        Interpreter& interpreter_;
    };

    Interpreter(Machine& machine, const MemorySizes& sizes) : chip_(machine, sizes) {}

    [[nodiscard]] Chip& chip() { return chip_; }
    [[nodiscard]] bool in_command() const { return !unfinished_.empty(); }
    [[nodiscard]] const CommandFaults& faults() const { return faults_; }
    /// Throws Error during a Turn, which only a listener can bring about.
    void refuse_in_turn(const char* what) const;
    /// Resets the Chip too.
    void reset();

private:
    void run(std::span<const std::byte> bytes);
    /// Returns what is left of `bytes`.
    std::span<const std::byte> finish_command(std::span<const std::byte> bytes);
    /// The size of the command that `bytes` begin with, or of its header until they hold all of that.
    std::size_t command_size(std::span<const std::byte> bytes);
    void execute_from_fifo(std::span<const std::byte> command);
    /// Returns the work that it took, in the units of the limit on display lists.
    std::size_t execute(std::span<const std::byte> command);
    void call_list(std::uint32_t address, std::uint32_t size);
    /// `describe()` gives the text, and is called for the first fault only.
    void fault(const auto& describe);

    Chip chip_;
    std::vector<std::byte> unfinished_;  ///< The start of a command whose end has not come.
    std::vector<std::byte> finished_;
    std::size_t list_work_ = 0;
    bool in_turn_ = false;
    CommandFaults faults_;
};

}  // namespace rr::gx
