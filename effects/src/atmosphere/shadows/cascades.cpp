#include "atmosphere/shadows/cascades.hpp"

#include <glm/matrix.hpp>

#include "kit/vectors.hpp"

namespace rr::fx::atmos {
namespace {

/// Metres from the middle of each to its edges. They do not follow the lens, so a zoom moves no shadow.
constexpr std::array<float, 4> cascade_radii{8, 28, 100, 400};
/// The nearest is drawn in every frame, and with it each of these in turn.
constexpr std::array<std::size_t, 4> cascade_turns{2, 1, 3, 1};
/// Frames for which each may miss its turns, while it still covers the view. The far ones' texels are so
/// large that little moves by one in that time.
constexpr std::array<std::uint32_t, 4> cascade_rests{0, 0, 4, 12};
/// Of its radius, how far one that rests may be from where it should.
constexpr double cascade_slack = 0.04;
/// Of its radius, how far ahead of the eye the middle is.
constexpr float cascade_lead = 0.7F;
/// Metres towards the light within which things cast.
constexpr float caster_reach = 1500;

int cascade_side(Quality quality) {
    constexpr std::array sides{512, 640, largest_cascade_side};
    return sides[static_cast<std::size_t>(quality)];
}

/// It moves from `anchor` by whole texels. So with the last origin as that, a moving light turns the texels
/// about the middle of the map, and not about the distant origin of the world.
Viewpoint cascade_viewpoint(const View& view, glm::vec3 to_key, float radius, int side, glm::dvec3 anchor) {
    const float middle = static_cast<float>(side) / 2;
    const float focal = middle / radius;
    const glm::mat3 axes = map_axes(-to_key);
    const glm::dmat3 turning(axes);
    const glm::dvec3 wanted = glm::dvec3(view.eye()) + glm::dvec3(view.forward() * (radius * cascade_lead));
    const double step = SoftMap::reduction / static_cast<double>(focal);
    const glm::dvec3 steps = glm::floor(glm::inverse(turning) * (wanted - anchor) / step + 0.5);
    return {anchor + turning * (steps * step),
            axes,
            {.size = {side, side},
             .center = {middle, middle},
             .focal = {focal, focal},
             .orthographic = true,
             .near_depth = -caster_reach,
             .far_depth = radius,
             .slope_bias = shadow_filter_reach}};
}

}  // namespace

Cascades::Cascades(const Workers& workers)
    : scheduler_(workers.scheduler), kernels_(shadow_kernels_for(workers.isa)) {}

void Cascades::update(const Moment& moment, const Scene& casters, glm::vec3 to_key, DepthMapper& mapper) {
    const int side = cascade_side(moment.quality);
    const bool soft = moment.techniques.soft_shafts && moment.techniques.light_shafts;
    const bool afresh = !moment.previous || side != side_ || soft != softened_;
    forget();
    for (std::size_t level = 0; level < levels_.size(); ++level) {
        Cascade& cascade = levels_[level];
        const Viewpoint wanted = cascade_viewpoint(moment.view, to_key, cascade_radii[level], side,
                                                   afresh ? glm::dvec3(0) : cascade.from.origin);
        const bool has_turn = level == 0 || level == cascade_turns[moment.index % cascade_turns.size()];
        const bool rests =
            moment.index - drawn_at_[level] <= cascade_rests[level] &&
            glm::distance(wanted.origin, cascade.from.origin) < cascade_slack * double{cascade_radii[level]};
        if (afresh || (has_turn && !rests)) {
            cascade.from = wanted;
            drawn_at_[level] = moment.index;
            cascade.sharp.resize({side, side}, false);
            cascade.soft.side = side / SoftMap::reduction;
            cascade.soft.cells.resize(Size{cascade.soft.side, cascade.soft.side}.area());
            cascade.empty = !mapper.draw(casters, cascade.from, cascade.sharp.depths());
            if (soft) {
                soften(cascade);
            }
        }
        cascade.eye = glm::vec3(glm::dvec3(moment.view.eye()) - cascade.from.origin) * cascade.from.axes;
    }
    side_ = side;
    softened_ = soft;
}

void Cascades::soften(Cascade& cascade) {
    const int side = cascade.soft.side;
    corners_.stride = side + static_cast<int>(widest_vector);
    for (std::vector<float>* plane : {&corners_.nearest, &corners_.farthest, &corners_.mean}) {
        plane->resize(Size{corners_.stride, side + 1}.area());
    }
    if (cascade.empty) {
        return;
    }
    constexpr int band = 8;
    const auto for_each_row = [&](const auto& make) {
        scheduler_.for_each(side / band, true, [&](int task, int /*thread*/) {
            for (int row = task * band; row < (task + 1) * band; ++row) {
                make(row);
            }
        });
    };
    for_each_row([&](int row) { kernels_.blur(cascade, row, corners_); });
    for_each_row([&](int row) { kernels_.make_cells(corners_, row, cascade.soft); });
}

void Cascades::forget() {
    side_ = 0;
}

const Occluder* Cascades::on_surfaces() const {
    return side_ == 0 || std::ranges::all_of(levels_, &Cascade::empty) ? nullptr : &sharp_;
}

const Occluder* Cascades::on_fog() const {
    return softened_ && on_surfaces() != nullptr ? &soft_ : on_surfaces();
}

Image<Rgba8> Cascades::picture() const {
    constexpr int side = 256;
    Image<Rgba8> picture({2 * side, 2 * side}, {24, 26, 38, 255});
    for (int level = 0; level < std::ssize(levels_) && side_ != 0; ++level) {
        const Cascade& cascade = levels_[level];
        for (int y = 1; y < side && !cascade.empty; ++y) {
            for (int x = 1; x < side; ++x) {
                const float depth = cascade.sharp.depths()(x * side_ / side, y * side_ / side);
                if (depth != raster::no_depth) {
                    const float share = depth / cascade_radii[level];
                    picture(level % 2 * side + x, level / 2 * side + y) =
                        Rgba8::from_rgb(to_rgb8(glm::vec3(0.5F - 0.5F * share / (1 + std::abs(share)))));
                }
            }
        }
    }
    return picture;
}

}  // namespace rr::fx::atmos
