// Vectors and matrices, one vertex to a lane.

#if defined(RETRORASTER_GX_VERTEX_MATH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_GX_VERTEX_MATH_INL
#undef RETRORASTER_GX_VERTEX_MATH_INL
#else
#define RETRORASTER_GX_VERTEX_MATH_INL
#endif

#include <retroraster/gx/transform.hpp>

#include "vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::gx::HWY_NAMESPACE {

struct Vectors {
    Floats x;
    Floats y;
    Floats z;
};

HWY_INLINE Vectors vectors(const Vec3& value) {
    return {floats(value.x), floats(value.y), floats(value.z)};
}

/// From `first` on in `values`, or zero if there are none.
HWY_INLINE Vectors load_vectors(const Vec3* values, int first) {
    Vectors result = vectors({});
    if (values != nullptr) {
        hn::LoadInterleaved3(df, &values[first].x, result.x, result.y, result.z);
    }
    return result;
}

HWY_INLINE Vectors operator-(const Vectors& a, const Vectors& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

HWY_INLINE Vectors operator*(const Vectors& a, Floats factor) {
    return {a.x * factor, a.y * factor, a.z * factor};
}

HWY_INLINE Floats dot(const Vectors& a, const Vectors& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

HWY_INLINE Vectors normalized(const Vectors& a) {
    return a * (floats(1) / hn::Sqrt(dot(a, a)));
}

/// A matrix that is either the same for every vertex, or named by each from matrix memory.
template <std::size_t Columns>
class Matrices {
public:
    using Row = std::array<float, Columns>;

    /// `memory` is only used if there are `slots`.
    template <std::size_t Rows>
    HWY_INLINE Matrices(const std::array<Row, 3>& common, const std::array<Row, Rows>* memory,
                        const MatrixSlot* slots)
        : common_(common),
          memory_(slots == nullptr ? nullptr : memory->data()),
          slots_(slots),
          last_row_(Rows - 1) {}

    HWY_INLINE explicit Matrices(const std::array<Row, 3>& common) : common_(common) {}

    /// Row `row` times (x, y, z, 1), for the vertices from `first` on.
    [[nodiscard]] HWY_INLINE Floats row_times(std::size_t row, const Vectors& vector, int first) const {
        std::array<Floats, 4> elements;
        if (slots_ == nullptr) {
            for (std::size_t column = 0; column < Columns; ++column) {
                elements[column] = floats(common_[row][column]);
            }
        } else {
            // A row of three is read with the float after it, which MatrixMemory always has.
            elements = ops::load_records(df, [&](std::size_t lane) HWY_ATTR {
                return memory_[(static_cast<std::size_t>(slots_[first + lane]) + row) & last_row_].data();
            });
        }
        const Floats turned = dot({elements[0], elements[1], elements[2]}, vector);
        return Columns == 4 ? turned + elements[Columns - 1] : turned;
    }

    [[nodiscard]] HWY_INLINE Vectors times(const Vectors& vector, int first) const {
        return {row_times(0, vector, first), row_times(1, vector, first), row_times(2, vector, first)};
    }

private:
    const std::array<Row, 3>& common_;
    const Row* memory_ = nullptr;
    const MatrixSlot* slots_ = nullptr;
    std::size_t last_row_ = 0;
};

}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
