#pragma once

// What is done to vertices before a console sees them: skinning and morphing, outlines, jitter, and the
// corners of billboards.

#include <span>
#include <vector>

#include <retroraster/arena.hpp>
#include <retroraster/kit/camera.hpp>
#include <retroraster/raster/scheduler.hpp>

#include "kit/animation/deformer.hpp"
#include "kit/render/cards.hpp"

namespace rr {

/// Plans work and hands out the arrays that it will fill, so that all of it can then run in parallel.
class VertexWork {
public:
    struct Order {
        Geometry source;
        glm::mat4 to_world{1};
        const Mesh::Body* mesh = nullptr;  ///< That `source` is a part of, if any.
        std::size_t part = 0;
        Deformation deformation{};
        float outline = 0;  ///< In the world's units.
        float jitter = 0;
    };

    /// Where the results will be.
    struct Result {
        Geometry geometry;
        glm::mat4 to_world{1};
        std::span<const glm::vec3> hull{};  ///< The positions of the outline, if there is one.
    };

    explicit VertexWork(const Execution& execution) : scheduler_(execution), deformer_(execution.isa) {}

    Result plan(const Order& order, const View& view, Arena& arena);
    Geometry plan(const CardRun& cards) { return card_runs_.emplace_back(cards).geometry(); }
    /// Does all that was planned.
    void run();
    void forget() {
        tasks_.clear();
        card_runs_.clear();
    }

private:
    struct Task {
        Order order;
        glm::mat4 to_eye;
        std::span<const glm::vec3> hull_normals;  ///< Before deforming.
        std::span<glm::vec3> positions;
        std::span<glm::vec3> normals;
        std::span<glm::vec3> hull;
    };

    void run(const Task& task) const;

    raster::Scheduler scheduler_;
    Deformer deformer_;
    std::vector<Task> tasks_;
    std::vector<CardRun> card_runs_;
};

}  // namespace rr
