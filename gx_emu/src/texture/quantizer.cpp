#include "texture/quantizer.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace rr::gx {
namespace {

constexpr std::size_t code_count = 1 << 16;

/// What a squared error costs in red, green, blue and alpha. One in alpha shows in all three colours.
constexpr std::array<int, 4> channel_costs{2, 3, 1, 6};

/// k-means compares every colour with every entry. Past this many pairs the palette is so large that the
/// groups are already tight.
constexpr std::size_t max_refined_pairs = code_count * 256;
constexpr int refining_rounds = 6;

/// More than any error, and little enough that floats hold the sum exactly.
constexpr float barred_error = 0x1p22F;

/// Transparent colours get only the entries that nothing else needs.
constexpr double hidden_weight = 1e-9;

}  // namespace

void Quantizer::Mean::add(const Color& color) {
    for (int c = 0; c < 4; ++c) {
        sum[c] += color.channels[c] * color.weight;
    }
    weight += color.weight;
}

void Quantizer::start(TextureFormat entry_format, bool alpha_is_opacity) {
    format_ = entry_format;
    alpha_is_opacity_ = alpha_is_opacity;
    weights_.assign(code_count, 0);
    candidates_.resize(code_count);
}

void Quantizer::add(std::span<const std::uint32_t> codes, double weight) {
    for (const std::uint32_t code : codes) {
        weights_[code] += weight;
    }
}

bool Quantizer::is_hidden(const Channels& channels) const {
    return alpha_is_opacity_ && channels[3] == 0;
}

void Quantizer::describe_colors() {
    colors_.clear();
    for (std::size_t code = 0; code < code_count; ++code) {
        if (weights_[code] > 0) {
            colors_.push_back({.code = static_cast<std::uint16_t>(code), .weight = weights_[code]});
        }
    }
    const int count = static_cast<int>(colors_.size());
    words_.resize(padded_row(count));
    std::ranges::transform(colors_, words_.begin(), &Color::code);
    kernels_.unpack(format_, words_.data(), count, words_.data());
    for (int i = 0; i < count; ++i) {
        Color& color = colors_[i];
        color.channels = std::bit_cast<Channels>(words_[i]);
        if (alpha_is_opacity_) {
            color.weight *= std::max(color.channels[3] / 255.0, hidden_weight);
        }
    }
}

Quantizer::Group Quantizer::group_of(std::span<Color> colors) {
    Mean mean;
    for (const Color& color : colors) {
        mean.add(color);
    }
    Group group{colors};
    double widest = 0;
    for (int c = 0; c < 4; ++c) {
        const double center = mean[c];
        double error = 0;
        int least = 255;
        int most = 0;
        for (const Color& color : colors) {
            const int value = color.channels[c];
            error += (value - center) * (value - center) * color.weight * channel_costs[c];
            least = std::min(least, value);
            most = std::max(most, value);
        }
        if (least < most) {
            group.error += error;
            if (error > widest) {
                widest = error;
                group.channel = c;
                group.last_of_lower_half = std::clamp(static_cast<int>(center), least, most - 1);
            }
        }
    }
    return group;
}

void Quantizer::split_groups(std::size_t capacity) {
    // Orders are total, so that every standard library makes the same palette.
    const auto by_error = [](const Group& group) { return std::pair(group.error, group.colors.data()); };
    const auto add_halves = [&](std::span<Color> colors, const auto& is_upper) {
        std::ranges::sort(colors, {},
                          [&](const Color& color) { return std::pair(is_upper(color), color.code); });
        const auto middle = std::ranges::find_if(colors, is_upper);
        for (const std::span<Color> half :
             {std::span(colors.begin(), middle), std::span(middle, colors.end())}) {
            if (!half.empty()) {
                groups_.push_back(group_of(half));
                std::ranges::push_heap(groups_, {}, by_error);
            }
        }
    };
    groups_.clear();
    add_halves(colors_, [&](const Color& color) { return !is_hidden(color.channels); });
    while (groups_.size() < capacity && groups_.front().error > 0) {
        std::ranges::pop_heap(groups_, {}, by_error);
        const Group worst = groups_.back();
        groups_.pop_back();
        add_halves(worst.colors, [&](const Color& color) {
            return color.channels[worst.channel] > worst.last_of_lower_half;
        });
    }
    std::ranges::sort(groups_, {}, [](const Group& group) { return group.colors.data(); });
    for (std::size_t index = 0; index < groups_.size(); ++index) {
        for (const Color& color : groups_[index].colors) {
            candidates_[color.code].fill(static_cast<std::uint16_t>(index));
        }
    }
}

/// An entry that has lost all its colours stays where it is.
void Quantizer::move_entries_to_means() {
    means_.assign(groups_.size(), {});
    for (const Color& color : colors_) {
        means_[candidates_[color.code].front()].add(color);
    }
    const int count = static_cast<int>(means_.size());
    for (int i = 0; i < count; ++i) {
        if (means_[i].weight > 0) {
            const auto rounded = [&](int c) {
                return static_cast<std::uint8_t>((static_cast<int>(2 * means_[i][c]) + 1) / 2);
            };
            words_[i] = to_word({rounded(0), rounded(1), rounded(2), rounded(3)});
        }
    }
    entry_codes_.resize(padded_row(count));
    kernels_.pack(format_, Rounding::nearest, words_.data(), count, entry_codes_.data());
    kernels_.unpack(format_, entry_codes_.data(), count, words_.data());
}

int Quantizer::error_of(std::size_t index, const Channels& channels) const {
    int error = 0;
    for (int c = 0; c < 4; ++c) {
        const int difference = static_cast<int>(words_[index] >> (8 * c) & 0xFF) - channels[c];
        error += difference * difference * channel_costs[c];
    }
    return error;
}

/// What is hidden stays so, and what shows stays so.
void Quantizer::find_errors(const Channels& channels) {
    const std::array<float, 5> own = describe_entry(channels);
    const auto& [reds, greens, blues, alphas, hidden] = entry_planes_;
    for (std::size_t index = 0; index < errors_.size(); ++index) {
        const auto cost = [&](const std::vector<float>& plane, std::size_t c) {
            return (plane[index] - own[c]) * (plane[index] - own[c]) * static_cast<float>(channel_costs[c]);
        };
        errors_[index] = cost(reds, 0) + cost(greens, 1) + cost(blues, 2) + cost(alphas, 3) +
                         std::abs(hidden[index] - own[4]);
    }
}

std::array<float, 5> Quantizer::describe_entry(const Channels& channels) const {
    const auto level = [&](std::size_t c) { return static_cast<float>(channels[c]); };
    return {level(0), level(1), level(2), level(3), is_hidden(channels) ? barred_error : 0};
}

Quantizer::Candidates Quantizer::candidates_for(const Color& color) {
    find_errors(color.channels);
    // No entry farther than the last round's four can be among the nearest, which saves most of the
    // insertions.
    Candidates last = candidates_[color.code];
    std::ranges::sort(last);
    float none = barred_error;
    if (std::ranges::adjacent_find(last) == last.end()) {
        none = std::min(
            none, std::max({errors_[last[0]], errors_[last[1]], errors_[last[2]], errors_[last[3]]}) + 1);
    }
    std::array<std::pair<float, std::uint16_t>, Candidates{}.size()> nearest;
    nearest.fill({none, 0});
    for (std::size_t index = 0; index < errors_.size(); ++index) {
        if (errors_[index] < nearest.back().first) {
            nearest.back() = {errors_[index], static_cast<std::uint16_t>(index)};
            for (std::size_t i = nearest.size() - 1; i > 0 && nearest[i].first < nearest[i - 1].first; --i) {
                std::swap(nearest[i], nearest[i - 1]);
            }
        }
    }
    Candidates candidates;
    std::ranges::transform(nearest, candidates.begin(), [&](const auto& entry) {
        return entry.first == none ? nearest.front().second : entry.second;
    });
    return candidates;
}

/// Whether any colour changed its entry.
bool Quantizer::assign_to_nearest() {
    errors_.resize(groups_.size());
    for (std::size_t plane = 0; plane < entry_planes_.size(); ++plane) {
        entry_planes_[plane].resize(groups_.size());
        for (std::size_t index = 0; index < groups_.size(); ++index) {
            entry_planes_[plane][index] = describe_entry(std::bit_cast<Channels>(words_[index]))[plane];
        }
    }
    bool changed = false;
    for (const Color& color : colors_) {
        const Candidates candidates = candidates_for(color);
        changed |= candidates_[color.code].front() != candidates.front();
        candidates_[color.code] = candidates;
    }
    return changed;
}

std::uint32_t Quantizer::index_of(std::uint32_t code, std::uint32_t color) const {
    const auto channels = std::bit_cast<Channels>(color);
    return std::ranges::min(candidates_[code], {},
                            [&](std::size_t index) { return error_of(index, channels); });
}

std::span<const std::uint32_t> Quantizer::choose(int capacity) {
    describe_colors();
    split_groups(capacity);
    const bool refine =
        groups_.size() < colors_.size() && groups_.size() * colors_.size() <= max_refined_pairs;
    for (int round = 0; round < refining_rounds; ++round) {
        move_entries_to_means();
        if (!refine || !assign_to_nearest()) {
            break;
        }
    }
    return std::span(entry_codes_).first(groups_.size());
}

}  // namespace rr::gx
