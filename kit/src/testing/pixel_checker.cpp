#include <retroraster/testing/pixel_checker.hpp>

#include <cstdlib>
#include <map>
#include <mutex>
#include <string_view>
#include <system_error>

#include <retroraster/assets/png.hpp>
#include <retroraster/core/file.hpp>
#include <retroraster/fail.hpp>

namespace rr {
namespace {

namespace fs = std::filesystem;

constexpr const char* update_switch = "RETRORASTER_UPDATE_GOLDENS";

/// The pictures of one failure. Failures under a name are numbered from 1.
class FailurePictures {
public:
    FailurePictures(fs::path name, int number) : name_(std::move(name)), number_(number) {}

    /// Returns whether there were any.
    [[nodiscard]] bool remove() const {
        bool found = false;
        for (const char* kind : {"actual", "expected", "diff"}) {
            std::error_code ignored;
            found = fs::remove(path_of(kind), ignored) || found;
        }
        return found;
    }

    /// Returns a line for the message. Being unable to save must not hide the failure itself.
    [[nodiscard]] std::string save(const char* kind, ImageView<const Rgba8> picture) const {
        if (number_ > PixelChecker::max_pictured_failures) {
            return fmt::format("\n{}: not saved, after {} failures", kind,
                               PixelChecker::max_pictured_failures);
        }
        try {
            save_with_folder(path_of(kind), picture);
            return fmt::format("\n{}: {}", kind, path_text(path_of(kind)));
        } catch (const Error& error) {
            return fmt::format("\n{}: not saved: {}", kind, error.what());
        }
    }

    static void save_with_folder(const fs::path& path, ImageView<const Rgba8> picture) {
        std::error_code reported_by_saving;
        fs::create_directories(path.parent_path(), reported_by_saving);
        save_png(path, picture);
    }

private:
    [[nodiscard]] fs::path path_of(const char* kind) const {
        return fs::path(name_) +=
               fmt::format("{}.{}.png", number_ > 1 ? fmt::format("~{}", number_) : "", kind);
    }

    fs::path name_;
    int number_;
};

std::string mismatch_report(const PixelComparison& comparison, ImageView<const Rgba8> actual,
                            ImageView<const Rgba8> expected, const FailurePictures& pictures) {
    std::string report = describe(comparison);
    if (comparison.first) {
        report += ": " + describe(*comparison.first);
    }
    report += pictures.save("actual", actual);
    if (comparison.same_size()) {
        report += pictures.save("diff", mark_differences(actual, expected, comparison.tolerance));
    }
    return report;
}

/// A golden, or why there is none.
struct LoadedGolden {
    Image<Rgba8> picture{};
    std::string fault{};
};

LoadedGolden load_golden(const fs::path& path) {
    if (std::error_code error; !fs::exists(path, error) && !error) {
        return {.fault = path_text(path) + ": the golden is missing"};
    }
    try {
        return {.picture = load_png(path)};
    } catch (const Error& error) {
        return {.fault = error.what()};
    }
}

}  // namespace

GoldenMode golden_mode_from_environment() {
    const char* const setting = std::getenv(update_switch);
    const std::string_view value = setting != nullptr ? setting : "";
    if (!value.empty() && value != "0" && value != "1") {
        fail("{} is \"{}\"; set it to 1 to write goldens, or to 0 to check them", update_switch, value);
    }
    return value == "1" ? GoldenMode::update : GoldenMode::check;
}

struct PixelChecker::Run {
    /// Returns whether this is the first check under `name`.
    bool begin_check(const fs::path& name) {
        if (!failures.try_emplace(name, 0).second) {
            return false;
        }
        for (int number = 1; FailurePictures(name, number).remove(); ++number) {
        }
        return true;
    }

    FailurePictures next_failure(const fs::path& name) { return {name, ++failures[name]}; }

    GoldenMode mode = GoldenMode::check;
    std::mutex mutex;
    std::map<fs::path, int> failures;
};

PixelChecker::PixelChecker(GoldenMode mode) : run_(std::make_unique<Run>()) {
    run_->mode = mode;
}

PixelChecker::PixelChecker(PixelChecker&& other) noexcept = default;
PixelChecker& PixelChecker::operator=(PixelChecker&& other) noexcept = default;
PixelChecker::~PixelChecker() = default;

PixelVerdict PixelChecker::check_golden(ImageView<const Rgba8> frame, const fs::path& golden,
                                        const PixelTolerance& tolerance) {
    if (!golden.has_filename() || frame.size().empty()) {
        fail("{}: give a frame of at least one pixel, and the name of a PNG file", path_text(golden));
    }
    const fs::path path = fs::absolute(golden);
    const fs::path name = fs::path(path).replace_extension();
    const std::scoped_lock lock(run_->mutex);
    const bool may_update = run_->begin_check(name) && run_->mode == GoldenMode::update;

    const LoadedGolden loaded = load_golden(path);
    const PixelComparison comparison = compare_pixels(frame, loaded.picture, tolerance);
    if (comparison.matches()) {
        return {.passed = true};
    }
    if (may_update) {
        FailurePictures::save_with_folder(path, frame);
        return {.passed = true, .message = "wrote the golden " + path_text(path)};
    }

    const FailurePictures pictures = run_->next_failure(name);
    const std::string report =
        loaded.fault.empty()
            ? path_text(path) + ": " + mismatch_report(comparison, frame, loaded.picture, pictures)
            : loaded.fault + pictures.save("actual", frame);
    return {.message =
                report + (run_->mode == GoldenMode::update
                              ? "\nAn earlier frame of this run has the same golden; give each its own."
                              : fmt::format("\nIf the frame is right, run with {}=1.", update_switch))};
}

PixelVerdict PixelChecker::check_same(ImageView<const Rgba8> actual, ImageView<const Rgba8> expected,
                                      const fs::path& name, const PixelTolerance& tolerance) {
    const PixelComparison comparison = compare_pixels(actual, expected, tolerance);
    if (!name.has_filename()) {
        fail("\"{}\" cannot name the pictures of a failure; end it with a file name", path_text(name));
    }
    const fs::path full_name = fs::absolute(name);
    const std::scoped_lock lock(run_->mutex);
    run_->begin_check(full_name);
    if (comparison.matches()) {
        return {.passed = true};
    }
    const FailurePictures pictures = run_->next_failure(full_name);
    const std::string report = mismatch_report(comparison, actual, expected, pictures);
    return {.message = report + pictures.save("expected", expected)};
}

}  // namespace rr
