find_package(nlohmann_json REQUIRED)
lyapunov_test_suite(cli NOT_ON_WINDOWS scripts_test.cpp signals_test.cpp)
target_link_libraries(test-cli PRIVATE lyapunov_program nlohmann_json::nlohmann_json)
add_dependencies(test-cli lyapunov)
