#pragma once

#include <array>
#include <csignal>

namespace rr::cli {

/// While one exists, Ctrl-C and a request to terminate wait until it is destroyed, so that the program can
/// tidy up. A second Ctrl-C does not wait.
class HeldInterrupt {
public:
    HeldInterrupt();
    HeldInterrupt(const HeldInterrupt&) = delete;
    HeldInterrupt& operator=(const HeldInterrupt&) = delete;
    ~HeldInterrupt();

    /// Throws Error if a signal is waiting.
    static void check();

private:
    struct Held {
        int signal;
        void (*former_handler)(int) = nullptr;
    };

    std::array<Held, 2> held_{{{SIGINT}, {SIGTERM}}};
};

}  // namespace rr::cli
