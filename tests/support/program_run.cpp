#include "support/program_run.hpp"

#include <algorithm>
#include <csignal>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <retroraster/core/file.hpp>
#include <retroraster/fail.hpp>

#include "support/scratch_folder.hpp"

namespace rr::test {
namespace {

std::string read_text(const std::filesystem::path& path) {
    const std::vector<std::byte> bytes = read_file(path);
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// This process's variables, with a video driver that does not exist.
std::vector<std::string> windowless_environment() {
    std::vector<std::string> variables{"SDL_VIDEODRIVER=none"};
    for (char** variable = environ; *variable != nullptr; ++variable) {
        if (!std::string_view(*variable).starts_with("SDL_VIDEODRIVER=")) {
            variables.emplace_back(*variable);
        }
    }
    return variables;
}

std::vector<char*> null_terminated(std::vector<std::string>& strings) {
    std::vector<char*> pointers(strings.size() + 1);
    std::ranges::transform(strings, pointers.begin(), [](std::string& text) { return text.data(); });
    return pointers;
}

}  // namespace

std::string ProgramRun::last_line() const {
    const std::string text = out.substr(0, out.find_last_not_of('\n') + 1);
    return text.substr(text.rfind('\n') + 1);
}

std::vector<std::string> command_for(std::string_view program, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(),
                     (std::filesystem::path(RETRORASTER_PROGRAM_FOLDER) / program).string());
    const bool built_here = std::filesystem::path(program).is_relative();
    if (built_here && !std::string_view(RETRORASTER_EMULATOR).empty()) {
        arguments.insert(arguments.begin(), RETRORASTER_EMULATOR);
    }
    return arguments;
}

ProgramRun run_program(std::string_view program, std::vector<std::string> arguments,
                       const std::function<bool()>& interrupt_when) {
    arguments = command_for(program, std::move(arguments));
    std::vector<std::string> environment = windowless_environment();

    const ScratchFolder captures;
    const std::filesystem::path out = captures / "out";
    const std::filesystem::path err = captures / "err";
    posix_spawn_file_actions_t redirections;
    posix_spawn_file_actions_init(&redirections);
    posix_spawn_file_actions_addopen(&redirections, 1, out.c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&redirections, 2, err.c_str(), O_WRONLY | O_CREAT, 0600);
    // A shell has its background jobs ignore Ctrl-C, and their children would too.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t interrupt;
    sigemptyset(&interrupt);
    sigaddset(&interrupt, SIGINT);
    posix_spawnattr_setsigdefault(&attributes, &interrupt);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
    pid_t child = 0;
    const int error = posix_spawnp(&child, arguments.front().c_str(), &redirections, &attributes,
                                   null_terminated(arguments).data(), null_terminated(environment).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&redirections);
    int status = 0;
    if (error != 0) {
        fail("cannot run {}; build it first", arguments.front());
    }
    bool watching = static_cast<bool>(interrupt_when);
    while (waitpid(child, &status, watching ? WNOHANG : 0) == 0) {
        if (interrupt_when()) {
            kill(child, SIGINT);
            watching = false;
        }
    }
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_text(out), read_text(err)};
}

}  // namespace rr::test
