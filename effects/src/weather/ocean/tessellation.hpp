#pragma once

#include <optional>

#include "weather/ocean/mesh_kernels.hpp"

namespace rr::fx::weather::ocean {

/// A square of sea whose triangles bisect and merge by their distance from the eye, after Khoury, Dupuy and
/// Riccio's "Adaptive GPU tessellation with compute shaders".
///
/// A vertex comes only when the two triangles on its side split together, and goes only when the four round
/// it merge together. So there is no crack, even halfway through a change.
class Tessellation {
public:
    static constexpr float half_side = 262'144;

    explicit Tessellation(const MeshKernels& kernels);

    /// Each triangle splits or merges at most once. Returns whether any did.
    bool step(const Focus& focus);
    /// Steps until none does.
    void settle(const Focus& focus);

    [[nodiscard]] std::span<const Wedge> leaves() const { return std::span(now_.leaves).first(now_.count); }
    /// How many leaves it can have without allocating.
    [[nodiscard]] std::size_t capacity() const { return wishes_.size(); }
    /// Each leaf's path: a 1, two bits for its quarter of the square, and a bit for each split.
    [[nodiscard]] std::span<const std::uint64_t> keys() const {
        return std::span(now_.keys).first(now_.count);
    }

private:
    struct List {
        std::size_t count = 0;
        std::vector<Wedge> leaves;
        std::vector<std::uint64_t> keys;
    };

    /// Keeps the wishes that all their neighbours share, in the leaves' order.
    [[nodiscard]] std::span<const Wish> agree(std::span<Wish> wishes) const;
    void grant(std::span<const Wish> wishes);
    void make_room(std::size_t leaves);

    MeshKernels kernels_;
    List now_, next_;
    std::vector<Wish> wishes_;
    std::optional<Focus> settled_on_;
};

}  // namespace rr::fx::weather::ocean
