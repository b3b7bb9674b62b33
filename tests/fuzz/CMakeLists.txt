lyapunov_test_suite(fuzz)
target_link_libraries(test-fuzz PRIVATE lyapunov_explorer_model)

# Only a build with libFuzzer, as in the preset `fuzz`, can link this. Others compile its entry points.
add_library(lyapunov_fuzzer_main OBJECT fuzzer/main.cpp)
target_link_libraries(lyapunov_fuzzer_main PRIVATE lyapunov_engine)
if(CMAKE_CXX_FLAGS MATCHES fuzzer-no-link)
  # The rest of the explorer's model would bring in the backends, which take minutes to build this way.
  set(model ${PROJECT_SOURCE_DIR}/app/explorer/model)
  add_executable(lyapunov-fuzzer readers.cpp file_readers.cpp ../support/temp_folder.cpp ${model}/bookmarks.cpp
                                 ${model}/settings.cpp ${model}/wording.cpp ${model}/worker.cpp)
  target_compile_options(lyapunov-fuzzer PRIVATE -O0 -ffunction-sections)
  target_link_options(lyapunov-fuzzer PRIVATE -Wl,--gc-sections)
  target_link_libraries(lyapunov-fuzzer PRIVATE lyapunov_fuzzer_main lyapunov_engine -fsanitize=fuzzer)
endif()
