# How every target is compiled.

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Generic")
  include(GNUInstallDirs)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  # The first keeps code for a shared library as fast as any, and the others let a linker drop what is unused.
  add_compile_options(-fno-semantic-interposition -ffunction-sections -fdata-sections)
endif()
if(NOT WIN32)
  set(libm m)
endif()
if(NOT CMAKE_BUILD_TYPE AND PROJECT_IS_TOP_LEVEL)
  set(CMAKE_BUILD_TYPE Release)
endif()

# A fused multiply-add rounds once where other builds round twice, which would change the bits.
# Without errno, sqrtf is one instruction.
add_compile_options(-ffp-contract=off -fno-math-errno)
# gcc 12's vectoriser fuses them all the same, if a game's flags offer the instructions.
if(CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  add_compile_options("$<$<COMPILE_LANGUAGE:C>:-mno-fma;-mno-fma4;-mno-avx512f>")
endif()
# For WebAssembly's SIMD, clang 14 packs neighbouring scalar operations into vectors that give other bits.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^wasm" OR EMSCRIPTEN)
  add_compile_options(-fno-slp-vectorize)
endif()
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla
                    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>")
# Whole constants are enums here, and a later clang's -Wconversion objects to them beside a float.
add_compile_options($<$<C_COMPILER_ID:Clang,AppleClang>:-Wno-enum-float-conversion>)
if(AMBLE_WERROR)
  add_compile_options(-Werror)
endif()
if(AMBLE_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -fno-omit-frame-pointer -g1)
  add_link_options(${sanitizers})
  add_compile_definitions(AMBLE_SANITIZED)
endif()

# Gives a target the libraries' own headers, and POSIX, which the core must do without.
function(amble_use_internals target)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/import)
  target_compile_definitions(${target} PRIVATE _XOPEN_SOURCE=700)
endfunction()

# Links an optional pkg-config module and defines `macro`, or says what is lost without it.
function(amble_use_if_found target module macro loss)
  pkg_check_modules(${module} IMPORTED_TARGET ${module})
  if(${module}_FOUND)
    target_link_libraries(${target} PRIVATE PkgConfig::${module})
    target_compile_definitions(${target} PUBLIC ${macro}=1)
  else()
    message(NOTICE "Without ${module}, ${loss}")
  endif()
endfunction()

# Sets `names` to the functions that some of the public headers declare.
function(amble_list_api names)
  set(found)
  foreach(header IN LISTS ARGN)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
    file(READ ${header} text)
    string(REGEX MATCHALL "\n[a-z][a-z_0-9 ]*[ *]amble_[a-z_0-9]+\\(" declared "${text}")
    list(TRANSFORM declared REPLACE ".*[ *](amble_[a-z_0-9]+)\\($" "\\1")
    list(APPEND found ${declared})
  endforeach()
  set(${names} ${found} PARENT_SCOPE)
endfunction()

file(GLOB core_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/amble/*.h)
list(FILTER core_headers EXCLUDE REGEX "/(import|recipe|jolt)\\.h$")
