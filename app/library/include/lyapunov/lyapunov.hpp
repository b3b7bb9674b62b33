#pragma once

#include <lyapunov/engine.hpp>

namespace lyapunov {
using namespace api;
}
