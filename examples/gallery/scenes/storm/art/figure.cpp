#include "scenes/storm/art/figure.hpp"

#include "scenes/storm/art/textures.hpp"

namespace gallery::storm {
namespace {

using glm::vec4;
using math::smoothstep;

constexpr std::uint32_t hair_tone = 0x503020;
constexpr std::uint32_t dress_dye = 0xFFD040;
constexpr std::uint32_t sash_dye = 0xE04030;
constexpr std::uint32_t lace_white = 0xFFF8EC;
constexpr std::uint32_t no_dye = 0xFFFFFF;

/// A body's level sections, from the top down. Each is a height, half a width, half a depth and a middle's z.
using Profile = std::span<const vec4>;

constexpr auto skull_profile = std::to_array<vec4>({{1.7F, 0, 0, -0.005F},
                                                    {1.69F, 0.04F, 0.048F, -0.005F},
                                                    {1.665F, 0.064F, 0.077F, -0.005F},
                                                    {1.63F, 0.075F, 0.09F, -0.004F},
                                                    {1.59F, 0.075F, 0.087F, -0.003F},
                                                    {1.55F, 0.069F, 0.079F, 0.007F},
                                                    {1.515F, 0.055F, 0.061F, 0.022F},
                                                    {1.492F, 0.035F, 0.039F, 0.038F},
                                                    {1.48F, 0, 0, 0.055F}});
constexpr auto neck_profile = std::to_array<vec4>({{1.55F, 0.04F, 0.042F, -0.005F},
                                                   {1.475F, 0.04F, 0.042F, -0.012F},
                                                   {1.44F, 0.07F, 0.048F, -0.016F},
                                                   {1.405F, 0.14F, 0.06F, -0.014F},
                                                   {1.365F, 0.15F, 0.074F, -0.005F},
                                                   {1.3F, 0.13F, 0.085F, 0.005F}});
constexpr auto bodice_profile = std::to_array<vec4>({{1.372F, 0.158F, 0.079F, -0.005F},
                                                     {1.32F, 0.152F, 0.1F, 0.008F},
                                                     {1.26F, 0.146F, 0.116F, 0.022F},
                                                     {1.19F, 0.128F, 0.093F, 0.012F},
                                                     {1.11F, 0.111F, 0.078F, 0.006F},
                                                     {1.06F, 0.116F, 0.082F, 0.002F}});
constexpr auto sash_profile = std::to_array<vec4>(
    {{1.125F, 0.116F, 0.083F, 0.007F}, {1.09F, 0.12F, 0.087F, 0.005F}, {1.055F, 0.126F, 0.09F, 0}});
constexpr auto skirt_profile = std::to_array<vec4>({{1.07F, 0.118F, 0.083F, 0},
                                                    {0.98F, 0.16F, 0.116F, -0.012F},
                                                    {0.86F, 0.188F, 0.142F, -0.014F},
                                                    {0.7F, 0.212F, 0.172F, -0.005F},
                                                    {0.55F, 0.236F, 0.205F, 0},
                                                    {0.42F, 0.255F, 0.232F, 0}});
constexpr auto leg_profile = std::to_array<vec4>({{0.62F, 0.058F, 0.062F, 0},
                                                  {0.49F, 0.046F, 0.049F, 0.004F},
                                                  {0.36F, 0.051F, 0.057F, -0.012F},
                                                  {0.22F, 0.035F, 0.038F, -0.008F},
                                                  {0.1F, 0.025F, 0.03F, -0.004F},
                                                  {0.055F, 0.031F, 0.058F, 0.016F},
                                                  {0.02F, 0.041F, 0.112F, 0.058F},
                                                  {0, 0.036F, 0.11F, 0.06F}});
constexpr auto arm_profile = std::to_array<vec4>({{1.33F, 0.04F, 0.044F, -0.01F},
                                                  {1.22F, 0.036F, 0.04F, -0.01F},
                                                  {1.11F, 0.029F, 0.031F, -0.01F},
                                                  {1.03F, 0.031F, 0.034F, -0.008F},
                                                  {0.89F, 0.017F, 0.022F, -0.005F},
                                                  {0.82F, 0.017F, 0.037F, 0},
                                                  {0.765F, 0.014F, 0.03F, 0.004F},
                                                  {0.73F, 0, 0.008F, 0.006F}});
constexpr auto sleeve_profile = std::to_array<vec4>({{1.405F, 0, 0, -0.01F},
                                                     {1.385F, 0.036F, 0.044F, -0.01F},
                                                     {1.33F, 0.049F, 0.057F, -0.01F},
                                                     {1.262F, 0.046F, 0.052F, -0.01F}});

/// `at.x` goes round from the back and `at.y` down, along a Catmull-Rom spline.
vec3 point_on(Profile profile, vec2 at) {
    const auto last = static_cast<int>(profile.size()) - 1;
    const float place = at.y * static_cast<float>(last);
    const int first = std::min(static_cast<int>(place), last - 1);
    const float t = place - static_cast<float>(first);
    const auto key = [&](int step) { return profile[std::clamp(first + step, 0, last)]; };
    const vec4 section = glm::mix(key(0), key(1), t * t * (3 - 2 * t)) +
                         ((key(1) - key(-1)) * (1 - t) - (key(2) - key(0)) * t) * (t * (1 - t) / 2);
    const vec3 round = heading(at.x - 0.5F);
    return {round.x * section.y, section.x, round.z * section.z + section.w};
}

MeshData lofted(Profile profile, rr::Size cells, std::uint32_t color, float x = 0) {
    return shapes::surface(cells, [&](vec2 at) {
        return shapes::SurfacePoint{point_on(profile, at) + x_axis * x, rr::Rgba8::from_hex(color)};
    });
}

/// Each vertex follows `upper` above the height `from`, and `lower` below `to`.
MeshData bound(MeshData mesh, int upper, int lower, float from = 1, float to = 0) {
    for (const vec3 point : mesh.positions) {
        const float share = smoothstep(from, to, point.y);
        mesh.joints.push_back(
            {{static_cast<std::uint16_t>(upper), static_cast<std::uint16_t>(lower)}, {1 - share, share}});
    }
    return mesh;
}

/// With a plain part of the skin's texture.
MeshData bare(MeshData mesh) {
    mesh.uvs.assign(mesh.positions.size(), vec2(0.05F));
    return mesh;
}

MeshData sculpt_face() {
    MeshData face = shapes::surface({20, 16}, [](vec2 at) {
        const float aside = 2 * at.x - 1;
        vec3 point = point_on(skull_profile, {0.5F + aside * (0.22F + 0.28F * aside * aside), at.y});
        const auto swelling = [&](vec2 middle, vec2 reach) {
            return point.z > 0
                       ? smoothstep(1, 0, glm::length((vec2(std::abs(point.x), point.y) - middle) / reach))
                       : 0;
        };
        point.z += 0.018F * swelling({0, 1.556F}, {0.022F, point.y > 1.556F ? 0.055F : 0.02F}) +
                   0.005F * swelling({0, 1.524F}, {0.035F, 0.02F}) -
                   0.005F * swelling({0.03F, 1.594F}, {0.03F, 0.025F});
        return shapes::SurfacePoint{point};
    });
    std::ranges::transform(face.positions, face.uvs.begin(), [](vec3 point) {
        return vec2(point.z > 0 ? point.x : std::copysign(0.08F, point.x), face_middle - point.y) /
                   face_side +
               0.5F;
    });
    return face;
}

MeshData dress_hair() {
    const MeshData cap = shapes::surface({20, 7}, [](vec2 at) {
        const float behind = std::abs(2 * at.x - 1);
        const float hairline =
            0.27F + 0.2F * smoothstep(0, 0.32F, behind) + 0.26F * smoothstep(0.3F, 0.7F, behind);
        const vec3 middle(0, 1.6F, 0);
        const float fullness = 1.16F - 0.15F * smoothstep(0.75F, 1, at.y);
        return shapes::SurfacePoint{
            middle + (point_on(skull_profile, {at.x, at.y * hairline}) - middle) * fullness,
            rr::Rgba8::from_hex(hair_tone)};
    });
    MeshData tail = shapes::tube({7, 9}, [](float along) {
        return shapes::TubeSection{{0, 1.645F - 0.38F * along * along, -0.09F - 0.085F * std::sqrt(along)},
                                   0.02F * (1 - along) + 0.034F * wave(along / 2) + 0.002F,
                                   rr::Rgba8::from_hex(hair_tone)};
    });
    for (const vec3 point : tail.positions) {
        const float loose = smoothstep(1.65F, 1.56F, point.y);
        const float tip = smoothstep(1.54F, 1.4F, point.y);
        tail.joints.push_back(
            {{Figure::head, Figure::ponytail, Figure::ponytail_tip}, {1 - loose, loose - tip, tip}});
    }
    return joined({bound(cap, Figure::head, Figure::head), tail});
}

/// The nearer a vertex is to the hem, the more it follows the thigh on its side, and the wind.
MeshData sew_skirt() {
    MeshData skirt = shapes::surface({24, 10}, [](vec2 at) {
        const float fold = wave(at.x * 8 + 0.3F * wave(at.x * 3));
        const vec3 point =
            point_on(skirt_profile, at) * vec3(1 + 0.09F * at.y * fold, 1, 1 + 0.09F * at.y * fold);
        const vec3 dye = at.y > 0.85F ? hex(lace_white) : hex(at.y > 0.75F ? sash_dye : dress_dye);
        return shapes::SurfacePoint{point, to_rgba8(dye * (0.95F + 0.05F * fold))};
    });
    for (const vec3 point : skirt.positions) {
        const float loose = smoothstep(1, 0.5F, point.y);
        const float right = smoothstep(-0.16F, 0.16F, point.x);
        // The offset keeps each column of vertices clear of a border between panels.
        const float round = math::fract(math::atan2(point.x, point.z) / full_turn + 0.52F);
        const auto panel =
            static_cast<std::uint16_t>(Figure::hem + static_cast<int>(round * Figure::hem_panels));
        skirt.joints.push_back(
            {{Figure::pelvis, panel, Figure::thigh, Figure::thigh + 1},
             {1 - loose, 0.35F * loose, 0.65F * loose * (1 - right), 0.65F * loose * right}});
    }
    return skirt;
}

void add_limbs(Workbench& bench, int side) {
    const float hip = Figure::rest_of(Figure::thigh + side).x;
    const float shoulder = Figure::rest_of(Figure::upper_arm + side).x;
    MeshData leg = bound(bare(lofted(leg_profile, {8, 12}, no_dye, hip)), Figure::thigh + side,
                         Figure::shin + side, 0.54F, 0.42F);
    for (std::size_t vertex = 0; vertex < leg.positions.size(); ++vertex) {
        if (leg.positions[vertex].y < 0.09F) {
            leg.joints[vertex] = {{static_cast<std::uint16_t>(Figure::foot + side)}, {1}};
        }
    }
    bench.add(Stuff::skin, leg);
    const MeshData thumb = ball({shoulder * 0.95F, 0.82F, 0.038F}, {0.01F, 0.034F, 0.011F}, no_dye, 5);
    bench.add(Stuff::skin, bound(bare(joined({lofted(arm_profile, {7, 10}, no_dye, shoulder), thumb})),
                                 Figure::upper_arm + side, Figure::forearm + side, 1.15F, 1.06F));
    bench.add(Stuff::cloth, bound(lofted(sleeve_profile, {8, 4}, lace_white, shoulder), Figure::chest,
                                  Figure::upper_arm + side, 1.45F, 1.33F));
    bench.add(Stuff::cloth,
              bound(ball({shoulder * 0.44F, 1.54F, 0.004F}, {0.005F, 0.016F, 0.012F}, dress_dye, 5),
                    Figure::head, Figure::head));
}

rr::Model model_figure(const Materials& materials) {
    Workbench bench;
    bench.add(Stuff::skin, bound(sculpt_face(), Figure::head, Figure::head));
    bench.add(Stuff::skin,
              bound(bare(lofted(neck_profile, {12, 7}, no_dye)), Figure::head, Figure::chest, 1.52F, 1.44F));
    bench.add(Stuff::hair, dress_hair());
    bench.add(Stuff::cloth, bound(ball({0.078F, 1.645F, 0.02F}, {0.018F, 0.03F, 0.03F}, sash_dye, 6),
                                  Figure::head, Figure::head));
    bench.add(
        Stuff::cloth,
        bound(joined({lofted(bodice_profile, {12, 7}, lace_white), lofted(sash_profile, {12, 2}, sash_dye)}),
              Figure::chest, Figure::pelvis, 1.25F, 1.05F));
    bench.add(Stuff::cloth, sew_skirt());
    add_limbs(bench, 0);
    add_limbs(bench, 1);

    rr::Model model{.skins = {{}}};
    for (int joint = 0; joint < Figure::joint_count; ++joint) {
        model.nodes.push_back({.transform = {Figure::rest_of(joint)}});
        model.skins[0].joints.push_back(joint);
        model.skins[0].inverse_binds.push_back(rr::Transform{-Figure::rest_of(joint)}.matrix());
    }
    rr::Node& body = model.nodes.emplace_back(rr::Node{.skin = 0});
    for (const auto& [stuff, mesh] : bench.finish().parts) {
        body.parts.push_back({mesh, static_cast<int>(model.materials.size())});
        model.materials.push_back({.material = materials[stuff]});
    }
    return model;
}

}  // namespace

Figure::Figure(const Materials& materials) : model_(model_figure(materials)), pose_(model_) {}

vec3 Figure::rest_of(int joint) {
    constexpr auto spine = std::to_array<vec3>(
        {{0, 0.95F, 0}, {0, 1.13F, 0}, {0, 1.49F, -0.01F}, {0, 1.64F, -0.12F}, {0, 1.5F, -0.16F}, {0, 1, 0}});
    constexpr auto limbs = std::to_array<vec3>({{0.078F, 0.885F, 0},
                                                {0.078F, 0.48F, 0},
                                                {0.078F, 0.075F, 0},
                                                {0.158F, 1.365F, -0.01F},
                                                {0.158F, 1.11F, -0.01F}});
    return joint < thigh ? spine[std::min(joint, int{hem})]
                         : limbs[(joint - thigh) / 2] * vec3((joint - thigh) % 2 * 2 - 1, 1, 1);
}

}  // namespace gallery::storm
