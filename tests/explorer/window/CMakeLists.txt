lyapunov_test_suite(explorer-window)
add_dependencies(test-explorer-window lyapunov lyapunov-explorer)
