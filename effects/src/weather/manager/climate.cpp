#include <retroraster/weather/climate.hpp>

#include <utility>

#include <retroraster/core/file.hpp>
#include <retroraster/fail.hpp>

#include "weather/manager/climate_body.hpp"

namespace rr::fx {

std::string weather::plain_name(std::string_view name) {
    std::string plain;
    bool gap = false;
    for (const char letter : name) {
        if (std::string_view(" \t-_").find(letter) != std::string_view::npos) {
            gap = !plain.empty();
            continue;
        }
        if (std::exchange(gap, false)) {
            plain += '-';
        }
        plain += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return plain;
}

std::string weather::listed(std::span<const std::string> names) {
    constexpr std::size_t most_listed = 60;
    std::string list;
    for (const std::string& name : names.first(std::min(names.size(), most_listed))) {
        list += list.empty() ? name : ", " + name;
    }
    return names.size() > most_listed ? fmt::format("{} and {} more", list, names.size() - most_listed)
                                      : list;
}

Climate::Climate() : Climate(std::span<const ClimateSource>{}) {}

Climate::Climate(std::span<const ClimateSource> sources) {
    auto body = std::make_shared<Body>();
    const ClimateSource built_in{"the built-in climate", std::string(built_in_text())};
    weather::read_climate({&built_in, 1}, *body);
    weather::read_climate(sources, *body);
    body_ = std::move(body);
}

Climate Climate::load(std::span<const std::filesystem::path> files) {
    std::vector<ClimateSource> sources;
    for (const std::filesystem::path& file : files) {
        const std::vector<std::byte> bytes = read_file(file, max_file_bytes);
        sources.push_back({path_text(file), {reinterpret_cast<const char*>(bytes.data()), bytes.size()}});
    }
    return Climate(sources);
}

std::span<const std::string> Climate::preset_names() const {
    return body_->preset_names;
}

const WeatherParameters& Climate::preset(std::string_view name) const {
    const auto found = body_->preset_by_plain_name.find(weather::plain_name(name));
    if (found == body_->preset_by_plain_name.end()) {
        fail("there is no preset \"{}\"; the presets are {}", name, weather::listed(body_->preset_names));
    }
    return body_->presets[found->second];
}

ClimateWatcher::ClimateWatcher(std::vector<std::filesystem::path> files)
    : files_(std::move(files)), stamps_(files_.size()) {}

std::optional<Climate> ClimateWatcher::poll() {
    bool changed = false;
    for (std::size_t i = 0; i < files_.size(); ++i) {
        // A missing file has a stamp too, and load() says what is wrong with it.
        std::error_code ignored;
        const Stamp stamp{std::filesystem::last_write_time(files_[i], ignored),
                          std::filesystem::file_size(files_[i], ignored)};
        changed = std::exchange(stamps_[i], stamp) != stamp || changed;
    }
    return changed ? std::optional(Climate::load(files_)) : std::nullopt;
}

}  // namespace rr::fx
