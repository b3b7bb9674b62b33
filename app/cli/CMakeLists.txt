# lyapunov-mpi runs some of these commands too.
add_library(lyapunov_commands STATIC)
lyapunov_sources(lyapunov_commands ${CMAKE_CURRENT_SOURCE_DIR})
get_target_property(sources lyapunov_commands SOURCES)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
set_property(TARGET lyapunov_commands PROPERTY SOURCES ${sources})
target_link_libraries(lyapunov_commands PUBLIC lyapunov_program nlohmann_json::nlohmann_json)
# Commands spend their time in the engine, and these take longer to optimise than to run.
target_compile_options(lyapunov_commands PRIVATE $<$<CONFIG:Release>:-O1>)

add_executable(lyapunov main.cpp)
target_link_libraries(lyapunov PRIVATE lyapunov_commands)
