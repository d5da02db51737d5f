#include "kit/render/vertex_work.hpp"

#include <algorithm>

#include "kit/mesh/mesh_body.hpp"
#include "kit/vectors.hpp"

namespace rr {
namespace {

bool deforms(const Deformation& deformation) {
    return !deformation.joints.empty() ||
           std::ranges::any_of(deformation.morph_weights, [](float weight) { return weight != 0; });
}

/// `hull` may be `normals` itself.
void push_out(std::span<const glm::vec3> positions, std::span<const glm::vec3> normals, float distance,
              const glm::mat4& to_world, std::span<glm::vec3> hull) {
    const glm::vec3 scale{glm::length(to_world[0]), glm::length(to_world[1]), glm::length(to_world[2])};
    const glm::vec3 step = distance / glm::max(scale, 1e-20F);
    for (std::size_t i = 0; i < positions.size(); ++i) {
        hull[i] = positions[i] + normals[i] * step;
    }
}

/// Into eye space, cut to steps of 1 / `jitter`.
void jitter_positions(std::span<const glm::vec3> positions, const glm::mat4& to_eye, float jitter,
                      std::span<glm::vec3> out) {
    for (std::size_t i = 0; i < positions.size(); ++i) {
        out[i] = glm::trunc(transform_point(to_eye, positions[i]) * jitter) / jitter;
    }
}

}  // namespace

VertexWork::Result VertexWork::plan(const Order& order, const View& view, Arena& arena) {
    const bool moves = deforms(order.deformation) || order.jitter > 0;
    const bool outlined = order.outline > 0 && !order.source.normals.empty();
    Result result{order.source, order.to_world};
    if (!moves && !outlined) {
        return result;
    }
    const std::size_t count = order.source.positions.size();
    const auto take = [&](bool needed) {
        return needed ? std::span(arena.take<glm::vec3>(count + Deformer::slack), count + Deformer::slack)
                      : std::span<glm::vec3>{};
    };
    Task task{order, view.to_eye(order.to_world), {}, take(moves), take(moves), take(outlined)};
    if (outlined) {
        task.hull_normals =
            order.mesh != nullptr ? order.mesh->hull_normals(order.part) : order.source.normals;
        result.hull = task.hull.first(count);
    }
    if (moves) {
        result.geometry.positions = task.positions.first(count);
        result.geometry.normals = task.normals.first(order.source.normals.size());
    }
    if (order.jitter > 0) {
        result.to_world = {{view.right(), 0}, {view.up(), 0}, {-view.forward(), 0}, {view.eye(), 1}};
    }
    tasks_.push_back(task);
    return result;
}

void VertexWork::run() {
    constexpr std::size_t vertices_worth_sharing = 8192;
    std::size_t vertices = 0;
    for (const Task& task : tasks_) {
        vertices += task.order.source.positions.size();
    }
    for (const CardRun& cards : card_runs_) {
        vertices += cards.geometry().positions.size();
    }
    const auto run_one = [this](std::size_t index, int /*thread*/) {
        if (index < tasks_.size()) {
            run(tasks_[index]);
        } else {
            card_runs_[index - tasks_.size()].write();
        }
    };
    scheduler_.for_each(static_cast<int>(tasks_.size() + card_runs_.size()),
                        vertices >= vertices_worth_sharing, run_one);
    forget();
}

void VertexWork::run(const Task& task) const {
    const Order& order = task.order;
    const std::size_t count = order.source.positions.size();
    std::span<const glm::vec3> positions = order.source.positions;
    std::span<const glm::vec3> normals = order.source.normals;
    std::span<const glm::vec3> hull_normals = task.hull_normals;
    if (deforms(order.deformation)) {
        deformer_.deform(*order.mesh, order.part, order.deformation, task.positions, task.normals, task.hull);
        positions = task.positions.first(count);
        normals = task.normals.first(count);
        hull_normals = task.hull;
    }
    const std::span<glm::vec3> hull = task.hull.first(task.hull.empty() ? 0 : count);
    if (!hull.empty()) {
        push_out(positions, hull_normals, order.outline, order.to_world, hull);
    }
    if (order.jitter > 0) {
        jitter_positions(positions, task.to_eye, order.jitter, task.positions);
        jitter_positions(hull, task.to_eye, order.jitter, hull);
        const glm::mat3 turning = normal_matrix(task.to_eye);
        std::ranges::transform(normals, task.normals.begin(),
                               [&](glm::vec3 normal) { return unit_or(turning * normal, normal); });
    }
}

}  // namespace rr
