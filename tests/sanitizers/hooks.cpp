// Part of every program in a build with AddressSanitizer.

extern "C" {

// The programs have statuses 1 and 2 of their own, which tests expect.
// A driver's LLVM replaces its thread's signal stack, which AddressSanitizer would then fail to unmap.
// The leak check can crash on its guess at the thread-local storage of a driver that was loaded late.
const char* __asan_default_options() { return "exitcode=99:use_sigaltstack=0:intercept_tls_get_addr=0"; }
const char* __ubsan_default_options() { return "exitcode=99:print_stacktrace=1"; }
const char* __lsan_default_options() { return "print_suppressions=0"; }

/// Drivers, their compilers and Open MPI have leaks of their own.
const char* __lsan_default_suppressions() {
  return "leak:libpocl\nleak:libLLVM\nleak:libclang-cpp\nleak:libhwloc\nleak:libRusticlOpenCL\n"
         "leak:libvulkan_\nleak:libVkLayer\nleak:_dri.so\nleak:libGLX\n"
         "leak:vasprintf\nleak:libmpi\nleak:libopen-pal\nleak:libopen-rte\nleak:libpmix\nleak:libevent\nleak:"
         "/openmpi/\n";
}

/// Memory that a driver keeps would count as leaked, by nobody, once the driver is unloaded.
int dlclose(void* /*handle*/) { return 0; }
}
