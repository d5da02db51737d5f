// What libFuzzer calls. `retroraster-fuzz --format=NAME CORPUS` puts the format's seeds in that folder and
// fuzzes from there; with a file in place of the folder, it tries just that input.

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include <retroraster/core/error.hpp>
#include <retroraster/core/file.hpp>

#include "fuzz/formats/format.hpp"

namespace {

const rr::fuzz::Format* chosen_format = nullptr;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer declares these.
extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

int LLVMFuzzerInitialize(int* count, char*** words) {
    const std::span arguments(*words, *count);
    for (const rr::fuzz::Format* format : rr::fuzz::all_formats()) {
        if (std::ranges::find(arguments, fmt::format("--format={}", format->name)) != arguments.end()) {
            chosen_format = format;
        }
    }
    if (chosen_format == nullptr) {
        for (const rr::fuzz::Format* format : rr::fuzz::all_formats()) {
            fmt::print("{}\n", format->name);
        }
        std::exit(*count == 1 ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    if (const std::filesystem::path corpus = arguments.back(); is_directory(corpus)) {
        for (int index = 0; const rr::fuzz::Bytes& seed : chosen_format->seeds()) {
            rr::write_file(corpus / fmt::format("seed-{}", index++), seed);
        }
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        chosen_format->use(std::as_bytes(std::span(data, size)));
    } catch (const rr::Error&) {  // NOLINT(bugprone-empty-catch): a refusal is a good outcome.
    }
    return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed) {
    rr::test::Random random(seed);
    if (random.one_in(2)) {
        return LLVMFuzzerMutate(data, size, room);
    }
    rr::fuzz::Bytes damaged = chosen_format->damage(std::as_bytes(std::span(data, size)), random);
    damaged.resize(std::min(damaged.size(), room));
    std::ranges::copy(damaged, reinterpret_cast<std::byte*>(data));
    return damaged.size();
}
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
