#include "weather/rain/strokes.hpp"

#include <algorithm>
#include <numeric>

#include "atmosphere/common/batch.hpp"

namespace rr::fx::weather {

namespace {

/// Steps of 2 mm up to 64 m, as a float of which only two bytes vary. The sort skips the others.
float coarse_depth(float distance) {
    return static_cast<float>(0x8000 + std::clamp(static_cast<int>(distance * 512), 0, 0x7FFF));
}

}  // namespace

StrokeList::StrokeList(std::size_t capacity)
    : strokes(make_unset_array<Stroke>(capacity)),
      lights(make_unset_array<StrokeLight>(capacity)),
      keys(make_unset_array<StrokeKey>(capacity)),
      numbers_(capacity),
      tops_(capacity + atmos::widest_vector),
      bottoms_(capacity + atmos::widest_vector) {
    order_.reserve(capacity);
}

void StrokeList::sort(std::span<const StrokeRun> runs) {
    std::array<std::size_t, rain_pass_count + 1> next{};
    order_.clear();
    for (const StrokeRun& run : runs) {
        for (std::size_t number = run.first; number < run.first + run.count; ++number) {
            order_.add(static_cast<std::uint32_t>(number), coarse_depth(keys[number].distance));
            ++next[static_cast<std::size_t>(keys[number].pass)];
        }
    }
    std::exclusive_scan(next.begin(), next.end(), starts_.begin(), std::size_t{0});
    next = starts_;
    for (const std::uint32_t number : order_.far_to_near()) {
        const StrokeKey& key = keys[number];
        const std::size_t place = next[static_cast<std::size_t>(key.pass)]++;
        numbers_[place] = number;
        tops_[place] = key.top;
        bottoms_[place] = key.bottom;
    }
}

StrokeList::Pass StrokeList::pass(RainPass which) const {
    const auto index = static_cast<std::size_t>(which);
    const std::size_t first = starts_[index];
    return {std::span(numbers_).subspan(first, starts_[index + 1] - first), &tops_[first], &bottoms_[first]};
}

}  // namespace rr::fx::weather
