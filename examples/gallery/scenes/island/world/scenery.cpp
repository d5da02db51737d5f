#include "scenes/island/world/scenery.hpp"

#include <array>

#include "scenes/island/art/models.hpp"

namespace gallery::island {
namespace {

struct PalmSite {
    vec2 place;
    vec3 top;
};

constexpr std::array<PalmSite, 9> palm_sites{{
    {{-12.3F, 2.6F}, {2.4F, 6.6F, -0.8F}},
    {{-16.8F, -5}, {1.8F, 5.4F, -0.6F}},
    {{-16.5F, -14}, {1.6F, 4.2F, -1}},
    {{14.4F, 0.6F}, {-1.3F, 5.2F, -0.8F}},
    {{17.5F, -7}, {-1.4F, 6.2F, 0.5F}},
    {{22, -17}, {-1, 5, 0.8F}},
    {{15.5F, 8.8F}, {-1.4F, 6, -0.4F}},
    {{-15, 11}, {-1, 6, 1}},
    {{26, -23}, {1, 4.4F, -0.6F}},
}};

/// Gathers the models into a few meshes.
class Builder {
public:
    explicit Builder(const Land& land) : land_(land) {}

    [[nodiscard]] rr::Transform on_ground(vec2 place, float turns = 0, float scale = 1) const {
        return {land_.ground(place), rr::turn(turns * full_turn), vec3(scale)};
    }

    void put(const MeshData& model, const rr::Transform& where) {
        shapes::append(props, shapes::transformed(model, where));
    }

    void plant(const MeshData& model, const rr::Transform& where) {
        shapes::append(plants, shapes::transformed(model, where));
    }

    void put(const Building& building, const rr::Transform& where) {
        put(building.walls, where);
        shapes::append(panes, shapes::transformed(building.panes, where));
    }

    /// Lays the triangles of `model` that face the light on the ground below it. They are opaque, so that the
    /// shade is of one tone.
    void cast_shade(const MeshData& model, const rr::Transform& where, float level) {
        const MeshData standing = shapes::transformed(model, where);
        for (std::size_t first = 0; first < standing.indices.size(); first += 3) {
            std::array<vec3, 3> corners{};
            int on_grass = 0;
            bool dry = true;
            for (std::size_t corner = 0; corner < 3; ++corner) {
                const vec3 point = standing.positions[standing.indices[first + corner]];
                const vec2 place = on_map(point + sunbeam * ((level - point.y) / sunbeam.y));
                corners[corner] = land_.ground(place) + upwards * 0.02F;
                on_grass += static_cast<int>(corners[corner].y > land_.sand_height(place) + 0.03F);
                dry = dry && corners[corner].y > 0;
            }
            if (dry && on_grass % 3 == 0 &&
                glm::cross(corners[1] - corners[0], corners[2] - corners[0]).y > 0) {
                shade.positions.insert(shade.positions.end(), corners.begin(), corners.end());
                shade.colors.resize(shade.positions.size(),
                                    rr::Rgba8::from_hex(on_grass == 0 ? 0xD2B983 : 0x45A038));
            }
        }
    }

    MeshData props;
    MeshData plants;
    MeshData panes;
    MeshData shade;

private:
    const Land& land_;
};

rr::Mesh gathered(std::span<const Mesa> mesas, MeshData (Mesa::*part)() const) {
    MeshData all;
    for (const Mesa& mesa : mesas) {
        shapes::append(all, (mesa.*part)());
    }
    return rr::Mesh(std::move(all));
}

void plant_lawns(Builder& builder) {
    static constexpr std::array<std::uint32_t, 3> petals{0xFFFFFF, 0xFF8CB4, 0xFFE45C};
    rr::Random random(12);
    // Flowers grow in beds, where the tour comes close.
    for (const vec2 bed :
         {vec2{-5.2F, 10.2F}, {-7, 9.2F}, {4.6F, 10.6F}, {6.3F, 9.4F}, {-10.8F, 8.8F}, {11, 8.8F}}) {
        for (int plant = 0; plant < 7; ++plant) {
            const vec3 chance{random.between(0, 0.1F), random.between(0.3F, 0.85F),
                              random.between(0.8F, 1.2F)};
            const rr::Transform site = builder.on_ground(
                bed + on_map(heading(ratio(plant, 7) + chance.x)) * chance.y, chance.y, chance.z);
            builder.plant(plant % 3 == 0 ? grass_tuft(random) : flower(petals[random.below(3)]), site);
        }
    }
    // The third number is the scale.
    for (const vec3 site : {vec3{-18.6F, -7.5F, 1.2F},
                            {-18.4F, 0.5F, 1.3F},
                            {17.8F, -3.5F, 1.3F},
                            {19, -10, 1.5F},
                            {19.3F, -22, 1.3F},
                            {9, -31, 1.1F},
                            {24.5F, -30, 1.4F},
                            {-8.9F, 9.3F, 1},
                            {8.3F, 9.5F, 0.9F},
                            {25, 6, 1.5F},
                            {-14, 11, 1.4F},
                            {15, 11, 1.4F}}) {
        builder.plant(bush(random), builder.on_ground(vec2(site), site.x, site.z));
    }
}

void litter_beach(Builder& builder) {
    rr::Random random(5);
    for (const vec3 site : {vec3{-13.6F, -19, 1.5F},
                            {-12, -20.3F, 0.9F},
                            {-15.4F, -18.6F, 0.8F},
                            {12.6F, -23.5F, 1.7F},
                            {11.2F, -22, 0.9F},
                            {15.5F, -15, 1.1F},
                            {8.6F, 4.6F, 0.85F},
                            {7.5F, 5.4F, 0.42F},
                            {-9.6F, 5.6F, 0.55F},
                            {-22.5F, 11, 1.4F},
                            {3, 23, 1.2F}}) {
        builder.put(boulder(random), builder.on_ground(vec2(site), site.x, site.z));
    }
    builder.put(starfish(0xFF6A4A), builder.on_ground({2.6F, 6.2F}, 0.1F));
    builder.put(starfish(0xFF9A3C), builder.on_ground({-6.2F, 4.6F}, 0.23F, 0.8F));
    builder.put(starfish(0xF0649C), builder.on_ground({11.6F, -1.6F}, 0.4F));
    rr::Transform leaning = builder.on_ground({6.6F, 3.2F});
    leaning.rotation = rr::turn(0.16F, {-0.5F, 0, 1});
    builder.put(parasol(), leaning);
    builder.cast_shade(parasol(), leaning, leaning.position.y);
}

void build_settlement(Builder& builder, Scenery& scenery) {
    const rr::Transform tower = builder.on_ground({13, -34}, -0.02F);
    builder.put(lighthouse(), tower);
    scenery.beacon = tower.position + upwards * beacon_height;
    const rr::Transform house = builder.on_ground({21, -32.5F}, 0.01F);
    builder.put(cottage(), house);
    builder.put(bunting(tower.position + vec3(1.9F, 10, 0.4F), house.position + vec3(1.3F, 4.7F, 0.2F)), {});
    scenery.lamplight.push_back({house.position + vec3(-1, 1.2F, 2.5F), 3.6F});

    const rr::Transform pier{{14, 0.75F, -12}, rr::turn(-0.26F * full_turn)};
    builder.put(jetty(9), pier);
    rr::Transform pier_head{pier.position + pier.rotation * vec3(-0.7F, 0, 8.6F), rr::turn(0)};
    for (const rr::Transform& post :
         {pier_head, builder.on_ground({15, -13.5F}, -0.1F), builder.on_ground({10.6F, 2}, -0.3F),
          builder.on_ground({-9.9F, 4.6F}, 0.3F), builder.on_ground({-15.6F, -9}, 0.25F),
          builder.on_ground({10.2F, -29.6F}, 0.05F)}) {
        builder.put(lamp_post(), post);
        scenery.flames.push_back(post.position + post.rotation * lantern_flame);
        scenery.lamplight.push_back({scenery.flames.back() - upwards * 0.9F, 3.6F});
    }
}

}  // namespace

rr::Transform frond_on(const Palm& palm, int frond, float lift) {
    // Each is the golden angle round from the last, and droops a little more.
    const float age = ratio(frond, fronds_to_a_palm);
    const float bearing = palm.foot.x + 2.4F * static_cast<float>(frond);
    return {palm.top, rr::turn(bearing) * rr::turn(math::lerp(-0.62F, 0.3F, age) - lift, x_axis),
            vec3(math::lerp(0.8F, 1.05F, age) * (0.6F + 0.07F * palm.top.y))};
}

Scenery::Scenery(const Land& land) : sand(land.sand()), shallows(land.shallows()) {
    cliffs = gathered(hills(), &Mesa::cliff);
    turf = gathered(hills(), &Mesa::turf);
    stacks = gathered(sea_stacks(), &Mesa::cliff);
    stack_turf = gathered(sea_stacks(), &Mesa::turf);
    beach = rr::fx::collision_triangles(sand);
    std::erase_if(beach, [](const rr::fx::CollisionTriangle& corners) {
        return glm::distance(on_map(corners[0]), vec2(-2, 5)) > 9;
    });

    Builder builder(land);
    plant_lawns(builder);
    litter_beach(builder);
    build_settlement(builder, *this);
    const MeshData frond = both_sides(palm_frond(Detail::coarse));
    for (const PalmSite& site : palm_sites) {
        const Palm& palm =
            palms.emplace_back(Palm{land.ground(site.place), site.top, rr::Mesh(palm_trunk(site.top))});
        builder.cast_shade(shapes::tube({4, 5},
                                        [&](float share) {
                                            return shapes::TubeSection{trunk_middle(palm.top, share), 0.2F};
                                        }),
                           {.position = palm.foot}, palm.foot.y);
        for (int index = 0; index < fronds_to_a_palm; ++index) {
            rr::Transform where = frond_on(palm, index, 0);
            where.position += palm.foot;
            builder.cast_shade(frond, where, palm.foot.y);
        }
    }
    props = rr::Mesh(std::move(builder.props));
    plants = rr::Mesh(std::move(builder.plants));
    panes = rr::Mesh(std::move(builder.panes));
    shade = rr::Mesh(std::move(builder.shade));
}

}  // namespace gallery::island
