#include <algorithm>
#include <charconv>
#include <set>

#include <retroraster/fail.hpp>

#include "weather/manager/climate_body.hpp"
#include "weather/manager/toml_entry.hpp"

namespace rr::fx::weather {
namespace {

constexpr float farthest_place = 1e7F;
constexpr int hours_per_day = 24;
constexpr std::size_t most_days = 3660;

class ClimateReader {
public:
    explicit ClimateReader(Climate::Body& climate) : climate_(climate) {
        for (const WeatherParameterInfo& info : weather_parameters()) {
            preset_keys_.emplace_back(info.name);
        }
        preset_keys_.emplace_back("like");
    }

    void read_preset(const Entry& entry) {
        const std::string plain = plain_name(entry.key());
        require_new("preset", entry);
        const auto known = climate_.preset_by_plain_name.find(plain);
        const bool is_new = known == climate_.preset_by_plain_name.end();

        WeatherParameters preset = is_new ? WeatherParameters{} : climate_.presets[known->second];
        if (const std::optional<Entry> like = entry.find("like")) {
            preset = climate_.presets[preset_named(*like)];
        }
        for (const Entry& member : entry.members()) {
            if (const std::size_t index = member.key_among(preset_keys_);
                index < weather_parameters().size()) {
                const WeatherParameterInfo& info = weather_parameters()[index];
                preset.*info.member = member.number(info.least, info.most);
            }
        }

        if (is_new) {
            climate_.preset_by_plain_name.emplace(plain, static_cast<std::uint32_t>(climate_.presets.size()));
            climate_.preset_names.push_back(entry.key());
            climate_.presets.push_back(preset);
        } else {
            climate_.presets[known->second] = preset;
        }
    }

    void read_region(const Entry& entry) {
        require_new("region", entry);
        entry.allow_only({"center", "fade", "days"});
        Region region{.name = entry.key(), .hours = read_days(entry.at("days"))};
        if (const std::optional<Entry> center = entry.find("center")) {
            region.center = read_place<2>(*center);
        }
        if (const std::optional<Entry> fade = entry.find("fade")) {
            region.fade = fade->number(1, farthest_place);
        }
        if (!centers_.emplace(region.center.x, region.center.y).second) {
            entry.refuse(
                fmt::format("\"{}\" has the center of another region; give it its own", entry.key()));
        }
        climate_.regions.push_back(std::move(region));
    }

    void read_limit(const Entry& entry) {
        entry.allow_only({"along", "least", "most"});
        const Entry along = entry.at("along");
        const std::string axis = plain_name(along.text());
        if (axis != "x" && axis != "y" && axis != "z") {
            along.refuse(fmt::format(R"("along" is "{}", but must be x, y or z)", along.text()));
        }
        for_each_bound(entry, [&](const Entry& points, const WeatherParameterInfo& info, bool is_most) {
            LimitCurve curve{.bound = {info.member, is_most}, .axis = axis[0] - 'x', .points = {}};
            for (const Entry& point : points.items()) {
                const std::vector<Entry> pair = point.tuple(2);
                const float place = pair[0].number(-farthest_place, farthest_place);
                if (!curve.points.empty() && place <= curve.points.back().x) {
                    point.refuse(fmt::format("the positions of \"{}\" must rise", points.key()));
                }
                curve.points.emplace_back(place, pair[1].number(info.least, info.most));
            }
            if (curve.points.empty()) {
                points.refuse(fmt::format("\"{}\" needs at least one [position, value]", points.key()));
            }
            climate_.curves.push_back(std::move(curve));
        });
    }

    void read_zone(const Entry& entry) {
        require_new("zone", entry);
        entry.allow_only({"from", "to", "fade", "least", "most"});
        Zone zone;
        zone.box.include(read_place<3>(entry.at("from")));
        zone.box.include(read_place<3>(entry.at("to")));
        if (const std::optional<Entry> fade = entry.find("fade")) {
            zone.fade = fade->number(0.125F, farthest_place);
        }
        for_each_bound(entry, [&](const Entry& value, const WeatherParameterInfo& info, bool is_most) {
            zone.bounds.push_back({info.member, is_most, value.number(info.least, info.most)});
        });
        climate_.zones.push_back(std::move(zone));
    }

private:
    void require_new(std::string_view kind, const Entry& entry) {
        if (!defined_.emplace(kind, plain_name(entry.key())).second) {
            entry.refuse(fmt::format("an earlier file has the {} \"{}\" too; keep one", kind, entry.key()));
        }
    }

    [[nodiscard]] std::uint32_t preset_named(const Entry& entry) const {
        const auto found = climate_.preset_by_plain_name.find(plain_name(entry.text()));
        if (found == climate_.preset_by_plain_name.end()) {
            entry.refuse(fmt::format("there is no preset \"{}\"; the presets are {}", entry.text(),
                                     listed(climate_.preset_names)));
        }
        return found->second;
    }

    template <int Axes>
    static glm::vec<Axes, float> read_place(const Entry& entry) {
        const std::vector<Entry> numbers = entry.tuple(Axes);
        glm::vec<Axes, float> place{};
        for (int axis = 0; axis < Axes; ++axis) {
            place[axis] = numbers[axis].number(-farthest_place, farthest_place);
        }
        return place;
    }

    static int hour_of(const Entry& entry) {
        const std::string& key = entry.key();
        int hour = -1;
        const auto [end, error] = std::from_chars(key.data(), key.data() + key.size(), hour);
        if (end != key.data() + key.size() || hour < 0 || hour >= hours_per_day) {
            entry.refuse(fmt::format("\"{}\" is not an hour; a day's keys are 0 to 23", key));
        }
        return hour;
    }

    /// A preset holds until the next that is named, round from the last day to the first.
    [[nodiscard]] std::vector<std::uint32_t> read_days(const Entry& entry) const {
        const std::vector<Entry> days = entry.items();
        if (days.size() > most_days) {
            entry.refuse(
                fmt::format("there are {} days, but a forecast may have {}", days.size(), most_days));
        }
        std::map<std::size_t, std::uint32_t> changes;
        for (std::size_t day = 0; day < days.size(); ++day) {
            for (const Entry& change : days[day].members()) {
                if (!changes.emplace(day * hours_per_day + hour_of(change), preset_named(change)).second) {
                    change.refuse(fmt::format("hour {} is given twice; keep one", hour_of(change)));
                }
            }
        }
        if (changes.empty()) {
            entry.refuse(R"("days" names no preset; write days = [{ 0 = "few-clouds" }])");
        }
        std::vector<std::uint32_t> hours(days.size() * hours_per_day);
        std::uint32_t preset = changes.rbegin()->second;
        for (std::size_t hour = 0; hour < hours.size(); ++hour) {
            const auto change = changes.find(hour);
            preset = hours[hour] = change == changes.end() ? preset : change->second;
        }
        return hours;
    }

    template <typename Visit>
    void for_each_bound(const Entry& entry, const Visit& visit) const {
        const std::span<const std::string> names = std::span(preset_keys_).first(weather_parameters().size());
        for (const bool is_most : {false, true}) {
            const std::optional<Entry> table = entry.find(is_most ? "most" : "least");
            for (const Entry& member : table ? table->members() : std::vector<Entry>{}) {
                const WeatherParameterInfo& info = weather_parameters()[member.key_among(names)];
                if (info.member == &WeatherParameters::wind_from) {
                    member.refuse("a bearing has no least or most; limit wind_speed instead");
                }
                visit(member, info, is_most);
            }
        }
    }

    Climate::Body& climate_;
    std::vector<std::string> preset_keys_;  ///< The parameters, then "like".
    std::set<std::pair<std::string_view, std::string>> defined_;
    std::set<std::pair<float, float>> centers_;
};

}  // namespace

void read_climate(std::span<const ClimateSource> sources, Climate::Body& climate) {
    std::vector<toml::table> files;
    for (const ClimateSource& source : sources) {
        files.push_back(parse_toml(source));
    }
    const auto section = [&](std::string_view name) {
        std::vector<Entry> entries;
        for (const toml::table& file : files) {
            const Entry root(file, "the file");
            root.allow_only({"presets", "regions", "limits", "zones"});
            if (const std::optional<Entry> table = root.find(name)) {
                std::ranges::move(table->members(), std::back_inserter(entries));
            }
        }
        return entries;
    };

    ClimateReader reader(climate);
    for (const Entry& preset : section("presets")) {
        reader.read_preset(preset);
    }
    const std::vector<Entry> regions = section("regions");
    if (!regions.empty()) {
        climate.regions.clear();
        climate.curves.clear();
        climate.zones.clear();
    }
    for (const Entry& region : regions) {
        reader.read_region(region);
    }
    for (const Entry& limit : section("limits")) {
        reader.read_limit(limit);
    }
    for (const Entry& zone : section("zones")) {
        reader.read_zone(zone);
    }
}

}  // namespace rr::fx::weather
