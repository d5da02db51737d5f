#pragma once

#include <array>
#include <memory>
#include <vector>

#include "batch/batch.hpp"
#include "pipeline/pipeline.hpp"
#include "tev/program_cache.hpp"

namespace rr::gx {

/// Keeps, for queued draws, the state that each was made with. A draw copies only what changed before it.
class StateCopies {
public:
    explicit StateCopies(Size efb_size) : efb_size_(efb_size) {}

    void note(Change parts) { stale_ = stale_ | parts; }

    /// The state for a draw of `vertices`. Frozen triangles take `last_depth`.
    const DrawState& update(const State& state, const Vertices& vertices, const Plane& last_depth,
                            Arena& arena);

    /// Whether it is holding on to too much, and the batch should be drawn.
    [[nodiscard]] bool overfull() const { return programs_.overfull(); }
    /// Once the batch is drawn, and its arena is to be reused.
    void release();

private:
    [[nodiscard]] bool is_stale(Change parts) const {
        return (static_cast<int>(stale_) & static_cast<int>(parts)) != 0;
    }
    void update_programs(const State& state);
    void hold(const std::shared_ptr<const Texels>& texels);
    void update_textures(const State& state, Arena& arena);

    Size efb_size_;
    Change stale_ = Change::all;
    DrawState current_{};
    ProgramCache programs_;
    ProgramCache::Family* family_ = nullptr;
    Varyings varyings_;
    unsigned units_ = 0;  ///< A bit for each that is sampled.
    std::vector<std::shared_ptr<const Texels>> held_texels_;
    std::array<const Texels*, 61> lately_held_{};  ///< Some of those, by a hash of the address.
};

}  // namespace rr::gx
