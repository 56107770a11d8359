# The everyday commands. Each installs what it is missing; CMake does the building. See docs/contributing.md.

BUILD ?= build
CMAKE_FLAGS ?=
PREFIX ?= /usr/local
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
export AMBLE_DATA ?= ../shared/data
export CMAKE_BUILD_PARALLEL_LEVEL := $(JOBS)
MAKEFLAGS += --no-print-directory

.PHONY: build demo test sets everyday install package amalgamation web npm test-web lint format clean configure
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

install: configure
	@cmake --build "$(BUILD)" --target installed
	@cmake --install "$(BUILD)" --prefix "$(PREFIX)"

package: configure
	@cmake --build "$(BUILD)" --target installed
	@cpack --config "$(BUILD)/CPackConfig.cmake" -B "$(BUILD)"

amalgamation:
	@cmake -S . -B "$(BUILD)/core" --log-level=NOTICE -DAMBLE_IMPORT=OFF -DAMBLE_TESTS=OFF -DAMBLE_WITH_JOLT=OFF
	@cmake --build "$(BUILD)/core" --target amalgamation
	@cp "$(BUILD)"/core/amalgamation/amble.[ch] "$(BUILD)" && echo "Wrote $(BUILD)/amble.c and $(BUILD)/amble.h."

npm:
	@scripts/install.sh web
	@scripts/web.sh "$(BUILD)"

web: npm
	@cd web && npx vite preview playground

test-web: npm
	@scripts/install.sh browser
	@scripts/test-web.sh "$(BUILD)"

lint: configure
	@scripts/install.sh lint
	@scripts/lint.sh "$(BUILD)"

format:
	@scripts/install.sh lint
	@find include src import jolt cli examples tests scripts web/wasm \( -name '*.[ch]' -o -name '*.[ch]pp' \) \
		-exec clang-format -i {} +
	@[ ! -d web/node_modules ] || (cd web && npx prettier --log-level warn --write .)

clean:
	rm -rf "$(BUILD)"

configure:
	@scripts/install.sh build
	@cmake -S . -B "$(BUILD)" --log-level=NOTICE -DAMBLE_FETCH_JOLT=ON $(CMAKE_FLAGS)
