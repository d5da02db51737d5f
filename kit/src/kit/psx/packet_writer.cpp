#include "kit/psx/packet_writer.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <functional>

#include "kit/vectors.hpp"

namespace rr {
namespace {

/// The GPU mixes by halves only. Alpha under the first of these is not drawn, and from the second is solid.
constexpr int faintest_alpha = 32;
constexpr int solid_alpha = 224;

/// Shares of their depth at which decals and fillers meet the Z buffer. Snapping moves depths a good deal.
constexpr float psx_decal_share = 0.985F;
constexpr float filler_share = 1.02F;

TriangleRules rules_for(const PsxPass& pass, const Finish& finish) {
    const Surface& surface = *finish.surface;
    const Material& material = *surface.material;
    TriangleRules rules{.lens = &pass.lens,
                        .subdivision = pass.lens.subdivision,
                        .culled = surface.culled,
                        .buckets = &pass.buckets,
                        .sort_by = material.sort_by,
                        .sort_bias = surface.sort_bias};
    if (material.decal && material.sort_by == SortBy::automatic) {
        // By its front it comes after whatever it lies on, and in thin bands it still comes before what
        // stands on it. A shadow comes after other decals, even those that are lifted a little.
        constexpr float band = 1.0F / 80;
        rules.sort_by = SortBy::front;
        rules.sort_share = surface.blending == Blending::shadow ? 1 - 2 * band : 1;
        if (pass.look.ordering_table && std::isfinite(rules.subdivision.least_recession)) {
            rules.subdivision = {band, 0};
        }
    }
    if (!material.depth_test) {
        rules.fixed_bucket = BucketScale::backdrop_bucket;
    } else if (!pass.look.ordering_table && surface.writes_depth()) {
        rules.fixed_bucket = BucketScale::unsorted_bucket;
    }
    if (material.two_sided && surface.blending == Blending::opaque) {
        rules.inside = mirrors(surface.to_world) ? Winding::anticlockwise : Winding::clockwise;
    }
    if (finish.texture != nullptr) {
        const psx::VramTexture& texture = finish.texture->vram;
        rules.textured = true;
        rules.axes = {{{texture.size.width, texture.origin.u, material.map.wrap_u},
                       {texture.size.height, texture.origin.v, material.map.wrap_v}}};
        rules.has_window = std::ranges::all_of(rules.axes, [](const TextureAxis& axis) {
            return axis.size >= 8 && std::has_single_bit(static_cast<unsigned>(axis.size)) &&
                   (axis.origin & (axis.size - 1)) == 0;
        });
        rules.perspective = !pass.look.affine_textures && !pass.lens.orthographic;
    }
    return rules;
}

Point pixel_of(const ScreenVertex& vertex) {
    return {vertex.x >> ScreenVertex::fraction_bits, vertex.y >> ScreenVertex::fraction_bits};
}

std::uint32_t pair_word(Point pair) {
    return place<0, 16>(pair.x) | place<16, 16>(pair.y);
}

std::uint32_t color_word_at(const std::vector<Rgb8>& colors, std::uint32_t vertex) {
    std::uint32_t word = 0;
    std::memcpy(&word, &colors[vertex], sizeof(word));  // The array has slack.
    return field<0, 24>(word);
}

std::uint32_t uv_word(const TriangleBatch& batch, int number, int corner) {
    const auto texel = static_cast<std::uint32_t>(batch.texels[corner][number]);
    return field<8, 8>(texel) | place<8, 8>(field<24, 8>(texel));
}

}  // namespace

PacketWriter::PacketWriter(const PsxPass& pass, const Finish& finish, VertexStage& vertices,
                           psx::OrderingTable& table)
    : pass_(pass),
      finish_(finish),
      surface_(*finish.surface),
      vertices_(vertices),
      store_(vertices.store()),
      table_(table),
      tests_depth_(!pass.look.ordering_table && surface_.material->depth_test),
      writes_depth_((!pass.look.ordering_table || pass.keep_depth) && surface_.writes_depth()),
      rules_(rules_for(pass, finish)),
      fine_(!pass.native || !pass.lens.snap || rules_.perspective || tests_depth_ || writes_depth_) {
    make_coats();
}

PacketWriter::Coat PacketWriter::coat_of(const std::vector<Rgb8>& colors,
                                         const std::optional<psx::TexturePage>& page, psx::Blend blend,
                                         bool writes_depth) const {
    constexpr psx::Vertex zeros{.color = {}};
    return {&colors,
            page,
            blend,
            writes_depth,
            fine_ ? psx::Packet{}
                  : psx::encode(psx::Triangle{{zeros, zeros, zeros}, page, psx::Shading::gouraud, blend}),
            pass_.pass.overlay
                ? psx::encode(psx::Sprite{.size = {}, .color = {}, .texture = page, .blend = blend})
                : psx::Packet{}};
}

void PacketWriter::make_coats() {
    in_fog_ = vertices_.in_fog();
    const std::vector<Rgb8>& colors = in_fog_ ? store_.fogged : store_.lit;
    const PsxTexture* const texture = finish_.texture;
    const auto page = [&](auto member) {
        return texture != nullptr ? std::optional(std::invoke(member, *texture)) : std::nullopt;
    };
    psx::Blend blend = psx::Blend::opaque;
    if (surface_.blending >= Blending::add) {
        blend = surface_.blending == Blending::add ? psx::Blend::add : psx::Blend::subtract;
    } else if (surface_.blending == Blending::alpha) {
        blend = texture != nullptr && texture->has_half ? psx::Blend::average : blend;
        half_.base = coat_of(colors, page(&PsxTexture::all_blending), psx::Blend::average);
    }
    full_.base =
        coat_of(colors, page([](const PsxTexture& of) { return of.vram.page; }), blend, writes_depth_);
    if (in_fog_ && finish_.adds_fog) {
        full_.mist = coat_of(store_.fog_color, texture->silhouette, psx::Blend::add);
        half_.mist = coat_of(store_.fog_color, texture->half_silhouette, psx::Blend::add);
        solid_mist_ = coat_of(store_.fog_color, texture->silhouette, psx::Blend::opaque, writes_depth_);
    }
}

inline const PacketWriter::Coats* PacketWriter::coats_for(const Corners<std::uint32_t>& corners) const {
    if (surface_.blending != Blending::cutout && surface_.blending != Blending::alpha) {
        return &full_;
    }
    const auto& [a, b, c] = corners;
    const int own_alpha =
        uses_own_alpha(surface_) ? (store_.alpha[a] + store_.alpha[b] + store_.alpha[c]) / 3 : 255;
    const int alpha = own_alpha * surface_.color.a / 255;
    if (alpha < (surface_.blending == Blending::cutout ? surface_.material->cutoff : faintest_alpha)) {
        return nullptr;
    }
    return surface_.blending == Blending::alpha && alpha < solid_alpha ? &half_ : &full_;
}

/// Fills in the blank packet, which has a colour word, a position and, if textured, coordinates for each
/// vertex.
inline void PacketWriter::add_native(const TriangleBatch& batch, int number, const Coat& coat) {
    const auto fill = [&](auto textured) {
        constexpr std::size_t stride = textured ? 3 : 2;
        const std::span<const std::uint32_t> blank = coat.blank.words();
        const std::span words = table_.add_blank<3 * stride>(batch.buckets[number], coat.blank.mode());
        for (int corner = 0; corner < 3; ++corner) {
            const std::uint32_t vertex = batch.corners[number][corner];
            const std::size_t at = corner * stride;
            words[at] = blank[at] | color_word_at(*coat.colors, vertex);
            words[at + 1] = pair_word(pixel_of(store_.screen[vertex]));
            if constexpr (textured) {
                words[at + 2] = blank[at + 2] | uv_word(batch, number, corner);
            }
        }
    };
    if (coat.page) {
        fill(std::true_type{});
    } else {
        fill(std::false_type{});
    }
}

inline bool PacketWriter::add_as_quad(const TriangleBatch& batch, int first, int second) {
    const auto [a, b, c] = batch.corners[first];
    const auto [shared_c, shared_b, last] = batch.corners[second];
    const Coats* const coats = coats_for(batch.corners[first]);
    if (coats == nullptr || coats != coats_for(batch.corners[second]) || shared_b != b || shared_c != c ||
        batch.buckets[first] != batch.buckets[second] ||
        ((batch.verdicts[first] | batch.verdicts[second]) & TriangleBatch::windowed) != 0) {
        return false;
    }
    const Coat& coat = coats->base;
    const std::uint32_t color = color_word_at(*coat.colors, a);
    const bool flat = color == color_word_at(*coat.colors, b) && color == color_word_at(*coat.colors, c) &&
                      color == color_word_at(*coat.colors, last);
    const bool joins = batch.texels[1][first] == batch.texels[1][second] &&
                       batch.texels[2][first] == batch.texels[0][second];
    // A quad's second half runs the other way round. That shows only if two corners are equally far left.
    const std::array pixels{pixel_of(store_.screen[a]), pixel_of(store_.screen[b]),
                            pixel_of(store_.screen[c]), pixel_of(store_.screen[last])};
    const int left = std::min({pixels[1].x, pixels[2].x, pixels[3].x});
    const bool tied = std::ranges::count(std::span(pixels).last<3>(), left, &Point::x) > 1;
    if (!flat || !joins || tied) {
        return false;
    }
    constexpr std::uint32_t gouraud_to_flat_quad = 0x18000000;
    const std::span<const std::uint32_t> blank = coat.blank.words();
    const std::span words = table_.add_blank<9>(batch.buckets[first], coat.blank.mode());
    words[0] = (blank[0] ^ gouraud_to_flat_quad) | color;
    for (int corner = 0; corner < 3; ++corner) {
        words[1 + 2 * corner] = pair_word(pixels[corner]);
        words[2 + 2 * corner] = blank[2 + 3 * corner] | uv_word(batch, first, corner);
    }
    words[7] = pair_word(pixels[3]);
    words[8] = uv_word(batch, second, 2);
    primitives_added_ += 2;
    return true;
}

void PacketWriter::add_fine(const TriangleBatch& batch, int number, const Coat& coat) {
    const bool filler = batch.of_pieces && batch.fillers[number] != 0;
    const float share = (surface_.material->decal ? psx_decal_share : 1) * (filler ? filler_share : 1);
    const auto vertex = [&](int corner) {
        const std::uint32_t index = batch.corners[number][corner];
        const ScreenVertex& at = store_.screen[index];
        const auto texel = static_cast<std::uint32_t>(batch.texels[corner][number]);
        return psx::FineVertex{
            Fixed<4>::from_raw(at.x),
            Fixed<4>::from_raw(at.y),
            (*coat.colors)[index],
            Fixed<8, std::uint16_t>::from_raw(field<0, 16>(texel)),
            Fixed<8, std::uint16_t>::from_raw(field<16, 16>(texel)),
            tests_depth_ || coat.writes_depth ? pass_.lens.stored_depth(at.depth * share) : 0,
            at.depth};
    };
    table_.add(batch.buckets[number],
               psx::FineTriangle{.vertices = {vertex(0), vertex(1), vertex(2)},
                                 .texture = coat.page,
                                 .blend = coat.blend,
                                 .perspective = rules_.perspective &&
                                                (batch.verdicts[number] & TriangleBatch::parallel) == 0,
                                 .depth_test = tests_depth_,
                                 .depth_write = coat.writes_depth});
}

inline void PacketWriter::add_coat(const TriangleBatch& batch, int number, const Coat& coat) {
    if (fine_) {
        add_fine(batch, number, coat);
    } else {
        add_native(batch, number, coat);
    }
    ++primitives_added_;
}

void PacketWriter::add(const TriangleBatch& batch, std::span<const std::int32_t> numbers) {
    if (in_fog_ != vertices_.in_fog()) {
        make_coats();
    }
    const bool one_packet =
        !pass_.with_ids && surface_.single_coat == nullptr && !(finish_.adds_fog && in_fog_);
    const bool plain =
        one_packet && surface_.blending != Blending::cutout && surface_.blending != Blending::alpha;
    // Without a texture, a flat quad would not be dithered.
    const bool may_pair = one_packet && surface_.of_cards && finish_.texture != nullptr && !fine_;
    for (std::size_t place = numbers.size(); place-- > 0;) {
        const int number = numbers[place];
        if (may_pair && place > 0 && add_as_quad(batch, numbers[place - 1], number)) {
            --place;
        } else if (plain && (batch.verdicts[number] & TriangleBatch::windowed) == 0) {
            add_coat(batch, number, full_.base);
        } else {
            add_with_care(batch, number);
        }
    }
}

void PacketWriter::add_with_care(const TriangleBatch& batch, int number) {
    const Corners<std::uint32_t>& corners = batch.corners[number];
    const Coats* const coats = coats_for(corners);
    if (coats == nullptr) {
        return;
    }
    const bool windowed = (batch.verdicts[number] & TriangleBatch::windowed) != 0;
    add_settings(batch.buckets[number], windowed, false);
    const int fog =
        finish_.adds_fog && in_fog_
            ? store_.fog[corners[0]].raw() + store_.fog[corners[1]].raw() + store_.fog[corners[2]].raw()
            : 0;
    if (fog == 3 * psx::Fixed12::scale && is_solid(surface_.blending)) {
        add_coat(batch, number, solid_mist_);
    } else {
        if (fog > 0) {
            add_coat(batch, number, coats->mist);
        }
        add_coat(batch, number, coats->base);
    }
    add_settings(batch.buckets[number], windowed, true);
}

/// Each primitive puts back what it changed, since any packet may come next.
inline void PacketWriter::add_settings(int bucket, bool windowed, bool on) {
    if (pass_.with_ids) {
        table_.add(bucket, psx::DrawId{on ? surface_.id : 0});
    }
    if (surface_.single_coat != nullptr) {
        table_.add(bucket, psx::MaskSettings{.set = on, .check = on});
    }
    if (windowed) {
        table_.add(bucket, on ? finish_.texture->vram.window() : psx::TextureWindow{});
    }
}

inline Point PacketWriter::texel_at(std::uint32_t vertex) const {
    const TexelPoint& at = store_.on_surface[vertex].texel;
    constexpr int half = 1 << (texel_fraction_bits - 1);
    return {(at[0] + half) >> texel_fraction_bits, (at[1] + half) >> texel_fraction_bits};
}

bool PacketWriter::is_sprite(std::uint32_t first_corner) const {
    const ScreenVertex* const corners = &store_.screen[first_corner];
    const Point extent = pixel_of(corners[3]) - pixel_of(corners[0]);
    const bool upright = corners[0].y == corners[1].y && corners[0].x == corners[2].x &&
                         corners[1].x == corners[3].x && corners[2].y == corners[3].y && extent.x >= 0 &&
                         extent.y >= 0;
    return !fine_ && upright && ((corners[0].beyond | corners[3].beyond) & beyond::reach) == 0 &&
           (finish_.texture == nullptr || texel_at(first_corner + 3) - texel_at(first_corner) == extent);
}

/// The blank has a colour word, a position, coordinates if it is textured, and a size.
void PacketWriter::add_sprite(std::uint32_t first_corner) {
    const Coats* const coats = coats_for({first_corner, first_corner, first_corner});
    if (coats == nullptr) {
        return;
    }
    const psx::Packet& blank = coats->base.blank_sprite;
    const int bucket = rules_.fixed_bucket.value_or(0);
    const auto fill = [&](std::span<std::uint32_t> words) {
        const Point top_left = pixel_of(store_.screen[first_corner]);
        words[0] = blank.words()[0] | color_word_at(*coats->base.colors, first_corner);
        words[1] = pair_word(top_left);
        words.back() = pair_word(pixel_of(store_.screen[first_corner + 3]) - top_left);
        return words;
    };
    add_settings(bucket, false, false);
    if (finish_.texture == nullptr) {
        fill(table_.add_blank<3>(bucket, blank.mode()));
    } else {
        const Point texel = texel_at(first_corner);
        const psx::Uv uv = finish_.texture->vram.uv(texel.x, texel.y);
        fill(table_.add_blank<4>(bucket, blank.mode()))[2] =
            blank.words()[2] | place<0, 8>(uv.u) | place<8, 8>(uv.v);
    }
    add_settings(bucket, false, true);
    ++primitives_added_;
}

}  // namespace rr
