#pragma once

#include <optional>
#include <span>
#include <vector>

#include <retroraster/kit/psx_renderer.hpp>
#include <retroraster/kit/surface.hpp>

#include "kit/psx/texture_conversion.hpp"

namespace rr {

/// A texture in VRAM, with its page for each way of drawing it.
struct PsxTexture {
    psx::VramTexture vram;
    psx::TexturePage all_blending;
    /// Only if it has alpha, and the kit converted it.
    std::optional<psx::TexturePage> silhouette;
    std::optional<psx::TexturePage> half_silhouette;
    bool has_half = false;  ///< Whether any texel of vram.page blends.
};

/// A page, less a word of 4-bit texels on either side.
inline constexpr int largest_sprite_tile = psx::page_reach - 8;

/// Keeps in VRAM the textures that each pass needs. When they do not fit, it drops the others, and then
/// shrinks the largest.
class TextureStore {
public:
    TextureStore(psx::Gpu& gpu, psx::VramAllocator& vram, Fit fit) : gpu_(gpu), vram_(vram), fit_(fit) {}

    /// Lets go of the textures that are gone, and returns the bytes of the rest.
    std::size_t sweep();
    /// Takes all of them out of VRAM, until they are next needed.
    void evict_all();
    void substitute(const Texture& texture, const psx::VramTexture& native);

    /// Each surface's texture, or null. They last until the next call.
    std::span<const PsxTexture* const> prepare(std::span<const Surface> surfaces, FrameStats& stats);

private:
    struct Slot {
        PsxImage image;
        psx::VramTexture taken{};  ///< With any margin.
        PsxTexture placed{};
        bool resident = false;
        bool uploaded = false;
        int thrift = 0;
        int converted_thrift = 0;
        std::uint64_t last_pass = 0;
    };
    using Cache = TextureCache<PsxRecipe, Slot>;

    struct Need {
        const Texture* texture;
        PsxRecipe recipe;
        Cache::Entry* entry;
        std::size_t first_surface;  ///< That shows it.
    };

    const PsxTexture* find(const Surface& surface);
    void convert(const Need& need);
    bool place_all();
    bool place(const Need& need);
    void evict(Slot& slot);
    void repack();
    void shrink_to(std::size_t budget);
    void upload(Slot& slot);
    [[nodiscard]] std::size_t resident_bytes() const { return resident_words_ * sizeof(psx::Pixel); }

    psx::Gpu& gpu_;
    psx::VramAllocator& vram_;
    Fit fit_;
    Cache cache_;
    TextureCache<PsxRecipe, PsxTexture> substitutes_;  ///< Under the default recipe.
    std::uint64_t pass_ = 0;
    std::size_t resident_words_ = 0;
    std::size_t packed_words_ = 0;  ///< As many as were resident after the last repack().
    std::vector<Need> needs_;
    std::vector<const PsxTexture*> by_surface_;
};

}  // namespace rr
