find_package(pegtl 3 REQUIRED GLOBAL)
lyapunov_sources(lyapunov_engine formula)
target_link_libraries(lyapunov_engine PRIVATE taocpp::pegtl)
