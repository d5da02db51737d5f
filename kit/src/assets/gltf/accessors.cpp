#include "assets/gltf/accessors.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace rr::assets {
namespace {

/// Elements in a buffer view.
struct ElementRun {
    int view = 0;
    std::size_t offset = 0;
    std::size_t count = 0;
    int component_type = 0;
    int width = 1;
    bool normalized = false;
};

template <typename Number, typename Stored>
std::vector<Number> convert_run(const Document& document, int accessor, const ElementRun& run) {
    const Bytes bytes = document.view(run.view);
    const std::size_t element_size = run.width * sizeof(Stored);
    const std::size_t given_stride = document.json().bufferViews[run.view].byteStride;
    const std::size_t stride = given_stride != 0 ? given_stride : element_size;
    if (stride < element_size) {
        fail("accessor {} has elements of {} bytes, but a byteStride of {}; export it again", accessor,
             element_size, stride);
    }
    const std::size_t room = bytes.size() - std::min(run.offset, bytes.size());
    if (const std::size_t held = room < element_size ? 0 : (room - element_size) / stride + 1;
        run.count > held) {
        fail("accessor {} promises {} elements, but its buffer view holds {}; export it again", accessor,
             run.count, held);
    }
    document.loading().reserve(run.count, run.width * sizeof(Number));

    std::vector<Number> numbers(run.count * run.width);
    for (std::size_t element = 0; element < run.count; ++element) {
        for (int component = 0; component < run.width; ++component) {
            Stored stored{};
            std::memcpy(&stored, &bytes[run.offset + element * stride + component * sizeof stored],
                        sizeof stored);
            numbers[element * run.width + component] = static_cast<Number>(stored);
        }
    }
    if constexpr (std::floating_point<Number> && std::integral<Stored>) {
        if (run.normalized) {
            for (float& number : numbers) {
                number = std::max(number / static_cast<float>(std::numeric_limits<Stored>::max()), -1.0F);
            }
        }
    }
    return numbers;
}

template <typename Number>
std::vector<Number> read_run(const Document& document, int accessor, const ElementRun& run) {
    switch (run.component_type) {
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return convert_run<Number, std::uint8_t>(document, accessor, run);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return convert_run<Number, std::uint16_t>(document, accessor, run);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
        return convert_run<Number, std::uint32_t>(document, accessor, run);
    default:
        break;
    }
    if constexpr (std::floating_point<Number>) {
        switch (run.component_type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE:
            return convert_run<Number, std::int8_t>(document, accessor, run);
        case TINYGLTF_COMPONENT_TYPE_SHORT:
            return convert_run<Number, std::int16_t>(document, accessor, run);
        case TINYGLTF_COMPONENT_TYPE_FLOAT:
            return convert_run<Number, float>(document, accessor, run);
        default:
            break;
        }
    }
    fail("accessor {} has componentType {}, which does not suit its use; export it again", accessor,
         run.component_type);
}

template <typename Number>
void apply_sparse(const Document& document, int index, ElementRun run, std::vector<Number>& numbers) {
    const tinygltf::Accessor& accessor = document.json().accessors[index];
    const auto& sparse = accessor.sparse;
    // A negative count or offset becomes one that no view holds.
    run.view = sparse.values.bufferView;
    run.offset = static_cast<std::size_t>(sparse.values.byteOffset);
    run.count = static_cast<std::size_t>(sparse.count);
    const std::vector<Number> values = read_run<Number>(document, index, run);
    const auto places =
        read_run<std::uint32_t>(document, index,
                                {.view = sparse.indices.bufferView,
                                 .offset = static_cast<std::size_t>(sparse.indices.byteOffset),
                                 .count = run.count,
                                 .component_type = sparse.indices.componentType});
    for (std::size_t i = 0; i < places.size(); ++i) {
        const std::size_t place = places[i];
        if (place >= accessor.count) {
            fail("accessor {} has a sparse value for element {}, but has {} of them; export it again", index,
                 place, accessor.count);
        }
        std::copy_n(&values[i * run.width], run.width, &numbers[place * run.width]);
    }
}

template <typename Number>
std::vector<Number> read_accessor(const Document& document, int index, int width) {
    const tinygltf::Accessor& accessor = listed(document.json().accessors, index, "accessor");
    if (const int given = tinygltf::GetNumComponentsInType(accessor.type); given != width) {
        fail("accessor {} has {} components to an element, but its use needs {}; export it again", index,
             given, width);
    }
    const ElementRun run{
        accessor.bufferView, accessor.byteOffset, accessor.count, accessor.componentType, width,
        accessor.normalized};
    std::vector<Number> numbers;
    if (accessor.bufferView != -1) {
        numbers = read_run<Number>(document, index, run);
    } else if (accessor.count <= Mesh::max_triangles) {
        document.loading().reserve(accessor.count, width * sizeof(Number));
        numbers.resize(accessor.count * width);
    } else {
        fail("accessor {} promises {} elements, but has no buffer view; export it again", index,
             accessor.count);
    }
    if (accessor.sparse.isSparse) {
        apply_sparse(document, index, run, numbers);
    }
    return numbers;
}

}  // namespace

std::vector<float> read_floats(const Document& document, int accessor, int width, bool mend) {
    std::vector<float> floats = read_accessor<float>(document, accessor, width);
    const auto is_flawed = [](float number) { return !std::isfinite(number); };
    if (std::ranges::any_of(floats, is_flawed)) {
        if (!mend) {
            fail("accessor {} holds a number that is not finite; export it again", accessor);
        }
        std::ranges::replace_if(floats, is_flawed, 0.0F);
        document.loading().warn(
            fmt::format("accessor {} holds numbers that are not finite; 0 is used", accessor));
    }
    return floats;
}

std::vector<std::uint32_t> read_integers(const Document& document, int accessor, int width) {
    return read_accessor<std::uint32_t>(document, accessor, width);
}

}  // namespace rr::assets
