// Follows the TEV's stages channel by channel with symbols for values, and so finds the steps that they take.

#include <span>

#include "batch/tev_program.hpp"
#include "tev/step_graph.hpp"

namespace rr::gx {
namespace {

constexpr int alpha_channel = 3;

constexpr Value eighths(Konst amount) {
    return Value::uniform(Uniforms::eighths + static_cast<int>(amount));
}

constexpr Value zero = eighths(Konst::zero);
constexpr Value one = eighths(Konst::one);

constexpr Values all_four(Value value) {
    return {value, value, value, value};
}

constexpr Values results_of(int step) {
    return {{{step, 0}, {step, 1}, {step, 2}, {step, 3}}};
}

constexpr Value konst_value(Konst konst, int channel) {
    const int number = static_cast<int>(konst);
    if (konst < Konst::k0) {
        return eighths(std::min(konst, Konst::zero));
    }
    const int picked = konst < Konst::k0_red ? channel : (number - static_cast<int>(Konst::k0_red)) / 4;
    return Value::uniform(Uniforms::konsts + number % 4 * 4 + picked);
}

class Compiler {
public:
    explicit Compiler(const ProgramSource& source) : source_(source) {
        for (int i = 0; i < 16; ++i) {
            registers_[i / 4][i % 4] = Value::uniform(Uniforms::registers + i, false);
        }
    }

    Program compile(unsigned wants) {
        const std::span stages = std::span(source_.tev.stages).first(source_.tev.stage_count);
        for (const TevStage& stage : stages) {
            run(stage);
        }
        // The last stage's result is the pixel, whichever registers it goes to.
        Values result;
        for (int channel = 0; channel < 4; ++channel) {
            const bool is_alpha = channel == alpha_channel;
            if ((wants & (is_alpha ? wanted::alpha : wanted::color)) != 0) {
                result[channel] = low_byte(
                    output(is_alpha ? stages.back().alpha.output : stages.back().color.output)[channel]);
            }
        }
        return graph_.link(result, (wants & wanted::last_texel) != 0 ? texel_ : Values{});
    }

private:
    /// A coordinate, and the `offset` step that made it, if one did.
    struct Position {
        int coordinate = no_coordinate;
        int step = -1;
    };

    Values& output(TevRegister name) { return registers_[static_cast<std::size_t>(name)]; }

    /// Measured: a coordinate that no texgen makes is the first.
    [[nodiscard]] std::uint8_t existing(int texcoord) const {
        if (source_.texgen_count == 0) {
            return no_coordinate;
        }
        return static_cast<std::uint8_t>(texcoord < source_.texgen_count ? texcoord : 0);
    }

    [[nodiscard]] Values swapped(const Values& color, int table) const {
        Values result;
        for (std::size_t i = 0; i < result.size(); ++i) {
            result[i] = color[static_cast<std::size_t>(source_.tev.swap_tables[table][i])];
        }
        return result;
    }

    Values sample(std::uint8_t unit, Position position, int texcoord,
                  std::array<std::uint8_t, 2> shrink = {}) {
        if (source_.texgen_count == 0) {
            return {};
        }
        return results_of(graph_.add({.kind = Step::Kind::sample,
                                      .source = unit,
                                      .coordinate = static_cast<std::uint8_t>(position.coordinate),
                                      .other_coordinate = existing(texcoord),
                                      .shrink = shrink},
                                     {}, position.step));
    }

    /// s, t and u, before they are cut to their format.
    Values indirect_texel(const IndirectLookup& lookup) {
        if (lookup.stage >= source_.tev.indirect_count) {
            return {};
        }
        const IndirectStage& stage = source_.tev.indirect_stages[lookup.stage];
        const Values texel = sample(stage.texture, {existing(stage.texcoord)}, stage.texcoord,
                                    {stage.shrink_s, stage.shrink_t});
        return {texel[alpha_channel], texel[2], texel[1], zero};
    }

    Position position_for(const TevStage& stage) {
        const IndirectLookup& lookup = stage.indirect;
        const bool moves = lookup.kind != IndirectMatrixKind::off;
        if (!moves && !lookup.add_previous && lookup.wrap_s == IndirectWrap::off &&
            lookup.wrap_t == IndirectWrap::off) {
            return {existing(stage.texcoord)};
        }
        const Position previous = lookup.add_previous ? position_ : Position{};
        const Step step{.kind = Step::Kind::offset,
                        .coordinate = existing(stage.texcoord),
                        .other_coordinate = static_cast<std::uint8_t>(previous.coordinate),
                        .lookup = lookup};
        return {offset_coordinate,
                graph_.add(step, moves ? indirect_texel(lookup) : Values{}, previous.step)};
    }

    Values raster_color(const TevStage& stage) {
        const auto channel = static_cast<std::uint8_t>(stage.raster);
        if (channel < source_.channel_count) {
            return swapped(results_of(graph_.add({.kind = Step::Kind::unpack, .source = channel})),
                           stage.raster_swap);
        }
        const bool normalized = stage.raster == RasterInput::normalized_bump_alpha;
        if ((stage.raster != RasterInput::bump_alpha && !normalized) ||
            stage.indirect.bump_alpha == BumpAlpha::off) {
            return {};
        }
        const Value offset =
            indirect_texel(stage.indirect)[static_cast<std::size_t>(stage.indirect.bump_alpha) - 1];
        const Step step{.kind = Step::Kind::bump,
                        .source = static_cast<std::uint8_t>(normalized),
                        .lookup = {.format = stage.indirect.format}};
        return all_four({graph_.add(step, {offset}), 0});
    }

    Value low_byte(Value value) {
        if (value.is_byte) {
            return value;
        }
        if (value.step < 0) {
            return Value::uniform(value.part - Uniforms::registers + Uniforms::register_low_bytes);
        }
        return {graph_.add({.kind = Step::Kind::low_byte}, {value}), 0};
    }

    /// A stage's a, b, c and d for red, green, blue and alpha.
    std::array<Values, 4> inputs_of(const TevStage& stage) {
        const std::array<Values, 6> colors{registers_[0], registers_[1], registers_[2],
                                           registers_[3], texture_,      raster_color(stage)};
        const auto color_input = [&](ColorInput input, int channel) {
            const auto number = static_cast<std::size_t>(input);
            if (input < ColorInput::one) {
                return colors[number / 2][number % 2 == 1 ? alpha_channel : channel];
            }
            return std::array{one, eighths(Konst::half), konst_value(stage.color_konst, channel),
                              zero}[number - static_cast<std::size_t>(ColorInput::one)];
        };
        const auto alpha_input = [&](AlphaInput input) {
            if (input < AlphaInput::konst) {
                return colors[static_cast<std::size_t>(input)][alpha_channel];
            }
            const bool whole_color = stage.alpha_konst >= Konst::k0 && stage.alpha_konst <= Konst::k3;
            return input == AlphaInput::zero || whole_color ? zero
                                                            : konst_value(stage.alpha_konst, alpha_channel);
        };

        std::array<Values, 4> inputs;
        for (int channel = 0; channel < alpha_channel; ++channel) {
            inputs[channel] = {
                low_byte(color_input(stage.color.a, channel)), low_byte(color_input(stage.color.b, channel)),
                low_byte(color_input(stage.color.c, channel)), color_input(stage.color.d, channel)};
        }
        inputs[alpha_channel] = {low_byte(alpha_input(stage.alpha.a)), low_byte(alpha_input(stage.alpha.b)),
                                 low_byte(alpha_input(stage.alpha.c)), alpha_input(stage.alpha.d)};
        return inputs;
    }

    template <typename Input>
    Value calculate(const Combiner<Input>& combiner, const Values& inputs) {
        auto [a, b, c, d] = inputs;
        Mix mix = a == zero ? Mix::product : Mix::lerp;
        if (c == zero || c == one || a == b) {
            mix = Mix::plain;
            a = c == one ? b : a;
            b = c = zero;
        }
        Finish finish = d == zero ? Finish::bare : Finish::add;
        if (combiner.op == TevOp::subtract || combiner.bias != TevBias::zero ||
            combiner.scale != TevScale::one) {
            finish = Finish::general;
        } else if (mix == Mix::plain && d == zero) {
            return a;
        } else if (mix == Mix::plain && a == zero && (d.is_byte || !combiner.clamp)) {
            return d;
        }
        const Step step{.mix = mix,
                        .finish = finish,
                        .subtract = combiner.op == TevOp::subtract,
                        .bias = combiner.bias,
                        .scale = combiner.scale,
                        .clamp = combiner.clamp};
        return {graph_.add(step, {a, b, c, d}), 0, combiner.clamp || finish == Finish::bare};
    }

    /// Numbers of several bytes are compared from the lowest byte up.
    template <typename Input>
    Value compare(const Combiner<Input>& combiner, const std::array<Values, 4>& inputs, int channel) {
        const int mode = static_cast<int>(combiner.op) - static_cast<int>(TevOp::r8_greater);
        const bool equal = mode % 2 == 1;
        const bool each = combiner.op >= TevOp::each_greater;
        Value mask = equal ? Value::uniform(Uniforms::all_ones) : zero;
        for (int byte = each ? channel : 0; byte <= (each ? channel : mode / 2); ++byte) {
            mask = {graph_.add({.kind = equal ? Step::Kind::equal : Step::Kind::greater},
                               {inputs[byte][0], inputs[byte][1], mask}),
                    0};
        }
        return {graph_.add({.kind = Step::Kind::add_if, .clamp = combiner.clamp},
                           {mask, zero, inputs[channel][2], inputs[channel][3]}),
                0, combiner.clamp};
    }

    template <typename Input>
    void combine(const Combiner<Input>& combiner, const std::array<Values, 4>& inputs, int channel) {
        output(combiner.output)[channel] = combiner.op >= TevOp::r8_greater
                                               ? compare(combiner, inputs, channel)
                                               : calculate(combiner, inputs[channel]);
    }

    void run(const TevStage& stage) {
        position_ = position_for(stage);
        if (stage.texture) {
            texel_ = sample(*stage.texture, position_, stage.texcoord);
            texture_ = swapped(texel_, stage.texture_swap);
        }
        const std::array<Values, 4> inputs = inputs_of(stage);
        for (int channel = 0; channel < alpha_channel; ++channel) {
            combine(stage.color, inputs, channel);
        }
        combine(stage.alpha, inputs, alpha_channel);
    }

    const ProgramSource& source_;
    StepGraph graph_;
    std::array<Values, 4> registers_;
    Position position_;
    Values texel_;    ///< The last one sampled.
    Values texture_;  ///< The same after its swap table.
};

}  // namespace

Uniforms Uniforms::of(const TevConstants& constants) {
    Uniforms uniforms{.values = {}, .indirect_matrices = constants.indirect_matrices};
    for (std::size_t i = 0; i < 4; ++i) {
        const Rgba8 konst = constants.konsts[i];
        for (std::size_t channel = 0; channel < 4; ++channel) {
            uniforms.values[registers + 4 * i + channel] = constants.registers[i][channel];
            uniforms.values[register_low_bytes + 4 * i + channel] =
                static_cast<std::uint8_t>(constants.registers[i][channel]);
            uniforms.values[konsts + 4 * i + channel] =
                std::array{konst.r, konst.g, konst.b, konst.a}[channel];
        }
    }
    // Measured.
    std::ranges::copy(std::array<std::int16_t, 10>{255, 223, 191, 159, 128, 96, 64, 32, 0, -1},
                      &uniforms.values[eighths]);
    return uniforms;
}

Program compile(const ProgramSource& source, unsigned wanted) {
    return Compiler(source).compile(wanted);
}

}  // namespace rr::gx
