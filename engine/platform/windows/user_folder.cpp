#include "engine/platform/user_folder.hpp"

#include "engine/platform/windows/win32.hpp"

// These need windows.h before them.
#include <knownfolders.h>
#include <shlobj.h>

namespace lyapunov {

std::filesystem::path usualFolder(UserFolder kind) {
  const KNOWNFOLDERID& id = kind == UserFolder::Home    ? FOLDERID_Profile
                            : kind == UserFolder::Cache ? FOLDERID_LocalAppData
                                                        : FOLDERID_RoamingAppData;
  wchar_t* name = nullptr;
  const bool found = SHGetKnownFolderPath(id, KF_FLAG_DONT_VERIFY, nullptr, &name) == S_OK;
  std::filesystem::path folder = found ? name : L"";
  CoTaskMemFree(name);
  return folder;
}

}  // namespace lyapunov
