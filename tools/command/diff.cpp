#include <fmt/format.h>

#include <retroraster/assets/png.hpp>
#include <retroraster/core/file.hpp>

#include "command/commands.hpp"
#include "command/output_path.hpp"
#include "common/extension.hpp"
#include "common/usage_error.hpp"

namespace rr::cli {
namespace {

void check_output(const DiffOptions& options) {
    if (!has_extension(*options.out, ".png")) {
        throw UsageError(path_text(*options.out) +
                         ": the differences are saved as a PNG; end --out with .png");
    }
    refuse_overwriting(options.first, *options.out);
    refuse_overwriting(options.second, *options.out);
}

}  // namespace

bool diff(const DiffOptions& options) {
    if (options.out) {
        check_output(options);
    }
    const Image<Rgba8> a = load_png(options.first);
    const Image<Rgba8> b = load_png(options.second);
    if (a.size() != b.size()) {
        throw Error(fmt::format("the sizes differ: {} is {}x{} and {} is {}x{}", path_text(options.first),
                                a.width(), a.height(), path_text(options.second), b.width(), b.height()));
    }
    if (options.out) {
        save_png(*options.out, mark_differences(b, a, options.tolerance));
    }
    const PixelComparison comparison = compare_pixels(b, a, options.tolerance);
    fmt::print("{}\n", describe(comparison));
    return !comparison.matches();
}

}  // namespace rr::cli
