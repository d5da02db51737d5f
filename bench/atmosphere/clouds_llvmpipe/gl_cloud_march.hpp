#pragma once

#include "atmosphere/clouds_workload.hpp"

namespace rr::bench {

/// A workload's march in the current OpenGL context, with a fragment for each ray.
class GlCloudMarch {
public:
    /// Copies what it needs. Throws Error if the shader does not compile.
    explicit GlCloudMarch(const CloudWorkload& workload);

    /// Does not wait for it to finish.
    void start_frame() const;
    [[nodiscard]] CloudPictures pictures() const;

private:
    Size size_;
};

}  // namespace rr::bench
