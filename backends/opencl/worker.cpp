#include "backends/opencl/worker.hpp"

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

#include "backends/thread_list.hpp"

namespace lyapunov::opencl {
namespace {

/// It only grows, and loses its contents when it does.
struct DeviceBuffer {
  cl::Buffer buffer;
  std::size_t capacity = 0;

  bool reserve(const cl::Context& context, std::size_t bytes, cl_mem_flags flags = CL_MEM_READ_WRITE) {
    if (bytes <= capacity) return false;
    capacity = std::bit_ceil(bytes);
    buffer = cl::Buffer(context, flags, capacity);
    return true;
  }
};

class OpenClWorker : public Worker {
 public:
  explicit OpenClWorker(std::shared_ptr<Connection> connection)
      : connection_(std::move(connection)),
        queue_(connection_->context(), connection_->device(), CL_QUEUE_PROFILING_ENABLE) {
    state_.reserve(connection_->context(), 1024);
    lists_.reserve(connection_->context(), 1024);
    refusal_.reserve(connection_->context(), sizeof(cl_int));
    reserveStaging(2 * sizeof(cl_int));
  }

  // NOLINTNEXTLINE(bugprone-exception-escape): the constructor has opened the loader.
  ~OpenClWorker() override {
    // Errors cannot be reported from here, and the buffers go in any case.
    clEnqueueUnmapMemObject(queue_(), staging_.buffer(), mapped_, 0, nullptr, nullptr);
    clFinish(queue_());
  }

  void prepare(const Program& program) override {
    if (kernel_() != nullptr && program == program_) return;
    explained([&] {
      const auto built = connection_->built(program);
      kernel_ = cl::Kernel(built->program, "lyapunov");
      lanes_ = built->lanes;
      const auto sides = connection_->device().getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>();
      const auto most = kernel_.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(connection_->device());
      const bool fits =
          most >= std::size_t{GROUP_SIDE} * GROUP_SIDE && std::min(sides[0], sides[1]) >= GROUP_SIDE;
      // Threads of 16 lanes are a processor's, where a group is a task for one core.
      group_ = {fits ? GROUP_SIDE : 1, fits && lanes_ < STRIP ? GROUP_SIDE : 1};
      program_ = program;
    });
  }

  void start(Size size, const Table& rows, const Table& columns) override {
    explained([&] {
      size_ = size;
      field_.reserve(connection_->context(), fieldBytes());
      reserveStaging(fieldBytes());
      upload(rows_, rows);
      const std::size_t each = bytesOf(program_.precision);
      const auto uniforms = rows.bytes.subspan(SCALAR_UNIFORMS * each, PASSED_UNIFORMS * each);
      uniforms_.assign(uniforms.begin(), uniforms.end());
      if (!columns.isSameAs(uploadedColumns_)) upload(columns_, columns);
      uploadedColumns_ = columns;
      // A blocking write can return once the driver has its own copy, before the device has.
      queue_.finish();
    });
  }

  SliceResult advance(const Launch& slice) override {
    const GpuLaunch plan = threads_.plan(slice, program_.form, lanes_, group_);
    if (plan.groups.pixels() == 0) return {};
    const Launch& launch = plan.launch;
    return explained([&] {
      const int threadRows = divideUp(launch.height, lanes_);
      if (isSliced(launch)) {
        state_.reserve(connection_->context(), bytesOf(program_.precision) * program_.stateWords * lanes_ *
                                                   threadRows * launch.width);
      }
      if (plan.listBytes != 0) {
        lists_.reserve(connection_->context(), plan.listBytes);
        queue_.enqueueFillBuffer(lists_.buffer, cl_int{0}, plan.lengthAt(), sizeof(cl_int));
      }
      auto& refusal = static_cast<cl_int*>(mapped_)[0];
      auto& running = static_cast<cl_int*>(mapped_)[1];
      if (refused_) {
        refusal = 0;
        queue_.enqueueWriteBuffer(refusal_.buffer, CL_TRUE, 0, sizeof refusal, &refusal);
      }
      kernel_.setArg(0, launch);
      kernel_.setArg(1, uniforms_.size(), uniforms_.data());
      cl_uint index = 2;
      for (const DeviceBuffer* argument : {&rows_, &columns_, &state_, &field_, &refusal_, &lists_}) {
        kernel_.setArg(index++, argument->buffer);
      }
      const auto turn = connection_->launchTurn();
      cl::Event event;
      queue_.enqueueNDRangeKernel(kernel_, cl::NullRange,
                                  cl::NDRange(static_cast<std::size_t>(plan.groups.width) * group_.width,
                                              static_cast<std::size_t>(plan.groups.height) * group_.height),
                                  cl::NDRange(group_.width, group_.height), nullptr, &event);
      if (plan.listBytes != 0)
        queue_.enqueueReadBuffer(lists_.buffer, CL_FALSE, plan.lengthAt(), sizeof running, &running);
      cl::Event flagRead;
      queue_.enqueueReadBuffer(refusal_.buffer, CL_FALSE, 0, sizeof refusal, &refusal, nullptr, &flagRead);
      // This reports a kernel that ended abnormally, which a blocking read need not do.
      cl::WaitForEvents({event, flagRead});
      refused_ = refusal != 0;
      if (plan.listBytes != 0) threads_.listed(running);
      return SliceResult{refused_, timeOf(event)};
    });
  }

  void read(float* exponents, std::size_t pitch) override {
    explained([&] { queue_.enqueueReadBuffer(field_.buffer, CL_TRUE, 0, fieldBytes(), mapped_); });
    copyRows(static_cast<const float*>(mapped_), size_.width, size_, exponents, pitch);
  }

 private:
  std::optional<Interval> timeOf(const cl::Event& event) {
    const cl_ulong start = event.getProfilingInfo<CL_PROFILING_COMMAND_START>();
    const cl_ulong end = event.getProfilingInfo<CL_PROFILING_COMMAND_END>();
    // No kernel takes a nanosecond, but Mesa 22's Rusticl gives the constants 2 and 3.
    if (end <= start + 1) return std::nullopt;
    return Interval{connection_->clock().secondsAt(start), connection_->clock().secondsAt(end)};
  }

  std::size_t fieldBytes() const { return size_.pixels() * sizeof(float); }

  void upload(DeviceBuffer& target, const Table& table) {
    target.reserve(connection_->context(), table.bytes.size(), CL_MEM_READ_ONLY);
    queue_.enqueueWriteBuffer(target.buffer, CL_TRUE, 0, table.bytes.size(), table.bytes.data());
  }

  /// Memory that the driver allocated is pinned, and reading into it is several times faster.
  void reserveStaging(std::size_t bytes) {
    const cl::Buffer old = staging_.buffer;
    if (!staging_.reserve(connection_->context(), bytes, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR)) return;
    if (mapped_ != nullptr) queue_.enqueueUnmapMemObject(old, std::exchange(mapped_, nullptr));
    mapped_ =
        queue_.enqueueMapBuffer(staging_.buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, staging_.capacity);
  }

  std::shared_ptr<Connection> connection_;
  cl::CommandQueue queue_;
  Program program_;
  cl::Kernel kernel_;
  int lanes_ = 1;
  Size group_;
  Size size_;
  std::vector<std::byte> uniforms_;
  DeviceBuffer rows_;
  DeviceBuffer columns_;
  Table uploadedColumns_;
  DeviceBuffer state_;
  DeviceBuffer field_;
  DeviceBuffer lists_;
  ThreadList threads_;
  DeviceBuffer refusal_;
  bool refused_ = true;  ///< Whether the device's flag may be set.
  DeviceBuffer staging_;
  void* mapped_ = nullptr;
};

}  // namespace

std::unique_ptr<Worker> makeWorker(std::shared_ptr<Connection> connection) {
  return std::make_unique<OpenClWorker>(std::move(connection));
}

}  // namespace lyapunov::opencl
