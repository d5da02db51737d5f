// A saved bake is "RRLB", a 32-bit version, its 64-bit length, what write_bake() lists, and the 64-bit FNV-1a
// hash of all that. It holds no indices: the lattice is built again from the grid.

#include <retroraster/checks.hpp>
#include <retroraster/core/file.hpp>

#include "kit/vectors.hpp"
#include "weather/bake/bake_body.hpp"
#include "weather/common/saved_numbers.hpp"

namespace rr::fx::weather {
namespace {

constexpr std::uint32_t bake_magic = 0x424C5252;
constexpr std::uint32_t bake_version = 1;
constexpr std::size_t bake_header_size = 16;
constexpr std::size_t bake_hash_size = 8;

/// In place of a probe's count of walls.
constexpr std::uint8_t buried_probe = 255;
enum class TexelKind : std::uint8_t { nothing, front, back };

struct BakeWriter {
    std::vector<std::byte> bytes;

    template <typename... Values>
    void put(const Values&... values) {
        (put_one(values), ...);
    }

    template <typename Value>
    void put_one(const Value& value) {
        if constexpr (std::is_arithmetic_v<Value>) {
            append_number(bytes, value);
        } else {
            for (int axis = 0; axis < Value::length(); ++axis) {
                append_number(bytes, value[axis]);
            }
        }
    }

    void put_count(std::size_t count) { put(static_cast<std::uint32_t>(count)); }

    void put_probe(const LightBake::Body& bake, std::size_t probe) {
        const Sight& sight = bake.sights[probe];
        if (!sight.live) {
            put(buried_probe);
            return;
        }
        put(static_cast<std::uint8_t>(sight.walls.size()), sight.sky);
        for (const Wall& wall : sight.walls) {
            put(wall.slope, wall.offset, wall.least);
        }
        for (const std::vector<PackedLight>& frame : bake.frames) {
            for (const std::uint16_t number : frame[probe]) {
                put(number);
            }
        }
    }

    void put_texel(const RayHit& texel) {
        if (texel.distance == Bounds::infinity) {
            put(static_cast<std::uint8_t>(TexelKind::nothing));
            return;
        }
        put(static_cast<std::uint8_t>(texel.from_behind ? TexelKind::back : TexelKind::front), texel.distance,
            texel.normal, texel.albedo, texel.emission, texel.roughness);
    }
};

void write_bake(const LightBake::Body& bake, BakeWriter& out) {
    const ProbeGrid& grid = bake.lattice.grid;
    out.put(bake.bounds.low, bake.bounds.high, grid.origin, grid.step, grid.blocks);
    for (const std::uint16_t splits : grid.splits) {
        out.put(splits);
    }
    out.put_count(bake.suns.size());
    for (const glm::vec3 sun : bake.suns) {
        out.put(sun);
    }
    out.put_count(bake.lamps.size());
    for (const BakedLamp& lamp : bake.lamps) {
        out.put(lamp.position, lamp.color);
    }
    for (std::size_t probe = 0; probe < bake.sights.size(); ++probe) {
        out.put_probe(bake, probe);
    }
    out.put_count(bake.cubes.size());
    for (const BakedCube& cube : bake.cubes) {
        out.put(cube.position, std::int32_t{cube.side});
        for (const RayHit& texel : cube.texels) {
            out.put_texel(texel);
        }
    }
}

/// Every number is held to a range as it is taken.
struct BakeReader {
    NumberReader numbers;

    template <typename Number>
    Number take(std::string_view field, double low, double high) {
        const auto number = numbers.take<Number>();
        require_within(field, number, low, high);
        return number;
    }

    glm::vec3 take_vector(std::string_view field, double low = -2 * largest_quantity,
                          double high = 2 * largest_quantity) {
        return {take<float>(field, low, high), take<float>(field, low, high), take<float>(field, low, high)};
    }

    std::size_t take_count(std::string_view field, std::size_t least, std::size_t most) {
        return take<std::uint32_t>(field, static_cast<double>(least), static_cast<double>(most));
    }

    ProbeGrid take_grid() {
        ProbeGrid grid;
        grid.origin = take_vector("the grid's origin");
        grid.step = take<float>("the grid's step", 0.01, 1000);
        for (int axis = 0; axis < 3; ++axis) {
            grid.blocks[axis] = take<std::int32_t>("the grid's size", 1, ProbeGrid::most_blocks_a_side);
        }
        grid.splits.resize(grid.block_count());
        for (std::uint16_t& splits : grid.splits) {
            splits = take<std::uint16_t>("a block's splits", 0, 2 * ProbeGrid::split - 1);
        }
        return grid;
    }

    void take_probe(LightBake::Body& bake, std::size_t probe) {
        const auto walls = numbers.take<std::uint8_t>();
        if (walls == buried_probe) {
            return;
        }
        require_within("a probe's count of walls", walls, 0, Sight::most_walls);
        Sight& sight = bake.sights[probe];
        sight = {true, numbers.take<std::uint8_t>(), std::vector<Wall>(walls)};
        for (Wall& wall : sight.walls) {
            wall = {take_vector("a wall"), take<float>("a wall", -largest_quantity, largest_quantity),
                    take<float>("a wall", 0, 1)};
        }
        for (std::vector<PackedLight>& frame : bake.frames) {
            for (std::uint16_t& number : frame[probe]) {
                number = numbers.take<std::uint16_t>();
                if ((number & 0x7FFF) > top_half_of(1e18F)) {
                    fail("a probe's light is out of range");
                }
            }
        }
    }

    RayHit take_texel() {
        const auto kind = static_cast<TexelKind>(take<std::uint8_t>("a texel's kind", 0, 2));
        if (kind == TexelKind::nothing) {
            return {};
        }
        return {take<float>("a texel's distance", 0, largest_quantity),
                take_vector("a texel's normal", -1.01, 1.01),
                take_vector("a texel's albedo", 0, 1),
                take_vector("a texel's emission", 0),
                take<float>("a texel's roughness", 0, 1),
                kind == TexelKind::back};
    }
};

LightBake::Body read_bake(BakeReader& in) {
    LightBake::Body bake{{in.take_vector("the bounds"), in.take_vector("the bounds")},
                         Lattice(in.take_grid())};
    bake.suns.resize(in.take_count("the count of suns", 1, most_suns));
    for (glm::vec3& sun : bake.suns) {
        sun = in.take_vector("a sun", -1.01, 1.01);
    }
    bake.lamps.resize(in.take_count("the count of lamps", 0, max_lamps));
    for (BakedLamp& lamp : bake.lamps) {
        lamp = {in.take_vector("a lamp's position"), in.take_vector("a lamp's colour", 0)};
    }
    if (!std::ranges::is_sorted(bake.lamps, {}, [](const BakedLamp& lamp) { return lamp.position.x; })) {
        fail("its lamps are out of order");
    }
    bake.sights.resize(bake.lattice.sites.size());
    bake.frames.assign(first_sun_frame + bake.suns.size(), std::vector<PackedLight>(bake.sights.size()));
    for (std::size_t probe = 0; probe < bake.sights.size(); ++probe) {
        in.take_probe(bake, probe);
    }
    bake.lattice.settle(bake.sights);
    bake.cubes.resize(in.take_count("the count of cube maps", 0, LightBake::max_cube_maps));
    for (BakedCube& cube : bake.cubes) {
        cube.position = in.take_vector("a cube map's position");
        cube.side = in.numbers.take<std::int32_t>();
        check_cube_side(cube.side);
        if (cube.side != bake.cubes.front().side) {
            fail("its cube maps differ in size");
        }
        cube.texels.resize(6 * cube.side * cube.side);
        std::ranges::generate(cube.texels, [&] { return in.take_texel(); });
    }
    if (!in.numbers.rest.empty()) {
        fail("there are bytes past its end");
    }
    return bake;
}

/// What lies between the header and the hash, once those are found right.
std::span<const std::byte> contents_of_bake(std::span<const std::byte> bytes) {
    if (bytes.size() > LightBake::max_bytes) {
        fail("the light bake has {} bytes, but none has more than {}", bytes.size(), LightBake::max_bytes);
    }
    NumberReader header{bytes, "the light bake"};
    if (header.take<std::uint32_t>() != bake_magic) {
        fail("this is not a light bake; it must come from LightBake::save()");
    }
    if (const auto version = header.take<std::uint32_t>(); version != bake_version) {
        fail("the light bake is of version {}, but this release reads version {}; bake it again", version,
             bake_version);
    }
    if (const auto size = header.take<std::uint64_t>();
        size != bytes.size() || size < bake_header_size + bake_hash_size) {
        fail("the light bake is damaged: it has {} bytes, and says {}; bake it again", bytes.size(), size);
    }
    const std::span<const std::byte> hashed = bytes.first(bytes.size() - bake_hash_size);
    if (NumberReader{bytes.last(bake_hash_size), {}}.take<std::uint64_t>() != fnv_hash(hashed)) {
        fail("the light bake is damaged: its checksum is wrong; bake it again");
    }
    return hashed.subspan(bake_header_size);
}

}  // namespace
}  // namespace rr::fx::weather

namespace rr::fx {

using namespace weather;

std::vector<std::byte> LightBake::save() const {
    if (!body_) {
        fail("this LightBake holds nothing to save; make it from a RayTracer first");
    }
    BakeWriter file{std::vector<std::byte>(bake_header_size)};
    write_bake(*body_, file);
    BakeWriter header;
    header.put(bake_magic, bake_version, std::uint64_t{file.bytes.size() + bake_hash_size});
    std::ranges::copy(header.bytes, file.bytes.begin());
    file.put(fnv_hash(file.bytes));
    return std::move(file.bytes);
}

void LightBake::save(const std::filesystem::path& path) const {
    write_file(path, save());
}

LightBake LightBake::load(std::span<const std::byte> bytes) {
    BakeReader reader{{contents_of_bake(bytes), "it"}};
    try {
        LightBake bake;
        bake.body_ = std::make_shared<Body>(read_bake(reader));
        return bake;
    } catch (const Error& error) {
        fail("the light bake is damaged: {}", error.what());
    }
}

LightBake LightBake::load(const std::filesystem::path& path) {
    const std::vector<std::byte> bytes = read_file(path, max_bytes);
    try {
        return load(bytes);
    } catch (const Error& error) {
        fail("{}: {}", path_text(path), error.what());
    }
}

}  // namespace rr::fx
