#include "kit/psx/packet_writer.hpp"

#include <algorithm>
#include <bit>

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
    TriangleRules rules{
        .lens = &pass.lens,
        .culled = surface.culled,
        .buckets = &pass.buckets,
        .sort_by = material.sort_by == SortBy::automatic && material.decal ? SortBy::front : material.sort_by,
        .sort_bias = surface.sort_bias};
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
      fine_(!pass.native || !pass.lens.snap || rules_.perspective || tests_depth_ || writes_depth_) {}

inline PacketWriter::Coat PacketWriter::usual_coat() const {
    Coat coat{.colors = vertices_.in_fog() ? store_.fogged.data() : store_.lit.data(),
              .writes_depth = writes_depth_};
    if (finish_.texture != nullptr) {
        coat.page = finish_.texture->vram.page;
    }
    if (surface_.blending >= Blending::add) {
        coat.blend = surface_.blending == Blending::add ? psx::Blend::add : psx::Blend::subtract;
    } else if (surface_.blending == Blending::alpha && finish_.texture != nullptr &&
               finish_.texture->has_half) {
        coat.blend = psx::Blend::average;
    }
    return coat;
}

inline bool PacketWriter::apply_alpha(const Corners<std::uint32_t>& corners, Coat& coat) const {
    if (surface_.blending != Blending::cutout && surface_.blending != Blending::alpha) {
        return true;
    }
    const auto& [a, b, c] = corners;
    const int own_alpha =
        uses_own_alpha(surface_) ? (store_.alpha[a] + store_.alpha[b] + store_.alpha[c]) / 3 : 255;
    const int alpha = own_alpha * surface_.color.a / 255;
    if (surface_.blending == Blending::cutout) {
        return alpha >= surface_.material->cutoff;
    }
    if (alpha < solid_alpha) {
        coat.blend = psx::Blend::average;
        coat.page = coat.page ? std::optional(finish_.texture->all_blending) : std::nullopt;
    }
    return alpha >= faintest_alpha;
}

inline void PacketWriter::add_native(const TriangleBatch& batch, int number, const Coat& coat) {
    const auto vertex = [&](int corner) {
        const std::uint32_t index = batch.corners[number][corner];
        const auto texel = static_cast<std::uint32_t>(batch.texels[corner][number]);
        return psx::Vertex{pixel_of(store_.screen[index]),
                           coat.colors[index],
                           {field<8, 8, std::uint8_t>(texel), field<24, 8, std::uint8_t>(texel)}};
    };
    table_.add(batch.buckets[number],
               psx::Triangle{
                   .vertices = {vertex(0), vertex(1), vertex(2)}, .texture = coat.page, .blend = coat.blend});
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
            coat.colors[index],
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
    const Coat coat = usual_coat();
    const bool plain = surface_.blending != Blending::cutout && surface_.blending != Blending::alpha &&
                       !pass_.with_ids && surface_.single_coat == nullptr &&
                       !(finish_.adds_fog && vertices_.in_fog());
    for (std::size_t place = numbers.size(); place-- > 0;) {
        const int number = numbers[place];
        if (plain && (batch.verdicts[number] & TriangleBatch::windowed) == 0) {
            add_coat(batch, number, coat);
        } else {
            add_with_care(batch, number, coat);
        }
    }
}

void PacketWriter::add_with_care(const TriangleBatch& batch, int number, Coat coat) {
    const Corners<std::uint32_t>& corners = batch.corners[number];
    if (!apply_alpha(corners, coat)) {
        return;
    }
    const bool windowed = (batch.verdicts[number] & TriangleBatch::windowed) != 0;
    add_settings(batch.buckets[number], windowed, false);
    const int fog =
        finish_.adds_fog && vertices_.in_fog()
            ? store_.fog[corners[0]].raw() + store_.fog[corners[1]].raw() + store_.fog[corners[2]].raw()
            : 0;
    if (fog > 0) {
        Coat mist{store_.fog_color.data(), finish_.texture->silhouette, psx::Blend::add};
        if (fog == 3 * psx::Fixed12::scale) {
            coat = {mist.colors, mist.page, psx::Blend::opaque, coat.writes_depth};
        } else {
            add_coat(batch, number, mist);
        }
    }
    add_coat(batch, number, coat);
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
    Coat coat = usual_coat();
    if (!apply_alpha({first_corner, first_corner, first_corner}, coat)) {
        return;
    }
    sprite.color = coat.colors[first_corner];
    sprite.texture = coat.page;
    sprite.blend = coat.blend;
    add_settings(*rules_.fixed_bucket, false, false);
    table_.add(*rules_.fixed_bucket, sprite);
    add_settings(*rules_.fixed_bucket, false, true);
    ++primitives_added_;
}

}  // namespace rr
