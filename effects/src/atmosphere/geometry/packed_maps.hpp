#pragma once

#include <memory>
#include <unordered_map>

#include "atmosphere/geometry/linear_texture.hpp"

namespace rr::fx::atmos {

/// Several maps of a lit surface in one texture, so that a pixel finds them at one address.
struct PackedMaps : Mipmaps {
    struct Texel {
        std::array<std::uint8_t, 3> albedo_roots;  ///< Square roots of linear light.
        std::uint8_t occlusion;
        std::array<std::uint8_t, 2> normal;  ///< Its third component follows from these.
        std::uint8_t roughness, metallic;
    };

    std::vector<Texel> texels;
    bool bends = false;  ///< Whether it has a normal map.
};

/// Which maps to pack.
struct MapBundle {
    enum Slot : std::uint8_t { albedo, normal, finish, occlusion, slots };

    std::array<const TextureMap*, slots> maps{};  ///< Each may be null.
    Rect crop{};                                  ///< Of all their pictures, unless it is empty.
    bool alpha_counts = false;  ///< Whether the albedo's transparent texels are to lend no colour.

    /// The first that is not null, if any.
    [[nodiscard]] const TextureMap* leader() const;
    /// Moves the leader to a bundle of its own, with all that are of its size and are laid on alike.
    MapBundle take_alike();
};

/// Each packing is made on first use, and stays where it is until one of its textures goes.
class PackedMapStore {
public:
    /// The bundle has maps, and they are alike. Adds 1 to `conversions` for each map that it converts.
    const PackedMaps& packed(const MapBundle& bundle, std::size_t& conversions);
    void sweep();
    [[nodiscard]] std::size_t bytes() const;

private:
    struct Key {
        std::array<const void*, 4> identities{};
        TextureRecipe recipe;

        bool operator==(const Key&) const = default;
    };
    struct Hash {
        std::size_t operator()(const Key& key) const;
    };
    struct Entry {
        /// While these are held, no other texture has the same identity.
        std::array<std::weak_ptr<const void>, 4> lifetimes;
        std::array<std::uint64_t, 4> versions{};
        PackedMaps maps;
    };

    void pack(const TextureMap& map, std::size_t which, const TextureRecipe& recipe, PackedMaps& packed);

    std::unordered_map<Key, Entry, Hash> entries_;
    LinearTexture widened_;  ///< Of the map that is being packed.
};

}  // namespace rr::fx::atmos
