#include "gx_emu/llvmpipe_peer.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fmt/format.h>

#include "gx_emu/llvmpipe/protocol.hpp"

namespace rr::bench {

std::shared_ptr<LlvmpipePeer> LlvmpipePeer::open(Bench& bench, std::string_view scene, Size size,
                                                 int threads) {
    const auto leave_out = [&](std::string_view reason) {
        bench.note(fmt::format("left out llvmpipe: {}; `make bench` installs what it needs", reason));
        return nullptr;
    };
    if (std::string_view(RETRORASTER_LLVMPIPE_PEER).empty()) {
        return leave_out("EGL and OpenGL were not found when this was built");
    }
    auto peer = std::make_shared<LlvmpipePeer>(
        std::vector<std::string>{RETRORASTER_LLVMPIPE_PEER, std::string(scene), std::to_string(size.width),
                                 std::to_string(size.height), std::to_string(bench.seed()),
                                 std::to_string(threads)},
        size);
    RendererName greeting{};
    if (!peer->receive(std::as_writable_bytes(std::span(greeting)))) {
        return leave_out(RETRORASTER_LLVMPIPE_PEER " did not start");
    }
    const std::string_view renderer(greeting.data());
    if (!renderer.starts_with(name)) {
        return leave_out(fmt::format("EGL offers {}", renderer.empty() ? "no renderer" : renderer));
    }
    return peer;
}

LlvmpipePeer::LlvmpipePeer(std::vector<std::string> command, Size size) : size_(size) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) {
        throw Error("cannot make a socket for llvmpipe; raise the limit on open files");
    }
    const auto [ours, theirs] = ends;
    socket_ = ours;
    fcntl(ours, F_SETFD, FD_CLOEXEC);

    std::vector<char*> arguments(command.size() + 1);
    std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, theirs, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, theirs, STDOUT_FILENO);
    if (pid_t id = 0;
        posix_spawn(&id, arguments.front(), &actions, nullptr, arguments.data(), environ) == 0) {
        process_ = id;
    }
    posix_spawn_file_actions_destroy(&actions);
    close(theirs);
}

LlvmpipePeer::~LlvmpipePeer() {
    close(socket_);  // Which ends its input, and so ends it.
    if (process_) {
        waitpid(*process_, nullptr, 0);
    }
}

void LlvmpipePeer::draw(std::uint8_t frames) const {
    std::array<std::byte, sizeof(Request)> echo{};
    ask(frames, {std::span(echo)});
}

PeerPictures LlvmpipePeer::pictures() const {
    PeerPictures both{Image<Rgba8>(size_), Image<Rgba8>(size_)};
    ask(picture_request, {std::as_writable_bytes(both.at_centres.pixels()),
                          std::as_writable_bytes(both.at_coverage_points.pixels())});
    return both;
}

bool LlvmpipePeer::receive(std::span<std::byte> bytes) const {
    while (!bytes.empty()) {
        const ssize_t count = read(socket_, bytes.data(), bytes.size());
        if (count <= 0) {
            return false;
        }
        bytes = bytes.subspan(count);
    }
    return true;
}

void LlvmpipePeer::ask(Request request, std::initializer_list<std::span<std::byte>> replies) const {
    if (send(socket_, &request, sizeof request, MSG_NOSIGNAL) != sizeof request ||
        !std::ranges::all_of(replies, [this](std::span<std::byte> reply) { return receive(reply); })) {
        throw Error("llvmpipe's process ended while it was drawing");
    }
}

}  // namespace rr::bench
