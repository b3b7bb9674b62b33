# Builds for 64-bit Windows on Debian, with clang and MinGW-w64's libraries. GCC would not do: on Windows it does not
# align the stack for AVX.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(triple x86_64-w64-mingw32)
set(CMAKE_C_COMPILER clang)
set(CMAKE_CXX_COMPILER clang++)
set(CMAKE_C_COMPILER_TARGET ${triple})
set(CMAKE_CXX_COMPILER_TARGET ${triple})
set(CMAKE_RC_COMPILER ${triple}-windres)

# clang 14 does not find Debian's libstdc++, and would search the host's /usr/include.
execute_process(COMMAND ${triple}-g++-posix -print-libgcc-file-name OUTPUT_VARIABLE libgcc COMMAND_ERROR_IS_FATAL ANY)
cmake_path(GET libgcc PARENT_PATH gcc)
set(CMAKE_C_FLAGS_INIT "-nostdlibinc -idirafter /usr/${triple}/include")
set(CMAKE_CXX_FLAGS_INIT "-isystem ${gcc}/include/c++ -isystem ${gcc}/include/c++/${triple} ${CMAKE_C_FLAGS_INIT}")
string(APPEND CMAKE_CXX_FLAGS_INIT " -include \"${CMAKE_CURRENT_LIST_DIR}/libstdcxx.hpp\"")
# Mended copies of two of its headers come first.
set(mended ${CMAKE_BINARY_DIR}/libstdcxx)
function(mend name text)
  file(CONFIGURE OUTPUT ${mended}/bits/${name} CONTENT "@text@" @ONLY)
endfunction()
# std::filesystem::path gives UTF-8 but takes Latin-1 (GCC's bug 95048).
file(READ ${gcc}/include/c++/bits/fs_path.h header)
string(REPLACE "_UCvt : std::codecvt<wchar_t, char, std::mbstate_t>" "_UCvt : std::codecvt_utf8_utf16<wchar_t>"
               header "${header}")
mend(fs_path.h "${header}")
# A wait on an atomic, as in ~stop_callback, misses a notice that comes between its test and its lock.
file(READ ${gcc}/include/c++/bits/atomic_wait.h header)
string(REPLACE "_M_cv.wait(_M_mtx);" "if (__atomic_load_n(__addr, __ATOMIC_SEQ_CST) == __old) _M_cv.wait(_M_mtx);"
               header "${header}")
string(REPLACE "if (__all)\n\t  _M_cv." "lock_guard<mutex> __l(_M_mtx);\n\tif (__all)\n\t  _M_cv." header "${header}")
mend(atomic_wait.h "${header}")
string(PREPEND CMAKE_CXX_FLAGS_INIT "-isystem \"${mended}\" ")
foreach(kind EXE MODULE SHARED)
  set(CMAKE_${kind}_LINKER_FLAGS_INIT "-fuse-ld=lld -static -pthread -L${gcc} -Wno-unused-command-line-argument")
endforeach()

# LYAPUNOV_WINDOWS_LIBRARIES is the build folder of the project in libraries/.
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES LYAPUNOV_WINDOWS_LIBRARIES)
set(CMAKE_FIND_ROOT_PATH ${LYAPUNOV_WINDOWS_LIBRARIES} /usr/${triple})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind INCLUDE LIBRARY PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
set(CMAKE_SYSTEM_PREFIX_PATH /)
set(ENV{PKG_CONFIG_LIBDIR} ${LYAPUNOV_WINDOWS_LIBRARIES}/lib/pkgconfig)
set(ENV{PKG_CONFIG_PATH} "")

set(CMAKE_CROSSCOMPILING_EMULATOR wine)
