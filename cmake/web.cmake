# amble.wasm, for the npm package: the core's API, and the calls back to JavaScript.

amble_list_api(names ${core_headers})
list(TRANSFORM names PREPEND "LINKER:--export=")
add_executable(amble_wasm web/wasm/host.c)
set_target_properties(amble_wasm PROPERTIES OUTPUT_NAME amble SUFFIX .wasm)
target_link_libraries(amble_wasm PRIVATE amble)
target_link_options(amble_wasm PRIVATE -nostartfiles LINKER:--no-entry,--strip-all,--export=malloc,--export=free
                    ${names})

# It is built for size, but for the code that every step of a walker runs, which that would make half as fast.
target_compile_options(amble PRIVATE -Oz)
file(GLOB walking_sources src/base/*.c src/drive/*.c src/pose/*.c src/search/*.c src/set/*.c)
set_source_files_properties(${walking_sources} PROPERTIES COMPILE_OPTIONS -O2)
