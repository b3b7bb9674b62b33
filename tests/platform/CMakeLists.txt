# What differs between systems, tested on each.
lyapunov_test_suite(platform ONLY_ON_WINDOWS console_test.cpp registers_test.cpp windows_files_test.cpp)
target_link_libraries(test-platform PRIVATE lyapunov_explorer_model)

add_executable(stand-in-ffmpeg ffmpeg/main.cpp)
target_link_libraries(stand-in-ffmpeg PRIVATE lyapunov_engine)
set_target_properties(stand-in-ffmpeg PROPERTIES OUTPUT_NAME ffmpeg RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/tools)
add_dependencies(test-platform lyapunov stand-in-ffmpeg)

if(WIN32 AND CMAKE_CROSSCOMPILING)
  set(LYAPUNOV_LINUX_PROGRAM ${PROJECT_SOURCE_DIR}/build/bin/lyapunov CACHE FILEPATH "This version of lyapunov, for Linux")
  foreach(part presets others)
    add_test(NAME "Linux's bytes: ${part}" COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/same_bytes ${part} ${LYAPUNOV_LINUX_PROGRAM}
                                                   ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:lyapunov>)
    set_tests_properties("Linux's bytes: ${part}" PROPERTIES LABELS platform TIMEOUT 600)
  endforeach()
endif()
