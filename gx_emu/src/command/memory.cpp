#include "command/memory.hpp"

#include <algorithm>
#include <bit>

#include <retroraster/fail.hpp>

namespace rr::gx {

std::span<std::byte> Bank::prepare(std::size_t offset, std::size_t size) {
    if (offset >= size_ || size == 0) {
        return {};
    }
    if (!bytes_) {
        const std::size_t pages = (size_ + page_bytes - 1) / page_bytes;
        changed_at_.resize(pages, unused);
        authors_ = make_unset_array<Author>(pages * page_bytes / line_bytes);
        bytes_ = make_unset_array<std::byte>(pages * page_bytes);
    }
    size = std::min(size, size_ - offset);
    for (std::size_t page = offset / page_bytes; page * page_bytes < offset + size; ++page) {
        if (changed_at_[page] == unused) {
            changed_at_[page] = now_;
            std::fill_n(&bytes_[page * page_bytes], page_bytes, std::byte{});
            std::fill_n(&authors_[page * page_bytes / line_bytes], page_bytes / line_bytes, Author::nobody);
        }
    }
    return {&bytes_[offset], size};
}

void Bank::read(std::size_t offset, std::span<std::byte> bytes) {
    const auto rest = std::ranges::copy(read(offset, bytes.size()), bytes.begin()).out;
    std::fill(rest, bytes.end(), std::byte{});
}

std::span<std::byte> Bank::change(std::size_t offset, std::size_t size, Author author) {
    const std::span<std::byte> bytes = prepare(offset, size);
    if (!bytes.empty()) {
        const std::size_t last = offset + bytes.size() - 1;
        std::fill(&changed_at_[offset / page_bytes], &changed_at_[last / page_bytes] + 1, ++now_);
        std::fill(&authors_[offset / line_bytes], &authors_[last / line_bytes] + 1, author);
    }
    return bytes;
}

void Bank::write(std::size_t offset, std::span<const std::byte> bytes) {
    const std::span<std::byte> target = change(offset, bytes.size(), Author::host);
    std::ranges::copy(bytes.first(target.size()), target.begin());
}

void Bank::erase() {
    std::ranges::fill(changed_at_, unused);
    ++now_;
}

bool Bank::changed_since(Time time, std::size_t offset, std::size_t size) const {
    if (time == now_) {
        return false;
    }
    const std::size_t end = std::min((offset + size + page_bytes - 1) / page_bytes, changed_at_.size());
    for (std::size_t page = offset / page_bytes; page < end; ++page) {
        if (changed_at_[page] > time || changed_at_[page] == unused) {
            return true;
        }
    }
    return false;
}

Author Bank::author(std::size_t offset) {
    return prepare(offset, 1).empty() ? Author::nobody : authors_[offset / line_bytes];
}

Memory::Memory(const MemorySizes& sizes) : sizes_(sizes), mem1_(sizes.mem1), mem2_(sizes.mem2) {
    if (sizes.mem1 == 0 || std::max(sizes.mem1, sizes.mem2) > MemorySizes::max_size) {
        fail("mem1 is {} bytes and mem2 {}; give mem1 some, and neither more than {} MiB", sizes.mem1,
             sizes.mem2, MemorySizes::max_size >> 20);
    }
}

Location Memory::ram(std::uint32_t address) {
    if (sizes_.mem2 != 0 && (address & MemorySizes::mem2_address) != 0) {
        return {mem2_, address & (std::bit_ceil(sizes_.mem2) - 1)};
    }
    return {mem1_, address & (std::bit_ceil(sizes_.mem1) - 1)};
}

void Memory::erase() {
    mem1_.erase();
    mem2_.erase();
    tmem_.erase();
}

}  // namespace rr::gx
