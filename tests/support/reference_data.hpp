#pragma once

// The tables and hashes in which the outside data states its expected results.

#include <array>
#include <cstddef>
#include <fstream>
#include <map>
#include <span>
#include <sstream>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/sha.h>

#include <retroraster/core/error.hpp>
#include <retroraster/core/file.hpp>

namespace rr::test {

/// A line of a table: its cells by the names of their columns.
using TableRow = std::map<std::string, std::string>;

/// The rows of a file of tab-separated values whose first line names the columns.
inline std::vector<TableRow> read_table(const std::filesystem::path& path) {
    std::ifstream file(path);
    std::string header;
    if (!std::getline(file, header)) {
        throw Error(path_text(path) +
                    ": cannot read it; set RETRORASTER_SHARED to the folder of outside data");
    }
    std::vector<TableRow> rows;
    for (std::string line; std::getline(file, line);) {
        std::istringstream names(header);
        std::istringstream cells(line);
        TableRow& row = rows.emplace_back();
        for (std::string name; std::getline(names, name, '\t');) {
            std::getline(cells, row[name], '\t');
        }
    }
    return rows;
}

/// In lower-case hexadecimal.
inline std::string sha256(std::span<const std::byte> bytes) {
    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
    return fmt::format("{:02x}", fmt::join(digest, ""));
}

}  // namespace rr::test
