#include "assets/obj/mtl_library.hpp"

#include <algorithm>
#include <array>
#include <sstream>

#include "assets/obj/statements.hpp"

namespace rr::assets {
namespace {

enum class Takes : std::uint8_t { number, color, map };

struct MtlKeyword {
    std::string_view spelling;
    Takes takes;
};

constexpr auto mtl_keywords = std::to_array<MtlKeyword>({
    {"Kd", Takes::color},
    {"Ke", Takes::color},
    {"d", Takes::number},
    {"Tr", Takes::number},
    {"Pm", Takes::number},
    {"Pr", Takes::number},
    {"map_Kd", Takes::map},
    {"map_Ke", Takes::map},
    {"map_d", Takes::map},
    {"map_Bump", Takes::map},
    {"norm", Takes::map},
});

/// A map's options and file, with every number that is optional filled in: tinyobjloader would take the
/// file's name for a missing one.
std::string with_whole_options(std::string_view rest) {
    std::string whole;
    while (rest.starts_with('-')) {
        std::string_view after = rest;
        const std::string_view option = take_word(after);
        if (after.empty()) {
            break;
        }
        const bool is_vector = option == "-o" || option == "-s" || option == "-t";
        const int pair_or_one = option == "-mm" ? 2 : 1;
        whole.append(option).append(" ").append(take_word(after)).append(" ");
        for (int argument = 1; argument < (is_vector ? 3 : pair_or_one); ++argument) {
            const std::string_view usual = option == "-s" || option == "-mm" ? "1" : "0";
            std::string_view ahead = after;
            whole.append(is_number(take_word(ahead)) ? take_word(after) : usual).append(" ");
        }
        rest = after;
    }
    return whole.append(rest);
}

/// The statement as tinyobjloader reads it rightly; empty if it is of no use.
std::string tidy_mtl_statement(const Statement& statement) {
    const std::string keyword = lower_case(statement.keyword);
    if (keyword == "newmtl") {
        return fmt::format("newmtl {}\nKd 1 1 1\nPr 1", statement.rest);
    }
    for (const auto& [spelling, takes] : mtl_keywords) {
        if (lower_case(spelling) != keyword) {
            continue;
        }
        if (takes == Takes::map) {
            return fmt::format("{} {}", spelling, with_whole_options(statement.rest));
        }
        const std::string_view numbers = without_comment(statement.rest);
        const bool is_grey = count_numbers(statement, 1) == 1 && takes == Takes::color;
        return is_grey ? fmt::format("{0} {1} {1} {1}", spelling, numbers)
                       : fmt::format("{} {}", spelling, numbers);
    }
    return {};
}

/// One name that may hold spaces, or else several.
std::vector<std::filesystem::path> stated_libraries(const std::filesystem::path& folder,
                                                    std::string_view statement) {
    if (const auto whole = find_stated_file(folder, statement)) {
        return {*whole};
    }
    std::vector<std::filesystem::path> paths;
    for (std::string_view rest = without_comment(statement); !rest.empty();) {
        if (const auto path = find_stated_file(folder, take_word(rest))) {
            paths.push_back(*path);
        }
    }
    return paths;
}

}  // namespace

MtlLibrary::MtlLibrary(std::span<const std::string> statements, Loading& loading) {
    std::set<std::filesystem::path> seen;
    for (const std::string& statement : statements) {
        const std::vector<std::filesystem::path> paths = stated_libraries(loading.folder(), statement);
        if (paths.empty()) {
            complete_ = false;
            loading.warn(fmt::format("the MTL file {} {}", cited(without_comment(statement)), missing_file));
        }
        for (const std::filesystem::path& path : paths) {
            try {
                if (seen.insert(path).second) {
                    add_file(path, loading);
                }
            } catch (const Error& error) {
                complete_ = false;
                loading.warn(fmt::format("the MTL file {} is left out: {}", cited(path_text(path.filename())),
                                         error.what()));
            }
        }
    }
}

const MtlEntry* MtlLibrary::find(std::string_view name) const {
    for (const std::string_view spelling : {name, without_comment(name)}) {
        if (const auto found = entries_.find(spelling); found != entries_.end()) {
            return &found->second;
        }
    }
    return nullptr;
}

void MtlLibrary::add_file(const std::filesystem::path& path, Loading& loading) {
    const std::string_view text = checked_text(loading.read(path));
    std::stringstream tidy;
    for_each_statement(text, [&](const Statement& statement) {
        try {
            tidy << tidy_mtl_statement(statement) << '\n';
        } catch (const Error& error) {
            loading.warn(fmt::format("the MTL file {}, {}", cited(path_text(path.filename())), error.what()));
        }
        loading.reserve(lower_case(statement.keyword) == "newmtl" ? 4 : 0, sizeof(MtlEntry));
    });
    std::map<std::string, int> indices;
    std::vector<tinyobj::material_t> materials;
    tinyobj::LoadMtl(&indices, &materials, &tidy, nullptr, nullptr);

    const bool from_blender = text.substr(0, 100).find("# Blender") != std::string_view::npos;
    // Whole names first, so that "Material #2" never stands in for a "Material" that exists.
    for (const bool whole : {true, false}) {
        for (const tinyobj::material_t& material : materials) {
            entries_.try_emplace(std::string(whole ? material.name : without_comment(material.name)),
                                 MtlEntry{material, path.parent_path(), from_blender});
        }
    }
}

std::optional<std::filesystem::path> find_stated_file(const std::filesystem::path& folder,
                                                      std::string_view name) {
    if (auto path = find_file(folder, name)) {
        return path;
    }
    const std::string_view bare = without_comment(name);
    const bool is_quoted = bare.size() >= 2 && bare.starts_with('"') && bare.ends_with('"');
    return find_file(folder, is_quoted ? bare.substr(1, bare.size() - 2) : bare);
}

}  // namespace rr::assets
