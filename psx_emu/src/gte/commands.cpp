// The 22 commands: which registers feed each step of the pipeline, and where its results go.

#include <retroraster/psx/gte.hpp>

#include "gte/command.hpp"
#include "gte/packing.hpp"
#include "gte/pipeline-inl.hpp"

namespace rr::psx::gte {
namespace {

using Steps = HWY_NAMESPACE::Pipeline<SingleLane>;
using Vector = Steps::Vector;

Vector channels(std::uint32_t word) {
    const Rgb8 color = unpack_color(word);
    return {color.r, color.g, color.b};
}

/// One command in progress.
class Execution {
public:
    Execution(Registers& registers, Command command) : r_(registers), command_(command) {}

    [[nodiscard]] std::uint32_t flags() const { return static_cast<std::uint32_t>(steps_.flags()); }

    template <int Count>
    void rtp() {
        for (int i = 0; i < Count - 1; ++i) {
            project(i);
        }
        const Steps::Projection last = project(Count - 1);
        store(last.view);
        put(r_, reg::mac0, last.scale * signed_at(r_, reg::dqa) + signed_at(r_, reg::dqb));
        put(r_, reg::ir0, steps_.depth_cue_factor(last.scale));
    }

    void nclip() {
        const Point origin = unpack_point(r_[reg::sxy0]);
        const Point a = unpack_point(r_[reg::sxy1]) - origin;
        const Point b = unpack_point(r_[reg::sxy2]) - origin;
        store_mac0(SingleLane{a.x} * b.y - SingleLane{a.y} * b.x);
    }

    void avsz3() { store_otz(signed_at(r_, reg::zsf3) * last_three_depths()); }
    void avsz4() { store_otz(signed_at(r_, reg::zsf4) * (r_[reg::sz0] + last_three_depths())); }

    template <int Count>
    void nc() {
        for (int i = 0; i < Count; ++i) {
            store_color(steps_.light(v(i)));
        }
    }

    template <int Count>
    void ncc() {
        for (int i = 0; i < Count; ++i) {
            store_color(steps_.tint(steps_.light(v(i)).ir, rgbc()));
        }
    }

    template <int Count>
    void ncd() {
        for (int i = 0; i < Count; ++i) {
            store_color(steps_.tint(steps_.light(v(i)).ir, rgbc(), ir0()));
        }
    }

    void cc() { store_color(steps_.tint(steps_.mix_lights(ir()).ir, rgbc())); }
    void cdp() { store_color(steps_.tint(steps_.mix_lights(ir()).ir, rgbc(), ir0())); }
    void dcpl() { store_color(steps_.tint(ir(), rgbc(), ir0())); }
    void dpcs() { store_color(steps_.depth_cue(rgbc(), ir0())); }

    void dpct() {
        for (int i = 0; i < 3; ++i) {
            store_color(steps_.depth_cue(channels(r_[reg::rgb0]), ir0()));
        }
    }

    void intpl() { store_color(steps_.interpolate(Steps::times(ir(), Fixed12::scale), ir0())); }
    void gpf() { store_color(steps_.add({}, Steps::times(ir(), ir0()))); }

    /// MAC goes back to where the shift will take it from.
    void gpl() {
        const Vector product = Steps::times(ir(), ir0());
        store_color(command_.mode().shift ? steps_.add(triple_at(r_, reg::mac1), product)
                                          : steps_.add({}, triple_at<SingleLane>(r_, reg::mac1), product));
    }

    void sqr() { store(steps_.add({}, Steps::times(ir(), ir()))); }

    void op() {
        const Rows rt = matrix_at(r_, reg::rt);
        const Vector d{rt[0][0], rt[1][1], rt[2][2]};
        const Vector b = ir();
        store(steps_.add({}, Vector{d[1] * b[2], d[2] * b[0], d[0] * b[1]},
                         Vector{-d[2] * b[1], -d[0] * b[2], -d[1] * b[0]}));
    }

    void mvmva() {
        const Rows matrix = chosen_matrix();
        const Vector vector = command_.vector() == Command::ir_vector ? ir() : v(command_.vector());
        switch (command_.offset()) {
        case GteOffset::translation:
            store(steps_.multiply(matrix, vector, triple_at(r_, reg::tr)));
            break;
        case GteOffset::background_color:
            store(steps_.multiply(matrix, vector, triple_at(r_, reg::bk)));
            break;
        case GteOffset::none:
            store(steps_.multiply(matrix, vector));
            break;
        default:
            store(steps_.multiply_with_far_color(matrix, vector));
        }
    }

    /// The command numbers that no manual describes.
    void undefined() {}

private:
    [[nodiscard]] Vector v(int index) const { return halves_at<SingleLane>(r_, reg::vxy0 + 2 * index); }
    [[nodiscard]] Vector ir() const { return triple_at<SingleLane>(r_, reg::ir1); }
    [[nodiscard]] SingleLane ir0() const { return signed_at(r_, reg::ir0); }
    [[nodiscard]] Vector rgbc() const { return channels(r_[reg::rgbc]); }
    [[nodiscard]] SingleLane last_three_depths() const { return r_[reg::sz1] + r_[reg::sz2] + r_[reg::sz3]; }

    [[nodiscard]] Rows chosen_matrix() const {
        switch (command_.matrix()) {
        case GteMatrix::rotation:
            return matrix_at(r_, reg::rt);
        case GteMatrix::light:
            return matrix_at(r_, reg::llm);
        case GteMatrix::color:
            return matrix_at(r_, reg::lcm);
        default:
            return stray_matrix();
        }
    }

    /// Documented quirk: there is no fourth matrix, and choosing it picks up these values.
    [[nodiscard]] Rows stray_matrix() const {
        const std::int32_t red = unpack_color(r_[reg::rgbc]).r << 4;
        const Rows rt = matrix_at(r_, reg::rt);
        const std::int32_t rt13 = rt[0][2];
        const std::int32_t rt22 = rt[1][1];
        return {{{-red, red, signed_at(r_, reg::ir0)}, {rt13, rt13, rt13}, {rt22, rt22, rt22}}};
    }

    HWY_INLINE Steps::Projection project(int index) {
        const Steps::Projection projection = steps_.project(v(index));
        push(r_, reg::sxy0, reg::sxy2, pack_halves(projection.x, projection.y));
        push(r_, reg::sz0, reg::sz3, static_cast<std::uint32_t>(projection.depth));
        return projection;
    }

    HWY_INLINE void store(const Steps::Result& result) {
        put_triple(r_, reg::mac1, result.mac);
        put_triple(r_, reg::ir1, result.ir);
    }

    HWY_INLINE void store_color(const Steps::Result& result) {
        store(result);
        const Vector color = steps_.to_color(result);
        const auto channel = [&color](std::size_t index) { return static_cast<std::uint8_t>(color[index]); };
        push(r_, reg::rgb0, reg::rgb2, pack_color({channel(0), channel(1), channel(2)}, r_[reg::rgbc]));
    }

    HWY_INLINE void store_mac0(SingleLane sum) {
        steps_.check_mac0(shifted_sum(sum));
        put(r_, reg::mac0, sum);
    }

    HWY_INLINE void store_otz(SingleLane sum) {
        store_mac0(sum);
        put(r_, reg::otz, steps_.saturate_depth(shifted_sum(sum)));
    }

    Registers& r_;
    Command command_;
    Steps steps_{r_, command_.mode()};
};

/// Each command is one flat function, so that its values and flags stay in the processor's registers.
template <void (Execution::*Body)()>
HWY_FLATTEN void run(Registers& registers, Command command) {
    Execution execution(registers, command);
    (execution.*Body)();
    registers[reg::flag] = execution.flags();
}

constexpr auto commands = [] {
    std::array<void (*)(Registers&, Command), 64> table{};
    table.fill(run<&Execution::undefined>);
    const auto entry = [&table](Opcode opcode) -> auto& {
        return table.at(static_cast<std::size_t>(opcode));
    };
    entry(Opcode::rtps) = run<&Execution::rtp<1>>;
    entry(Opcode::rtpt) = run<&Execution::rtp<3>>;
    entry(Opcode::nclip) = run<&Execution::nclip>;
    entry(Opcode::avsz3) = run<&Execution::avsz3>;
    entry(Opcode::avsz4) = run<&Execution::avsz4>;
    entry(Opcode::ncs) = run<&Execution::nc<1>>;
    entry(Opcode::nct) = run<&Execution::nc<3>>;
    entry(Opcode::nccs) = run<&Execution::ncc<1>>;
    entry(Opcode::ncct) = run<&Execution::ncc<3>>;
    entry(Opcode::ncds) = run<&Execution::ncd<1>>;
    entry(Opcode::ncdt) = run<&Execution::ncd<3>>;
    entry(Opcode::cc) = run<&Execution::cc>;
    entry(Opcode::cdp) = run<&Execution::cdp>;
    entry(Opcode::dcpl) = run<&Execution::dcpl>;
    entry(Opcode::dpcs) = run<&Execution::dpcs>;
    entry(Opcode::dpct) = run<&Execution::dpct>;
    entry(Opcode::intpl) = run<&Execution::intpl>;
    entry(Opcode::gpf) = run<&Execution::gpf>;
    entry(Opcode::gpl) = run<&Execution::gpl>;
    entry(Opcode::sqr) = run<&Execution::sqr>;
    entry(Opcode::op) = run<&Execution::op>;
    entry(Opcode::mvmva) = run<&Execution::mvmva>;
    return table;
}();

}  // namespace
}  // namespace rr::psx::gte

namespace rr::psx {

void Gte::execute(std::uint32_t word) {
    const gte::Command command{word};
    gte::commands[static_cast<std::size_t>(command.opcode())](registers_, command);
}

}  // namespace rr::psx
