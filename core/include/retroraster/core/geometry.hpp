#pragma once

#include <algorithm>
#include <cstddef>

namespace rr {

/// A pixel position. x grows to the right and y downwards.
struct Point {
    int x = 0;
    int y = 0;

    friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    constexpr bool operator==(const Point&) const = default;
};

/// An extent in pixels.
struct Size {
    int width = 0;
    int height = 0;

    [[nodiscard]] constexpr bool empty() const { return width <= 0 || height <= 0; }
    [[nodiscard]] constexpr std::size_t area() const {
        return empty() ? 0 : static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
    }
    constexpr bool operator==(const Size&) const = default;
};

/// The shape of a picture on screen, such as {4, 3}. The default means square pixels.
struct Aspect {
    int width = 0;
    int height = 0;

    constexpr bool operator==(const Aspect&) const = default;
};

/// The pixels with left <= x < right and top <= y < bottom.
struct Rect {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;

    static constexpr Rect at(Point origin, Size size) {
        return {origin.x, origin.y, origin.x + size.width, origin.y + size.height};
    }

    [[nodiscard]] constexpr Point origin() const { return {left, top}; }
    [[nodiscard]] constexpr int width() const { return right - left; }
    [[nodiscard]] constexpr int height() const { return bottom - top; }
    [[nodiscard]] constexpr Size size() const { return {width(), height()}; }
    [[nodiscard]] constexpr bool empty() const { return right <= left || bottom <= top; }
    [[nodiscard]] constexpr bool contains(Point p) const {
        return p.x >= left && p.x < right && p.y >= top && p.y < bottom;
    }
    [[nodiscard]] constexpr bool contains(const Rect& inner) const {
        return inner.left >= left && inner.top >= top && inner.right <= right && inner.bottom <= bottom;
    }
    [[nodiscard]] constexpr Rect moved(Point by) const {
        return {left + by.x, top + by.y, right + by.x, bottom + by.y};
    }
    constexpr bool operator==(const Rect&) const = default;
};

/// The pixels in both; empty() if there are none.
constexpr Rect intersection(const Rect& a, const Rect& b) {
    return {std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right),
            std::min(a.bottom, b.bottom)};
}

constexpr bool overlap(const Rect& a, const Rect& b) {
    return !intersection(a, b).empty();
}

/// The smallest rectangle around both.
constexpr Rect bounding(const Rect& a, const Rect& b) {
    if (a.empty() || b.empty()) {
        return a.empty() ? b : a;
    }
    return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
            std::max(a.bottom, b.bottom)};
}

}  // namespace rr
