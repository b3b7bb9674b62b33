// Gives each value of a step a place. A step has no branches, so every later use is known, and the value that
// leaves a register is the one that is needed last.
#include <algorithm>
#include <limits>
#include <map>

#include "backends/cpu/machine_code/listing.hpp"

namespace lyapunov::cpu {
namespace {

class Allocator {
 public:
  Allocator(const formula::Trace& trace, const VectorUnit& unit, const Layout& layout)
      : trace_(trace),
        unit_(unit),
        layout_(layout),
        values_(trace.size() * layout.group),
        listing_{layout.group} {
    for (int first = 0; first < layout.group; first += layout.interleaved) {
      for (int at = 0; at < std::ssize(trace); ++at) {
        for (int vector = first; vector < first + layout.interleaved; ++vector) {
          if (formula::isGiven(trace[at].kind)) {
            valueAt(at, vector).memory = homeOf(trace[at], vector);
          } else {
            turns_.emplace_back(at, vector);
          }
        }
      }
    }
    for (auto turn = std::ssize(turns_) - 1; turn >= 0; --turn) {
      for (Value* operand : operandsOf(turns_[turn])) operand->uses.push_back(static_cast<int>(turn));
    }
  }

  Listing run() {
    pin();
    for (; now_ < std::ssize(turns_); ++now_) place(turns_[now_]);
    return std::move(listing_);
  }

 private:
  using enum formula::Primitive;
  using Kind = Place::Kind;
  using Turn = std::pair<int, int>;  ///< An operation, and the vector that takes it.

  struct Value {
    Place memory;
    Place held;
    std::vector<int> uses;      ///< The turns that are still to read it, the next one last.
    Value* replaces = nullptr;  ///< The pinned state that it is stored to.

    Place where() const { return held.isRegister() ? held : memory; }
  };

  struct Slot {
    Place place;
    Value* value = nullptr;
  };

  static bool isShared(const formula::Operation& operation) {
    return operation.kind == Uniform || operation.kind == Constant;
  }

  static Place homeOf(const formula::Operation& given, int vector) {
    const Kind kind = given.kind == Term       ? Kind::Term
                      : given.kind == Uniform  ? Kind::Uniform
                      : given.kind == Constant ? Kind::Constant
                                               : Kind::State;
    return {kind, given.number, isShared(given) ? 0 : vector};
  }

  Value& valueAt(int at, int vector) {
    return values_[at * layout_.group + (isShared(trace_[at]) ? 0 : vector)];
  }

  std::vector<Value*> operandsOf(Turn turn) {
    std::vector<Value*> operands;
    for (const int operand : trace_[turn.first].operands) {
      if (operand >= 0) operands.push_back(&valueAt(operand, turn.second));
    }
    return operands;
  }

  void copy(Place to, Place from) {
    if (to != from) listing_.step.push_back({Copy, to, {from}});
  }

  /// State that changes comes first, since it would be both loaded and stored. Then what is read most.
  void pin() {
    std::map<std::uint64_t, int> stored;
    for (const formula::Operation& operation : trace_) {
      if (operation.kind == Store) stored[operation.number] = operation.operands[0];
    }
    const auto changes = [&](const Value& value) {
      return value.memory.kind == Kind::State && stored.contains(value.memory.number);
    };
    std::vector<Value*> wishes;
    for (Value& value : values_) {
      if (!value.uses.empty() && value.memory.kind != Kind::None && value.memory.kind != Kind::Term)
        wishes.push_back(&value);
    }
    std::ranges::stable_sort(wishes, std::greater(), [&](const Value* value) {
      return changes(*value) ? std::numeric_limits<std::size_t>::max() : value->uses.size();
    });
    wishes.resize(std::min<std::size_t>(wishes.size(), layout_.pinned));

    int index = 0;
    for (Value* value : wishes) {
      value->held = {Kind::Vector, static_cast<std::uint64_t>(index++)};
      listing_.before.push_back({Copy, value->held, {value->memory}});
      if (!changes(*value)) continue;
      listing_.after.push_back({Copy, value->memory, {value->held}});
      valueAt(stored[value->memory.number], value->memory.vector).replaces = value;
      pinnedState_[{value->memory.number, value->memory.vector}] = value->held;
    }
    for (; index < unit_.registers(); ++index)
      slots_.push_back({{Kind::Vector, static_cast<std::uint64_t>(index)}});
    // Mask register 0 cannot choose.
    for (std::uint64_t mask = 1; mask < 8 && unit_.isAvx512(); ++mask) slots_.push_back({{Kind::Mask, mask}});
  }

  Slot* slotOf(const Value* value) {
    const auto found = std::ranges::find(slots_, value, &Slot::value);
    return found == slots_.end() ? nullptr : &*found;
  }

  int freeRegisters() const {
    return static_cast<int>(std::ranges::count_if(
        slots_, [](const Slot& slot) { return slot.value == nullptr && slot.place.kind == Kind::Vector; }));
  }

  void release(Value* value) {
    if (Slot* slot = slotOf(value)) slot->value = nullptr;
  }

  /// Gives the value a register, taken if need be from one that this turn does not read. One that is in
  /// memory too costs least to take.
  Place claim(Value& value, Kind kind, const std::vector<Value*>& operands) {
    const auto rank = [&](const Slot& slot) -> std::pair<int, int> {
      if (slot.place.kind != kind || std::ranges::count(operands, slot.value) > 0) return {0, 0};
      if (slot.value == nullptr) return {3, 0};
      return {slot.value->memory.kind == Kind::None ? 1 : 2, slot.value->uses.back()};
    };
    Slot& slot = *std::ranges::max_element(slots_, {}, rank);
    if (Value* evicted = slot.value) {
      if (evicted->memory.kind == Kind::None) {
        evicted->memory = newSpill();
        copy(evicted->memory, slot.place);
      }
      evicted->held = {};
    }
    slot.value = &value;
    return value.held = slot.place;
  }

  Place newSpill() {
    if (idleSpills_.empty()) return {Kind::Spill, static_cast<std::uint64_t>(listing_.spills++)};
    const Place spill = idleSpills_.back();
    idleSpills_.pop_back();
    return spill;
  }

  void load(Value& value, Kind kind, const std::vector<Value*>& operands) {
    if (!value.held.isRegister()) copy(claim(value, kind, operands), value.memory);
  }

  bool isReadAgainSoon(const Value& value) const {
    return value.uses.size() > 1 && value.uses[value.uses.size() - 2] <= now_ + 8 * layout_.interleaved;
  }

  /// Loads the operands that the instruction cannot take from memory, and those that are worth a register.
  void fetch(formula::Primitive kind, std::vector<Value*>& operands) {
    for (Value* operand : operands) {
      const bool isMask = kind == Pick && operand == operands[0];
      if (!isMask && isReadAgainSoon(*operand) && freeRegisters() > layout_.interleaved)
        load(*operand, Kind::Vector, operands);
    }
    const bool commutes = kind == Add || kind == Multiply || kind == And || kind == Or || kind == Xor ||
                          kind == Lesser || kind == IsEqual;
    if (commutes && !operands[0]->held.isRegister()) std::swap(operands[0], operands[1]);
    const bool takesNone = kind == ShiftLeft || kind == ShiftRight || kind == Store;
    const int fromMemory = takesNone ? -1 : (kind == Pick ? 1 : static_cast<int>(operands.size()) - 1);
    for (int index = 0; index < std::ssize(operands) && kind != Fma && kind != NegatedFma; ++index) {
      if (index != fromMemory)
        load(*operands[index], kind == Pick && index == 0 ? maskKind() : Kind::Vector, operands);
    }
  }

  Kind maskKind() const { return unit_.isAvx512() ? Kind::Mask : Kind::Vector; }

  bool diesNow(const Value& value) const { return value.uses.empty() || value.uses.front() <= now_; }

  /// Its pinned register, if the state that it replaces is done with. Otherwise an operand's, if one is.
  Place placeResult(Value& result, Kind kind, const std::vector<Value*>& operands) {
    if (result.replaces != nullptr && diesNow(*result.replaces)) return result.held = result.replaces->held;
    for (Value* operand : operands) {
      Slot* slot = slotOf(operand);
      if (slot == nullptr || slot->place.kind != kind || !diesNow(*operand)) continue;
      slot->value = &result;
      return result.held = slot->place;
    }
    return claim(result, kind, operands);
  }

  /// Brings one operand to the result's register, and leaves at most one other in memory.
  void placeFma(Placed& placed, Value& result, const std::vector<Value*>& operands) {
    const auto inMemory = [](const Value* value) { return !value->held.isRegister(); };
    if (std::ranges::all_of(operands, inMemory)) load(*operands[0], Kind::Vector, operands);
    const bool replacesHeld = std::ranges::any_of(operands, [&](const Value* operand) {
      return diesNow(*operand) && (slotOf(operand) != nullptr || operand == result.replaces);
    });
    if (replacesHeld && std::ranges::count_if(operands, inMemory) == 2)
      load(**std::ranges::find_if(operands, inMemory), Kind::Vector, operands);
    placed.to = placeResult(result, Kind::Vector, operands);
    std::ranges::transform(operands, placed.from.begin(), &Value::where);
    if (std::ranges::count(placed.from, placed.to) > 0) return;
    Place& brought = *std::ranges::min_element(placed.from, {}, &Place::isRegister);
    copy(placed.to, brought);
    brought = placed.to;
  }

  void store(const formula::Operation& operation, Value& value, int vector) {
    const auto pinned = pinnedState_.find({operation.number, vector});
    copy(pinned == pinnedState_.end() ? homeOf(operation, vector) : pinned->second, value.held);
  }

  void place(Turn turn) {
    const formula::Operation& operation = trace_[turn.first];
    Value& result = valueAt(turn.first, turn.second);
    std::vector<Value*> operands = operandsOf(turn);
    fetch(operation.kind, operands);
    Placed placed{operation.kind, {}, {}, static_cast<int>(operation.number)};
    if (operation.kind == Store) {
      store(operation, *operands[0], turn.second);
    } else if (operation.kind == Fma || operation.kind == NegatedFma) {
      placeFma(placed, result, operands);
    } else {
      std::ranges::transform(operands, placed.from.begin(), &Value::where);
      placed.to =
          placeResult(result, formula::givesMask(operation.kind) ? maskKind() : Kind::Vector, operands);
    }
    if (operation.kind != Store) listing_.step.push_back(placed);
    for (Value* operand : operands) {
      operand->uses.pop_back();
      if (!operand->uses.empty()) continue;
      release(operand);
      if (operand->memory.kind == Kind::Spill) idleSpills_.push_back(operand->memory);
    }
  }

  const formula::Trace& trace_;
  const VectorUnit& unit_;
  const Layout& layout_;
  std::vector<Value> values_;
  std::vector<Turn> turns_;
  std::vector<Slot> slots_;  ///< The registers that are not pinned.
  std::map<std::pair<std::uint64_t, int>, Place> pinnedState_;
  std::vector<Place> idleSpills_;
  Listing listing_;
  int now_ = 0;
};

}  // namespace

Listing allocateRegisters(const formula::Trace& trace, const VectorUnit& unit, const Layout& layout) {
  return Allocator(trace, unit, layout).run();
}

}  // namespace lyapunov::cpu
