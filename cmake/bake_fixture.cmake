# Run by CTest before the tests that play the everyday set: bakes it if the data is there.

if("$ENV{AMBLE_DATA}" STREQUAL "")
  set(ENV{AMBLE_DATA} "${SOURCE_DIR}/../shared/data")
endif()
get_filename_component(data "$ENV{AMBLE_DATA}" ABSOLUTE BASE_DIR "${SOURCE_DIR}")
if(NOT IS_DIRECTORY "${data}/o3de")
  message("SKIPPED: the everyday set is not baked, because its takes are not under ${data}.")
  return()
endif()
execute_process(COMMAND "${CMAKE_COMMAND}" --build "${BINARY_DIR}" --target set_everyday
                COMMAND_ERROR_IS_FATAL ANY)
