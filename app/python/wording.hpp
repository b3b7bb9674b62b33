#pragma once

#include <string>

namespace lyapunov::python {

/// A setting as a keyword argument: `a=(2, 4)`, `precision="f32"` or `param={"k": 1}`.
std::string keywordWords(const std::string& key, const std::string& value);

}  // namespace lyapunov::python
