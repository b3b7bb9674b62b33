// Turns the C++ bindings' calls into calls of a loader that is found at run time. A function that is missing
// from the list fails to link.
#pragma once

#define CL_TARGET_OPENCL_VERSION 120

#include <algorithm>

#include "backends/loader.hpp"
#include "engine/platform/opencl_header.hpp"

namespace lyapunov::opencl {

/// Throws if there is none of release 1.2, so the first call of all may throw and no later one does.
inline const SharedLibrary& loader() {
  static const SharedLibrary library = openLoader(openClInterface, "OpenCL", "clEnqueueFillBuffer");
  return library;
}

template <std::size_t Length>
struct FunctionName {
  constexpr FunctionName(const char (&name)[Length]) { std::copy_n(name, Length, text); }
  char text[Length]{};
};

template <FunctionName Name, class Function>
struct Loaded;

template <FunctionName Name, class Result, class... Parameters>
struct Loaded<Name, Result(Parameters...)> {
  static Result call(Parameters... arguments) {
    static const auto function = loader().find<Result (*)(Parameters...)>(Name.text);
    return function(arguments...);
  }
};

}  // namespace lyapunov::opencl

#define LYAPUNOV_LOADED(name) lyapunov::opencl::Loaded<#name, decltype(::name)>::call
#define clBuildProgram LYAPUNOV_LOADED(clBuildProgram)
#define clCreateBuffer LYAPUNOV_LOADED(clCreateBuffer)
#define clCreateCommandQueue LYAPUNOV_LOADED(clCreateCommandQueue)
#define clCreateContext LYAPUNOV_LOADED(clCreateContext)
#define clCreateKernel LYAPUNOV_LOADED(clCreateKernel)
#define clCreateProgramWithSource LYAPUNOV_LOADED(clCreateProgramWithSource)
#define clEnqueueCopyBuffer LYAPUNOV_LOADED(clEnqueueCopyBuffer)
#define clEnqueueFillBuffer LYAPUNOV_LOADED(clEnqueueFillBuffer)
#define clEnqueueMapBuffer LYAPUNOV_LOADED(clEnqueueMapBuffer)
#define clEnqueueNDRangeKernel LYAPUNOV_LOADED(clEnqueueNDRangeKernel)
#define clEnqueueReadBuffer LYAPUNOV_LOADED(clEnqueueReadBuffer)
#define clEnqueueUnmapMemObject LYAPUNOV_LOADED(clEnqueueUnmapMemObject)
#define clEnqueueWriteBuffer LYAPUNOV_LOADED(clEnqueueWriteBuffer)
#define clFinish LYAPUNOV_LOADED(clFinish)
#define clFlush LYAPUNOV_LOADED(clFlush)
#define clGetCommandQueueInfo LYAPUNOV_LOADED(clGetCommandQueueInfo)
#define clGetContextInfo LYAPUNOV_LOADED(clGetContextInfo)
#define clGetDeviceIDs LYAPUNOV_LOADED(clGetDeviceIDs)
#define clGetDeviceInfo LYAPUNOV_LOADED(clGetDeviceInfo)
#define clGetEventProfilingInfo LYAPUNOV_LOADED(clGetEventProfilingInfo)
#define clGetKernelWorkGroupInfo LYAPUNOV_LOADED(clGetKernelWorkGroupInfo)
#define clGetPlatformIDs LYAPUNOV_LOADED(clGetPlatformIDs)
#define clGetPlatformInfo LYAPUNOV_LOADED(clGetPlatformInfo)
#define clGetProgramBuildInfo LYAPUNOV_LOADED(clGetProgramBuildInfo)
#define clGetProgramInfo LYAPUNOV_LOADED(clGetProgramInfo)
#define clReleaseCommandQueue LYAPUNOV_LOADED(clReleaseCommandQueue)
#define clReleaseContext LYAPUNOV_LOADED(clReleaseContext)
#define clReleaseDevice LYAPUNOV_LOADED(clReleaseDevice)
#define clReleaseEvent LYAPUNOV_LOADED(clReleaseEvent)
#define clReleaseKernel LYAPUNOV_LOADED(clReleaseKernel)
#define clReleaseMemObject LYAPUNOV_LOADED(clReleaseMemObject)
#define clReleaseProgram LYAPUNOV_LOADED(clReleaseProgram)
#define clRetainCommandQueue LYAPUNOV_LOADED(clRetainCommandQueue)
#define clRetainContext LYAPUNOV_LOADED(clRetainContext)
#define clRetainDevice LYAPUNOV_LOADED(clRetainDevice)
#define clRetainEvent LYAPUNOV_LOADED(clRetainEvent)
#define clRetainKernel LYAPUNOV_LOADED(clRetainKernel)
#define clRetainMemObject LYAPUNOV_LOADED(clRetainMemObject)
#define clRetainProgram LYAPUNOV_LOADED(clRetainProgram)
#define clSetKernelArg LYAPUNOV_LOADED(clSetKernelArg)
#define clWaitForEvents LYAPUNOV_LOADED(clWaitForEvents)
