find_package(nlohmann_json REQUIRED)
lyapunov_test_suite(measure)
target_link_libraries(test-measure PRIVATE nlohmann_json::nlohmann_json)
add_dependencies(test-measure lyapunov)
