#pragma once

#include <array>
#include <vector>

#include "batch/tev_program.hpp"

namespace rr::gx {

/// A uniform, or one result of a step.
struct Value {
    int step = -1;                               ///< -1 for a uniform.
    int part = static_cast<int>(Operand::zero);  ///< Which result, or which uniform.
    bool is_byte = true;                         ///< Known to be from 0 to 255.

    static constexpr Value uniform(int number, bool is_byte = true) { return {-1, number, is_byte}; }

    bool operator==(const Value&) const = default;
};

using Values = std::array<Value, 4>;

/// Steps in the order in which they were asked for, each done once, and what they take from each other.
class StepGraph {
public:
    /// Returns the step's number. `after` is the `offset` step whose coordinate it reads, if any.
    int add(const Step& step, const Values& inputs = {}, int after = -1);

    /// Keeps the steps that these values need, and gives their results as few planes as will do.
    [[nodiscard]] Program link(const Values& result, const Values& last_texel) const;

private:
    struct Node {
        Step step;
        Values inputs;
        int after;

        bool operator==(const Node&) const = default;
    };

    /// What becomes of a step's results.
    struct Use {
        static constexpr int never = -1;

        bool needed = false;
        std::array<int, 4> last_reader{never, never, never, never};  ///< A step, or one past the last.
    };

    [[nodiscard]] std::vector<Use> find_uses(const Values& result, const Values& last_texel) const;

    std::vector<Node> nodes_;
};

}  // namespace rr::gx
