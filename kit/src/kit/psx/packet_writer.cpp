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
    return {&colors, page, blend, writes_depth,
            fine_ ? psx::Packet{}
                  : psx::encode(psx::Triangle{{zeros, zeros, zeros}, page, psx::Shading::gouraud, blend})};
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
    psx::Packet packet(coat.blank.mode());
    const auto fill = [&](auto textured) {
        const std::uint32_t* blank = coat.blank.words().data();
        for (int corner = 0; corner < 3; ++corner, blank += textured ? 3 : 2) {
            const std::uint32_t index = batch.corners[number][corner];
            const Point pixel = pixel_of(store_.screen[index]);
            std::uint32_t color = 0;
            std::memcpy(&color, &(*coat.colors)[index], sizeof(color));  // The array has slack.
            packet.push(blank[0] | field<0, 24>(color));
            packet.push(place<0, 16>(pixel.x) | place<16, 16>(pixel.y));
            if constexpr (textured) {
                const auto texel = static_cast<std::uint32_t>(batch.texels[corner][number]);
                packet.push(blank[2] | field<8, 8>(texel) | place<8, 8>(field<24, 8>(texel)));
            }
        }
    };
    if (coat.page) {
        fill(std::true_type{});
    } else {
        fill(std::false_type{});
    }
    table_.add(batch.buckets[number], packet);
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
    const bool plain = surface_.blending != Blending::cutout && surface_.blending != Blending::alpha &&
                       !pass_.with_ids && surface_.single_coat == nullptr && !(finish_.adds_fog && in_fog_);
    for (std::size_t place = numbers.size(); place-- > 0;) {
        const int number = numbers[place];
        if (plain && (batch.verdicts[number] & TriangleBatch::windowed) == 0) {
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

std::optional<psx::Sprite> PacketWriter::as_sprite(std::uint32_t first_corner) const {
    const ScreenVertex* const corners = &store_.screen[first_corner];
    const Point top_left = pixel_of(corners[0]);
    const Point extent = pixel_of(corners[3]) - top_left;
    const bool upright = corners[0].y == corners[1].y && corners[0].x == corners[2].x &&
                         corners[1].x == corners[3].x && corners[2].y == corners[3].y && extent.x >= 0 &&
                         extent.y >= 0;
    if (fine_ || !upright || ((corners[0].beyond | corners[3].beyond) & beyond::reach) != 0) {
        return std::nullopt;
    }
    psx::Sprite sprite{.position = top_left, .size = {extent.x, extent.y}};
    if (finish_.texture != nullptr) {
        const auto texel_at = [&](int corner) {
            const TexelPoint& at = store_.on_surface[first_corner + corner].texel;
            constexpr int half = 1 << (texel_fraction_bits - 1);
            return Point{(at[0] + half) >> texel_fraction_bits, (at[1] + half) >> texel_fraction_bits};
        };
        if (texel_at(3) - texel_at(0) != extent) {
            return std::nullopt;
        }
        sprite.uv = finish_.texture->vram.uv(texel_at(0).x, texel_at(0).y);
    }
    return sprite;
}

void PacketWriter::add(psx::Sprite sprite, std::uint32_t first_corner) {
    const Coats* const coats = coats_for({first_corner, first_corner, first_corner});
    if (coats == nullptr) {
        return;
    }
    sprite.color = (*coats->base.colors)[first_corner];
    sprite.texture = coats->base.page;
    sprite.blend = coats->base.blend;
    add_settings(*rules_.fixed_bucket, false, false);
    table_.add(*rules_.fixed_bucket, sprite);
    add_settings(*rules_.fixed_bucket, false, true);
    ++primitives_added_;
}

}  // namespace rr
