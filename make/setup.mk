# `make setup GOAL...` installs packages, and then makes the goals in a second make, which can see what was installed.

BUILD_PACKAGES := gcc libc6-dev bison re2c pkg-config libutf8proc-dev libpng-dev libcjson-dev libfreetype-dev \
    libsndfile1-dev libogg-dev libunibreak-dev zlib1g-dev
WEB_PACKAGES := clang lld wasi-libc libclang-rt-dev-wasm32
PLAY_PACKAGES := pkg-config libsdl2-dev libsdl2-mixer-dev libpng-dev libutf8proc-dev libunibreak-dev xfonts-base tcc
EDIT_PACKAGES := g++ libimgui-dev libfontconfig-dev libfreetype-dev fonts-dejavu-core
TEST_PACKAGES := $(EDIT_PACKAGES) check clang libclang-rt-dev tcc g++ cmake ninja-build git man-db dpkg-dev python3 time jq \
    xvfb xauth xdotool x11-xkb-utils libgl1-mesa-dri imagemagick vorbis-tools fonts-dejavu-core \
    qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross gcc-mingw-w64-x86-64 valgrind libx11-dev locales \
    neovim vim \
    $(WEB_PACKAGES) chromium
BENCH_PACKAGES := $(EDIT_PACKAGES) xvfb xdotool imagemagick g++ python3 time valgrind libbox2d-dev gnuplot-nox $(WEB_PACKAGES) chromium
LINT_PACKAGES := $(EDIT_PACKAGES) check clang clang-format clang-tidy g++ shellcheck flake8 mypy eslint node-typescript
FUZZ_PACKAGES := clang libclang-rt-dev llvm g++
DEB_PACKAGES := dpkg-dev

GOALS := $(filter-out setup,$(MAKECMDGOALS))
wanted_by = $(if $(GOALS),$(if $(filter $1,$(GOALS)),$2),$2)
PACKAGES := $(sort $(BUILD_PACKAGES) $(PLAY_PACKAGES) $(call wanted_by,test,$(TEST_PACKAGES)) \
    $(call wanted_by,bench,$(BENCH_PACKAGES)) $(call wanted_by,fuzz,$(FUZZ_PACKAGES)) \
    $(call wanted_by,lint format,$(LINT_PACKAGES)) $(call wanted_by,deb,$(DEB_PACKAGES)) \
    $(call wanted_by,gallery,$(WEB_PACKAGES) python3))

.PHONY: setup $(GOALS)
setup:
	@make/setup.sh $(PACKAGES)

ifneq ($(GOALS),)
.PHONY: after-setup
$(GOALS): after-setup
	@:
after-setup: setup
	@$(MAKE) $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS)) $(GOALS)
endif
