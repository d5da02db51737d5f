#include "weather/rain/strokes.hpp"

#include <algorithm>
#include <utility>

#include "atmosphere/common/batch.hpp"

namespace rr::fx::weather {

namespace {

constexpr int stroke_depth_bits = 15;
constexpr int stroke_digit_bits = 9;
constexpr std::size_t stroke_digits = 1 << stroke_digit_bits;
static_assert(rain_pass_count << stroke_depth_bits < stroke_digits * stroke_digits);

constexpr std::size_t strokes_to_a_part = 8192;
constexpr std::size_t most_stroke_parts = 16;

using DigitPlaces = std::array<std::uint32_t, stroke_digits>;

/// The pass, above steps of 2 mm that count down from 64 m.
std::uint32_t stroke_rank(const StrokeKey& key) {
    constexpr int farthest = (1 << stroke_depth_bits) - 1;
    return static_cast<std::uint32_t>(key.pass) << stroke_depth_bits |
           (farthest - std::clamp(static_cast<int>(key.distance * 512), 0, farthest));
}

/// One round of the sort, by the digit that is `shift` bits up. `visit(part, take)` calls `take` with each
/// stroke of a part, and `put(stroke, place)` is told where it goes. Returns where each digit's strokes
/// start.
DigitPlaces deal_strokes(raster::Scheduler& scheduler, int parts, int shift, const auto& visit,
                         const auto& put) {
    const auto digit = [shift](const auto& stroke) { return (stroke.rank >> shift) % stroke_digits; };
    std::array<DigitPlaces, most_stroke_parts> next;
    scheduler.for_each(parts, true, [&](int part, int /*thread*/) {
        next[part].fill(0);
        visit(part, [&](const auto& stroke) { ++next[part][digit(stroke)]; });
    });
    DigitPlaces starts;
    std::uint32_t place = 0;
    for (std::size_t value = 0; value < stroke_digits; ++value) {
        starts[value] = place;
        for (DigitPlaces& places : std::span(next).first(parts)) {
            place += std::exchange(places[value], place);
        }
    }
    scheduler.for_each(parts, true, [&](int part, int /*thread*/) {
        visit(part, [&](const auto& stroke) { put(stroke, next[part][digit(stroke)]++); });
    });
    return starts;
}

template <typename Element>
std::span<Element> equal_part(std::span<Element> all, std::size_t part, std::size_t parts) {
    const std::size_t first = all.size() * part / parts;
    return all.subspan(first, all.size() * (part + 1) / parts - first);
}

}  // namespace

StrokeList::StrokeList(std::size_t capacity)
    : strokes(make_unset_array<Stroke>(capacity)),
      lights(make_unset_array<StrokeLight>(capacity)),
      keys(make_unset_array<StrokeKey>(capacity)),
      half_sorted_(make_unset_array<Ranked>(capacity)),
      numbers_(capacity),
      tops_(capacity + atmos::widest_vector),
      bottoms_(capacity + atmos::widest_vector) {}

void StrokeList::sort(std::span<const StrokeRun> runs, raster::Scheduler& scheduler) {
    std::size_t count = 0;
    for (const StrokeRun& run : runs) {
        count += run.count;
    }
    const auto parts = static_cast<int>(std::min(1 + count / strokes_to_a_part, most_stroke_parts));
    const auto visit_runs = [&](int part, const auto& take) {
        for (const StrokeRun& run : equal_part(runs, part, parts)) {
            for (std::size_t number = run.first; number < run.first + run.count; ++number) {
                const StrokeKey& key = keys[number];
                take(Ranked{stroke_rank(key), static_cast<std::uint32_t>(number), key.top, key.bottom});
            }
        }
    };
    deal_strokes(scheduler, parts, 0, visit_runs,
                 [&](const Ranked& stroke, std::size_t place) { half_sorted_[place] = stroke; });

    const auto visit_half_sorted = [&](int part, const auto& take) {
        std::ranges::for_each(equal_part(std::span(half_sorted_.get(), count), part, parts), take);
    };
    const DigitPlaces starts = deal_strokes(scheduler, parts, stroke_digit_bits, visit_half_sorted,
                                            [&](const Ranked& stroke, std::size_t place) {
                                                numbers_[place] = stroke.number;
                                                tops_[place] = stroke.top;
                                                bottoms_[place] = stroke.bottom;
                                            });
    for (std::size_t pass = 0; pass < starts_.size(); ++pass) {
        starts_[pass] = starts[pass << (stroke_depth_bits - stroke_digit_bits)];
    }
}

StrokeList::Pass StrokeList::pass(RainPass which) const {
    const auto index = static_cast<std::size_t>(which);
    const std::size_t first = starts_[index];
    return {std::span(numbers_).subspan(first, starts_[index + 1] - first), &tops_[first], &bottoms_[first]};
}

}  // namespace rr::fx::weather
