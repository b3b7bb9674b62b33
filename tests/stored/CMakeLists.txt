# 0.1.1/ holds what that release's programs saved, so nothing in it may be renewed. Only scenes/version-1.toml was typed.
lyapunov_test_suite(stored)
target_sources(test-stored PRIVATE ../explorer/headless.cpp)
target_link_libraries(test-stored PRIVATE lyapunov_explorer_model)
