#include <retroraster/gx/fifo_log.hpp>

#include <algorithm>
#include <concepts>
#include <string_view>

#include <retroraster/core/file.hpp>
#include <retroraster/fail.hpp>

namespace rr::gx {
namespace {

constexpr std::uint32_t magic = 0x0D01F1F0;
constexpr std::uint32_t wii_flag = 1;
constexpr int first_version_with_tmem = 4;
constexpr int first_version_with_memory_sizes = 5;

/// Where something is in the file, and how many elements it has.
struct FileSection {
    std::uint64_t offset = 0;
    std::uint32_t count = 0;
};

// The file's records. Each lists its fields for both reading and writing; zeros fill the rest of its size.

struct Header {
    static constexpr std::size_t size = 128;

    std::uint32_t id = magic;
    std::uint32_t version = 0;
    std::uint32_t oldest_loader = 1;
    FileSection bp, cp, xf_memory, xf, frames;
    std::uint32_t flags = 0;
    FileSection tmem;
    MemorySizes memory{0, 0};

    void fields(auto&& visit) {
        visit(id, version, oldest_loader, bp, cp, xf_memory, xf, frames, flags, tmem, memory.mem1,
              memory.mem2);
    }
};

struct FrameRecord {
    static constexpr std::size_t size = 64;

    FileSection commands;
    std::uint32_t fifo_start = 0;
    std::uint32_t fifo_end = 0;
    FileSection updates;

    void fields(auto&& visit) { visit(commands, fifo_start, fifo_end, updates); }
};

struct UpdateRecord {
    static constexpr std::size_t size = 24;

    std::uint32_t position = 0;
    std::uint32_t address = 0;
    FileSection bytes;
    std::uint8_t kind = 0;

    void fields(auto&& visit) { visit(position, address, bytes, kind); }
};

/// Numbers are little-endian. Each of these moves `at` past what it read or wrote.
template <std::unsigned_integral T>
void get(const std::byte*& at, T& number) {
    number = 0;
    for (std::size_t byte = 0; byte < sizeof(T); ++byte) {
        number |= static_cast<T>(std::to_integer<T>(*at++) << (8 * byte));
    }
}

void get(const std::byte*& at, FileSection& section) {
    get(at, section.offset);
    get(at, section.count);
}

template <std::unsigned_integral T>
void put(std::byte*& at, T number) {
    for (std::size_t byte = 0; byte < sizeof(T); ++byte) {
        *at++ = static_cast<std::byte>(number >> (8 * byte));
    }
}

void put(std::byte*& at, FileSection section) {
    put(at, section.offset);
    put(at, section.count);
}

template <typename Record>
Record record_at(std::span<const std::byte> table, std::size_t index) {
    Record record;
    const std::byte* at = &table[index * Record::size];
    record.fields([&](auto&... fields) { (get(at, fields), ...); });
    return record;
}

class Reader {
public:
    explicit Reader(std::span<const std::byte> file) : file_(file), unclaimed_(file.size()) {}

    /// No byte has two uses, so the parts cannot add up to more than the file.
    std::span<const std::byte> claim(FileSection section, std::size_t element_size, std::string_view what) {
        const std::uint64_t size = std::uint64_t{section.count} * element_size;
        if (size == 0) {
            return {};
        }
        if (section.offset > file_.size() || size > file_.size() - section.offset) {
            fail("the FIFO log is truncated: it has {} bytes, but {} should fill {} from byte {}",
                 file_.size(), what, size, section.offset);
        }
        if (size > unclaimed_) {
            fail("the FIFO log is damaged: its parts add up to more than its {} bytes", file_.size());
        }
        unclaimed_ -= size;
        return file_.subspan(section.offset, size);
    }

    std::vector<std::byte> copy(FileSection section, std::string_view what) {
        const auto bytes = claim(section, 1, what);
        return {bytes.begin(), bytes.end()};
    }

    /// Missing words stay zero, and spare ones are dropped.
    void words(FileSection section, std::span<std::uint32_t> target) {
        const std::byte* at = claim(section, sizeof(std::uint32_t), "the starting registers").data();
        for (std::uint32_t& word : target.first(std::min<std::size_t>(target.size(), section.count))) {
            get(at, word);
        }
    }

    FifoFrame frame(const FrameRecord& record) {
        FifoFrame frame{.commands = copy(record.commands, "a frame's commands"),
                        .fifo_start = record.fifo_start,
                        .fifo_end = record.fifo_end};
        const auto table = claim(record.updates, UpdateRecord::size, "a frame's list of memory updates");
        for (std::size_t index = 0; index < record.updates.count; ++index) {
            const auto update = record_at<UpdateRecord>(table, index);
            frame.updates.push_back({update.position, update.address, MemoryUpdate::Kind{update.kind},
                                     copy(update.bytes, "a memory update")});
        }
        return frame;
    }

private:
    std::span<const std::byte> file_;
    std::size_t unclaimed_;
};

class Writer {
public:
    /// Adds zeros, to be filled in.
    FileSection reserve(std::size_t count, std::size_t element_size) {
        const std::size_t offset = file_.size();
        if (count > (max_file_size - offset) / element_size) {
            fail("the FIFO log would be larger than {} GiB; split it into several", max_file_size >> 30);
        }
        file_.resize(offset + count * element_size);
        return {offset, static_cast<std::uint32_t>(count)};
    }

    /// Zeros follow, up to `count` bytes in all.
    FileSection bytes(std::span<const std::byte> source, std::size_t count = 0) {
        const FileSection section = reserve(std::max(count, source.size()), 1);
        std::ranges::copy(source, file_.data() + section.offset);
        return section;
    }

    FileSection words(std::span<const std::uint32_t> source) {
        const FileSection section = reserve(source.size(), sizeof(std::uint32_t));
        std::byte* at = &file_[section.offset];
        for (const std::uint32_t word : source) {
            put(at, word);
        }
        return section;
    }

    template <typename Record>
    void fill(FileSection table, std::size_t index, Record record) {
        std::byte* at = &file_[table.offset + index * Record::size];
        record.fields([&](auto&... fields) { (put(at, fields), ...); });
    }

    FrameRecord frame(const FifoFrame& frame) {
        const FrameRecord record{bytes(frame.commands), frame.fifo_start, frame.fifo_end,
                                 reserve(frame.updates.size(), UpdateRecord::size)};
        for (std::size_t index = 0; index < frame.updates.size(); ++index) {
            const MemoryUpdate& update = frame.updates[index];
            fill(record.updates, index,
                 UpdateRecord{update.position, update.address, bytes(update.bytes),
                              static_cast<std::uint8_t>(update.kind)});
        }
        return record;
    }

    std::vector<std::byte> finish() { return std::move(file_); }

private:
    std::vector<std::byte> file_;
};

bool is_retail(const MemorySizes& memory) {
    return memory == MemorySizes{} || memory == MemorySizes::wii();
}

void check_memory(const MemorySizes& memory) {
    if (memory.mem1 == 0 || std::max(memory.mem1, memory.mem2) > MemorySizes::max_size) {
        fail("the FIFO log's RAM has {} and {} bytes, but the first needs some and neither can pass {} MiB",
             memory.mem1, memory.mem2, MemorySizes::max_size >> 20);
    }
}

/// Before version 5, Dolphin left the sizes' bytes unset.
MemorySizes memory_of(const Header& header) {
    MemorySizes memory =
        header.version >= first_version_with_memory_sizes ? header.memory : MemorySizes::wii();
    if ((header.flags & wii_flag) == 0) {
        memory.mem2 = 0;
    }
    check_memory(memory);
    return memory;
}

void check_version_holds(const FifoLog& log) {
    if (log.version < 1 || log.version > FifoLog::newest_version) {
        fail("the FIFO log's version is {}; set it from 1 to {}", log.version, FifoLog::newest_version);
    }
    if (log.tmem.size() > tmem_size) {
        fail("the FIFO log's tmem has {} bytes, but TMEM holds {}", log.tmem.size(), tmem_size);
    }
    if (!log.tmem.empty() && log.version < first_version_with_tmem) {
        fail("a FIFO log of version {} cannot hold tmem; set version to {}", log.version,
             first_version_with_tmem);
    }
    check_memory(log.memory);
    if (!is_retail(log.memory) && log.version < first_version_with_memory_sizes) {
        fail("a FIFO log of version {} cannot hold these memory sizes; set version to {}", log.version,
             first_version_with_memory_sizes);
    }
}

}  // namespace

bool FifoLog::recognizes(std::span<const std::byte> bytes) {
    std::uint32_t id = 0;
    if (const std::byte* at = bytes.data(); bytes.size() >= sizeof(id)) {
        get(at, id);
    }
    return id == magic;
}

FifoLog FifoLog::parse(std::span<const std::byte> bytes) {
    if (!recognizes(bytes)) {
        fail("not a FIFO log: it does not begin as Dolphin's .dff files do");
    }
    Reader reader(bytes);
    const auto header = record_at<Header>(reader.claim({0, 1}, Header::size, "the header"), 0);
    if (header.version == 0 || header.oldest_loader > newest_version) {
        fail("the FIFO log is of version {}, and needs a reader of version {}; versions 1 to {} can be read",
             header.version, header.oldest_loader, newest_version);
    }

    FifoLog log;
    log.version = static_cast<int>(std::min<std::uint32_t>(header.version, newest_version));
    log.memory = memory_of(header);
    reader.words(header.bp, log.registers.bp);
    reader.words(header.cp, log.registers.cp);
    reader.words(header.xf_memory, log.registers.xf_memory);
    reader.words(header.xf, log.registers.xf);
    if (log.version >= first_version_with_tmem) {
        log.tmem = reader.copy(header.tmem, "the image of TMEM");
        log.tmem.resize(tmem_size);
    }
    const auto table = reader.claim(header.frames, FrameRecord::size, "the list of frames");
    for (std::size_t index = 0; index < header.frames.count; ++index) {
        log.frames.push_back(reader.frame(record_at<FrameRecord>(table, index)));
    }
    return log;
}

FifoLog FifoLog::load(const std::filesystem::path& path) {
    const std::vector<std::byte> bytes = read_file(path);
    try {
        return parse(bytes);
    } catch (const Error& error) {
        fail("{}: {}", path_text(path), error.what());
    }
}

std::vector<std::byte> FifoLog::serialize() const {
    check_version_holds(*this);
    Writer writer;
    const FileSection start = writer.reserve(1, Header::size);
    Header header;
    header.version = static_cast<std::uint32_t>(version);
    header.oldest_loader = is_retail(memory) ? 1 : first_version_with_memory_sizes;
    header.flags = memory.mem2 != 0 ? wii_flag : 0;
    header.frames = writer.reserve(frames.size(), FrameRecord::size);
    header.bp = writer.words(registers.bp);
    header.cp = writer.words(registers.cp);
    header.xf_memory = writer.words(registers.xf_memory);
    header.xf = writer.words(registers.xf);
    if (version >= first_version_with_tmem) {
        header.tmem = writer.bytes(tmem, tmem_size);
    }
    if (version >= first_version_with_memory_sizes) {
        // Dolphin wants a size for MEM2 even from a GameCube.
        header.memory = {memory.mem1, memory.mem2 != 0 ? memory.mem2 : MemorySizes::wii().mem2};
    }
    writer.fill(start, 0, header);
    for (std::size_t index = 0; index < frames.size(); ++index) {
        writer.fill(header.frames, index, writer.frame(frames[index]));
    }
    return writer.finish();
}

void FifoLog::save(const std::filesystem::path& path) const {
    write_file(path, serialize());
}

}  // namespace rr::gx
