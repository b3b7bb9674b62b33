// What kernels/forms/system.h asks of its host. Like the kernels, it is included inside a class.

FN int keptRegisters(Block* block) { return block->code->firstUniform; }
FN bool readsRate(Block* block) { return block->code->readsRate; }

FN void runOnce(Block* block, int part) {
  if (!block->workspace->run(part, block->registers, nullptr, 1))
    interpret(block->code->part(part), block->registers);
}

FN void startSystem(Block* block) { runOnce(block, PART_START); }
FN void warmStep(Block* block) { interpret(block->code->part(PART_WARM_STEP), block->registers); }
FN void warmFlush(Block* block) { runOnce(block, PART_WARM_FLUSH); }
FN void summedStep(Block* block) { interpret(block->code->part(PART_STEP), block->registers); }
FN void summedFlush(Block* block) { runOnce(block, PART_FLUSH); }
FN void warmClose(Block* block) { runOnce(block, PART_WARM_CLOSE); }
FN void summedClose(Block* block) { runOnce(block, PART_CLOSE); }
FN void finishSystem(Block* block) { runOnce(block, PART_FINISH); }

/// The workspace's terms must hold each letter's rate.
FN bool ranOwnSteps(Block* block, Run* run, int steps, bool summed) {
  Run after = *run;
  std::uint32_t offsets[WIDE_SPAN];
  if (readsRate(block)) {
    for (int at = 0; at < steps; ++at) offsets[at] = block->workspace->offsets[takePlace(block, &after)];
  } else {
    after.at += steps;
  }
  if (!block->workspace->run(summed ? PART_STEP : PART_WARM_STEP, block->registers, offsets, steps))
    return false;
  *run = after;
  return true;
}
