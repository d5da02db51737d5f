#include <retroraster/core/file.hpp>

#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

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

std::error_code write_and_rename(const fs::path& path, std::span<const std::byte> bytes) {
    const fs::path temporary =
        path.parent_path() / fmt::format(".retroraster-{:08x}", std::random_device{}());
    std::error_code error = write_directly(temporary, bytes);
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
