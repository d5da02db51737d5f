#pragma once

#include <functional>
#include <optional>
#include <vector>

#include <retroraster/gx/context.hpp>

#include "api/check.hpp"
#include "api/draw_checks.hpp"
#include "api/parts.hpp"
#include "api/vertex_store.hpp"
#include "machine.hpp"

namespace rr::gx {

struct DisplayList::Steps {
    std::vector<std::function<void(Context::Front&)>> calls;
};

/// `a == b`, with a short cut for large values.
template <typename T>
bool same(const T& a, const T& b) {
    return is_large_copy(a, b) || a == b;
}

/// What stands between the typed calls and the Machine: it checks each call, and then does it or keeps it in
/// the display list that is being made.
///
/// A `place` is a member pointer or a function that finds a value in a State, const or not.
class Context::Front {
public:
    explicit Front(const ContextDescription& description) : machine(description) {}

    /// Calls `step(*this, arguments...)` now, or with copies of the arguments whenever the list is called.
    template <typename Step, typename... Arguments>
    void submit(const Step& step, const Arguments&... arguments) {
        refuse_inside_primitive();
        if (list) {
            list->calls.emplace_back([=](Front& front) { step(front, arguments...); });
        } else {
            step(*this, arguments...);
        }
    }

    /// What is in the state has been checked, but a list may be called with any state.
    template <typename T>
    void check_if_new(const Path& path, auto place, const T& value, Range range = {}) const {
        if (list || !same(std::invoke(place, machine.state()), value)) {
            check(path, value, range);
        }
    }

    /// Stores a value that has been checked, if it differs.
    template <typename T>
    void store(Change change, auto place, const T& value) {
        if (!same(std::invoke(place, machine.state()), value)) {
            std::invoke(place, machine.edit(change)) = value;
        }
    }

    /// Submits store().
    template <typename T>
    void put(Change change, auto place, const T& value) {
        submit([=](Front& front, const T& kept) { front.store(change, place, kept); }, value);
    }

    template <typename T>
    void assign(Change change, const Path& path, auto place, const T& value, Range range = {}) {
        check_if_new(path, place, value, range);
        put(change, place, value);
    }
    template <typename T>
    void assign(const Part<T>& part, const T& value) {
        assign(part.change, part.name, part.member, value, part.range);
    }

    /// Stores every part that differs.
    void restore(const State& state);

    /// Checks the arrays, and submits draw_now().
    void draw(Primitive primitive, const Vertices& vertices, const Indices& indices);

    /// Drops an open primitive, and throws Error, if there is one.
    void refuse_inside_primitive() {
        if (open_primitive) {
            drop_primitive("only vertices can be given between begin() and end(); call end() first");
        }
    }
    [[noreturn]] void drop_primitive(const std::string& message);
    /// For a call that a list cannot keep.
    Machine& machine_now(const char* call);

    /// What the inspection makes of a clear: nothing once a draw has been left out.
    [[nodiscard]] std::optional<Clear> inspected(std::optional<Clear> values) const;
    /// Clears the part of `area` that is in the EFB.
    void clear_now(const Clear& values, const Rect& area);
    void copy_now(TextureCopy copy, Texture& target);

    Machine machine;
    Inspection inspection;
    std::size_t draw_count = 0;                ///< Since the inspection was set.
    std::shared_ptr<DisplayList::Steps> list;  ///< Between begin_list() and end_list().
    std::optional<Primitive> open_primitive;   ///< Between begin() and end().
    VertexStore scratch;                       ///< Vertices that are given one by one, or converted.

private:
    void draw_now(Primitive primitive, const Vertices& vertices, const Indices& indices);
    void draw_inspected(Primitive primitive, const Vertices& vertices, const Indices& indices);
    [[nodiscard]] bool past_draw_limit() const {
        return draw_count > inspection.draw_limit.value_or(SIZE_MAX);
    }

    Needs needs_;
    std::vector<std::uint32_t> edge_ends_;  ///< Of a wireframe. Kept for its capacity.
};

}  // namespace rr::gx
