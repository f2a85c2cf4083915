#include "core/ml/runtime/block_cache.h"

#include <c10/core/CPUAllocator.h>

#include <bit>
#include <cstddef>
#include <map>
#include <mutex>
#include <new>

namespace isogloss::ml {
namespace {

/// Stands before each block, and keeps it aligned for any vector instruction.
struct alignas(64) BlockHeader {
  std::size_t capacity;
};

class BlockCache : public c10::Allocator {
 public:
  static BlockCache& instance() {
    static auto* const cache = new BlockCache;  // Never destroyed: libtorch frees tensors while the program exits.
    return *cache;
  }

  c10::DataPtr allocate(std::size_t size) override {
    void* data = size == 0 ? nullptr : take(size) + 1;
    return {data, data, &give_back, c10::Device(c10::DeviceType::CPU)};
  }
  c10::DeleterFnPtr raw_deleter() const override { return &give_back; }
  void copy_data(void* to, const void* from, std::size_t size) const override { default_copy_data(to, from, size); }

  void add_users(int count) {
    const std::scoped_lock lock(mutex_);
    users_ += count;
    if (users_ > 0) return;
    for (const auto& [capacity, block] : free_blocks_) release(block);
    free_blocks_.clear();
  }

 private:
  static constexpr std::size_t kSmallestKept = 1 << 16;
  static constexpr std::align_val_t kAlignment{alignof(BlockHeader)};

  BlockHeader* take(std::size_t size) {
    if (size >= kSmallestKept) {
      const std::scoped_lock lock(mutex_);
      const auto fitting = free_blocks_.lower_bound(size);
      if (fitting != free_blocks_.end() && fitting->first <= 2 * size) return free_blocks_.extract(fitting).mapped();
      // Rounding up lets recordings of different lengths share blocks.
      const std::size_t step = std::bit_floor(size) / 4;
      size = (size + step - 1) / step * step;
    }
    return new (::operator new(sizeof(BlockHeader) + size, kAlignment)) BlockHeader{size};
  }

  static void give_back(void* data) {
    if (data == nullptr) return;
    BlockHeader* block = static_cast<BlockHeader*>(data) - 1;
    if (block->capacity < kSmallestKept || !instance().keep(block)) release(block);
  }

  bool keep(BlockHeader* block) {
    const std::scoped_lock lock(mutex_);
    // The block freed last is the likeliest to be in the processor's cache, so it goes first among its equals.
    if (users_ > 0) free_blocks_.emplace_hint(free_blocks_.lower_bound(block->capacity), block->capacity, block);
    return users_ > 0;
  }

  static void release(BlockHeader* block) { ::operator delete(block, kAlignment); }

  std::mutex mutex_;
  std::multimap<std::size_t, BlockHeader*> free_blocks_;
  int users_ = 0;
};

}  // namespace

KeepFreedBlocks::KeepFreedBlocks() { BlockCache::instance().add_users(1); }
KeepFreedBlocks::~KeepFreedBlocks() { BlockCache::instance().add_users(-1); }

void install_block_cache() { c10::SetCPUAllocator(&BlockCache::instance(), 1); }

}  // namespace isogloss::ml
