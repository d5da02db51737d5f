#pragma once

#include <memory>
#include <vector>

#include <retroraster/core/color.hpp>
#include <retroraster/core/image.hpp>

#include "atmosphere/clouds/field.hpp"
#include "atmosphere/common/columns.hpp"
#include "atmosphere/common/light.hpp"
#include "atmosphere/common/moment.hpp"

namespace rr::fx::atmos {

/// Throws Error that names the field.
void check(const CloudLayer& layer);

/// The cloud within froxel_reach, for the froxels to take in. Sample k of a column stands for the stretch
/// from k to k + 1 times froxel_reach / samples, and is at `(row * samples + k) * stride + column`.
struct NearCloud {
    int samples = 0;                ///< 0 if no cloud is that near.
    std::vector<float> extinction;  ///< A metre.
    /// The radiance that it would have if it were opaque.
    std::vector<float> red, green, blue;
};

/// The layer of cloud: its shape, its light and its shadow.
class Cloudscape {
public:
    Cloudscape(const Workers& workers, std::uint32_t seed);
    ~Cloudscape();

    /// Throws Error, and changes nothing, if a map is bad.
    void set_maps(const CloudMaps& maps);

    /// Returns `clear` with the clouds allowed for. `terrain` may be null, and must last through the frame.
    OutdoorLight update(const Moment& moment, const OutdoorLight& clear, const Occluder* terrain);

    /// Null if there is no cloud.
    [[nodiscard]] const Occluder* shadow() const;
    /// Marches from froxel_reach to each ray's limit, and returns the samples that it took. The light is as
    /// it leaves the cloud, before the air in front. Any thread may call at once.
    std::size_t march(const Rays& rays, Veils& veils) const;
    /// Shares its work among the threads.
    void sample_near(const Columns& columns, NearCloud& near_cloud) const;

    /// What the kernels read, for references and peers. It lasts until the next update.
    [[nodiscard]] const CloudField& field() const;

    [[nodiscard]] Image<Rgba8> picture_of_map() const;
    [[nodiscard]] Image<Rgba8> picture_of_height_table() const;
    [[nodiscard]] Image<Rgba8> picture_of_shadow() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace rr::fx::atmos
