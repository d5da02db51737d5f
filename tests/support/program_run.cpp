#include "support/program_run.hpp"

#include <algorithm>
#include <ostream>

#include <doctest/doctest.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <retroraster/core/file.hpp>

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
    REQUIRE_MESSAGE(error == 0, "cannot start ", path.string(), "; build it first");

    int status = 0;
    REQUIRE(waitpid(child, &status, 0) == child);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_text(out), read_text(err)};
}

void check_failure(const ProgramRun& run, int exit_code, const std::vector<std::string>& mentions) {
    CAPTURE(run.err);
    CHECK(run.exit_code == exit_code);
    CHECK(run.err.ends_with('\n'));
    CHECK(std::ranges::count(run.err, '\n') == 1);
    for (const std::string& mention : mentions) {
        CHECK_MESSAGE(run.err.find(mention) != std::string::npos, "it does not mention ", mention);
    }
}

}  // namespace rr::test
