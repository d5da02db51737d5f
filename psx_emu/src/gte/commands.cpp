// The 22 commands: which registers feed each step of the pipeline, and where its results go.

#include <retroraster/psx/gte.hpp>

#include "gte/packing.hpp"
#include "gte/pipeline-inl.hpp"

namespace rr::psx::gte {
namespace {

using Steps = HWY_NAMESPACE::Pipeline<SingleLane>;
using Vector = Steps::Vector;

template <typename T>
Vector widen(const Triple<T>& value) {
    return {value[0], value[1], value[2]};
}

template <typename T>
Triple<T> narrow(const Vector& value) {
    return {static_cast<T>(value[0]), static_cast<T>(value[1]), static_cast<T>(value[2])};
}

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
        r_.mac0 = static_cast<std::int32_t>(last.scale * r_.dqa + r_.dqb);
        r_.ir0 = static_cast<std::int16_t>(steps_.depth_cue_factor(last.scale));
    }

    void nclip() {
        const Point origin = unpack_point(r_.sxy[0]);
        const Point a = unpack_point(r_.sxy[1]) - origin;
        const Point b = unpack_point(r_.sxy[2]) - origin;
        store_mac0(SingleLane{a.x} * b.y - SingleLane{a.y} * b.x);
    }

    void avsz3() { store_otz(SingleLane{r_.zsf3} * (r_.sz[1] + r_.sz[2] + r_.sz[3])); }
    void avsz4() { store_otz(SingleLane{r_.zsf4} * (r_.sz[0] + r_.sz[1] + r_.sz[2] + r_.sz[3])); }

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
            store_color(steps_.tint(steps_.light(v(i)).ir, rgbc(), r_.ir0));
        }
    }

    void cc() { store_color(steps_.tint(steps_.mix_lights(ir()).ir, rgbc())); }
    void cdp() { store_color(steps_.tint(steps_.mix_lights(ir()).ir, rgbc(), r_.ir0)); }
    void dcpl() { store_color(steps_.tint(ir(), rgbc(), r_.ir0)); }
    void dpcs() { store_color(steps_.depth_cue(rgbc(), r_.ir0)); }

    void dpct() {
        for (int i = 0; i < 3; ++i) {
            store_color(steps_.depth_cue(channels(r_.rgb[0]), r_.ir0));
        }
    }

    void intpl() { store_color(steps_.interpolate(Steps::times(ir(), Fixed12::scale), r_.ir0)); }
    void gpf() { store_color(steps_.add({}, Steps::times(ir(), r_.ir0))); }

    /// MAC goes back to where the shift will take it from.
    void gpl() {
        const Vector product = Steps::times(ir(), r_.ir0);
        store_color(command_.mode().shift ? steps_.add(r_.mac, product)
                                          : steps_.add({}, widen(r_.mac), product));
    }

    void sqr() { store(steps_.add({}, Steps::times(ir(), ir()))); }

    void op() {
        const Vector d{r_.rt.rows[0][0].raw(), r_.rt.rows[1][1].raw(), r_.rt.rows[2][2].raw()};
        const Vector b = ir();
        store(steps_.add({}, Vector{d[1] * b[2], d[2] * b[0], d[0] * b[1]},
                         Vector{-d[2] * b[1], -d[0] * b[2], -d[1] * b[0]}));
    }

    void mvmva() {
        const Matrix matrix = chosen_matrix();
        const Vector vector = command_.vector() == Command::ir_vector ? ir() : widen(r_.v[command_.vector()]);
        switch (command_.offset()) {
        case GteOffset::translation:
            store(steps_.multiply(matrix, vector, r_.tr));
            break;
        case GteOffset::background_color:
            store(steps_.multiply(matrix, vector, r_.bk));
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
    [[nodiscard]] Vector v(int index) const { return widen(r_.v[index]); }
    [[nodiscard]] Vector ir() const { return widen(r_.ir); }
    [[nodiscard]] Vector rgbc() const { return channels(r_.rgbc); }

    [[nodiscard]] Matrix chosen_matrix() const {
        switch (command_.matrix()) {
        case GteMatrix::rotation:
            return r_.rt;
        case GteMatrix::light:
            return r_.llm;
        case GteMatrix::color:
            return r_.lcm;
        default:
            return stray_matrix();
        }
    }

    /// Documented quirk: there is no fourth matrix, and choosing it picks up these values.
    [[nodiscard]] Matrix stray_matrix() const {
        const Fixed12 red = Fixed12::from_raw(rgbc()[0] << 4);
        const Fixed12 rt13 = r_.rt.rows[0][2];
        const Fixed12 rt22 = r_.rt.rows[1][1];
        return {{{{-red, red, Fixed12::from_raw(r_.ir0)}, {rt13, rt13, rt13}, {rt22, rt22, rt22}}}};
    }

    Steps::Projection project(int index) {
        const Steps::Projection projection = steps_.project(v(index));
        push(r_.sxy, pack_halves(projection.x, projection.y));
        push(r_.sz, static_cast<std::uint16_t>(projection.depth));
        return projection;
    }

    void store(const Steps::Result& result) {
        r_.mac = narrow<std::int32_t>(result.mac);
        r_.ir = narrow<std::int16_t>(result.ir);
    }

    void store_color(const Steps::Result& result) {
        store(result);
        const auto [red, green, blue] = narrow<std::uint8_t>(steps_.to_color(result));
        push(r_.rgb, pack_color({red, green, blue}, r_.rgbc));
    }

    void store_mac0(SingleLane sum) {
        steps_.check_mac0(shifted_sum(sum));
        r_.mac0 = static_cast<std::int32_t>(sum);
    }

    void store_otz(SingleLane sum) {
        store_mac0(sum);
        r_.otz = static_cast<std::uint16_t>(steps_.saturate_depth(shifted_sum(sum)));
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
    registers.flag = execution.flags();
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
