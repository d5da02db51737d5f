#include "tev/step_graph.hpp"

#include <algorithm>

namespace rr::gx {
namespace {

/// Hands out the lowest free plane, which keeps a program within few cache lines.
class PlanePool {
public:
    Operand take() {
        int plane = 1;
        while (taken_.at(plane)) {
            ++plane;
        }
        taken_[plane] = true;
        return static_cast<Operand>(static_cast<int>(Operand::first_plane) + plane);
    }
    void give_back(Operand plane) {
        taken_[static_cast<int>(plane) - static_cast<int>(Operand::first_plane)] = false;
    }

private:
    std::array<bool, max_planes> taken_{};
};

void note_reads(Program& program, const Step& step) {
    const auto bit = [](int index) {
        return static_cast<std::uint8_t>(index < max_texgens ? 1 << index : 0);
    };
    if (step.kind == Step::Kind::unpack) {
        program.varyings.channels |= bit(step.source);
        program.colored_channels |= step.gives_color() ? bit(step.source) : std::uint8_t{0};
        program.alpha_channels |= step.out[3] != Operand::first_plane ? bit(step.source) : std::uint8_t{0};
    }
    if (step.kind == Step::Kind::sample) {
        program.units |= bit(step.source);
        program.units_by_coordinate[step.other_coordinate] |= bit(step.source);
    }
    program.varyings.coordinates |= bit(step.coordinate);
    program.varyings.coordinates |= bit(step.other_coordinate);
}

}  // namespace

int StepGraph::add(const Step& step, const Values& inputs, int after) {
    const Node node{step, inputs, after};
    // All `offset` steps write to one place, so an earlier one's result may be gone.
    const auto same = step.kind == Step::Kind::offset ? nodes_.end() : std::ranges::find(nodes_, node);
    const auto number = static_cast<int>(same - nodes_.begin());
    if (same == nodes_.end()) {
        nodes_.push_back(node);
    }
    return number;
}

std::vector<StepGraph::Use> StepGraph::find_uses(const Values& result, const Values& last_texel) const {
    const auto count = static_cast<int>(nodes_.size());
    std::vector<Use> uses(count);
    const auto read = [&](const Values& values, int reader) {
        for (const Value& value : values) {
            if (value.step >= 0) {
                Use& use = uses[value.step];
                use.needed = true;
                use.last_reader[value.part] = std::max(use.last_reader[value.part], reader);
            }
        }
    };
    read(result, count);
    read(last_texel, count);
    for (int number = count - 1; number >= 0; --number) {
        if (uses[number].needed) {
            read(nodes_[number].inputs, number);
            if (nodes_[number].after >= 0) {
                uses[nodes_[number].after].needed = true;
            }
        }
    }
    return uses;
}

Program StepGraph::link(const Values& result, const Values& last_texel) const {
    const auto count = static_cast<int>(nodes_.size());
    const std::vector<Use> uses = find_uses(result, last_texel);
    Program program;
    PlanePool pool;
    std::vector<std::array<Operand, 4>> planes(count);
    const auto operands_of = [&](const Values& values, int reader) {
        std::array<Operand, 4> operands{};
        for (std::size_t i = 0; i < values.size(); ++i) {
            const Value& value = values[i];
            operands[i] = value.step < 0 ? static_cast<Operand>(value.part) : planes[value.step][value.part];
            if (value.step < 0 && std::ranges::count(program.uniforms, operands[i]) == 0) {
                program.uniforms.push_back(operands[i]);
            } else if (value.step >= 0 && uses[value.step].last_reader[value.part] == reader) {
                pool.give_back(operands[i]);
            }
        }
        return operands;
    };
    for (int number = 0; number < count; ++number) {
        if (!uses[number].needed) {
            continue;
        }
        Step step = nodes_[number].step;
        step.in = operands_of(nodes_[number].inputs, number);
        for (std::size_t part = 0; part < step.out.size(); ++part) {
            step.out[part] =
                uses[number].last_reader[part] == Use::never ? Operand::first_plane : pool.take();
        }
        planes[number] = step.out;
        note_reads(program, step);
        program.steps.push_back(step);
    }
    program.result = operands_of(result, count);
    program.last_texel = operands_of(last_texel, count);
    return program;
}

}  // namespace rr::gx
