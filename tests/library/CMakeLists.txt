lyapunov_test_suite(library)
target_link_libraries(test-library PRIVATE lyapunov_api)
