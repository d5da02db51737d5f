#include <csignal>
#include <fstream>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <retroraster/core/file.hpp>

#include "support/bytes.hpp"
#include "support/errors.hpp"
#include "support/scratch_folder.hpp"

namespace rr {
namespace {

namespace fs = std::filesystem;
using test::file_bytes;
using test::ScratchFolder;

TEST_CASE("a file comes back as written, whatever its name") {
    const ScratchFolder folder;
    const test::Bytes bytes = file_bytes("\r\n\x1a", {0, 0xFFFFFFFF});
    for (const fs::path name : {u8"a b.PNG", u8"庭 двор.tim", u8"{0}%s"}) {
        write_file(folder / name, bytes);
        CHECK(read_file(folder / name) == bytes);
    }
    CHECK(folder.file_count() == 3);
    CHECK(path_text(u8"庭") == "\xE5\xBA\xAD");
}

TEST_CASE("an empty file is written and read") {
    const ScratchFolder folder;
    write_file(folder / "empty", {});
    CHECK(read_file(folder / "empty").empty());
}

TEST_CASE("a file is replaced in one step, so a reader of the old one sees all of it") {
    const ScratchFolder folder;
    write_file(folder / "file", file_bytes("before"));
    std::ifstream reader(folder / "file");
    write_file(folder / "file", file_bytes("new"));

    std::string seen;
    reader >> seen;
    CHECK(seen == "before");
    CHECK(read_file(folder / "file") == file_bytes("new"));
    CHECK(folder.file_count() == 1);
}

TEST_CASE("a replaced file keeps its permissions") {
    const ScratchFolder folder;
    constexpr fs::perms owner_only = fs::perms::owner_read | fs::perms::owner_write;
    write_file(folder / "file", {});
    fs::permissions(folder / "file", owner_only);
    write_file(folder / "file", file_bytes("new"));
    CHECK(fs::status(folder / "file").permissions() == owner_only);
}

TEST_CASE("writing through a link replaces the file and keeps the link") {
    const ScratchFolder folder;
    write_file(folder / "file", file_bytes("before"));
    fs::create_symlink("file", folder / "link");
    write_file(folder / "link", file_bytes("new"));
    CHECK(fs::is_symlink(folder / "link"));
    CHECK(read_file(folder / "file") == file_bytes("new"));
}

TEST_CASE("a failed write names the path and leaves nothing behind") {
    const ScratchFolder folder;
    fs::create_directory(folder / "taken");
    CHECK_REFUSED(write_file(folder / "taken", file_bytes("new")), "taken: cannot write it: Is a directory");
    CHECK_REFUSED(write_file(folder / "missing/file", {}), "missing/file: cannot write it: No such file");
    CHECK(folder.file_count() == 1);
}

TEST_CASE("a write that runs out of room, or is killed halfway, leaves the old file and nothing else") {
    const ScratchFolder folder;
    const fs::path file = folder / "golden.png";
    write_file(file, file_bytes("before"));
    const test::Bytes larger(1 << 16);
    constexpr int refused = 7;
    // Past the limit a process gets a signal that kills it. If it ignores that, its write fails.
    for (const bool killed : {false, true}) {
        const pid_t child = fork();
        if (child == 0) {
            const rlimit nothing{0, 0};
            const rlimit half{larger.size() / 2, larger.size() / 2};
            setrlimit(RLIMIT_CORE, &nothing);
            setrlimit(RLIMIT_FSIZE, &half);
            std::signal(SIGXFSZ, killed ? SIG_DFL : SIG_IGN);
            try {
                write_file(file, larger);
            } catch (const Error&) {
                _exit(refused);
            }
            _exit(0);
        }
        int status = 0;
        waitpid(child, &status, 0);
        CHECK((killed ? WTERMSIG(status) == SIGXFSZ : WEXITSTATUS(status) == refused));
        CHECK(read_file(file) == file_bytes("before"));
        CHECK(folder.file_count() == 1);
    }
}

TEST_CASE("a missing file, a folder and a file past the limit are not read") {
    const ScratchFolder folder;
    CHECK_REFUSED(read_file(folder / "{missing}"), "{missing}: cannot read it: No such file");
    CHECK_REFUSED(read_file(folder.path()), "Is a directory");
    write_file(folder / "huge", {});
    fs::resize_file(folder / "huge", max_file_size + 1);
    CHECK_REFUSED(read_file(folder / "huge"), "the limit is 2147483648");
}

}  // namespace
}  // namespace rr
