# What `cmake --install` and CPack deliver. The libraries here are made from the same objects as those that the
# program and the tests link, but export only the API. The target `installed` builds all that is installed.

include(CMakePackageConfigHelpers)
set(staging ${PROJECT_BINARY_DIR}/package)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/amble)
add_custom_target(installed)

# A static library's symbols can be made local only once its objects are one. Other formats keep the
# internal ones, which all begin with amb_.
function(amble_add_static target objects names)
  if(NOT CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" OR NOT CMAKE_OBJCOPY)
    add_library(${target} STATIC ${objects})
    return()
  endif()
  set(whole ${staging}/${target}.o)
  list(JOIN names "\n" lines)
  file(CONFIGURE OUTPUT ${whole}.names CONTENT "${lines}\n")
  add_custom_command(
    OUTPUT ${whole}
    COMMAND ${CMAKE_LINKER} -r --unique -o ${whole} "${objects}"
    COMMAND ${CMAKE_OBJCOPY} --keep-global-symbols=${whole}.names ${whole}
    DEPENDS "${objects}" ${whole}.names ${ARGN}
    COMMAND_EXPAND_LISTS VERBATIM)
  add_library(${target} STATIC ${whole})
endfunction()

function(amble_add_shared target objects names)
  set(listing ${staging}/${target}.def)
  add_library(${target} SHARED ${objects})
  if(WIN32)
    list(JOIN names "\n" lines)
    set(lines "EXPORTS\n${lines}")
    target_sources(${target} PRIVATE ${listing})
  elseif(APPLE)
    list(TRANSFORM names PREPEND _)
    list(JOIN names "\n" lines)
    target_link_options(${target} PRIVATE LINKER:-exported_symbols_list,${listing})
  else()
    list(JOIN names ";\n" lines)
    set(lines "{ global:\n${lines};\nlocal: *; };")
    target_link_options(${target} PRIVATE LINKER:--version-script=${listing} LINKER:--no-undefined)
    set_property(TARGET ${target} PROPERTY INSTALL_RPATH $ORIGIN)
  endif()
  file(CONFIGURE OUTPUT ${listing} CONTENT "${lines}\n")
  set_target_properties(${target} PROPERTIES LINK_DEPENDS ${listing} VERSION ${PROJECT_VERSION}
                        SOVERSION ${PROJECT_VERSION_MAJOR})
endfunction()

# Installs FILE_static as amble::NAME and FILE_shared as amble::SHARED_NAME, and FILE.pc.
function(amble_install_library file name shared_name)
  cmake_parse_arguments(PARSE_ARGV 3 given "" "" "HEADERS;FROM")
  amble_list_api(names ${given_HEADERS})
  list(TRANSFORM given_FROM REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
  amble_add_static(${file}_static "${objects}" "${names}" ${given_FROM})
  amble_add_shared(${file}_shared "${objects}" "${names}")
  set_property(TARGET ${file}_static PROPERTY EXPORT_NAME ${name})
  set_property(TARGET ${file}_shared PROPERTY EXPORT_NAME ${shared_name})
  foreach(target ${file}_static ${file}_shared)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${file} LINKER_LANGUAGE C
                          ARCHIVE_OUTPUT_DIRECTORY ${staging} LIBRARY_OUTPUT_DIRECTORY ${staging}
                          RUNTIME_OUTPUT_DIRECTORY ${staging})
    add_dependencies(installed ${target})
    install(TARGETS ${target} EXPORT ${target} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT ${target} NAMESPACE amble:: DESTINATION ${package_folder})
  endforeach()
  install(FILES ${given_HEADERS} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/amble)

  file(RELATIVE_PATH headers_from_libraries ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(cmake/${file}.pc.in ${staging}/${file}.pc @ONLY)
  install(FILES ${staging}/${file}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

amble_install_library(amble amble shared FROM amble HEADERS ${core_headers})
target_link_libraries(amble_static PUBLIC ${libm})
target_link_libraries(amble_shared PUBLIC ${libm})

# The other libraries cannot reach the core's internals, so each has its own copy of those that it uses.
file(GLOB base_sources CONFIGURE_DEPENDS src/base/*.c)
list(FILTER base_sources EXCLUDE REGEX "/status\\.c$")

if(TARGET amble_import)
  add_library(amble_import_base OBJECT ${base_sources} src/rig/triangles.c)
  target_include_directories(amble_import_base PRIVATE include src)
  set(import_modules jansson libcurl)
  set(import_libraries PkgConfig::jansson PkgConfig::curl meshoptimizer::meshoptimizer)
  if(AMBLE_WITH_ASSIMP AND assimp_FOUND)
    list(APPEND import_modules assimp)
    list(APPEND import_libraries PkgConfig::assimp)
  endif()
  list(JOIN import_modules " " import_modules)
  amble_install_library(amble_import import import_shared FROM amble_import amble_import_base
                        HEADERS ${PROJECT_SOURCE_DIR}/include/amble/import.h
                                ${PROJECT_SOURCE_DIR}/include/amble/recipe.h)
  target_link_libraries(amble_import_static PUBLIC amble_static PRIVATE ${import_libraries})
  target_link_libraries(amble_import_shared PUBLIC amble_shared PRIVATE ${import_libraries})
endif()

# The Jolt back end goes as source, because it must be compiled with the settings of the game's own Jolt.
set(jolt_folder ${CMAKE_INSTALL_DATADIR}/amble/jolt)
install(FILES include/amble/jolt.h include/amble/jolt.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/amble)
install(DIRECTORY jolt/ DESTINATION ${jolt_folder})
install(DIRECTORY src/base src/physics DESTINATION ${jolt_folder} FILES_MATCHING PATTERN *.h)
install(FILES ${base_sources} DESTINATION ${jolt_folder}/base)
install(FILES src/physics/input.c src/physics/parts.c src/physics/triangle.c DESTINATION ${jolt_folder}/physics)
install(FILES cmake/jolt_target.cmake DESTINATION ${package_folder})

if(TARGET amble_program)
  # A Jolt that was fetched stays in the build folder, where an installed program must not look.
  set(program amble_program)
  cmake_path(IS_PREFIX PROJECT_BINARY_DIR "${Jolt_DIR}" jolt_was_fetched)
  if(jolt_was_fetched)
    set(program amble_program_alone)
    amble_add_program(${program})
    set_property(TARGET ${program} PROPERTY RUNTIME_OUTPUT_DIRECTORY ${staging})
  endif()
  add_dependencies(installed ${program})
  install(TARGETS ${program})
  install(DIRECTORY sets scenarios DESTINATION ${CMAKE_INSTALL_DATADIR}/amble)
endif()
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)

configure_package_config_file(cmake/amble-config.cmake.in ${staging}/amble-config.cmake
                              INSTALL_DESTINATION ${package_folder} PATH_VARS jolt_folder)
write_basic_package_version_file(${staging}/amble-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${staging}/amble-config.cmake ${staging}/amble-config-version.cmake DESTINATION ${package_folder})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  if(WIN32)
    set(CPACK_GENERATOR ZIP)
  endif()
  set(CPACK_PACKAGE_FILE_NAME amble-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_SOURCE_GENERATOR "")
  include(CPack)
endif()
