#include <retroraster/raster/surface_rasterizer.hpp>

#include <cmath>
#include <utility>

#include <doctest/doctest.h>

#include "support/allocations.hpp"
#include "support/random.hpp"

namespace rr::raster {
namespace {

constexpr Projection surface_lens{.size = {101, 70}, .center = {50.5F, 35}, .focal = {80, 80}};

struct TriangleSoup {
    std::vector<float> positions;
    std::vector<std::uint16_t> indices;

    [[nodiscard]] SurfaceDraw draw() const { return {positions, indices}; }

    /// `place(column, row)` gives x, y and z.
    static TriangleSoup grid(int cells, const auto& place) {
        TriangleSoup soup;
        for (int row = 0; row <= cells; ++row) {
            for (int column = 0; column <= cells; ++column) {
                const std::array<float, 3> point = place(static_cast<float>(column), static_cast<float>(row));
                soup.positions.insert(soup.positions.end(), point.begin(), point.end());
                for (const int step : {0, 1, cells + 1, 1, cells + 2, cells + 1}) {
                    if (row < cells && column < cells) {
                        soup.indices.push_back(static_cast<std::uint16_t>(row * (cells + 1) + column + step));
                    }
                }
            }
        }
        return soup;
    }
};

float surface_noise(test::Random& random, float reach) {
    return static_cast<float>(random.between(-1000, 1000)) / 1000 * reach;
}

class SurfaceBench final : FragmentSink {
public:
    explicit SurfaceBench(const Execution& execution = {.threads = 1})
        : scheduler_(execution), rasterizer_(scheduler_, execution.isa) {}

    void draw(std::span<const SurfaceDraw> draws, const Projection& projection = surface_lens,
              bool with_ids = true) {
        rasterizer_.begin(projection);
        for (const SurfaceDraw& one : draws) {
            rasterizer_.add(one);
        }
        rasterizer_.set_up();
        target.resize(projection.size, with_ids);
        rasterizer_.draw(target);
    }

    /// How many triangles cover each pixel.
    Image<int> coats() {
        coats_ = Image<int>(target.depths().size());
        for (corner_.y = 0; corner_.y < coats_.height(); corner_.y += 8) {
            for (corner_.x = 0; corner_.x < coats_.width(); corner_.x += 32) {
                rasterizer_.gather(Rect::at(corner_, {32, 8}), nullptr, *this);
            }
        }
        return coats_;
    }

    /// -1 where there is none.
    [[nodiscard]] int draw_at(int x, int y) const {
        const std::int32_t id = target.ids()(x, y);
        return id == no_triangle ? -1 : rasterizer_.sources()[id].draw;
    }

    SurfaceTarget target;

private:
    void take(Fragments& fragments) override {
        for (const std::int32_t place : std::span(fragments.places).first(fragments.count)) {
            ++coats_(corner_.x + place % 32, corner_.y + place / 32);
        }
    }

    Scheduler scheduler_;
    SurfaceRasterizer rasterizer_;
    Image<int> coats_;
    Point corner_;
};

TriangleSoup facing_square(float half, float depth) {
    return TriangleSoup::grid(
        1, [&](float x, float y) { return std::array{(2 * x - 1) * half, (2 * y - 1) * half, depth}; });
}

TEST_CASE(
    "a jittered mesh covers each pixel of the surface back end once, in front of the eye or through it") {
    test::Random random(1);
    SurfaceBench bench;
    for (int round = 0; round < 24; ++round) {
        CAPTURE(round);
        // It leans so far that it passes behind the eye, and its cells are from under a pixel to thousands
        // wide.
        const int cells = std::array{2, 7, 40, 200}[round % 4];
        const float span = round % 8 < 4 ? 8.0F : 600.0F;
        const float step = span / static_cast<float>(cells);
        const float lean = surface_noise(random, 1.2F);
        const TriangleSoup mesh = TriangleSoup::grid(cells, [&](float column, float row) {
            const float x = (column + surface_noise(random, 0.1F)) * step - span / 2;
            const float y = (row + surface_noise(random, 0.1F)) * step - span / 2;
            return std::array{x, y, 1 + lean * y};
        });
        bench.draw(std::array{mesh.draw()});
        CHECK(bench.coats() == Image<int>(surface_lens.size, 1));
    }
}

TEST_CASE("the surface back end clips the ground at the near plane and gives its true depths") {
    Projection projection = surface_lens;
    projection.near_depth = 5;
    projection.far_depth = 100;
    const TriangleSoup ground = TriangleSoup::grid(
        1, [](float x, float z) { return std::array{400 * x - 200, 2.0F, 400 * z - 200}; });
    SurfaceBench bench;
    bench.draw(std::array{ground.draw()}, projection);
    for (int y = 0; y < 70; ++y) {
        CAPTURE(y);
        const double depth = 2 * 80 / (y + 0.5 - 35);
        for (const int x : {0, 50, 100}) {
            if (depth > 5 && depth < 100) {
                CHECK(bench.target.depths()(x, y) == doctest::Approx(depth).epsilon(1e-5));
            } else {
                CHECK(bench.target.depths()(x, y) == no_depth);
                CHECK(bench.draw_at(x, y) == -1);
            }
        }
    }
}

TEST_CASE("the surface back end tells apart depths a hundred-thousandth apart, from 0.1 m to 100 km") {
    SurfaceBench bench;
    for (const bool orthographic : {false, true}) {
        Projection projection = surface_lens;
        projection.orthographic = orthographic;
        for (const float depth : {0.1F, 3.0F, 700.0F, 1e5F}) {
            const TriangleSoup nearer = facing_square(depth, depth);
            const TriangleSoup farther = facing_square(depth, depth * 1.00001F);
            bench.draw(std::array{farther.draw(), nearer.draw(), farther.draw()}, projection);
            CHECK(bench.draw_at(48, 33) == 1);
            CHECK(bench.target.depths()(48, 33) / depth == doctest::Approx(1).epsilon(1e-6));
        }
    }
}

TEST_CASE("the surface back end culls by winding, and leaves out what is not finite") {
    SurfaceBench bench;
    for (const float half : {0.3F, 1000.0F}) {
        TriangleSoup square = facing_square(half, 1);
        SurfaceDraw draw = square.draw();
        draw.cull = Cull::anticlockwise;
        bench.draw({&draw, 1});
        CHECK(bench.draw_at(50, 30) == 0);
        draw.cull = Cull::clockwise;
        bench.draw({&draw, 1});
        CHECK(bench.draw_at(50, 30) == -1);
        for (const float bad : {no_depth, -no_depth, std::nanf("")}) {
            square.positions[3] = bad;
            bench.draw(std::array{square.draw()});
            CHECK(bench.coats() == Image<int>(surface_lens.size, 0));
        }
    }
}

TEST_CASE("a cut-out has holes where its mask does, in perspective") {
    Image<Rgba8> stripes({2, 1});
    stripes(1, 0).a = 100;
    AlphaMask mask;
    mask.assign(stripes, {Tiling::repeat, Tiling::repeat}, false);
    const TriangleSoup wall =
        TriangleSoup::grid(1, [](float x, float y) { return std::array{4 * x - 1, 8 * y - 4, 1 + 3 * x}; });
    const std::array<float, 8> uvs{0, 0, 3, 0, 0, 1, 3, 1};
    SurfaceDraw draw = wall.draw();
    draw.cut_out = {.cutoff = 0.5F, .mask = &mask, .uvs = uvs.data()};
    SurfaceBench bench;
    bench.draw({&draw, 1});
    for (int x = 0; x < 101; ++x) {
        CAPTURE(x);
        const double ray = (x - 50) / 80.0;
        const double u = 3 * (ray + 1) / (4 - 3 * ray);
        if (std::abs(2 * u - std::round(2 * u)) > 1e-3) {
            CHECK((bench.draw_at(x, 30) == 0) == (u - std::floor(u) < 0.5));
        }
    }
    draw.cut_out.cutoff = 100.0F / 255;
    bench.draw({&draw, 1});
    CHECK(bench.coats() == Image<int>(surface_lens.size, 1));
}

TEST_CASE("the surface back end keeps the nearest of many sheets, as drawing each alone shows") {
    test::Random random(3);
    std::vector<TriangleSoup> sheets;
    std::vector<SurfaceDraw> draws;
    SurfaceBench bench;
    Image<float> nearest(surface_lens.size, no_depth);
    for (int sheet = 0; sheet < 8; ++sheet) {
        const float lean = surface_noise(random, 0.3F);
        sheets.push_back(TriangleSoup::grid(20, [&](float x, float y) {
            return std::array{x / 2 - 5, y / 2 - 5, 6 + lean * (x - y) + surface_noise(random, 0.3F)};
        }));
        draws.push_back(sheets.back().draw());
        bench.draw({&draws.back(), 1});
        for (int y = 0; y < nearest.height(); ++y) {
            for (int x = 0; x < nearest.width(); ++x) {
                nearest(x, y) = std::min(nearest(x, y), bench.target.depths()(x, y));
            }
        }
    }
    bench.draw(draws);
    CHECK(Image<float>(bench.target.depths()) == nearest);
}

TEST_CASE("the surface back end gives the same bytes everywhere, with or without ids, and stops allocating") {
    test::Random random(2);
    Image<Rgba8> speckles({13, 9});
    for (Rgba8& texel : speckles.pixels()) {
        texel.a = random.bits<std::uint8_t>();
    }
    AlphaMask mask;
    mask.assign(speckles, {Tiling::mirror, Tiling::repeat}, true);
    const TriangleSoup crumpled = TriangleSoup::grid(40, [&](float x, float y) {
        return std::array{x / 4 - 5 + surface_noise(random, 0.4F), y / 4 - 5,
                          6 + surface_noise(random, random.one_in(40) ? 9.0F : 1.0F)};
    });
    std::array draws{crumpled.draw(), crumpled.draw()};
    draws[1].to_eye[2][3] = -2;
    draws[1].cut_out = {.cutoff = 0.5F, .mask = &mask, .uvs = crumpled.positions.data()};

    SurfaceBench reference({.threads = 1, .isa = Isa::portable});
    reference.draw(draws);
    const Image<float> depths(std::as_const(reference.target).depths());
    for (const Isa isa : available_isas()) {
        CAPTURE(isa);
        SurfaceBench bench({.threads = 3, .isa = isa});
        bench.draw(draws);
        CHECK(Image<float>(bench.target.depths()) == depths);
        CHECK(Image<std::int32_t>(bench.target.ids()) == Image<std::int32_t>(reference.target.ids()));
        CHECK(bench.coats() == reference.coats());
        CHECK(test::allocations_in([&] { bench.draw(draws, surface_lens, false); }) == 0);
        CHECK(Image<float>(bench.target.depths()) == depths);
    }
}

}  // namespace
}  // namespace rr::raster
