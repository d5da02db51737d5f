#include <retroraster/classic/lava.hpp>

#include <algorithm>
#include <array>

#include <retroraster/checks.hpp>
#include <retroraster/kit/math.hpp>

#include "classic/heat/cards.hpp"
#include "classic/heat/lava_paint.hpp"
#include "common/cycles.hpp"

namespace rr::fx {
namespace {

constexpr std::uint32_t blob_sides = 8;
/// How far under the surface a blob's rim stays, and its top starts and ends, as a share of the height.
constexpr float blob_clearance = 0.04F;

struct BlobRing {
    float radius;  ///< Shares of the blob's radius and thickness.
    float drop;
};

/// From the inside out.
std::span<const BlobRing> blob_rings(LavaForm form) {
    static constexpr std::array<BlobRing, 2> article{{{0.25F, 0}, {1, 1}}};
    static constexpr std::array<BlobRing, 4> game{{{0.2F, 0.06F}, {0.42F, 0.29F}, {0.68F, 0.72F}, {1, 1}}};
    return form == LavaForm::article ? std::span<const BlobRing>(article) : game;
}

constexpr std::size_t most_blob_vertices = 4 * blob_sides + 1;
constexpr std::size_t most_blob_indices = std::size_t{3} * 7 * blob_sides;

/// Appends triangles that are clockwise from above.
void add_blob(const LavaBlob& blob, LavaForm form, std::vector<gx::Vec3>& positions,
              std::vector<std::uint32_t>& indices) {
    const auto first = static_cast<std::uint32_t>(positions.size());
    // Each of a dome's rings is turned half a side from the last, which rounds its outline.
    const float side_angle = 2 * heat::half_turn / blob_sides;
    const glm::vec2 half_side{math::cos(side_angle / 2), math::sin(side_angle / 2)};
    glm::vec2 spoke = glm::vec2(math::cos(blob.angle), math::sin(blob.angle)) * blob.radius;
    const auto turn_half_a_side = [&] {
        spoke = {spoke.x * half_side.x - spoke.y * half_side.y,
                 spoke.x * half_side.y + spoke.y * half_side.x};
    };
    for (const BlobRing& ring : blob_rings(form)) {
        const auto start = static_cast<std::uint32_t>(positions.size());
        for (std::uint32_t side = 0; side < blob_sides; ++side) {
            positions.push_back(to_gx(blob.top + glm::vec3(spoke.x * ring.radius, -ring.drop * blob.thickness,
                                                           spoke.y * ring.radius)));
            turn_half_a_side();
            turn_half_a_side();
            if (start != first) {
                const std::uint32_t here = start + side;
                const std::uint32_t next = start + (side + 1) % blob_sides;
                indices.insert(indices.end(),
                               {here - blob_sides, here, next - blob_sides, next - blob_sides, here, next});
            }
        }
        if (form == LavaForm::game) {
            turn_half_a_side();
        }
    }

    // The cap is a fan, about an apex or else about one of its own corners.
    std::uint32_t hub = first;
    if (form == LavaForm::game) {
        hub = static_cast<std::uint32_t>(positions.size());
        positions.push_back(to_gx(blob.top));
    }
    for (std::uint32_t side = 0; side < blob_sides; ++side) {
        const std::uint32_t next = first + (side + 1) % blob_sides;
        if (first + side != hub && next != hub) {
            indices.insert(indices.end(), {hub, first + side, next});
        }
    }
}

LavaBlob lava_blob(const LavaDescription& lava, int index, double time) {
    auto [age, place, random] = heat::life_of(time / lava.period, lava.seed, index, lava.count);
    const float radius = std::min({lava.radius * random.between(1, 2), lava.size.x / 2, lava.size.y / 2});
    const glm::vec2 middle = place * (lava.size - 2 * radius);
    const float clearance = blob_clearance * lava.height;
    const float thickness = lava.height * random.between(0.6F, 1) + clearance;
    return {.top = {middle.x, thickness * math::sin(age * heat::half_turn) - clearance, middle.y},
            .radius = radius,
            .thickness = thickness,
            .angle = random.unit() * heat::half_turn};
}

void check_lava(const LavaDescription& lava) {
    require_finite("center", lava.center);
    require_positive("size.x", lava.size.x);
    require_positive("size.y", lava.size.y);
    require_within("count", lava.count, 0, heat::max_parts);
    require_positive("radius", lava.radius);
    require_positive("height", lava.height);
    require_positive("period", lava.period);
    require_within("mask_strength", lava.mask_strength, 0, 1);
    require_positive("mask_size", lava.mask_size);
    require_finite("mask_drift", glm::vec3(lava.mask_drift, 0));
    require_positive("pulse_period", lava.pulse_period);
    require_within("bands", lava.bands, 0, 64);
}

}  // namespace

Lava::Lava(const LavaDescription& description) : mask_(heat::make_lava_mask()) {
    set(description);
}

void Lava::set(const LavaDescription& description) {
    check_lava(description);
    if (!ramp_ || description.cool != description_.cool || description.warm != description_.warm ||
        description.hot != description_.hot || description.bands != description_.bands) {
        heat::paint_lava_ramp(ramp_, description);
    }
    description_ = description;
    const auto count = static_cast<std::size_t>(description.count);
    blobs_.resize(count);
    in_view_.reserve(count);
    positions_.reserve(count * most_blob_vertices);
    indices_.reserve(count * most_blob_indices);
    update(time_);
}

void Lava::update(double time) {
    require_finite("time", time);
    time_ = time;
    for (int index = 0; LavaBlob & blob : blobs_) {
        blob = lava_blob(description_, index++, time);
    }
}

float Lava::pulse() const {
    return 0.5F + 0.5F * math::cos(2 * heat::half_turn * phase_of(time_, description_.pulse_period));
}

void Lava::draw(const Canvas& canvas) const {
    const View& view = canvas.view;
    const glm::mat4 to_world = heat::space_at(description_.center);
    const glm::vec2 half = description_.size / 2.0F;
    if (!view.sees({{-half.x, 0, -half.y}, {half.x, description_.height, half.y}}, to_world)) {
        return;
    }

    // Near to far, so that the depth test saves the hidden pixels. Ties keep their order on any library.
    in_view_.clear();
    const auto nearer = [&](const LavaBlob& a, const LavaBlob& b) {
        return view.depth_of(a.top) < view.depth_of(b.top);
    };
    for (const LavaBlob& blob : blobs_) {
        if (blob.top.y > 0 && view.sees(description_.center + blob.top, blob.radius + blob.thickness)) {
            in_view_.insert(std::upper_bound(in_view_.begin(), in_view_.end(), blob, nearer), blob);
        }
    }
    positions_.clear();
    indices_.clear();
    for (const LavaBlob& blob : in_view_) {
        add_blob(blob, description_.form, positions_, indices_);
    }

    const Brush brush(canvas);
    brush.use_world(to_world);
    brush->set(gx::Cull::back);
    const std::array<gx::Vec3, 4> lake{
        {{-half.x, 0, -half.y}, {half.x, 0, -half.y}, {half.x, 0, half.y}, {-half.x, 0, half.y}}};

    // The lake's depth goes first, to hide what is submerged, and its colour last, where no blob covers it.
    gx::WriteMode write = brush->state().write;
    write.color = false;
    brush->set(write);
    brush->draw(gx::Primitive::quads, {.positions = lake});
    write.color = true;
    brush->set(write);

    brush.use_fog();
    heat::use_lava_paint(brush, description_,
                         {.ramp = ramp_, .mask = mask_, .time = time_, .pulse = pulse()});
    if (!in_view_.empty()) {
        brush->draw(gx::Primitive::triangles, {.positions = positions_}, indices_);
    }
    brush->draw(gx::Primitive::quads, {.positions = lake});
}

}  // namespace rr::fx
