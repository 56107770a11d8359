# The everyday commands. Each installs what it is missing; CMake does the building. See docs/building.md.

BUILD ?= build
CMAKE_FLAGS ?=
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
export AMBLE_DATA ?= ../shared/data
export CMAKE_BUILD_PARALLEL_LEVEL := $(JOBS)
MAKEFLAGS += --no-print-directory

.PHONY: build demo test sets everyday lint format clean configure
.NOTPARALLEL:

build: configure
	@cmake --build "$(BUILD)" --target amble_program examples

demo: build
	@scripts/install.sh draw
	@scripts/demo.sh "$(BUILD)"

test: configure
	@scripts/install.sh draw test
	@cmake --build "$(BUILD)"
	@scripts/test.sh "$(BUILD)"

sets: build
	@cmake --build "$(BUILD)" --target sets

everyday: build
	"$(BUILD)/amble" bake sets/everyday.json --download -o "$(BUILD)/sets/everyday.amble"

lint: configure
	@scripts/install.sh lint
	@scripts/lint.sh "$(BUILD)"

format:
	@scripts/install.sh lint
	@find include src import jolt cli examples tests \( -name '*.[ch]' -o -name '*.[ch]pp' \) \
		-exec clang-format -i {} +

clean:
	rm -rf "$(BUILD)"

configure:
	@scripts/install.sh build
	@cmake -S . -B "$(BUILD)" --log-level=NOTICE -DAMBLE_FETCH_JOLT=ON $(CMAKE_FLAGS)
