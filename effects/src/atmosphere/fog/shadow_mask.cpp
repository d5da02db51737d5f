#include "atmosphere/fog/shadow_mask.hpp"

#include <algorithm>
#include <utility>

namespace rr::fx::atmos {
namespace {

void turn_mask_history(MaskHistory& history, glm::ivec3 size, int stride, bool continues) {
    constexpr int oldest = 1000;
    history.age = continues && history.now.size == size ? std::min(history.age + 1, oldest) : 0;
    std::swap(history.now, history.before);
    history.now.reshape(size, stride);
    history.before.reshape(size, stride);
}

}  // namespace

void ShadowMask::reserve(const Columns& columns, int slabs) {
    for (CellVolume* const volume :
         {&gathered.now, &gathered.before, &filtered.now, &filtered.before, &blurred}) {
        volume->values.reserve((columns.count.height + widest_vector + 1) * slabs * columns.stride);
    }
}

void ShadowMask::begin_frame(const Moment& moment, const Columns& columns, int slabs, bool used) {
    const CellVolume* const last = std::exchange(result, nullptr);
    if (!used) {
        return;
    }
    const glm::ivec3 size{columns.count.width, slabs, columns.count.height};
    const bool continues = moment.previous && last != nullptr;
    turn_mask_history(gathered, size, columns.stride, continues && moment.techniques.shadow_history);
    result = &gathered.now;
    if (moment.techniques.fog_filter == FogFilter::temporal) {
        turn_mask_history(filtered, size, columns.stride, continues && last == &filtered.now);
        result = &filtered.now;
    } else if (moment.techniques.fog_filter == FogFilter::bilateral) {
        // Transposing writes whole vectors of rows.
        blurred.reshape({size.x, size.y, size.z + static_cast<int>(widest_vector)}, columns.stride);
        result = &blurred;
    }
}

}  // namespace rr::fx::atmos
