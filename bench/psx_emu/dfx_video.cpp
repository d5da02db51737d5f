#include "psx_emu/dfx_video.hpp"

#include <algorithm>

#include <dlfcn.h>
#include <fmt/format.h>

namespace rr::bench {
namespace {

constexpr std::uint32_t gp1_reset = 0;

}  // namespace

template <typename T>
T* DfxVideo::symbol(const char* symbol_name) const {
    void* address = dlsym(library_.get(), symbol_name);
    if (address == nullptr) {
        throw Error(fmt::format("{}: it has no {}; reinstall pcsxr", RETRORASTER_DFX_VIDEO, symbol_name));
    }
    return reinterpret_cast<T*>(address);
}

std::shared_ptr<DfxVideo> DfxVideo::open(Bench& bench) {
    void* library = dlopen(RETRORASTER_DFX_VIDEO, RTLD_NOW);
    if (library == nullptr) {
        bench.note(fmt::format("left out {}, which Debian's package pcsxr has: {}", name, dlerror()));
        return nullptr;
    }
    return std::make_shared<DfxVideo>(library);
}

DfxVideo::DfxVideo(void* library)
    : library_(library, dlclose),
      shut_down_(symbol<long()>("GPUshutdown")),
      write_gp0_(symbol<void(const std::uint32_t*, int)>("GPUwriteDataMem")),
      write_gp1_(symbol<void(std::uint32_t)>("GPUwriteStatus")),
      vram_(symbol<psx::Pixel*>("psxVuw")) {
    // GPUopen would make a window, and drawing needs none.
    if (symbol<long()>("GPUinit")() != 0) {
        throw Error(fmt::format("{}: it failed to start", RETRORASTER_DFX_VIDEO));
    }
    *symbol<int>("iUseDither") = 1;  // Dither when the commands ask for it, as a console does.
}

DfxVideo::~DfxVideo() {
    shut_down_();
}

void DfxVideo::reset(const Image<psx::Pixel>& vram) {
    write_gp1_(gp1_reset);
    std::ranges::copy(vram.pixels(), *vram_);
}

void DfxVideo::play(std::span<const Burst> bursts) {
    for (const Burst& burst : bursts) {
        if (burst.after_reset) {
            write_gp1_(gp1_reset);
        }
        write_gp0_(burst.words.data(), static_cast<int>(burst.words.size()));
    }
}

}  // namespace rr::bench
