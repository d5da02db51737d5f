#include <retroraster/core/file.hpp>

#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

#ifdef __linux__
#include <fcntl.h>
#include <unistd.h>
#endif

#include <retroraster/fail.hpp>

namespace rr {
namespace {

namespace fs = std::filesystem;

/// Why the last stream operation failed. Streams report that only through errno.
std::error_code stream_error() {
    return {errno != 0 ? errno : EIO, std::generic_category()};
}

std::error_code write_directly(const fs::path& path, std::span<const std::byte> bytes) {
    errno = 0;
    std::ofstream stream(path, std::ios::binary);
    stream.write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
    stream.close();
    return stream ? std::error_code{} : stream_error();
}

/// Names a new file only once it is whole, so that a program that is killed meanwhile leaves nothing. Linux
/// can do that on most file systems. Returns whether it worked.
bool write_before_naming([[maybe_unused]] const fs::path& path,
                         [[maybe_unused]] std::span<const std::byte> bytes) {
#ifdef __linux__
    if (const int file = open((path.parent_path() / ".").c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
        file >= 0) {
        const std::string handle = fmt::format("/proc/self/fd/{}", file);
        const bool named = !write_directly(handle, bytes) &&
                           linkat(AT_FDCWD, handle.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
        close(file);
        return named;
    }
#endif
    return false;
}

std::error_code write_and_rename(const fs::path& path, std::span<const std::byte> bytes) {
    const fs::path temporary =
        path.parent_path() / fmt::format(".retroraster-{:08x}", std::random_device{}());
    std::error_code error =
        write_before_naming(temporary, bytes) ? std::error_code{} : write_directly(temporary, bytes);
    std::error_code ignored;
    if (!error) {
        // Some file systems have no permissions to keep, which is no reason to fail.
        if (const fs::file_status replaced = fs::status(path, ignored); fs::is_regular_file(replaced)) {
            fs::permissions(temporary, replaced.permissions() & fs::perms::all, ignored);
        }
        fs::rename(temporary, path, error);
    }
    if (error) {
        fs::remove(temporary, ignored);
    }
    return error;
}

}  // namespace

std::vector<std::byte> read_file(const fs::path& path, std::size_t most_bytes) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) {
        fail("{}: cannot read it: {}", path_text(path), error.message());
    }
    if (size > most_bytes) {
        fail("{}: it has {} bytes, and the limit is {}", path_text(path), size, most_bytes);
    }
    std::vector<std::byte> bytes(size);
    errno = 0;
    std::ifstream stream(path, std::ios::binary);
    if (!stream.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size))) {
        fail("{}: cannot read it: {}", path_text(path), stream_error().message());
    }
    return bytes;
}

void write_file(const fs::path& path, std::span<const std::byte> bytes) {
    // Renaming over a link, a pipe or a device would replace it instead of writing to it.
    std::error_code unresolved;
    const fs::path existing = fs::canonical(path, unresolved);
    const fs::path& target = unresolved ? path : existing;
    const bool is_device = fs::is_other(target, unresolved);
    if (const auto error = is_device ? write_directly(target, bytes) : write_and_rename(target, bytes)) {
        fail("{}: cannot write it: {}", path_text(path), error.message());
    }
}

std::string path_text(const fs::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

}  // namespace rr
