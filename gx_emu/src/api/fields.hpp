#pragma once

// Each state struct's members, with their names and ranges, listed once for checking and for printing.
// `fields(value, field)` calls `field(name, member)` or `field(name, member, range)` for each.

#include <cstdint>
#include <limits>
#include <span>

#include <retroraster/gx/copy.hpp>
#include <retroraster/gx/state.hpp>

namespace rr::gx {

/// What the integers in a member may be; for Fixed, the raw ones. Both ends are included.
struct Range {
    std::int64_t least = std::numeric_limits<std::int64_t>::min();
    std::int64_t most = std::numeric_limits<std::int64_t>::max();
};

constexpr Range below(std::int64_t count) {
    return {0, count - 1};
}

inline constexpr int matrix_rows = 64;
/// Far beyond any EFB, and far from overflow.
inline constexpr Range screen_range{-(1 << 20), 1 << 20};
inline constexpr Range tev_color_range{-1024, 1023};
inline constexpr Range tev_stage_counts{1, max_tev_stages};
inline constexpr Range indirect_stage_counts{0, max_indirect_stages};

/// An array of which only the first `count` are in use.
template <typename T>
struct InUse {
    std::span<const T> all;
    int count;
};

void fields(const Point& point, auto&& field) {
    field("x", point.x, screen_range);
    field("y", point.y, screen_range);
}

void fields(const Rect& rect, auto&& field) {
    field("left", rect.left, screen_range);
    field("top", rect.top, screen_range);
    field("right", rect.right, screen_range);
    field("bottom", rect.bottom, screen_range);
}

void fields(const Size& size, auto&& field) {
    field("width", size.width, Range{1, 65536});
    field("height", size.height, Range{1, 65536});
}

void fields(const Vec3& vector, auto&& field) {
    field("x", vector.x);
    field("y", vector.y);
    field("z", vector.z);
}

void fields(const Rgb8& color, auto&& field) {
    field("r", color.r);
    field("g", color.g);
    field("b", color.b);
}

void fields(const Rgba8& color, auto&& field) {
    field("r", color.r);
    field("g", color.g);
    field("b", color.b);
    field("a", color.a);
}

void fields(const MatrixMemory& memory, auto&& field) {
    field("rows", memory.rows);
    field("normal_rows", memory.normal_rows);
    field("post_rows", memory.post_rows);
}

void fields(const Projection& projection, auto&& field) {
    field("type", projection.type);
    field("scale", projection.scale);
    field("shift", projection.shift);
}

void fields(const Viewport& viewport, auto&& field) {
    field("scale", viewport.scale);
    field("centre", viewport.centre);
}

void fields(const Light& light, auto&& field) {
    field("color", light.color);
    field("position", light.position);
    field("direction", light.direction);
    field("angle_falloff", light.angle_falloff);
    field("distance_falloff", light.distance_falloff);
}

void fields(const LightControl& control, auto&& field) {
    field("lit", control.lit);
    field("material", control.material);
    field("ambient", control.ambient);
    field("lights", control.lights);
    field("diffuse", control.diffuse);
    field("attenuation", control.attenuation);
}

void fields(const Channel& channel, auto&& field) {
    field("color", channel.color);
    field("alpha", channel.alpha);
    field("material", channel.material);
    field("ambient", channel.ambient);
}

void fields(const TexGen& texgen, auto&& field) {
    field("type", texgen.type);
    field("source", texgen.source);
    field("ignore_z", texgen.ignore_z);
    field("matrix", texgen.matrix);
    field("normalize", texgen.normalize);
    field("post_matrix", texgen.post_matrix);
    field("emboss_coordinate", texgen.emboss_coordinate, below(max_texgens));
    field("emboss_light", texgen.emboss_light, below(max_lights));
    field("scale", texgen.scale);
    field("spread_on_lines", texgen.spread_on_lines);
    field("spread_on_points", texgen.spread_on_points);
}

void fields(const RasterMode& mode, auto&& field) {
    field("cull", mode.cull);
    field("clip_depth", mode.clip_depth);
    field("freeze_depth", mode.freeze_depth);
}

void fields(const Scissor& scissor, auto&& field) {
    field("area", scissor.area);
    field("offset", scissor.offset);
}

void fields(const LinesAndPoints& sizes, auto&& field) {
    field("line_width", sizes.line_width);
    field("point_size", sizes.point_size);
    field("line_spread", sizes.line_spread);
    field("point_spread", sizes.point_spread);
}

void fields(const Sampler& sampler, auto&& field) {
    field("wrap_s", sampler.wrap_s);
    field("wrap_t", sampler.wrap_t);
    field("magnify", sampler.magnify);
    field("minify", sampler.minify);
    field("mip", sampler.mip);
    field("lod_bias", sampler.lod_bias);
    field("min_lod", sampler.min_lod);
    field("max_lod", sampler.max_lod);
    field("lod_measure", sampler.lod_measure);
    field("anisotropy", sampler.anisotropy);
}

void fields(const TextureUnit& unit, auto&& field) {
    field("texture", unit.texture);
    field("sampler", unit.sampler);
}

void fields(const IndirectStage& stage, auto&& field) {
    field("texcoord", stage.texcoord, below(max_texgens));
    field("texture", stage.texture, below(max_texture_units));
    field("shrink_s", stage.shrink_s, Range{0, 8});
    field("shrink_t", stage.shrink_t, Range{0, 8});
}

void fields(const IndirectMatrix& matrix, auto&& field) {
    field("rows", matrix.rows, Range{-1024, 1023});
    field("exponent", matrix.exponent, Range{-17, 14});
}

void fields(const IndirectLookup& lookup, auto&& field) {
    field("stage", lookup.stage, below(max_indirect_stages));
    field("format", lookup.format);
    field("bias", lookup.bias);
    field("kind", lookup.kind);
    field("matrix", lookup.matrix, below(max_indirect_matrices));
    field("wrap_s", lookup.wrap_s);
    field("wrap_t", lookup.wrap_t);
    field("add_previous", lookup.add_previous);
    field("bump_alpha", lookup.bump_alpha);
}

template <typename Input>
void fields(const Combiner<Input>& combiner, auto&& field) {
    field("a", combiner.a);
    field("b", combiner.b);
    field("c", combiner.c);
    field("d", combiner.d);
    field("op", combiner.op);
    field("bias", combiner.bias);
    field("scale", combiner.scale);
    field("clamp", combiner.clamp);
    field("output", combiner.output);
}

void fields(const TevStage& stage, auto&& field) {
    field("color", stage.color);
    field("alpha", stage.alpha);
    field("texture", stage.texture, below(max_texture_units));
    field("texcoord", stage.texcoord, below(max_texgens));
    field("raster", stage.raster);
    field("color_konst", stage.color_konst);
    field("alpha_konst", stage.alpha_konst);
    field("texture_swap", stage.texture_swap, below(4));
    field("raster_swap", stage.raster_swap, below(4));
    field("indirect", stage.indirect);
}

void fields(const Tev& tev, auto&& field) {
    field("stage_count", tev.stage_count, tev_stage_counts);
    field("stages", InUse<TevStage>{tev.stages, tev.stage_count});
    field("indirect_count", tev.indirect_count, indirect_stage_counts);
    field("indirect_stages", InUse<IndirectStage>{tev.indirect_stages, tev.indirect_count});
    field("swap_tables", tev.swap_tables);
}

void fields(const TevConstants& constants, auto&& field) {
    field("registers", constants.registers, tev_color_range);
    field("konsts", constants.konsts);
    field("indirect_matrices", constants.indirect_matrices);
}

void fields(const ZTexture& z_texture, auto&& field) {
    field("op", z_texture.op);
    field("format", z_texture.format);
    field("bias", z_texture.bias, Range{0, max_depth});
}

void fields(const FogRange& range, auto&& field) {
    field("centre", range.centre, screen_range);
    field("factors", range.factors, below(1 << 12));
}

void fields(const Fog& fog, auto&& field) {
    field("curve", fog.curve);
    field("color", fog.color);
    field("projection", fog.projection);
    field("a", fog.a);
    field("c", fog.c);
    field("b", fog.b, Range{0, max_depth});
    field("shift", fog.shift, below(32));
    field("range", fog.range);
}

void fields(const AlphaTest& test, auto&& field) {
    field("first", test.first);
    field("first_reference", test.first_reference);
    field("logic", test.logic);
    field("second", test.second);
    field("second_reference", test.second_reference);
}

void fields(const ZMode& mode, auto&& field) {
    field("test", mode.test);
    field("compare", mode.compare);
    field("write", mode.write);
    field("early", mode.early);
}

void fields(const BlendMode& mode, auto&& field) {
    field("op", mode.op);
    field("source", mode.source);
    field("destination", mode.destination);
    field("logic", mode.logic);
}

void fields(const WriteMode& mode, auto&& field) {
    field("color", mode.color);
    field("alpha", mode.alpha);
    field("dither", mode.dither);
    field("constant_alpha", mode.constant_alpha);
}

void fields(const Clear& clear, auto&& field) {
    field("color", clear.color);
    field("depth", clear.depth);
}

void fields(const CopyFilter& filter, auto&& field) {
    field("weights", filter.weights);
    field("clamp_top", filter.clamp_top);
    field("clamp_bottom", filter.clamp_bottom);
    field("gamma", filter.gamma);
}

void fields(const TextureCopy& copy, auto&& field) {
    field("source", copy.source);
    field("format", copy.format);
    field("half_scale", copy.half_scale);
    field("filter", copy.filter);
    field("clear", copy.clear);
}

void fields(const DisplayCopy& copy, auto&& field) {
    field("source", copy.source);
    field("filter", copy.filter);
    field("clear", copy.clear);
}

}  // namespace rr::gx
