#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <retroraster/gx/memory_sizes.hpp>
#include <retroraster/unset_array.hpp>

namespace rr::gx {

enum class Author : std::uint8_t { nobody, host, efb_copy };

/// One memory of the console. It knows when each page last changed, and pages cost nothing until first used.
/// A range that passes the end is cut short. Spans stay valid for as long as the bank.
class Bank {
public:
    /// Counts the changes to a bank.
    using Time = std::uint64_t;

    explicit Bank(std::size_t size) : size_(size) {}

    [[nodiscard]] std::size_t size() const { return size_; }

    [[nodiscard]] std::span<const std::byte> read(std::size_t offset, std::size_t size) {
        return prepare(offset, size);
    }
    /// Fills `bytes`, with zeros for what is past the end.
    void read(std::size_t offset, std::span<std::byte> bytes);

    /// The bytes, for the caller to change now.
    [[nodiscard]] std::span<std::byte> change(std::size_t offset, std::size_t size, Author author);
    void write(std::size_t offset, std::span<const std::byte> bytes);
    /// Back to zeros that nobody wrote.
    void erase();

    [[nodiscard]] Time now() const { return now_; }
    /// May also say yes for a change close by.
    [[nodiscard]] bool changed_since(Time time, std::size_t offset, std::size_t size) const;
    /// Who last wrote to the line of 32 bytes that holds this one.
    [[nodiscard]] Author author(std::size_t offset);

private:
    static constexpr std::size_t page_bytes = 4096;
    static constexpr std::size_t line_bytes = 32;
    static constexpr Time unused = 0;

    std::span<std::byte> prepare(std::size_t offset, std::size_t size);

    std::size_t size_;
    Time now_ = unused + 1;
    std::vector<Time> changed_at_;  ///< By page. The two arrays are left unset for pages that are `unused`.
    UnsetArray<std::byte> bytes_;
    UnsetArray<Author> authors_;  ///< By line.
};

/// A place in a bank.
struct Location {
    Bank& bank;
    std::size_t offset;
};

/// All that the GPU can address.
class Memory {
public:
    /// Throws Error if a size is out of range.
    explicit Memory(const MemorySizes& sizes);

    /// The hardware ignores the bits above those that its RAM needs, and games rely on that.
    [[nodiscard]] Location ram(std::uint32_t address);
    [[nodiscard]] Bank& tmem() { return tmem_; }

    /// Grows with every change to any bank.
    [[nodiscard]] Bank::Time now() const { return mem1_.now() + mem2_.now() + tmem_.now(); }
    void erase();

private:
    MemorySizes sizes_;
    Bank mem1_;
    Bank mem2_;
    Bank tmem_{tmem_size};
};

/// The number that starts at `bytes`.
template <std::unsigned_integral T>
T read_big_endian(const std::byte* bytes) {
    const auto byte = [bytes](int index) { return std::to_integer<std::uint32_t>(bytes[index]); };
    if constexpr (sizeof(T) == 1) {
        return static_cast<T>(byte(0));
    } else if constexpr (sizeof(T) == 2) {
        return static_cast<T>(byte(0) << 8 | byte(1));
    } else {
        return byte(0) << 24 | byte(1) << 16 | byte(2) << 8 | byte(3);
    }
}

}  // namespace rr::gx
