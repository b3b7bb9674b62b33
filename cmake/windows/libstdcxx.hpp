// Included before every C++ file, to make clang agree with a libstdc++ that MinGW's GCC compiled.
#pragma once
#pragma GCC system_header

// The library has type_info's ==, which its header would define a second time.
#define __GXX_TYPEINFO_EQUALITY_INLINE 0

// std::call_once reaches the library through two thread-local variables, which GCC emulates. clang could too,
// but an emulated variable is freed before its destructor runs.
#define __once_proxy lyapunovOnceProxy

namespace std {
inline __thread void* __once_callable;
inline __thread void (*__once_call)();
extern "C" inline void __once_proxy() { __once_call(); }
}  // namespace std
