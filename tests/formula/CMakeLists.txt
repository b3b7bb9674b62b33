lyapunov_test_suite(formula NOT_ON_WINDOWS seccomp_test.cpp)
add_dependencies(test-formula lyapunov)
