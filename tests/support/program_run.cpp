#include "support/program_run.hpp"

#include <algorithm>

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

ProgramRun run_program(std::string_view program, std::vector<std::string> arguments) {
    const std::filesystem::path path = std::filesystem::path(RETRORASTER_PROGRAM_FOLDER) / program;
    arguments.insert(arguments.begin(), path.string());
    std::vector<std::string> environment = windowless_environment();

    const ScratchFolder captures;
    const std::filesystem::path out = captures / "out";
    const std::filesystem::path err = captures / "err";
    posix_spawn_file_actions_t redirections;
    posix_spawn_file_actions_init(&redirections);
    posix_spawn_file_actions_addopen(&redirections, 1, out.c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&redirections, 2, err.c_str(), O_WRONLY | O_CREAT, 0600);
    pid_t child = 0;
    const int error = posix_spawn(&child, path.c_str(), &redirections, nullptr,
                                  null_terminated(arguments).data(), null_terminated(environment).data());
    posix_spawn_file_actions_destroy(&redirections);
    int status = 0;
    if (error != 0 || waitpid(child, &status, 0) != child) {
        fail("cannot run {}; build it first", path_text(path));
    }
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_text(out), read_text(err)};
}

}  // namespace rr::test
