lyapunov_test_suite(colour)
target_link_libraries(test-colour PRIVATE PkgConfig::hwy)
