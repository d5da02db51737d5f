#include "copy/copier.hpp"

#include <algorithm>
#include <memory>

#include <retroraster/gx/context.hpp>
#include <retroraster/pixel_writer.hpp>

#include "batch/texels.hpp"
#include "copy/copy_rows.hpp"

namespace rr::gx {
namespace {

/// The rows in one task: whole tiles, and for most copies whole squares of the EFB.
constexpr int band_height = Efb::square_side;

/// A smaller copy is done before another thread has woken.
constexpr std::size_t least_shared_pixels = 1 << 15;

constexpr int max_xfb_rows = 1024;

Rect source_of(const std::optional<Rect>& source, Size efb_size) {
    return source.value_or(Rect::at({}, efb_size));
}

int round_up(int value, int multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

int clamped(XfbRowStep step) {
    return std::clamp(step.in_256ths, 1, 511);
}

/// As much of a row's `size` bytes as the memory has.
std::span<std::byte> row_in(const CopyMemory& memory, int row, std::size_t size) {
    const std::size_t start = std::min(row * memory.stride, memory.bytes.size());
    return memory.bytes.subspan(start, std::min(size, memory.bytes.size() - start));
}

}  // namespace

TextureLayout copied_layout(const TextureCopy& copy, Size efb_size) {
    const TextureLayout whole{source_of(copy.source, efb_size).size(), texture_format_of(copy.format)};
    return {whole.level_size(copy.half_scale ? 1 : 0), whole.format};
}

int XfbRowStep::rows(int source_rows) const {
    return std::min((source_rows - 1) * 256 / clamped(*this) + 1, std::max(source_rows, max_xfb_rows));
}

Copier::Copier(Isa isa, raster::Scheduler& scheduler)
    : isa_(resolve_isa(isa)),
      scheduler_(scheduler),
      kernels_(CopyKernels::of(isa)),
      texel_kernels_(TexelKernels::of(isa)) {}

/// Calls `band(rows, top, bottom)` for runs of rows that cover `height`, in order unless `may_share`.
template <typename Band>
void Copier::for_each_band(const CopyJob& job, int height, bool may_share, const Band& band) {
    constexpr std::size_t alignment = 64;
    const std::size_t words = CopyRows::scratch_words(job);
    scratch_.resize(std::max(scratch_.size(), words * scheduler_.thread_count() + alignment));
    void* start = scratch_.data();
    std::size_t space = scratch_.size();
    auto* scratch = static_cast<std::uint32_t*>(std::align(alignment, 1, start, space));

    const bool share = may_share && job.source.size().area() >= least_shared_pixels;
    scheduler_.for_each((height + band_height - 1) / band_height, share, [&](int index, int thread) {
        CopyRows rows(job, kernels_, texel_kernels_, scratch + thread * words);
        band(rows, index * band_height, std::min((index + 1) * band_height, height));
    });
}

void Copier::to_texture(const Efb& efb, const TextureCopy& copy, Texture& target) {
    validate(copy);
    const TextureLayout layout = copied_layout(copy, efb.size());
    const Size size = layout.size;
    const CopyJob job{
        efb, source_of(copy.source, efb.size()), size.width, copy.format, copy.half_scale, copy.filter};
    Texels& texels = target.overwrite(layout);
    for_each_band(job, size.height, true, [&](CopyRows& rows, int top, int bottom) {
        const std::uint32_t* upper = rows.texels(top);
        for (int y = top; y < bottom; ++y) {
            const std::uint32_t* lower = rows.texels((y + 1) % size.height);
            texel_kernels_.interleave(upper, lower, rows.gray_channels(), texels, 0, y);
            upper = lower;
        }
    });
}

void Copier::to_memory(const Efb& efb, const TextureCopy& copy, const CopyMemory& target) {
    validate(copy);
    const TextureLayout layout = copied_layout(copy, efb.size());
    const Size tile = tile_size(layout.format);
    const CopyJob job{efb,
                      source_of(copy.source, efb.size()),
                      round_up(layout.size.width, tile.width),
                      copy.format,
                      copy.half_scale,
                      copy.filter};
    const std::size_t tile_bytes = encoded_size(layout.format, tile);
    const std::size_t row_bytes = tile_row_bytes(layout.format, job.width);
    const int height = round_up(layout.size.height, tile.height);
    for_each_band(job, height, target.stride >= row_bytes, [&](CopyRows& rows, int top, int bottom) {
        for (int y = top; y < bottom; ++y) {
            const std::span<std::byte> tiles = row_in(target, y / tile.height, row_bytes);
            const int width = static_cast<int>(tiles.size() / tile_bytes) * tile.width;
            texel_kernels_.tile(layout.format, rows.codes(y), width, y % tile.height, tiles.data());
        }
    });
}

void Copier::to_buffer(const Efb& efb, const DisplayCopy& copy, const PixelBuffer& target) {
    validate(copy);
    const Rect source = source_of(copy.source, efb.size());
    const PixelWriter writer(target, source.size(), isa_);
    const CopyJob job{.efb = efb, .source = source, .width = source.width(), .filter = copy.filter};
    for_each_band(job, source.height(), true, [&](CopyRows& rows, int top, int bottom) {
        for (int y = top; y < bottom; ++y) {
            writer.write_row(y, std::span(reinterpret_cast<const Rgba8*>(rows.colors(y)), job.width));
        }
    });
}

void Copier::to_sink(const Efb& efb, const Rect& area, DepthSink& sink) {
    const CopyJob job{.efb = efb, .source = area, .width = area.width(), .filter = {}, .raw_depth = true};
    for_each_band(job, area.height(), true, [&](CopyRows& rows, int top, int bottom) {
        for (int y = top; y < bottom; ++y) {
            sink.take_row(y, std::span(rows.colors(y), job.width));
        }
    });
}

void Copier::to_xfb(const Efb& efb, const DisplayCopy& copy, XfbRowStep step, const CopyMemory& target) {
    validate(copy);
    const Rect source = source_of(copy.source, efb.size());
    const CopyJob job{efb, source, round_up(source.width(), 2), CopyFormat::yuva8, false, copy.filter};
    const std::size_t row_bytes = 2 * static_cast<std::size_t>(job.width);
    const int height = step.rows(source.height());
    for_each_band(job, height, target.stride >= row_bytes, [&](CopyRows& rows, int top, int bottom) {
        std::uint32_t* line = rows.spare_row();
        for (int y = top; y < bottom; ++y) {
            // Guessed: a row between two of the EFB's is their linear blend.
            const int position = y * clamped(step);
            const int lower_weight = position % 256 / 4;
            const std::uint32_t* upper = rows.colors(position / 256);
            const std::uint32_t* lower = lower_weight > 0 ? rows.colors(position / 256 + 1) : upper;
            kernels_.blend_rows({0, 64 - lower_weight, lower_weight}, {upper, upper, lower}, job.width,
                                line + 1);
            line[0] = line[1];
            kernels_.subsample(line, job.width / 2, line);
            const std::span<std::byte> row = row_in(target, y, row_bytes);
            std::copy_n(reinterpret_cast<const std::byte*>(line), row.size(), row.begin());
        }
    });
}

}  // namespace rr::gx
