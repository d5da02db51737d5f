#include "kit/psx/psx_painter.hpp"

#include <algorithm>

namespace rr {

std::size_t PsxPainter::paint(const PsxPass& pass, std::span<const Surface> surfaces,
                              std::span<const PsxTexture* const> textures, psx::OrderingTable& table) {
    vertices_.start(pass);
    splitter_.start(pass.lens);
    waiting_.clear();
    std::size_t primitives = 0;
    for (std::size_t index = surfaces.size(); index-- > 0;) {
        surface_ = &surfaces[index];
        const Finish finish(pass, *surface_, textures[index]);
        vertices_.load(finish);
        PacketWriter writer(pass, finish, vertices_, table);
        splitter_.use(writer.rules().subdivision);
        if (pass.pass.overlay) {
            paint_quads(surface_->geometry.indices, writer);
        } else {
            paint_triangles(surface_->geometry.indices, writer);
        }
        primitives += writer.primitives_added();
    }
    return primitives;
}

void PsxPainter::paint_quads(std::span<const std::uint16_t> indices, PacketWriter& writer) {
    constexpr std::size_t indices_to_a_quad = 6;
    std::size_t end = indices.size();  // Of those that are still to be painted.
    for (std::size_t at = end; at > 0; at -= indices_to_a_quad) {
        const std::uint32_t first_corner = indices[at - indices_to_a_quad];
        if (writer.is_sprite(first_corner)) {
            if (end > at) {
                paint_triangles(indices.subspan(at, end - at), writer);
            }
            writer.add_sprite(first_corner);
            end = at - indices_to_a_quad;
        }
    }
    paint_triangles(indices.first(end), writer);
}

void PsxPainter::paint_triangles(std::span<const std::uint16_t> indices, PacketWriter& writer) {
    // Pieces wait, so that their vertices are projected many at a time.
    constexpr std::size_t most_waiting = 512;
    while (!indices.empty()) {
        own_batch_.count = std::min(indices.size() / 3, TriangleBatch::capacity);
        const std::span<const std::uint16_t> taken = indices.last(3 * own_batch_.count);
        indices = indices.first(indices.size() - taken.size());
        for (std::size_t number = 0; number < own_batch_.count; ++number) {
            own_batch_.corners[number] = {taken[3 * number], taken[3 * number + 1], taken[3 * number + 2]};
        }
        paint_batch(own_batch_, writer);
        if (waiting_.size() > most_waiting) {
            paint_pieces(writer);
        }
    }
    paint_pieces(writer);
}

void PsxPainter::paint_pieces(PacketWriter& writer) {
    while (!waiting_.empty()) {
        vertices_.project_added();
        drawing_.assign(waiting_.begin(), waiting_.end());
        waiting_.clear();
        for (std::span<const Piece> rest = drawing_; !rest.empty(); rest = rest.subspan(piece_batch_.count)) {
            piece_batch_.count = std::min(rest.size(), TriangleBatch::capacity);
            for (std::size_t number = 0; number < piece_batch_.count; ++number) {
                piece_batch_.set_piece(number, rest[number]);
            }
            paint_batch(piece_batch_, writer);
        }
    }
    vertices_.drop_added();
}

void PsxPainter::paint_batch(TriangleBatch& batch, PacketWriter& writer) {
    sift_(writer.rules(), vertices_.store(), batch);
    // Backdrops and sprites are drawn in their own order, so their pieces cannot wait.
    const bool in_order = !surface_->material->depth_test && !batch.of_pieces;
    constexpr int doubts = TriangleBatch::needs_clipping | TriangleBatch::may_bend | TriangleBatch::needs_cut;
    std::span<const std::int32_t> rest = std::span(batch.survivors).first(batch.survivor_count);
    for (std::size_t place = rest.size(); place-- > 0;) {
        if ((batch.verdicts[rest[place]] & doubts) != 0 && !split(batch, rest[place])) {
            writer.add(batch, rest.subspan(place + 1));
            rest = rest.first(place);
            if (in_order) {
                paint_pieces(writer);
            }
        }
    }
    writer.add(batch, rest);
}

bool PsxPainter::split(const TriangleBatch& batch, int number) {
    const auto has = [verdicts = batch.verdicts[number]](TriangleBatch::Verdict verdict) {
        return (verdicts & verdict) != 0;
    };
    const Corners<std::uint32_t>& corners = batch.corners[number];
    if (has(TriangleBatch::needs_clipping) || (has(TriangleBatch::may_bend) && splitter_.bends(corners))) {
        splitter_.fit(splitter_.whole(corners), surface_->culled, waiting_);
        return false;
    }
    if (has(TriangleBatch::needs_cut) && !has(TriangleBatch::culled)) {
        const bool with_fillers = surface_->blending == Blending::opaque && surface_->material->depth_test;
        splitter_.cut(batch.of_pieces ? batch.piece(number) : splitter_.whole(corners),
                      {has(TriangleBatch::cut_across_v) ? 1 : 0, batch.cut_lines[number]}, with_fillers,
                      waiting_);
        return false;
    }
    return !has(TriangleBatch::culled);
}

}  // namespace rr
