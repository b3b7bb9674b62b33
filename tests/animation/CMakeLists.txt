lyapunov_test_suite(animation NOT_ON_WINDOWS command_test.cpp)
target_link_libraries(test-animation PRIVATE nlohmann_json::nlohmann_json)
add_dependencies(test-animation lyapunov)
