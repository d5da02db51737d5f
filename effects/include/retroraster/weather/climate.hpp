#pragma once

// Presets, forecasts and limits, from TOML files. docs/weather.md has the format.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <retroraster/weather/weather.hpp>

namespace rr::fx {

/// The text of one weather file. `name` is for messages.
struct ClimateSource {
    std::string name;
    std::string text;
};

/// A handle to data that never changes. Copies are cheap.
class Climate {
public:
    static constexpr std::size_t max_file_bytes = std::size_t{4} << 20;
    static constexpr std::size_t max_line_bytes = 16384;

    /// The eight presets, and five days for a dry west, a wet centre and a jungle east.
    Climate();
    /// Those, with what the sources add or change. Throws Error with the file, the line and the mend.
    explicit Climate(std::span<const ClimateSource> sources);
    /// The same from files, with later ones on top.
    static Climate load(std::span<const std::filesystem::path> files);
    static Climate load(const std::filesystem::path& file) { return load({&file, 1}); }

    /// The built-in climate as a file, to start one's own from.
    static std::string_view built_in_text();

    /// In the order of the files, as they spell them.
    [[nodiscard]] std::span<const std::string> preset_names() const;
    /// Names match whatever their letter case, and whether spaces, hyphens or underscores join their words.
    /// Throws Error, listing the choices, if there is no such preset.
    [[nodiscard]] const WeatherParameters& preset(std::string_view name) const;

    /// The library's own form of it.
    struct Body;
    [[nodiscard]] const Body& body() const { return *body_; }

private:
    std::shared_ptr<const Body> body_;
};

/// Notices when an artist saves one of some weather files.
class ClimateWatcher {
public:
    explicit ClimateWatcher(std::vector<std::filesystem::path> files);

    /// The climate, at the first call and whenever a file has changed; otherwise nothing. If the files are
    /// bad it throws Error, once for each change. It only asks for their sizes and dates, so it can be called
    /// every frame.
    std::optional<Climate> poll();

private:
    struct Stamp {
        std::filesystem::file_time_type date;
        std::uintmax_t size = 0;

        bool operator==(const Stamp&) const = default;
    };

    std::vector<std::filesystem::path> files_;
    std::vector<std::optional<Stamp>> stamps_;
};

}  // namespace rr::fx
