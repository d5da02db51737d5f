#include "kit/psx/painter_team.hpp"

namespace rr {
namespace {

/// More tables would cost the GPU's one decoding thread more than they save.
constexpr int most_painters = 8;

/// In about the time of one index.
std::size_t cost_of(const Surface& surface) {
    constexpr std::size_t cost_to_start = 100;
    return surface.geometry.indices.size() + cost_to_start;
}

}  // namespace

PainterTeam::PainterTeam(const Execution& execution) : scheduler_(execution) {
    for (int member = 0; member < std::min(scheduler_.thread_count(), most_painters); ++member) {
        tables_.push_back(&members_.emplace_back(execution.isa).table);
    }
    tables_.push_back(&raw_table_);
}

std::size_t PainterTeam::paint(const PsxPass& pass, std::span<const PsxTexture* const> textures) {
    const std::span<const Surface> surfaces = pass.pass.surfaces;
    std::size_t total = 0;
    for (const Surface& surface : surfaces) {
        total += cost_of(surface);
    }
    constexpr std::size_t cost_worth_a_thread = 4096;
    const std::size_t count = std::min(1 + total / cost_worth_a_thread, members_.size());
    std::size_t next = 0;
    std::size_t dealt = 0;
    for (std::size_t share = 0; share < count; ++share) {
        const std::size_t first = next;
        for (; dealt * count < total * (share + 1); ++next) {
            dealt += cost_of(surfaces[next]);
        }
        members_[share].first_surface = first;
        members_[share].surface_count = next - first;
    }

    scheduler_.for_each(static_cast<int>(count), true, [&](int index, int /*thread*/) {
        Member& member = members_[index];
        member.primitives =
            member.painter.paint(pass, surfaces.subspan(member.first_surface, member.surface_count),
                                 textures.subspan(member.first_surface, member.surface_count), member.table);
    });
    std::size_t primitives = 0;
    for (std::size_t share = 0; share < count; ++share) {
        primitives += members_[share].primitives;
    }
    return primitives;
}

void PainterTeam::draw(psx::Gpu& gpu, bool with_raw_table) {
    gpu.draw(std::span(tables_).first(members_.size() + (with_raw_table ? 1 : 0)));
    for (Member& member : members_) {
        member.table.clear();
    }
    if (with_raw_table) {
        raw_table_.clear();
    }
}

}  // namespace rr
