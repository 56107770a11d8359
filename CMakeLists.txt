cmake_minimum_required(VERSION 3.20)
project(amble VERSION 0.1.0 LANGUAGES C)

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                    -Wstrict-prototypes -Wmissing-prototypes -Wvla)

file(GLOB core_sources CONFIGURE_DEPENDS src/*/*.c)
add_library(amble ${core_sources})
target_include_directories(amble PUBLIC include PRIVATE src)
target_link_libraries(amble PUBLIC m)
