#include "kit/psx/packet_writer.hpp"

#include <algorithm>

#include "kit/vectors.hpp"

namespace rr {
namespace {

/// The GPU mixes by halves only. Alpha under the first of these is not drawn, and from the second is solid.
constexpr int faintest_alpha = 32;
constexpr int solid_alpha = 224;

/// Shares of their depth at which decals and fillers meet the Z buffer. Snapping moves depths a good deal.
constexpr float psx_decal_share = 0.985F;
constexpr float filler_share = 1.02F;

bool is_parallel(const Corners<ScreenVertex>& screen) {
    const auto [nearest, farthest] = range_of(screen[0].depth, screen[1].depth, screen[2].depth);
    return farthest - nearest <= nearest * parallel_share;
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
      sort_by_(surface_.material->sort_by),
      perspective_(!pass.look.affine_textures && !pass.lens.orthographic && finish.texture != nullptr),
      tests_depth_(!pass.look.ordering_table && surface_.material->depth_test),
      writes_depth_((!pass.look.ordering_table || pass.keep_depth) && surface_.writes_depth()),
      fine_(!pass.native || !pass.lens.snap || perspective_ || tests_depth_ || writes_depth_) {
    if (finish.texture != nullptr) {
        mapping_ = TexelMapping(finish.texture->vram, surface_.material->map);
    }
    if (!surface_.material->depth_test) {
        fixed_bucket_ = BucketScale::backdrop_bucket;
    } else if (tests_depth_ && surface_.writes_depth()) {
        fixed_bucket_ = BucketScale::unsorted_bucket;
    }
    if (sort_by_ == SortBy::automatic && surface_.material->decal) {
        sort_by_ = SortBy::front;
    }
    if (surface_.material->two_sided && surface_.blending == Blending::opaque) {
        back_sign_ = mirrors(surface_.to_world) ? -1 : 1;
    }
}

std::optional<TexelCut> PacketWriter::add(const Piece& piece, const Corners<ScreenVertex>& screen,
                                          std::int64_t doubled_area) {
    const std::optional<Coat> coat = coat_for(piece);
    if (!coat) {
        return std::nullopt;
    }
    Shape shape{piece, screen, {}, fixed_bucket_ ? *fixed_bucket_ : bucket_for(piece, screen, doubled_area)};
    if (finish_.texture != nullptr) {
        const auto texel = [&](int corner) { return store_.texel[piece.corners[corner]]; };
        const bool parallel = is_parallel(screen);
        shape.texels = mapping_.map({{texel(0), texel(1), texel(2)},
                                     screen,
                                     piece.whole ? &*piece.whole : nullptr,
                                     doubled_area,
                                     parallel,
                                     perspective_ && !parallel,
                                     piece.filler});
        if (shape.texels.cut) {
            return shape.texels.cut;
        }
    }
    add_settings(shape, false);
    add_coats(shape, *coat);
    add_settings(shape, true);
    return std::nullopt;
}

/// Each triangle puts back what it changed, since any packet may come next.
inline void PacketWriter::add_settings(const Shape& shape, bool on) {
    if (pass_.with_ids) {
        table_.add(shape.bucket, psx::DrawId{on ? surface_.id : 0});
    }
    if (surface_.single_coat != nullptr) {
        table_.add(shape.bucket, psx::MaskSettings{.set = on, .check = on});
    }
    if (shape.texels.windowed) {
        table_.add(shape.bucket, on ? finish_.texture->vram.window() : psx::TextureWindow{});
    }
}

inline std::optional<PacketWriter::Coat> PacketWriter::coat_for(const Piece& piece) const {
    const PsxTexture* const texture = finish_.texture;
    Coat coat{vertices_.in_fog() ? &store_.fogged : &store_.lit,
              texture != nullptr ? &texture->vram.page : nullptr, psx::Blend::opaque, writes_depth_};
    if (surface_.blending == Blending::opaque) {
        return coat;
    }
    if (surface_.blending >= Blending::add) {
        coat.blend = surface_.blending == Blending::add ? psx::Blend::add : psx::Blend::subtract;
        return coat;
    }
    const auto& [a, b, c] = piece.corners;
    const int own_alpha =
        uses_own_alpha(surface_) ? (store_.alpha[a] + store_.alpha[b] + store_.alpha[c]) / 3 : 255;
    const int alpha = own_alpha * surface_.color.a / 255;
    if (alpha < (surface_.blending == Blending::cutout ? surface_.material->cutoff : faintest_alpha)) {
        return std::nullopt;
    }
    if (surface_.blending == Blending::cutout) {
        return coat;
    }
    if (alpha < solid_alpha) {
        coat.blend = psx::Blend::average;
        coat.page = texture != nullptr ? &texture->all_blending : nullptr;
    } else if (texture != nullptr && texture->has_half) {
        coat.blend = psx::Blend::average;
    }
    return coat;
}

inline int PacketWriter::bucket_for(const Piece& piece, const Corners<ScreenVertex>& screen,
                                    std::int64_t doubled_area) const {
    const auto [nearest, farthest] = range_of(screen[0].depth, screen[1].depth, screen[2].depth);
    if (piece.filler) {
        return pass_.buckets.bucket_at(farthest - surface_.sort_bias) + 1;
    }
    float depth = (screen[0].depth + screen[1].depth + screen[2].depth) * (1.0F / 3);
    if (sort_by_ == SortBy::automatic && doubled_area * back_sign_ > 0) {
        // The back of a triangle is mostly the inside of a solid, and must not come through its front.
        return pass_.buckets.bucket_at(farthest - surface_.sort_bias) + 1;
    }
    if (sort_by_ == SortBy::automatic) {
        // The more level a triangle is, the nearer to its back it is sorted.
        constexpr float steepness = 1.5F;
        const std::vector<float>& heights = store_.position[1];
        const auto& [a, b, c] = piece.corners;
        const auto [lowest, highest] = range_of(heights[a], heights[b], heights[c]);
        depth = std::max(depth, farthest - (highest - lowest) * steepness);
    } else if (sort_by_ != SortBy::middle) {
        depth = sort_by_ == SortBy::front ? nearest : farthest;
    }
    return pass_.buckets.bucket_at(depth - surface_.sort_bias);
}

inline void PacketWriter::add_coats(const Shape& shape, const Coat& coat) {
    if (finish_.adds_fog && vertices_.in_fog()) {
        const auto& [a, b, c] = shape.piece.corners;
        const int fog = store_.fog[a].raw() + store_.fog[b].raw() + store_.fog[c].raw();
        const psx::TexturePage* const page =
            surface_.blending == Blending::cutout ? &*finish_.texture->silhouette : nullptr;
        if (fog == 3 * psx::Fixed12::scale) {
            add_coat(shape, {&store_.fog_color, page, psx::Blend::opaque, coat.writes_depth});
            return;
        }
        if (fog > 0) {
            add_coat(shape, {&store_.fog_color, page, psx::Blend::add, false});
        }
    }
    add_coat(shape, coat);
}

inline void PacketWriter::add_coat(const Shape& shape, const Coat& coat) {
    if (fine_) {
        add_fine(shape, coat);
    } else {
        add_native(shape, coat);
    }
    ++triangles_added_;
}

inline void PacketWriter::add_native(const Shape& shape, const Coat& coat) {
    const auto vertex = [&](int corner) {
        const ScreenVertex& at = shape.screen[corner];
        const TexelPoint texel = shape.texels.points[corner];
        return psx::Vertex{{at.x >> ScreenVertex::fraction_bits, at.y >> ScreenVertex::fraction_bits},
                           (*coat.colors)[shape.piece.corners[corner]],
                           {static_cast<std::uint8_t>(texel[0] >> texel_fraction_bits),
                            static_cast<std::uint8_t>(texel[1] >> texel_fraction_bits)}};
    };
    table_.add(shape.bucket,
               psx::Triangle{.vertices = {vertex(0), vertex(1), vertex(2)},
                             .texture = coat.page != nullptr ? std::optional(*coat.page) : std::nullopt,
                             .blend = coat.blend});
}

void PacketWriter::add_fine(const Shape& shape, const Coat& coat) {
    const float share =
        (surface_.material->decal ? psx_decal_share : 1) * (shape.piece.filler ? filler_share : 1);
    const auto vertex = [&](int corner) {
        const ScreenVertex& at = shape.screen[corner];
        const TexelPoint texel = shape.texels.points[corner];
        return psx::FineVertex{Fixed<4>::from_raw(at.x),
                               Fixed<4>::from_raw(at.y),
                               (*coat.colors)[shape.piece.corners[corner]],
                               Fixed<8, std::uint16_t>::from_raw(texel[0]),
                               Fixed<8, std::uint16_t>::from_raw(texel[1]),
                               pass_.lens.stored_depth(at.depth * share),
                               at.depth};
    };
    table_.add(shape.bucket,
               psx::FineTriangle{.vertices = {vertex(0), vertex(1), vertex(2)},
                                 .texture = coat.page != nullptr ? std::optional(*coat.page) : std::nullopt,
                                 .blend = coat.blend,
                                 .perspective = perspective_ && !is_parallel(shape.screen),
                                 .depth_test = tests_depth_,
                                 .depth_write = coat.writes_depth});
}

}  // namespace rr
