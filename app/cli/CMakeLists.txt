find_package(nlohmann_json REQUIRED)

add_executable(lyapunov)
lyapunov_sources(lyapunov ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(lyapunov PRIVATE lyapunov_program nlohmann_json::nlohmann_json)
