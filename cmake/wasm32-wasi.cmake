# A toolchain file for the core as WebAssembly, with Debian's clang, lld and wasi-libc.

set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
# Some of clang 14's SIMD code gives other bits than it should, so a later one is taken if it is there.
find_program(CMAKE_C_COMPILER NAMES clang-19 clang)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_C_FLAGS_INIT "-msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext")
# The default stack is 64 KB and overflows in silence. Placed first, it traps.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,-z,stack-size=1048576,--stack-first")
