#pragma once

#include <optional>
#include <utility>

#include <retroraster/fail.hpp>
#include <retroraster/psx/gpu.hpp>

#include "gpu/commands/gp0.hpp"
#include "gpu/display/display_registers.hpp"

namespace rr::psx {

/// The GPU as the bus sees it. Every word passes through here, and so can be recorded.
class Gpu::Chip {
public:
    explicit Chip(const Execution& execution) : isa_(resolve_isa(execution.isa)), gp0_(execution) {}

    void write_gp0(std::span<const std::uint32_t> words) {
        record(Recording::Type::gp0, words);
        gp0_.write(words);
    }
    /// A typed call's whole commands. A primitive for a separate target is left out of the recording, where
    /// it would land in VRAM.
    void write_packet(std::span<const std::uint32_t> words) {
        if (recording_ && !(queue().targets().separate() && !words.empty() && is_primitive(words[0]))) {
            record(Recording::Type::gp0, words);
        }
        gp0_.write(words);
    }
    void write_gp1(std::uint32_t word);
    std::uint32_t read();
    [[nodiscard]] std::uint32_t status() const;
    void vsync();

    /// Throws Error while a command written to GP0 is incomplete.
    void require_between_commands() const {
        if (!gp0_.between_commands()) {
            fail(
                "a command written to GP0 is incomplete; finish it, or drop it with GP1(01), before a typed "
                "call");
        }
    }

    void start_recording();
    std::optional<Recording> stop_recording() { return std::exchange(recording_, std::nullopt); }

    [[nodiscard]] Isa isa() const { return isa_; }
    [[nodiscard]] const Gp0& gp0() const { return gp0_; }
    [[nodiscard]] Gp0& gp0() { return gp0_; }
    [[nodiscard]] DrawQueue& queue() { return gp0_.queue(); }
    [[nodiscard]] Display display() const { return display_.display(); }

private:
    void record(Recording::Type type, std::span<const std::uint32_t> payload = {}) {
        if (recording_) {
            recording_->append(type, payload);
        }
    }
    void latch_register(std::uint32_t index);

    Isa isa_;
    Gp0 gp0_;
    DisplayRegisters display_;
    std::uint32_t latch_ = 0;  ///< What GPUREAD gives while no download is under way.
    std::optional<Recording> recording_;
};

}  // namespace rr::psx
