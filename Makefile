# A thin front for CMake. Each target first installs the Debian packages that it lacks.

CMAKE = cmake -G Ninja --log-level=WARNING
CHECK = -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS=-O1 -DDFX_BUILD_TESTS=ON -DDFX_SANITIZE=ON \
        -DDFX_WARNINGS_AS_ERRORS=ON -DCMAKE_EXPORT_COMPILE_COMMANDS=ON

PREFIX = /usr/local

.NOTPARALLEL:

# ---- The library and its programs

.PHONY: all demo bench pictures install package clean

all:
	@scripts/install-packages build
	@$(CMAKE) -B build -DCMAKE_BUILD_TYPE=Release
	@cmake --build build

demo: all
	@scripts/run-demo

bench: all
	@build/depthfx-bench

pictures: all
	@scripts/make-pictures

install: all
	@cmake --install build --prefix "$(PREFIX)"

package: all
	@cmake --build build --target package

clean:
	rm -rf build

# ---- Hosts

.PHONY: raylib web npm godot-addon godot-demo

raylib:
	@scripts/install-packages build
	@flags=$$(scripts/find-engine raylib) && \
	    $(CMAKE) -S integrations/raylib -B build/raylib -DCMAKE_BUILD_TYPE=Release -DRAYLIB_FLAGS="$$flags"
	@cmake --build build/raylib

web:
	@scripts/install-packages web
	@scripts/build-web

npm:
	@scripts/install-packages web
	@integrations/three/tools/build

godot-addon:
	@scripts/install-packages build engines godot cross
	@integrations/godot/tools/build-addon --everywhere

godot-demo:
	@scripts/install-packages build engines godot
	@integrations/godot/tools/build-addon
	@integrations/godot/tools/run-demo

# ---- Checks

.PHONY: check-build test fuzzers test-stress test-bits \
        test-packages test-raylib test-web test-three test-godot test-platforms lint lint-hosts record-interface constants

# The same sources with sanitizers and warnings as errors, and the tests.
check-build:
	@scripts/install-packages build test
	@$(CMAKE) -B build/check $(CHECK)
	@cmake --build build/check

test: check-build
	@ctest --test-dir build/check --output-on-failure --parallel $$(nproc)

fuzzers:
	@scripts/install-packages build test fuzz
	@$(CMAKE) -B build/fuzz $(CHECK) -DCMAKE_C_COMPILER=clang \
	    -DCMAKE_C_FLAGS='-O2 -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp'
	@cmake --build build/fuzz --target fuzz_packet fuzz_parcel fuzz_save fuzz_scene fuzz_seeds

test-stress: fuzzers
	@$(CMAKE) -B build/check $(CHECK)
	@cmake --build build/check --target stress dfx_viewer
	@tests/stress/run

test-bits: check-build
	@scripts/install-packages web bits
	@tests/field/same_bits build/check/tests/field_replay

test-packages:
	@scripts/install-packages build packages
	@tests/packages/run

test-raylib:
	@scripts/install-packages build test engines raylib
	@tests/raylib/run

test-web: all
	@scripts/install-packages web browser
	@tests/web/run

test-three:
	@scripts/install-packages build web browser firefox
	@tests/three/run

test-godot:
	@scripts/install-packages build engines godot lint
	@integrations/godot/tests/run

test-platforms:
	@scripts/install-packages build engines godot cross platforms
	@tests/platforms/run

lint: check-build
	@scripts/install-packages lint
	@scripts/lint

# After test-raylib and test-web, whose builds tell clang-tidy how those sources are compiled.
lint-hosts:
	@scripts/install-packages lint
	@scripts/lint-hosts

# After a change to a number that the shaders share with C.
constants:
	@scripts/install-packages build test
	@$(CMAKE) -B build/check $(CHECK)
	@cmake --build build/check --target write_glsl_constants
	@build/check/tests/write_glsl_constants >shaders/include/depthfx/constants.glsl

record-interface: all
	@scripts/install-packages test
	@tests/promise/check . build --record
