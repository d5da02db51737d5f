#include "command/held_interrupt.hpp"

#include <atomic>

#include <retroraster/core/error.hpp>

namespace rr::cli {
namespace {

std::atomic<int> waiting_signal = 0;

void note_signal(int signal) {
    waiting_signal = signal;
    std::signal(signal, SIG_DFL);
}

}  // namespace

HeldInterrupt::HeldInterrupt() {
    for (Held& held : held_) {
        held.former_handler = std::signal(held.signal, note_signal);
        if (held.former_handler == SIG_IGN) {
            std::signal(held.signal, SIG_IGN);
        }
    }
}

HeldInterrupt::~HeldInterrupt() {
    for (const Held& held : held_) {
        std::signal(held.signal, held.former_handler);
    }
    if (const int signal = waiting_signal.exchange(0); signal != 0) {
        std::raise(signal);
    }
}

void HeldInterrupt::check() {
    if (waiting_signal != 0) {
        throw Error("interrupted");
    }
}

}  // namespace rr::cli
