# A thin front to the presets in CMakePresets.json. `make help` lists the goals.

PRESET ?= release
JOBS ?= $(shell nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
ARGS ?=
FUZZ_SECONDS ?= 600
export CMAKE_GENERATOR ?= Ninja

BUILD := build$(if $(filter release,$(PRESET)),,/$(PRESET))
SCREENSHOT := $(BUILD)/gallery.png
DESKTOP := $(DISPLAY)$(WAYLAND_DISPLAY)$(SDL_VIDEODRIVER)$(filter-out Linux,$(shell uname))
SOURCES = $(shell find . \( -path './build*' -o -path './.*' \) -prune -o -name '*.[ch]pp' -print) \
	$(wildcard .ci/*.cpp .ci/embedding/*.cpp)

# Debian's names.
LIBRARY_PACKAGES := libhwy-dev libfmt-dev libstb-dev libsdl2-dev libcli11-dev libglm-dev libtinygltf-dev \
	libtinyobjloader-dev libimgui-dev doctest-dev nlohmann-json3-dev libssl-dev libtomlplusplus-dev libkissfft-dev \
	libembree-dev
PACKAGES_OF_clang := clang-19
SANITIZER_PACKAGES := clang-19 libclang-rt-19-dev llvm-19
$(foreach preset,asan tsan fuzz,$(eval PACKAGES_OF_$(preset) := $(SANITIZER_PACKAGES)))
BUILD_PACKAGES := g++ cmake ninja-build pkgconf $(LIBRARY_PACKAGES) $(PACKAGES_OF_$(PRESET))
OPENGL_PACKAGES := libegl-dev libopengl-dev
PEER_PACKAGES := pcsxr $(OPENGL_PACKAGES) libegl-mesa0 libgl1-mesa-dri
FORMAT_PACKAGES := clang-format-19
LINT_PACKAGES := $(FORMAT_PACKAGES) clang-19 clang-tidy-19 libclang-19-dev llvm-19-dev python3 $(OPENGL_PACKAGES)

# The one that sees Debian's Python packages.
SYSTEM_PYTHON := $(or $(wildcard /usr/bin/python3),python3)
INSTALL := $(if $(NO_INSTALL),:,sh cmake/install-packages.sh)
COMPILE := cmake --build $(BUILD) --parallel $(JOBS)
SANITIZE := python3 .ci/sanitize.py --jobs $(JOBS) $(BUILD)

TOOLCHAIN_OF_arm := build/arm/root
TOOLCHAIN_OF_conda := build/conda/env
EMULATOR_OF_arm := QEMU_LD_PREFIX="$(CURDIR)/$(TOOLCHAIN_OF_arm)" qemu-aarch64
# Emulated, all the tests would take hours.
TESTS_OF_arm := --test-suite=conformance,goldens

.PHONY: all run test sanitize fuzz bench screenshots embed package bare format lint clean help configure linters peers
.NOTPARALLEL:

all: configure ## Build every program into build/
	@$(COMPILE)

run: configure ## Open the gallery; with no display, write a picture of it
	@$(COMPILE) --target retroraster-gallery
ifneq ($(DESKTOP),)
	$(BUILD)/retroraster-gallery $(ARGS)
else
	$(BUILD)/retroraster-gallery $(ARGS) --frames 120 --out $(SCREENSHOT)
	@echo "There is no display, so the picture is in $$PWD/$(SCREENSHOT)"
endif

test: all ## Run the tests
	$(EMULATOR_OF_$(PRESET)) $(BUILD)/retroraster-tests $(or $(ARGS),$(TESTS_OF_$(PRESET)))

sanitize: all ## Run the tests on libraries with ASan and UBSan, and the threaded ones with TSan
	@$(INSTALL) python3 $(SANITIZER_PACKAGES)
	@cmake --preset asan --log-level=WARNING && cmake --preset tsan --log-level=WARNING
	$(SANITIZE) build/asan --test-case-exclude='Dolphin *,*visibly changes*' $(ARGS)
	$(SANITIZE) build/tsan --test-suite=threads $(ARGS)
	$(SANITIZE) build/tsan --test-suite-exclude=threads --test-case='*thread*' $(ARGS)

fuzz: ## Fuzz each parser for FUZZ_SECONDS, or only those in ARGS
	@$(MAKE) --no-print-directory configure PRESET=fuzz
	@cmake --build build/fuzz --parallel $(JOBS) --target retroraster-fuzz
	sh tests/fuzz/run.sh build/fuzz $(JOBS) $(FUZZ_SECONDS) $(ARGS)

bench: peers configure ## Run the benchmarks beside their peers
	@$(COMPILE) --target retroraster-bench
	$(BUILD)/retroraster-bench $(ARGS)

screenshots: configure ## Draw the pictures in docs/images/ again
	@$(INSTALL) python3-pil xvfb
	@$(COMPILE) --target retroraster-gallery retroraster-game
	$(SYSTEM_PYTHON) docs/screenshots.py $(BUILD) $(ARGS)

embed: all ## Try find_package, FetchContent and add_subdirectory from another project
	@$(INSTALL) git python3
	python3 .ci/embed.py --jobs $(JOBS) $(BUILD)

package: all ## Make a Debian package in build/
	@$(INSTALL) dpkg-dev file
	cd $(BUILD) && cpack

bare: ## As root: test, run and package the last commit in a new Debian root, without the outside data
	@$(INSTALL) git debootstrap
	sh .ci/bare.sh build/bare

format: ## Lay out the sources with clang-format
	@$(INSTALL) $(FORMAT_PACKAGES)
	@clang-format-19 -i $(SOURCES)

lint: linters configure ## Check the layout, the code in the docs, and run clang-tidy
	@clang-format-19 --dry-run --Werror $(SOURCES)
	python3 .ci/compile_docs.py --jobs $(JOBS)
	python3 .ci/tidy.py --jobs $(JOBS) $(BUILD)

clean: ## Delete build/
	rm -rf build

help: ## Show this list
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "make %-12s%s\n", $$1, $$2 }' Makefile
	@echo "Settings: PRESET=release|debug|asan|tsan|clang|arm|conda|ci  JOBS=N  ARGS='for the program'  NO_INSTALL=1"

configure: | $(TOOLCHAIN_OF_$(PRESET))
	@$(INSTALL) $(BUILD_PACKAGES)
	@cmake --preset $(PRESET) --log-level=WARNING

build/arm/root:
	@$(INSTALL) g++-aarch64-linux-gnu qemu-user mmdebstrap
	rm -rf $@.part && mkdir -p $@.part
	mmdebstrap --variant=extract --architectures=arm64 --include='libc6-dev $(LIBRARY_PACKAGES)' \
		"$$(. /etc/os-release && echo "$$VERSION_CODENAME")" $@.part
	mv $@.part $@

build/conda/env:
	micromamba create --yes --prefix $@ --override-channels --channel conda-forge gxx libhwy fmt

# Both come before `configure`, which looks for EGL.
linters:
	@$(INSTALL) $(LINT_PACKAGES)

peers:
	@$(INSTALL) $(PEER_PACKAGES) || echo "Going on without the peers."
