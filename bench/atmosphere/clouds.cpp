// The cloud march by itself, beside the same march as a fragment shader on llvmpipe.

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include "atmosphere/clouds_workload.hpp"
#include "gx_emu/llvmpipe_peer.hpp"

namespace rr::bench {
namespace {

/// The rays of a 640x360 frame at the standard quality.
constexpr Size cloud_rays{320, 180};

/// The two round differently, so now and then a ray takes other steps. The rest must agree.
void check_same_clouds(std::string_view name, const Image<Rgba8>& ours, const Image<Rgba8>& theirs) {
    double total = 0;
    double apart = 0;
    for (std::size_t i = 0; i < ours.pixels().size(); ++i) {
        const Rgba8 a = ours.pixels()[i];
        const Rgba8 b = theirs.pixels()[i];
        const int difference =
            std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
        total += difference;
        apart += difference > 8 ? 1 : 0;
    }
    const auto count = static_cast<double>(ours.pixels().size());
    if (total / count > 1.2 || apart / count > 0.03) {
        throw Error(
            fmt::format("the {} clouds differ from llvmpipe's by {:.2f} levels on average, and by over 8 in "
                        "{:.1f}% of rays; keep the shader in step with the kernels",
                        name, total / count, 100 * apart / count));
    }
}

Contest cloud_contest(Bench& bench, const CloudView& view, const Execution& execution) {
    const auto workload = std::make_shared<CloudWorkload>(view, cloud_rays, bench.seed(), execution);
    Contest contest{.ours = {.run = [workload] { workload->march(); }}};
    if (const auto peer =
            LlvmpipePeer::open(bench, view.name, cloud_rays, execution.executor->thread_count())) {
        contest.peer = {.name = LlvmpipePeer::name,
                        .trial = {.run = [peer] { peer->draw(1); }},
                        .threads = Threads::each};
        contest.ours.verify = [&view, workload, peer] {
            const CloudPictures ours = workload->pictures();
            const auto [light, depth] = peer->pictures();
            check_same_clouds(view.name, ours[0], light);
            check_same_clouds(view.name, ours[1], depth);
        };
    }
    return contest;
}

void measure_cloud_march(Bench& bench) {
    for (const CloudView& view : cloud_views) {
        bench.measure(view.name, Threads::each,
                      [&](const Execution& execution) { return cloud_contest(bench, view, execution); });
    }
}

const Group cloud_march_group{"atmosphere/cloud-march", measure_cloud_march};

}  // namespace
}  // namespace rr::bench
