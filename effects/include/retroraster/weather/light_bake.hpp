#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include <retroraster/atmosphere/lamp.hpp>
#include <retroraster/atmosphere/sky.hpp>
#include <retroraster/core/executor.hpp>
#include <retroraster/weather/ray_tracer.hpp>

namespace rr::fx {

struct LightBakeDescription {
    /// Where probes go. Their light eases to the open sky's within one spacing beyond it.
    Bounds bounds{};
    /// Metres between them in the open, from 0.1 to 1000. It is halved near walls, and again under roofs.
    float spacing = 4;
    std::vector<Bounds> interiors{};  ///< More places where it is a quarter.
    /// Their bounced light shows as far as a frame has lamps shining in the same places.
    std::vector<Lamp> night_lamps{};
    std::vector<glm::vec3> cube_maps{};  ///< Places from which to capture reflections.
    int cube_side = 64;                  ///< Texels; a power of two from 8 to 128.
    Almanac almanac{};                   ///< Gives the sun's path, on which 11 times of day are baked.
    /// In place of those, up to 11 directions towards the sun, above the horizon, for a game that places its
    /// own.
    std::vector<glm::vec3> suns{};
    Execution execution{};
};

/// A handle to the bounced light and the cube maps of what never moves. Copies are cheap, and a default one
/// holds nothing.
class LightBake {
public:
    static constexpr std::size_t max_probes = 200'000;
    static constexpr std::size_t max_cube_maps = 64;
    static constexpr std::size_t max_interiors = 1024;
    /// No bake is larger when it is saved.
    static constexpr std::size_t max_bytes = std::size_t{1} << 29;

    LightBake() = default;
    /// `world` is not kept. Throws Error that names the field, or if it would need over max_probes.
    LightBake(const RayTracer& world, const LightBakeDescription& description);

    /// Each throws Error on a bake that holds nothing.
    [[nodiscard]] std::vector<std::byte> save() const;
    void save(const std::filesystem::path& path) const;
    /// Each throws Error on what is not a bake, or is damaged, too large or newer than this release.
    static LightBake load(std::span<const std::byte> bytes);
    static LightBake load(const std::filesystem::path& path);

    explicit operator bool() const { return body_ != nullptr; }

    /// Without those that fell inside solid things.
    [[nodiscard]] std::size_t probe_count() const;

    /// The library's own form of it.
    struct Body;
    [[nodiscard]] const Body* body() const { return body_.get(); }

private:
    std::shared_ptr<const Body> body_;
};

}  // namespace rr::fx
