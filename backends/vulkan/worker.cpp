#include "backends/vulkan/worker.hpp"

#include <cstring>
#include <limits>

#include "backends/thread_list.hpp"
#include "backends/vulkan/buffer.hpp"
#include "engine/base/error.hpp"

namespace lyapunov::vulkan {
namespace {

using Stage = vk::PipelineStageFlagBits;
using Access = vk::AccessFlagBits;

/// Records commands for one queue, runs them and waits. Waiting for a fence and then submitting makes all
/// earlier writes visible to the device, so only the host's reads need a barrier. Without others, different
/// workers' commands are free to overlap.
class Submitter {
 public:
  Submitter(const vk::raii::Device& device, Queue& queue)
      : device_(device),
        queue_(queue),
        pool_(device, vk::CommandPoolCreateInfo{.flags = vk::CommandPoolCreateFlagBits::eTransient,
                                                .queueFamilyIndex = queue.family}),
        commands_(std::move(
            device.allocateCommandBuffers({.commandPool = *pool_, .commandBufferCount = 1}).front())),
        fence_(device, vk::FenceCreateInfo{}) {}

  template <class Record>
  void run(Record record) {
    pool_.reset();
    commands_.begin({.flags = vk::CommandBufferUsageFlagBits::eOneTimeSubmit});
    record(commands_);
    commands_.end();
    {
      const std::scoped_lock lock(queue_.mutex);
      queue_.handle.submit(vk::SubmitInfo{.commandBufferCount = 1, .pCommandBuffers = &*commands_}, *fence_);
    }
    try {
      while (device_.waitForFences(*fence_, VK_TRUE, std::numeric_limits<std::uint64_t>::max()) ==
             vk::Result::eTimeout) {
      }
    } catch (const vk::SystemError&) {
      // Waiting can fail for lack of memory, and the commands must not be freed while they still run.
      const std::scoped_lock lock(queue_.mutex);
      queue_.handle.waitIdle();
      throw;
    }
    device_.resetFences(*fence_);
  }

 private:
  const vk::raii::Device& device_;
  Queue& queue_;
  vk::raii::CommandPool pool_;
  vk::raii::CommandBuffer commands_;
  vk::raii::Fence fence_;
};

void show(const vk::raii::CommandBuffer& commands, Stage writer, Access write, Stage user,
          vk::AccessFlags use) {
  commands.pipelineBarrier(writer, user, {}, vk::MemoryBarrier{.srcAccessMask = write, .dstAccessMask = use},
                           {}, {});
}

void showToHost(const vk::raii::CommandBuffer& commands, Stage stage, Access access) {
  show(commands, stage, access, Stage::eHost, Access::eHostRead);
}

vk::raii::DescriptorPool makeDescriptorPool(const vk::raii::Device& device) {
  const std::array<vk::DescriptorPoolSize, 2> sizes{
      {{vk::DescriptorType::eStorageBuffer, storageBindings}, {vk::DescriptorType::eUniformBuffer, 1}}};
  return device.createDescriptorPool({.flags = vk::DescriptorPoolCreateFlagBits::eFreeDescriptorSet,
                                      .maxSets = 1,
                                      .poolSizeCount = sizes.size(),
                                      .pPoolSizes = sizes.data()});
}

vk::raii::DescriptorSet makeDescriptorSet(const Connection& connection, vk::DescriptorPool pool) {
  const vk::DescriptorSetLayout layout = connection.setLayout();
  return std::move(
      connection.device()
          .allocateDescriptorSets({.descriptorPool = pool, .descriptorSetCount = 1, .pSetLayouts = &layout})
          .front());
}

class VulkanWorker : public Worker {
 public:
  explicit VulkanWorker(std::shared_ptr<Connection> connection) : connection_(std::move(connection)) {}

  void prepare(const Program& program) override {
    built_ = explained([&] { return connection_->built(program); });
    stateBytes_ = bytesOf(program.precision) * program.stateWords;
    form_ = program.form;
  }

  void start(Size size, const Table& rows, const Table& columns) override {
    explained([&] {
      size_ = size;
      field_.reserve(fieldBytes());
      const std::size_t rowBytes = rows.bytes.size();
      const std::size_t columnBytes = columns.isSameAs(uploadedColumns_) ? 0 : columns.bytes.size();
      rows_.reserve(rowBytes);
      columns_.reserve(columnBytes);
      staging_.reserve(std::max(rowBytes + columnBytes, fieldBytes()));
      auto* staged = static_cast<std::byte*>(staging_.mapped());
      std::memcpy(staged, rows.bytes.data(), rowBytes);
      std::memcpy(staged + rowBytes, columns.bytes.data(), columnBytes);
      transfer_.run([&](const vk::raii::CommandBuffer& commands) {
        commands.copyBuffer(staging_.handle(), rows_.handle(), vk::BufferCopy{0, 0, rowBytes});
        if (columnBytes == 0) return;
        commands.copyBuffer(staging_.handle(), columns_.handle(), vk::BufferCopy{rowBytes, 0, columnBytes});
      });
      uploadedColumns_ = columns;
    });
  }

  SliceResult advance(const Launch& slice) override {
    const GpuLaunch plan = threads_.plan(slice, form_, built_->lanes, {GROUP_SIDE, GROUP_SIDE});
    if (plan.groups.pixels() == 0) return {};
    const Launch& launch = plan.launch;
    return explained([&] {
      const int threadRows = divideUp(launch.height, built_->lanes);
      if (isSliced(launch)) state_.reserve(stateBytes_ * built_->lanes * threadRows * launch.width);
      lists_.reserve(plan.listBytes);
      bindBuffers();
      auto& refusal = *static_cast<std::int32_t*>(refusal_.mapped());
      refusal = 0;
      DeviceClock* clock = connection_->clock();
      compute_.run([&](const vk::raii::CommandBuffer& commands) {
        if (plan.listBytes != 0) emptyList(commands, plan);
        if (clock != nullptr) {
          commands.resetQueryPool(*timestamps_, 0, 2);
          commands.writeTimestamp(Stage::eTopOfPipe, *timestamps_, 0);
        }
        commands.bindPipeline(vk::PipelineBindPoint::eCompute, *built_->pipeline);
        commands.bindDescriptorSets(vk::PipelineBindPoint::eCompute, connection_->pipelineLayout(), 0, *set_,
                                    {});
        commands.pushConstants<Launch>(connection_->pipelineLayout(), vk::ShaderStageFlagBits::eCompute, 0,
                                       launch);
        commands.dispatch(plan.groups.width, plan.groups.height, 1);
        if (clock != nullptr) commands.writeTimestamp(Stage::eBottomOfPipe, *timestamps_, 1);
        showToHost(commands, Stage::eComputeShader, Access::eShaderWrite);
        if (plan.listBytes != 0) stageListLength(commands, plan);
      });
      if (plan.listBytes != 0) threads_.listed(*static_cast<const std::int32_t*>(staging_.mapped()));
      SliceResult result{.refused = refusal != 0};
      if (clock != nullptr) {
        // A pair in older headers, and a ResultValue in newer ones.
        const auto [status, ticks] = timestamps_.getResult<std::array<std::uint64_t, 2>>(
            0, 2, sizeof(std::uint64_t), vk::QueryResultFlagBits::e64 | vk::QueryResultFlagBits::eWait);
        result.kernelTime = {clock->secondsAt(ticks[0]), clock->secondsAt(ticks[1])};
      }
      return result;
    });
  }

  void read(float* exponents, std::size_t pitch) override {
    explained([&] {
      transfer_.run([&](const vk::raii::CommandBuffer& commands) {
        commands.copyBuffer(field_.handle(), staging_.handle(), vk::BufferCopy{0, 0, fieldBytes()});
        showToHost(commands, Stage::eTransfer, Access::eTransferWrite);
      });
      copyRows(static_cast<const float*>(staging_.mapped()), size_.width, size_, exponents, pitch);
    });
  }

 private:
  std::size_t fieldBytes() const { return size_.pixels() * sizeof(float); }

  void emptyList(const vk::raii::CommandBuffer& commands, const GpuLaunch& plan) const {
    commands.fillBuffer(lists_.handle(), plan.lengthAt(), sizeof(std::int32_t), 0);
    show(commands, Stage::eTransfer, Access::eTransferWrite, Stage::eComputeShader,
         Access::eShaderRead | Access::eShaderWrite);
  }

  void stageListLength(const vk::raii::CommandBuffer& commands, const GpuLaunch& plan) const {
    show(commands, Stage::eComputeShader, Access::eShaderWrite, Stage::eTransfer, Access::eTransferRead);
    commands.copyBuffer(lists_.handle(), staging_.handle(),
                        vk::BufferCopy{plan.lengthAt(), 0, sizeof(std::int32_t)});
    showToHost(commands, Stage::eTransfer, Access::eTransferWrite);
  }

  void bindBuffers() const {
    const std::array<const Buffer*, storageBindings> bound{&rows_,  &columns_, &state_,
                                                           &field_, &refusal_, &lists_};
    std::array<vk::DescriptorBufferInfo, storageBindings> ranges;
    for (std::size_t index = 0; index < storageBindings; ++index)
      ranges[index] = vk::DescriptorBufferInfo{bound[index]->handle(), 0, VK_WHOLE_SIZE};
    const vk::DescriptorBufferInfo scalars{rows_.handle(), 0, SCALARS * sizeof(double)};
    // A write of more descriptors than its binding holds goes on into the next bindings.
    connection_->device().updateDescriptorSets(
        {vk::WriteDescriptorSet{.dstSet = *set_,
                                .descriptorCount = storageBindings,
                                .descriptorType = vk::DescriptorType::eStorageBuffer,
                                .pBufferInfo = ranges.data()},
         vk::WriteDescriptorSet{.dstSet = *set_,
                                .dstBinding = storageBindings,
                                .descriptorCount = 1,
                                .descriptorType = vk::DescriptorType::eUniformBuffer,
                                .pBufferInfo = &scalars}},
        {});
  }

  std::shared_ptr<Connection> connection_;
  std::shared_ptr<const BuiltProgram> built_;
  std::size_t stateBytes_ = 0;  ///< For each pixel.
  Form form_ = Form::Fast;
  ThreadList threads_;
  Size size_;
  Table uploadedColumns_;
  Buffer rows_{*connection_, Buffer::Place::Device};
  Buffer columns_{*connection_, Buffer::Place::Device};
  Buffer state_{*connection_, Buffer::Place::Device};
  Buffer field_{*connection_, Buffer::Place::Device};
  Buffer lists_{*connection_, Buffer::Place::Device};
  Buffer refusal_{*connection_, Buffer::Place::Host};
  Buffer staging_{*connection_, Buffer::Place::Host};
  vk::raii::DescriptorPool pool_ = makeDescriptorPool(connection_->device());
  vk::raii::DescriptorSet set_ = makeDescriptorSet(*connection_, *pool_);
  vk::raii::QueryPool timestamps_ =
      connection_->device().createQueryPool({.queryType = vk::QueryType::eTimestamp, .queryCount = 2});
  Submitter compute_{connection_->device(), connection_->nextComputeQueue()};
  Submitter transfer_{connection_->device(), connection_->transferQueue()};
};

}  // namespace

std::unique_ptr<Worker> makeWorker(std::shared_ptr<Connection> connection) {
  return std::make_unique<VulkanWorker>(std::move(connection));
}

}  // namespace lyapunov::vulkan
