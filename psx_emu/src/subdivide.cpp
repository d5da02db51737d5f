#include <retroraster/psx/subdivide.hpp>

#include <retroraster/fail.hpp>

namespace rr::psx {
namespace {

/// The weighted mean of the corners, to the nearest. The weights add up to 2^`bits`.
template <std::size_t Corners>
ModelVertex mix(const std::array<ModelVertex, Corners>& corners, const std::array<int, Corners>& weights,
                int bits) {
    const auto mean = [&]<typename Part, typename T>(Part ModelVertex::* part, T Part::* component) {
        int sum = (1 << bits) / 2;
        for (std::size_t i = 0; i < Corners; ++i) {
            sum += weights[i] * (corners[i].*part.*component);
        }
        return static_cast<T>(sum >> bits);
    };
    constexpr auto position = &ModelVertex::position;
    constexpr auto color = &ModelVertex::color;
    constexpr auto uv = &ModelVertex::uv;
    return {
        {mean(position, &ShortVector::x), mean(position, &ShortVector::y), mean(position, &ShortVector::z)},
        {mean(color, &Rgb8::r), mean(color, &Rgb8::g), mean(color, &Rgb8::b)},
        {mean(uv, &Uv::u), mean(uv, &Uv::v)}};
}

/// The number of steps, once `row` is known to exist.
int checked_steps(int level, int row) {
    const int steps = subdivision_steps(level);
    if (row < 0 || row > steps) {
        fail("subdivision level {} has no row {}; use 0 to {}", level, row, steps);
    }
    return steps;
}

std::span<ModelVertex> room_for(int count, std::span<ModelVertex> out) {
    if (out.size() < static_cast<std::size_t>(count)) {
        fail("a row of the subdivision has {} vertices, but there is room for only {}", count, out.size());
    }
    return out.first(count);
}

}  // namespace

int subdivision_steps(int level) {
    if (level < 0 || level > max_subdivision_level) {
        fail("cannot subdivide to level {}; use 0 to {}", level, max_subdivision_level);
    }
    return 1 << level;
}

std::span<ModelVertex> subdivision_row(const ModelTriangle& triangle, int level, int row,
                                       std::span<ModelVertex> out) {
    const int steps = checked_steps(level, row);
    const int last = steps - row;
    const std::span<ModelVertex> vertices = room_for(last + 1, out);
    for (int column = 0; column <= last; ++column) {
        vertices[column] = mix(triangle, {last - column, column, row}, level);
    }
    return vertices;
}

std::span<ModelVertex> subdivision_row(const ModelQuad& quad, int level, int row,
                                       std::span<ModelVertex> out) {
    const int steps = checked_steps(level, row);
    const std::span<ModelVertex> vertices = room_for(steps + 1, out);
    const int top = steps - row;
    for (int column = 0; column <= steps; ++column) {
        const int left = steps - column;
        vertices[column] = mix(quad, {top * left, top * column, row * left, row * column}, 2 * level);
    }
    return vertices;
}

}  // namespace rr::psx
