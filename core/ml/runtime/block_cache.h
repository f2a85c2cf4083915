#pragma once

namespace isogloss::ml {

/// While any of these lives, libtorch reuses the large blocks that it frees. Otherwise each training step would
/// fetch its activations' pages from the system again, which takes longer than the arithmetic.
class KeepFreedBlocks {
 public:
  KeepFreedBlocks();
  KeepFreedBlocks(const KeepFreedBlocks&) : KeepFreedBlocks() {}
  KeepFreedBlocks(KeepFreedBlocks&&) noexcept : KeepFreedBlocks() {}
  KeepFreedBlocks& operator=(const KeepFreedBlocks&) = default;
  ~KeepFreedBlocks();
};

/// Call once, before libtorch allocates anything.
void install_block_cache();

}  // namespace isogloss::ml
