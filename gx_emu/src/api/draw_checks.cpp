#include "api/draw_checks.hpp"

#include <bit>

#include <retroraster/fail.hpp>
#include <retroraster/gx/context.hpp>

#include "api/vertex_store.hpp"
#include "attribute_value.hpp"

namespace rr::gx {
namespace {

void for_each_bit(unsigned mask, auto visit) {
    for (; mask != 0; mask &= mask - 1) {
        visit(std::countr_zero(mask));
    }
}

void need_texcoord(Needs& needs, const State& state, const Path& path, int index) {
    if (index >= state.texgen_count) {
        fail("{} is {}, but texgen_count is {}; make that coordinate with set_texgens()", path.text(), index,
             state.texgen_count);
    }
    needs.texgens |= 1U << index;
}

bool uses_normal(const LightControl& control) {
    return control.lit && control.lights != 0 &&
           (control.diffuse != Diffuse::none || control.attenuation == Attenuation::specular);
}

void need_channel(Needs& needs, const State& state, const Path& path, int index) {
    if (index >= state.channel_count) {
        fail("{} uses channel {}, but channel_count is {}; raise it with set_channel_count()", path.text(),
             index, state.channel_count);
    }
    if (uses_normal(state.channels[index].color) || uses_normal(state.channels[index].alpha)) {
        needs.normal_lit_channels |= 1U << index;
    }
}

template <typename Input>
bool reads(const Combiner<Input>& combiner, Input input) {
    return combiner.a == input || combiner.b == input || combiner.c == input || combiner.d == input;
}

void add_stage(Needs& needs, const State& state, const Path& path, const TevStage& stage) {
    if (stage.texture) {
        needs.texture_units |= 1U << *stage.texture;
        need_texcoord(needs, state, path / "texcoord", stage.texcoord);
    }
    const bool reads_raster = reads(stage.color, ColorInput::raster) ||
                              reads(stage.color, ColorInput::raster_alpha) ||
                              reads(stage.alpha, AlphaInput::raster);
    if (reads_raster && stage.raster <= RasterInput::channel1) {
        need_channel(needs, state, path / "raster", static_cast<int>(stage.raster));
    }
    const IndirectLookup& lookup = stage.indirect;
    if ((lookup.kind != IndirectMatrixKind::off || lookup.bump_alpha != BumpAlpha::off) &&
        lookup.stage >= state.tev.indirect_count) {
        fail("{}.indirect.stage is {}, but indirect_count is {}; add that stage with set_indirect_stages()",
             path.text(), lookup.stage, state.tev.indirect_count);
    }
}

void add_texgen(Needs& needs, const State& state, const Path& path, int index) {
    const TexGen& texgen = state.texgens[index];
    if (texgen.type == TexGenType::emboss) {
        if (texgen.emboss_coordinate >= index) {
            fail("{}.emboss_coordinate is {}; name an earlier texgen", path.text(), texgen.emboss_coordinate);
        }
        needs.texgens |= 1U << texgen.emboss_coordinate;
    } else if (texgen.type == TexGenType::color0 || texgen.type == TexGenType::color1) {
        need_channel(needs, state, path / "type", texgen.type == TexGenType::color0 ? 0 : 1);
    }
}

void check_wrap(int unit, const char* field, Wrap wrap, const char* side_name, int side) {
    if (wrap != Wrap::clamp && (side & (side - 1)) != 0) {
        fail(
            "texture_units[{}].sampler.{} repeats, but the texture's {} is {}; clamp, or make that a power "
            "of two",
            unit, field, side_name, side);
    }
}

void check_unit(int index, const TextureUnit& unit) {
    if (!unit.texture) {
        fail("a stage samples texture_units[{}], which is empty; fill it with set_texture()", index);
    }
    const Size size = unit.texture.size();
    check_wrap(index, "wrap_s", unit.sampler.wrap_s, "width", size.width);
    check_wrap(index, "wrap_t", unit.sampler.wrap_t, "height", size.height);
}

void check_source(int index, const TexGen& texgen, const Vertices& vertices) {
    const auto need = [&](const auto& attribute, const Path& path) {
        if (!attribute) {
            fail("texgens[{}] reads {}, which the vertices lack; give them, or change the texgen", index,
                 path.text());
        }
    };
    const bool emboss = texgen.type == TexGenType::emboss;
    if (!emboss && texgen.type > TexGenType::matrix3x4) {
        return;
    }
    if (emboss || texgen.source == TexGenSource::tangent || texgen.source == TexGenSource::binormal) {
        need(vertices.tangents, "tangents");
        need(vertices.binormals, "binormals");
    } else if (texgen.source == TexGenSource::normal) {
        need(vertices.normals, "normals");
    } else if (texgen.source >= TexGenSource::texcoord0) {
        const int source = static_cast<int>(texgen.source) - static_cast<int>(TexGenSource::texcoord0);
        need(vertices.texcoords[source], Path("texcoords")[source]);
    }
}

template <typename T>
bool covers(const Attribute<T>& attribute, std::size_t count) {
    return attribute.size() >= count;
}

bool covers(const Attribute<MatrixSlot>& slots, std::size_t count) {
    if (slots.size() < count) {
        return false;
    }
    int bits = 0;
    for (std::size_t index = 0; index < count; ++index) {
        bits |= static_cast<int>(value_of(slots, index));
    }
    return bits < matrix_rows;
}

}  // namespace

Needs needs_of(const State& state) {
    Needs needs;
    for (int index = 0; index < state.tev.stage_count; ++index) {
        add_stage(needs, state, Path("tev.stages")[index], state.tev.stages[index]);
    }
    for (int index = 0; index < state.tev.indirect_count; ++index) {
        const IndirectStage& stage = state.tev.indirect_stages[index];
        needs.texture_units |= 1U << stage.texture;
        need_texcoord(needs, state, Path("tev.indirect_stages")[index] / "texcoord", stage.texcoord);
    }
    // Backwards, since embossing brings in an earlier texgen.
    for (int index = state.texgen_count - 1; index >= 0; --index) {
        if ((needs.texgens >> index & 1) != 0) {
            add_texgen(needs, state, Path("texgens")[index], index);
        }
    }
    return needs;
}

void check_needs(const Needs& needs, const State& state, const Vertices& vertices) {
    if (needs.normal_lit_channels != 0 && !vertices.normals) {
        fail("channels[{}] is lit, but the vertices have no normals; give them, or turn its lighting off",
             std::countr_zero(needs.normal_lit_channels));
    }
    for_each_bit(needs.texture_units, [&](int unit) { check_unit(unit, state.texture_units[unit]); });
    for_each_bit(needs.texgens, [&](int index) { check_source(index, state.texgens[index], vertices); });
}

void check_arrays(Primitive primitive, const Vertices& vertices, const Indices& indices) {
    check("primitive", primitive);
    const std::size_t count = vertices.positions.size();
    if (count > max_draw_size || indices.size() > max_draw_size) {
        fail("the draw has {} positions and {} indices; draw at most {} at a time", count, indices.size(),
             max_draw_size);
    }
    if (count != 0 && !vertices.positions) {
        refuse("positions", "points to nothing; give the array");
    }
    // A first look names nothing, which is most of the cost of a short draw's checks.
    bool sound = true;
    for_each_attribute(
        [&](const Path&, const auto& attribute) { sound &= !attribute || covers(attribute, count); },
        vertices);
    if (sound) {
        return;
    }
    for_each_attribute(
        [&]<typename T>(const Path& path, const Attribute<T>& attribute) {
            if (!attribute) {
                return;
            }
            if (attribute.size() < count) {
                fail("{} has {} values for {} positions; give one for each", path.text(), attribute.size(),
                     count);
            }
            if constexpr (std::same_as<T, MatrixSlot>) {
                for (std::size_t index = 0; index < count; ++index) {
                    check(path[index], value_of(attribute, index));
                }
            }
        },
        vertices);
}

void check_indices(const Indices& indices, std::size_t vertex_count) {
    indices.visit([&](auto order) {
        for (std::size_t place = 0; place < order.size(); ++place) {
            if (order[place] >= vertex_count) {
                fail("indices[{}] is {}, but there are {} positions; keep every index below that", place,
                     order[place], vertex_count);
            }
        }
    });
}

}  // namespace rr::gx
