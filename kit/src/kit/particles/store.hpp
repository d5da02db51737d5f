#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <retroraster/kit/particles.hpp>

namespace rr {

/// The particles, in an array to each property. A whole vector can be read or written from any particle on.
class ParticleStore {
public:
    enum Property : std::uint8_t {
        x,
        y,
        z,
        velocity_x,
        velocity_y,
        velocity_z,
        age,
        lifetime,
        width,
        angle,
        spin,
        property_count
    };

    explicit ParticleStore(std::size_t capacity)
        : capacity_(capacity),
          // An odd number of cache lines, so that the arrays do not contend for the same few sets.
          stride_(((capacity / widest_vector + 2) | 1) * widest_vector),
          floats_(property_count * stride_),
          colors_(stride_),
          ids_(stride_) {}

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::size_t capacity() const { return capacity_; }
    [[nodiscard]] std::size_t room() const { return capacity_ - size_; }

    [[nodiscard]] float* operator[](std::size_t property) { return &floats_[property * stride_]; }
    [[nodiscard]] const float* operator[](std::size_t property) const { return &floats_[property * stride_]; }
    [[nodiscard]] Rgba8* colors() { return colors_.data(); }
    [[nodiscard]] const Rgba8* colors() const { return colors_.data(); }
    [[nodiscard]] std::uint32_t* ids() { return ids_.data(); }
    [[nodiscard]] const std::uint32_t* ids() const { return ids_.data(); }

    /// There must be room.
    void add(const Particle& particle, float seconds_old) {
        std::size_t property = 0;
        for (const float value : {particle.position.x, particle.position.y, particle.position.z,
                                  particle.velocity.x, particle.velocity.y, particle.velocity.z, seconds_old,
                                  particle.lifetime, particle.width, particle.angle, particle.spin}) {
            (*this)[property++][size_] = value;
        }
        colors_[size_] = particle.color;
        ids_[size_++] = born_++;
    }

    void shrink_to(std::size_t size) { size_ = size; }

    void reset() {
        size_ = 0;
        born_ = 0;
    }

private:
    static constexpr std::size_t widest_vector = 16;

    std::size_t capacity_;
    std::size_t stride_;
    std::size_t size_ = 0;
    std::uint32_t born_ = 0;
    std::vector<float> floats_;
    std::vector<Rgba8> colors_;
    std::vector<std::uint32_t> ids_;
};

}  // namespace rr
