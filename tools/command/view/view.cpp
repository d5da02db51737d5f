#include <algorithm>

#include <fmt/format.h>

#include <retroraster/assets/png.hpp>

#include "command/file_window.hpp"
#include "command/output_path.hpp"
#include "command/view/model_viewer.hpp"
#include "common/extension.hpp"
#include "common/usage_error.hpp"

namespace rr::cli {
namespace {

/// Names come from the file, and must neither break a line nor command the terminal.
std::string printable(std::string text) {
    std::ranges::replace_if(text, [](unsigned char c) { return c < ' '; }, '?');
    return text;
}

void view_in_window(ModelViewer& viewer, const std::filesystem::path& file) {
    Window window = open_file_window(file);
    bool show_help = true;
    for (Pace pace = Pace::steady; window.next_frame(pace);) {
        const Input& input = window.input();
        if (input.keys.pressed(Key::escape)) {
            return;
        }
        show_help = show_help != input.keys.pressed(Key::h);
        viewer.update(input, window.elapsed());

        window.set_caption(Corner::top_left, show_help ? viewer.status() : "");
        window.set_caption(Corner::bottom_left, show_help ? ModelViewer::key_help : "");
        window.present(viewer.draw());
        pace = viewer.still() ? Pace::on_input : Pace::steady;
    }
}

/// With the file's name at the start of what a renderer objects to.
void show_exhibit(const Exhibit& exhibit, const ViewOptions& options, const Execution& execution) {
    const auto naming_file = [&options](auto step) {
        try {
            return step();
        } catch (const UsageError&) {
            throw;
        } catch (const Error& error) {
            throw Error(fmt::format("{}: cannot show it: {}", path_text(options.file), error.what()));
        }
    };
    ModelViewer viewer = naming_file([&] { return ModelViewer(exhibit, options, execution); });
    const ImageView<const Rgba8> picture = naming_file([&] { return viewer.draw(); });
    if (options.out) {
        save_png(*options.out, picture);
    } else {
        view_in_window(viewer, options.file);
    }
}

}  // namespace

void view(const ViewOptions& options, Execution execution) {
    if (options.out) {
        if (!has_extension(*options.out, ".png")) {
            throw UsageError(path_text(*options.out) + ": --out must end in .png");
        }
        refuse_overwriting(options.file, *options.out);
    }
    execution.executor = make_thread_pool(execution.threads);
    const Exhibit exhibit = Exhibit::load(options.file, execution);
    const Model& model = exhibit.model;
    if (model.triangle_count() == 0 && !options.list_clips) {
        throw Error(path_text(options.file) + ": it has no triangles to show; export a mesh with faces");
    }
    for (const std::string& warning : model.warnings) {
        fmt::print(stderr, "retroraster: warning: {}\n", printable(warning));
    }
    if (!options.list_clips) {
        show_exhibit(exhibit, options, execution);
        return;
    }
    for (const Clip& clip : model.clips) {
        fmt::print("{}\t{:.2f} s\n", printable(clip.name), clip.duration());
    }
}

}  // namespace rr::cli
