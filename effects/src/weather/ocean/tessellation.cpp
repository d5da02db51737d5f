#include "weather/ocean/tessellation.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace rr::fx::weather::ocean {
namespace {

constexpr std::uint64_t first_quarter_key = 4;

Wedge child_of(const Wedge& parent, int which) {
    return {(parent.apex + parent.end(which)) / 2.0F, parent.middle};
}

Wedge parent_of(const Wedge& first_child) {
    return {first_child.apex, first_child.end(0)};
}

}  // namespace

Tessellation::Tessellation(const MeshKernels& kernels) : kernels_(kernels) {
    make_room(4);
    for (const glm::vec2 way : {glm::vec2(1, 0), {0, 1}, {-1, 0}, {0, -1}}) {
        now_.leaves[now_.count] = {way * half_side, {0, 0}};
        now_.keys[now_.count] = first_quarter_key + now_.count;
        ++now_.count;
    }
}

void Tessellation::make_room(std::size_t leaves) {
    if (const std::size_t needed = leaves + atmos::widest_vector; needed > wishes_.size()) {
        wishes_.resize(needed + needed / 4);
        for (List* list : {&now_, &next_}) {
            list->leaves.resize(wishes_.size());
            list->keys.resize(wishes_.size());
        }
    }
}

bool Tessellation::step(const Focus& focus) {
    if (settled_on_ == focus) {
        return false;
    }
    // More than a settled sea has from any eye, so that moving it allocates nothing.
    make_room(std::max(static_cast<std::size_t>(40 * focus.fineness * focus.fineness), now_.count));
    const std::size_t wished = kernels_.judge(leaves(), focus, wishes_.data());
    const std::size_t agreed = agree(std::span(wishes_).first(wished)).size();
    if (agreed == 0) {
        settled_on_ = focus;
        return false;
    }
    settled_on_.reset();
    make_room(now_.count + std::ranges::count(std::span(wishes_).first(agreed), true, &Wish::split));
    grant(std::span(wishes_).first(agreed));
    return true;
}

void Tessellation::settle(const Focus& focus) {
    while (step(focus)) {
    }
}

std::span<const Wish> Tessellation::agree(std::span<Wish> wishes) const {
    std::ranges::sort(wishes, {}, [](const Wish& wish) { return std::pair(wish.vertex.x, wish.vertex.y); });
    std::size_t kept = 0;
    for (std::size_t first = 0, last = 0; first < wishes.size(); first = last) {
        const Wish wish = wishes[first];
        while (last < wishes.size() && wishes[last].vertex == wish.vertex) {
            ++last;
        }
        const bool on_border = std::max(std::abs(wish.vertex.x), std::abs(wish.vertex.y)) == half_side;
        const std::size_t needed = (wish.split ? 2U : 4U) >> (on_border ? 1 : 0);
        const bool possible = wish.split || now_.keys[wish.leaf] >= 2 * first_quarter_key;
        for (std::size_t i = first; possible && last - first == needed && i < last; ++i) {
            wishes[kept++] = wishes[i];
        }
    }
    std::ranges::sort(wishes.first(kept), {}, &Wish::leaf);
    return wishes.first(kept);
}

/// A leaf becomes two, one or none, and goes to the prefix sum of the counts before it. Between two wishes
/// all the counts are 1, so those leaves move as a run.
void Tessellation::grant(std::span<const Wish> wishes) {
    std::size_t from = 0;
    std::size_t sum = 0;
    const auto keep_until = [&](std::size_t end) {
        std::copy_n(now_.leaves.data() + from, end - from, next_.leaves.data() + sum);
        std::copy_n(now_.keys.data() + from, end - from, next_.keys.data() + sum);
        sum += end - from;
        from = end + 1;
    };
    const auto put = [&](const Wedge& leaf, std::uint64_t key) {
        next_.leaves[sum] = leaf;
        next_.keys[sum++] = key;
    };
    for (const Wish& wish : wishes) {
        keep_until(wish.leaf);
        const Wedge& leaf = now_.leaves[wish.leaf];
        const std::uint64_t key = now_.keys[wish.leaf];
        if (wish.split) {
            put(child_of(leaf, 0), key << 1);
            put(child_of(leaf, 1), key << 1 | 1);
        } else if ((key & 1) == 0) {
            put(parent_of(leaf), key >> 1);
        }
    }
    keep_until(now_.count);
    next_.count = sum;
    std::swap(now_, next_);
}

}  // namespace rr::fx::weather::ocean
