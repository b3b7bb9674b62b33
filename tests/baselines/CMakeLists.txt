# What docs/performance.md compares formulas with. It gets every liberty that the product denies itself.
add_executable(lyapunov-baselines baselines.cpp)
target_compile_options(lyapunov-baselines PRIVATE -O3 -march=native -ffast-math -ffp-contract=fast)
