#include <retroraster/fail.hpp>

#include "api/front.hpp"

namespace rr::gx {
namespace {

/// A draw in a display list.
struct KeptDraw {
    VertexStore store;
    Vertices vertices;  ///< In the store.
    std::vector<std::uint32_t> order;
};

void refuse_outside_primitive(const auto& front, const char* call) {
    if (!front.open_primitive) {
        fail("{}() was called outside a draw; call begin() first", call);
    }
}

/// For an attribute that the vertex has already, or that those before it left out.
template <typename T>
void give_out_of_step(auto& front, const char* call, std::vector<T>& values, T value) {
    refuse_outside_primitive(front, call);
    const std::size_t count = front.scratch.positions.size();
    if (count == 0) {
        front.drop_primitive(fmt::format("{}() came before any vertex; start each with position()", call));
    }
    if (values.empty() && count > 1) {
        front.drop_primitive(
            fmt::format("{}() was not called for the first vertex; call it there too", call));
    }
    while (values.size() + 1 < count) {
        values.push_back(values.back());
    }
    if (values.size() < count) {
        values.push_back(value);
    } else {
        values.back() = value;
    }
}

/// Gives the latest vertex one of its attributes.
template <typename T>
void give(auto& front, const char* call, std::vector<T>& values, T value) {
    if (front.open_primitive && values.size() + 1 == front.scratch.positions.size()) [[likely]] {
        values.push_back(value);
    } else {
        give_out_of_step(front, call, values, value);
    }
}

/// The same for an attribute of which a vertex has several.
template <typename T, std::size_t count>
void give(auto& front, const char* call, std::array<std::vector<T>, count>& arrays, int index, T value) {
    if (index < 0 || index >= int{count}) {
        front.drop_primitive(
            fmt::format("the index in {}() is {}; make it from 0 to {}", call, index, count - 1));
    }
    give(front, call, arrays[index], value);
}

}  // namespace

void Context::Front::draw_now(Primitive primitive, const Vertices& vertices, const Indices& indices) {
    if ((static_cast<int>(machine.unchecked()) & static_cast<int>(Change::program | Change::geometry)) != 0) {
        needs_ = needs_of(machine.state());
        machine.mark_checked();
    }
    check_needs(needs_, machine.state(), vertices);
    if (inspection != Inspection{}) {
        draw_inspected(primitive, vertices, indices);
        return;
    }
    // The pipeline reads the indices anyway, so they are searched here only for the message.
    if (!machine.draw(primitive, vertices, indices)) {
        check_indices(indices, vertices.positions.size());
    }
    ++draw_count;
}

void Context::Front::draw(Primitive primitive, const Vertices& vertices, const Indices& indices) {
    refuse_inside_primitive();
    check_arrays(primitive, vertices, indices);
    if (vertices.positions.size() == 0 || list) {
        check_indices(indices, vertices.positions.size());
    }
    if ((indices ? indices.size() : vertices.positions.size()) == 0) {
        return;
    }
    if (!list) {
        draw_now(primitive, vertices, indices);
        return;
    }
    const auto kept = std::make_shared<KeptDraw>();
    kept->store.assign(vertices);
    kept->vertices = kept->store.view();
    indices.visit([&](auto order) { kept->order.assign(order.begin(), order.end()); });
    submit([primitive, kept](Front& front) {
        front.draw_now(primitive, kept->vertices, kept->order.empty() ? Indices{} : Indices{kept->order});
    });
}

void Context::Front::drop_primitive(const std::string& message) {
    open_primitive.reset();
    throw Error(message);
}

void Context::draw(Primitive primitive, const Vertices& vertices, const Indices& indices) {
    front_->draw(primitive, vertices, indices);
}

void Context::draw_arrays(Primitive primitive, const VertexArrays& arrays) {
    front_->refuse_inside_primitive();
    front_->scratch.assign(arrays);
    front_->draw(primitive, front_->scratch.view(), {});
}

void Context::begin(Primitive primitive) {
    front_->refuse_inside_primitive();
    check("primitive", primitive);
    front_->scratch.clear();
    front_->open_primitive = primitive;
}

Context& Context::position(Vec3 position) {
    refuse_outside_primitive(*front_, "position");
    front_->scratch.positions.push_back(position);
    return *this;
}

Context& Context::normal(Vec3 normal) {
    give(*front_, "normal", front_->scratch.normals, normal);
    return *this;
}

Context& Context::tangents(Vec3 tangent, Vec3 binormal) {
    give(*front_, "tangents", front_->scratch.tangents, tangent);
    give(*front_, "tangents", front_->scratch.binormals, binormal);
    return *this;
}

Context& Context::color(Rgba8 color, int channel) {
    give(*front_, "color", front_->scratch.colors, channel, color);
    return *this;
}

Context& Context::texcoord(Vec2 coordinate, int index) {
    give(*front_, "texcoord", front_->scratch.texcoords, index, coordinate);
    return *this;
}

Context& Context::position_matrix(MatrixSlot slot) {
    give(*front_, "position_matrix", front_->scratch.position_matrices, slot);
    return *this;
}

Context& Context::texture_matrix(MatrixSlot slot, int texgen) {
    give(*front_, "texture_matrix", front_->scratch.texture_matrices, texgen, slot);
    return *this;
}

void Context::end() {
    refuse_outside_primitive(*front_, "end");
    const Primitive primitive = *std::exchange(front_->open_primitive, std::nullopt);
    front_->scratch.fill_up();
    front_->draw(primitive, front_->scratch.view(), {});
}

}  // namespace rr::gx
