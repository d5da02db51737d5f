#pragma once

#include <memory>
#include <string>
#include <vector>

#include <sys/types.h>

#include "gx_emu/likeness.hpp"
#include "harness/bench.hpp"

namespace rr::bench {

/// Mesa's llvmpipe, drawing one scene in a process of its own.
class LlvmpipePeer {
public:
    static constexpr const char* name = "llvmpipe";

    /// Null, with a note that says why, if llvmpipe is not at hand.
    static std::shared_ptr<LlvmpipePeer> open(Bench& bench, std::string_view scene, Size size, int threads);

    LlvmpipePeer(std::vector<std::string> command, Size size);
    LlvmpipePeer(const LlvmpipePeer&) = delete;
    LlvmpipePeer& operator=(const LlvmpipePeer&) = delete;
    ~LlvmpipePeer();

    /// Starts them all, and only then waits. Asking costs some microseconds. Both throw Error if it has died.
    void draw(std::uint8_t frames) const;
    [[nodiscard]] PeerPictures pictures() const;

private:
    [[nodiscard]] bool receive(std::span<std::byte> bytes) const;
    void ask(std::uint8_t request, std::initializer_list<std::span<std::byte>> replies) const;

    Size size_;
    int socket_ = -1;
    std::optional<pid_t> process_;
};

}  // namespace rr::bench
