#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include <retroraster/core/image.hpp>
#include <retroraster/psx/vram.hpp>

#include "harness/bench.hpp"
#include "psx_emu/traffic.hpp"

namespace rr::bench {

/// The software GPU of PCSX-Reloaded, which Debian's package pcsxr holds as a plug-in. It draws on one
/// thread, and not exactly. Its state is global, so have one at a time.
class DfxVideo {
public:
    static constexpr const char* name = "DFXVideo";

    /// Null, with a note for the user, if it is not installed.
    static std::shared_ptr<DfxVideo> open(Bench& bench);

    /// Takes over a handle from dlopen(). Throws Error if it is not this plug-in's.
    explicit DfxVideo(void* library);
    DfxVideo(const DfxVideo&) = delete;
    DfxVideo& operator=(const DfxVideo&) = delete;
    ~DfxVideo();

    /// Resets it and replaces all of VRAM.
    void reset(const Image<psx::Pixel>& vram);
    void play(std::span<const Burst> bursts);

private:
    template <typename T>
    T* symbol(const char* symbol_name) const;

    std::unique_ptr<void, int (*)(void*)> library_;
    long (*shut_down_)();
    void (*write_gp0_)(const std::uint32_t* words, int count);
    void (*write_gp1_)(std::uint32_t word);
    psx::Pixel** vram_;
};

}  // namespace rr::bench
