#include <retroraster/fail.hpp>
#include <retroraster/room.hpp>

#include "surface/batch.hpp"

namespace rr::raster {
namespace {

constexpr int surface_tile = SurfaceTarget::tile_side;

int surface_tiles_in(int pixels) {
    return (pixels + surface_tile - 1) / surface_tile;
}

void make_room(SurfaceBatch& batch) {
    make_room_for(batch.vertices, batch.vertex_count);
    const int chunks = TileBins::chunks_in(batch.triangle_count);
    batch.chunks.resize(chunks);
    if (batch.triangle_count > batch.capacity) {
        const int roomy = chunks + chunks / 2;
        batch.chunks.reserve(roomy);
        batch.capacity = 0;
        batch.bins.reset();
        batch.triangles = make_unset_array<std::array<SurfaceTriangle, TileBins::chunk_size>>(roomy);
        batch.sources = make_unset_array<TriangleSource>(std::size_t{TileBins::chunk_size} * roomy);
        batch.capacity = roomy * TileBins::chunk_size;
    }
    const Size size = batch.projection.size;
    if (!batch.bins || size.width > batch.binned_size.width || size.height > batch.binned_size.height) {
        batch.binned_size = {std::max(size.width, batch.binned_size.width),
                             std::max(size.height, batch.binned_size.height)};
        batch.bins.emplace(batch.binned_size, Size{surface_tile, surface_tile}, batch.capacity, batch.isa);
    }
}

void draw_surface_tiles(const SurfaceBatch& batch, Scheduler& scheduler, ImageView<float> depths,
                        std::int32_t* ids, SurfaceRasterizer::Start start) {
    const int across = surface_tiles_in(batch.projection.size.width);
    const int tiles = across * surface_tiles_in(batch.projection.size.height);
    scheduler.for_each(tiles, tiles > 16 || batch.chunks.size() > 2, [&](int tile, int /*thread*/) {
        batch.tile_kernels.draw(batch, {tile % across, tile / across}, depths, ids, start);
    });
}

}  // namespace

void SurfaceTarget::resize(Size size, bool with_ids) {
    // With one more cache line to a row, a column does not fall into a few sets of the cache.
    const int stride = surface_tiles_in(size.width) * surface_tile + line_length;
    const std::size_t count = Size{stride, surface_tiles_in(size.height) * surface_tile}.area() / line_length;
    depths_.resize(std::max(count, depths_.size()));
    ids_.resize(with_ids ? depths_.size() : 0);
    size_ = size;
    stride_ = stride;
}

SurfaceRasterizer::SurfaceRasterizer(Scheduler& scheduler, Isa isa)
    : scheduler_(scheduler),
      batch_(std::make_unique<SurfaceBatch>(
          SurfaceBatch{isa, surface_setup_kernels(isa), surface_tile_kernels(isa)})) {}

SurfaceRasterizer::~SurfaceRasterizer() = default;

void SurfaceRasterizer::begin(const Projection& projection) {
    batch_->projection = projection;
    batch_->draws.clear();
    batch_->chunks.clear();
    batch_->vertex_count = batch_->triangle_count = 0;
}

std::int32_t SurfaceRasterizer::add(const SurfaceDraw& draw) {
    constexpr std::size_t group = SurfaceBatch::vertex_group;
    constexpr std::size_t most = std::size_t{1} << 30;
    const std::size_t vertices =
        batch_->vertex_count + (draw.positions.size() / 3 + group - 1) / group * group;
    const std::size_t triangles = batch_->triangle_count + draw.indices.size() / 3;
    if (vertices > most || triangles > most) {
        fail("the view holds over {} vertices or triangles; draw fewer at once", most);
    }
    batch_->draws.push_back({draw, batch_->vertex_count, batch_->triangle_count});
    batch_->vertex_count = static_cast<std::int32_t>(vertices);
    batch_->triangle_count = static_cast<std::int32_t>(triangles);
    return batch_->draws.back().first_vertex;
}

std::size_t SurfaceRasterizer::set_up() {
    SurfaceBatch& batch = *batch_;
    make_room(batch);
    scheduler_.for_each(static_cast<int>(batch.draws.size()), batch.vertex_count > 4096,
                        [&](int draw, int /*thread*/) { batch.setup_kernels.transform(batch, draw); });
    scheduler_.for_each(static_cast<int>(batch.chunks.size()), batch.chunks.size() > 2,
                        [&](int chunk, int /*thread*/) { batch.setup_kernels.set_up(batch, chunk); });
    std::size_t survivors = 0;
    for (const SurfaceBatch::Chunk& chunk : batch.chunks) {
        survivors += chunk.survivors;
    }
    return survivors;
}

void SurfaceRasterizer::draw(SurfaceTarget& target, Start start) const {
    draw_surface_tiles(*batch_, scheduler_, target.depths(), target.ids().data(), start);
}

void SurfaceRasterizer::draw(ImageView<float> depths) const {
    draw_surface_tiles(*batch_, scheduler_, depths, nullptr, Start::empty);
}

bool SurfaceRasterizer::may_touch(const Rect& area) const {
    return std::ranges::any_of(batch_->chunks, [&](const SurfaceBatch::Chunk& chunk) {
        return overlap(chunk.tiles, batch_->bins->tiles_under(area));
    });
}

void SurfaceRasterizer::gather(const Rect& area, const SurfaceTarget* behind, FragmentSink& sink) const {
    batch_->tile_kernels.gather(*batch_, area, behind, sink);
}

const Projection& SurfaceRasterizer::projection() const {
    return batch_->projection;
}

std::span<const EyeVertex> SurfaceRasterizer::vertices() const {
    return std::span(batch_->vertices).first(batch_->vertex_count);
}

const TriangleSource* SurfaceRasterizer::sources() const {
    return batch_->sources.get();
}

}  // namespace rr::raster
