find_package(CLI11 REQUIRED)

# What the programs share: their arguments, messages, signals and exit.
add_library(lyapunov_program STATIC)
lyapunov_sources(lyapunov_program ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(lyapunov_program PUBLIC lyapunov_backends PRIVATE CLI11::CLI11)
target_compile_options(lyapunov_program PRIVATE $<$<CONFIG:Release>:-O1>)
# CLI11 takes far longer to optimise than to run, and would be rebuilt with each of its neighbours.
set_source_files_properties(parser.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O1)
