lyapunov_test_suite(fuzz)

# Only a build with libFuzzer, as in the preset `fuzz`, can link this. Others compile its entry points.
add_library(lyapunov_fuzzer_main OBJECT fuzzer/main.cpp)
target_link_libraries(lyapunov_fuzzer_main PRIVATE lyapunov_engine)
if(CMAKE_CXX_FLAGS MATCHES fuzzer-no-link)
  add_executable(lyapunov-fuzzer readers.cpp ../support/temp_folder.cpp)
  target_link_libraries(lyapunov-fuzzer PRIVATE lyapunov_fuzzer_main lyapunov_engine -fsanitize=fuzzer)
endif()
